// Serves the units' requests for plans, in turn and within a budget of work.
//
// Each request first gets one short turn, so short searches go before long ones. One long search at a time then gets what
// is left of each step. The world's state holds only how far it has got. The search itself is a cache, which a restore
// may have to work out again up to that point, so a snapshot holds no half-done search. The building of tiles counts too.
//
// A step first finds its plans, which changes no state and may run out of memory. It then applies them, which cannot fail.
#ifndef JN_PLANNER_H
#define JN_PLANNER_H

#include "traffic/footpaths.h"
#include "traffic/lanes.h"
#include "traffic/refuge.h"

/// What came of a unit's turn. The arrays lie in the planner's own.
typedef struct jn_result {
    uint32_t slot;
    bool is_check, overran, failed;
    bool ends, shares_route, lays_out, seeks_goal;
    jn_vec start, goal, end, origin;
    uint32_t own_corners;
    jn_outcome route_outcome, outcome;
    jn_layout layout;
    uint32_t changes;
    uint32_t first_corner, corner_count; ///< A new route, if the count is not 0.
    uint32_t first_piece, piece_count;
    uint32_t first_closure, closure_count;
    bool renews_route; ///< It had a route already, and its corners are only those of its lead.
    bool is_plea, is_boxed_in, is_two_way, reviews_route;
    float laned_to;     ///< As in jn_manners.
    uint32_t yields_to; ///< One more than the slot of the unit whose way the pieces lead out of, or 0.
} jn_result;

struct jn_planner {
    jn_search quick, lasting;
    jn_profile lasting_profile;
    uint64_t lasting_query; ///< A hash of the query of `lasting`; 0 if that search holds nothing of use.
    int64_t lasting_work;   ///< The work of `lasting` before its last piece.
    jn_tile_log log;        ///< Of `lasting`.
    jn_bill bill;
    int64_t budget; ///< Of this step.
    uint64_t round;

    jn_schedule schedule; ///< As it will be after the step.
    jn_result *results;
    uint32_t result_count;
    jn_polyline points;
    jn_pieces pieces, spare_pieces;
    jn_lane_search lanes;
    jn_refuge_search refuge;
    jn_footpath_search footpath;
    jn_delays delays;
    jn_components *components; ///< For each signature that the game has prepared.
    uint32_t component_count;
    jn_table cells;     ///< For finding piles among a step's thinkers.
    uint64_t *answered; ///< A bit for each unit that has a result.
};

/// NULL, with the error filled in, on failure.
jn_planner *jn_open_planner(jn_nav *nav, jn_error *error);
/// `planner` may be NULL in jn_free_planner() and jn_outdate_long_search(), and a `box` of NULL is everywhere.
void jn_free_planner(jn_planner *planner, jn_heap *heap);
void jn_outdate_long_search(jn_planner *planner, const jn_bounds *box);

/// From this call on, the tiles that are read are charged. The step must then call jn_abandon_plans() or jn_apply_plans().
jn_status jn_find_plans(jn_nav *nav, double dt, jn_error *error);
/// For a step that has run out of memory.
void jn_abandon_plans(jn_nav *nav);
void jn_apply_plans(jn_nav *nav);

// queries.c
/// A unit's request as a query, and what its result needs to know about the query.
typedef struct jn_unit_query {
    jn_query query;
    jn_vec goal;
    uint32_t changes;
    uint32_t first_corner; ///< The corner of the unit's own route that the query starts at.
    bool borrows_route;    ///< Its corners are the group's.
    bool seeks_goal;       ///< It is for the order's own goal, and not for a slot or for turning on the spot.
    bool reviews_route;    ///< The queues were weighed.
    float cost_to_beat;    ///< The cost of its present route, if it looks for one with fewer queues; or 0.
} jn_unit_query;

/// Returns false if the unit cannot be planned for now: it is braking, caught or immobile, or its target is gone.
bool jn_is_ready_for_plan(const jn_nav *nav, uint32_t slot);
jn_unit_query jn_query_of(const jn_nav *nav, uint32_t slot);
uint64_t jn_hash_query(const jn_query *query, const jn_profile *profile);
jn_limits jn_limits_for(const jn_nav *nav, const jn_order *order, uint32_t slot);
/// The metres of a lone unit's route that one trajectory covers.
float jn_lone_horizon(const jn_profile *profile, const jn_limits *limits);

// pleas.c
/// Tells a vehicle's query of the queues. If they are long on its present route, the query asks for a new route. Returns
/// the work that it took.
int64_t jn_weigh_queues(jn_nav *nav, uint32_t slot, jn_unit_query *own);
/// Whether the route that was found for a query with a `cost_to_beat` is worth changing to.
bool jn_is_better_route(const jn_nav *nav, uint32_t slot, const jn_unit_query *own, const jn_search *search);
/// Marks the storeys of a result's pieces, which are the planner's last.
void jn_give_storeys(jn_nav *nav, jn_space *space, jn_result *result);
/// Chooses the lanes of a vehicle's new pieces, which are the planner's last, and marks their narrow stretches. The result
/// fails if the vehicle could not stop on them for the others.
void jn_fit_into_traffic(jn_nav *nav, jn_space *space, jn_result *result);
/// Answers a plea for way with the result of the vehicle that can make way most cheaply. If none can, the result has no
/// `yields_to`, and `failed` says whether the cause is lack of room. Returns the work that it took.
int64_t jn_find_yielder(jn_nav *nav, uint32_t slot, jn_result *result);
/// Answers a walker's plea. Returns the work that it took.
int64_t jn_answer_walker(jn_nav *nav, uint32_t slot, jn_result *result);
void jn_start_yielding(jn_nav *nav, const jn_result *result);

// plans.c
/// Makes room for all that applying a result stores. It changes no state.
bool jn_reserve_result(jn_nav *nav, const jn_result *result);
void jn_apply_result(jn_nav *nav, const jn_result *result);

#endif
