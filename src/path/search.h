// One unit's whole search: a route if it needs one, the trajectory along that, and another route where the first has a bend
// that is too tight. It is a pure function of its query and the free space, and can pause after any piece of its work.
#ifndef JN_SEARCH_H
#define JN_SEARCH_H

#include "jounce/events.h"
#include "path/abreast.h"
#include "path/route.h"
#include "path/way_out.h"

/// How a route or a trajectory ends.
typedef struct jn_outcome {
    uint32_t falls_short; ///< It ends short of the goal.
    uint32_t cause;       ///< A jn_cause, or JN_CAUSE_NONE if that is whatever lies between its end and the goal.
    uint32_t uncertain;   ///< A search gave up, so there may be a way after all.
} jn_outcome;

/// A trajectory to follow: that of the vehicle ahead in a column, or the one that the unit has strayed from. It is read
/// only in a search's first piece of work.
typedef struct jn_lead {
    const jn_piece *pieces;
    uint32_t count;
    bool ends;     ///< The pieces lead all the way to that vehicle's slot.
    float ahead;   ///< The metres by which that slot lies beyond the unit's own.
    bool is_alike; ///< Both have the same hull, and can use the same ground.
} jn_lead;

typedef struct jn_query {
    jn_trajectory_query drive; ///< The search sets `ends` itself. The tolerance is the one for a goal that can be reached.
    jn_goal goal;
    uint32_t layer; ///< A layer that shows the floor at the start.
    float horizon;  ///< The metres of the route to find a trajectory for.
    jn_closures closures;
    bool in_haste;
    bool is_in_throng; ///< Its group is so large that its members have to keep their neighbours.
    float retreat;     ///< The metres that a hull which has stalled first drives straight, negative in reverse; or 0.
    /// For one of a group that turns about from rest: the free metres ahead that all of the group needs for that.
    float about_room;
    const jn_delays *delays; ///< Or NULL. They change with each step, so a search that outlasts one has none.

    /// A route to try first, from its next corner on, and how it ends. It is not copied, so it must stay valid while the
    /// search runs.
    const jn_vec *corners;
    uint32_t corner_count;
    jn_vec origin; ///< Where the leg to its first corner starts.
    jn_outcome outcome;
    bool joins; ///< The unit may be off that route, so it makes for whichever of the first corners suits.
    /// For a member of a group: its own place, instead of the route's end; the direction to drive into that place; and the
    /// metres of straight stroke that would keep it clear of the slots beside it.
    bool has_slot;
    jn_vec slot, entry;
    float lead_in;
    jn_file file;         ///< Where it drives beside the route.
    uint32_t own_corners; ///< So many of the first corners are its own, and have no file.
    bool keeps_shape;     ///< It keeps to its file even where it could drive straight to its slot.
    jn_lead lead;         ///< If it has pieces, the unit follows those where it can.

    /// With `is_check`, the search only checks whether `pieces` are still free.
    bool is_check;
    const jn_piece *pieces;
    uint32_t piece_count;
} jn_query;

typedef enum jn_search_stage {
    JN_SEARCH_START,
    JN_SEARCH_ROUTE,
    JN_SEARCH_TRAJECTORY,
    JN_SEARCH_WAY_OUT,
    JN_SEARCH_DONE,
} jn_search_stage;

/// A route goes by the hull's width alone, so it may lead through a bend that takes a long manoeuvre. Another route is
/// quicker to find, and mostly quicker to drive. Such bends are closed only for the one search.
typedef struct jn_bypass {
    uint32_t count;  ///< How many of the last closures are such bends.
    float longest;   ///< The length of the longest route that is worth taking instead of the first.
    float frontier;  ///< The trajectory's frontier at which a bypass was last considered.
    bool has_failed; ///< The search is back on its first route, and manoeuvres for as long as that takes.
} jn_bypass;

typedef struct jn_search {
    jn_query query;
    jn_space space;
    jn_search_stage stage;

    // The result.
    bool failed; ///< A moving unit would first have to stop; or the trajectory that it checked is no longer free.
    /// The route is `route.corners`, and the pieces count those corners. Otherwise they count the query's.
    bool has_new_route;
    bool is_detour; ///< The new route only leads back to the query's, and then follows it.
    jn_outcome route_outcome, outcome;
    jn_pieces pieces;
    bool ends;  ///< The trajectory goes as far as the unit will get.
    jn_vec end; ///< Of the route, or the slot.

    jn_polyline line;
    uint32_t *line_corners; ///< For each of its points, the route's corner that it is at or leads to.
    float line_length;
    float last_stroke;     ///< The metres straight on from the line's end into the slot, or 0.
    uint32_t first_corner; ///< The corner that the line sets off for.
    uint32_t next_corner;  ///< The first corner that the line does not get to.
    float beyond;          ///< The metres of the route after the line.
    uint32_t own_corners;  ///< How many of the first corners belong to a detour.
    jn_bypass bypass;
    jn_cross_sections sections;
    jn_route_search route;
    jn_trajectory_search trajectory;
    jn_way_out way_out;
} jn_search;

void jn_start_search(jn_search *search, jn_cost_grid *grid, const jn_profile *profile, const jn_query *query);
/// Does a piece of the work, until the stage is JN_SEARCH_DONE or the grid has failed.
void jn_advance_search(jn_search *search);
void jn_free_search(jn_search *search, jn_heap *heap);

// layers.c
typedef struct jn_laid_line {
    bool ends;
    bool is_near_decks; ///< `is_open` is known only if this is set.
    bool is_open;       ///< The line is open, and leads to the goal's floor.
} jn_laid_line;

/// Lays the line as jn_lay_line() does, and leaves the space in the layer to plan it in.
jn_laid_line jn_lay_line_in_a_layer(jn_search *search, const jn_vec *corners, uint32_t count);
jn_storey jn_storey_at(jn_space *space, jn_vec place);
/// Splits the pieces from `first` on where their storey in the space's layer changes, and gives each part its own.
void jn_mark_storeys(jn_space *space, jn_pieces *pieces, uint32_t first, jn_pieces *scratch);

// following.c
/// Makes the search's result from the query's lead. Returns false if the unit has to find a trajectory of its own.
bool jn_follow_lead(jn_search *search);

// line.c
/// Lays the line along a route, from the start up to the horizon. Returns whether it gets to the end.
bool jn_lay_line(jn_search *search, const jn_vec *corners, uint32_t count);
/// Whether a leg of a known route still serves, as far as the horizon.
bool jn_is_leg_open(jn_search *search, jn_vec from, jn_vec to);

#endif
