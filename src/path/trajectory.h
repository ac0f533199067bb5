// The trajectory: a curve along the route that the whole hull can drive, with its gears.
//
// It is one weighted A* over poses. Most of its edges are shots: curves of closed form from a pose to a waypoint further
// on, which are swept only when their turn comes. Where shots get no further, it grows a tree of short arcs in both gears
// and shoots from those, which is hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2008). So open ground costs one sweep,
// and a three-point turn is searched for only in the few metres that need it.
#ifndef JN_TRAJECTORY_H
#define JN_TRAJECTORY_H

#include "base/table.h"
#include "path/waypoints.h"

typedef struct jn_trajectory_query {
    jn_pose start;
    float speed; ///< At the start; negative in reverse.
    jn_limits limits;
    float about_side; ///< The side that it prefers to turn about to: 1 for left, -1 for right, or 0.
    bool backs_out;   ///< Others stand in front of it with no way on, so it turns about behind where it stands.
    bool keeps_line;  ///< The line is the game's own, so no bend of it is cut by much.
    bool keeps_near;  ///< It prefers to stay close to the line, because others drive beside the line or follow it.
    bool swings_out;  ///< Even with `keeps_near`, its first turn may swing wide of the line.
    bool ends;        ///< The line's last point is the end. Otherwise the trajectory stops short of it, to be carried on.
    bool stops;       ///< It has to stand at the end.
    bool has_facing;
    jn_vec facing;
    bool keeps_pace;              ///< It keeps up with others, so even a short bend that slows it is dear.
    float pace;                   ///< The speed that it hopes to have at the start, although it may have to stop there.
    float tolerance;              ///< How near to the end will do, where the hull cannot get onto it.
    float slack;                  ///< How near to the end will do if nothing better is found.
    jn_articulation articulation; ///< At the start.
} jn_trajectory_query;

typedef enum jn_pose_state {
    JN_POSE_AIMED,   ///< A waypoint to shoot at; the curves are not worked out yet.
    JN_POSE_SHOT,    ///< A curve that is not swept yet.
    JN_POSE_BACKING, ///< A waypoint that a rig has yet to try backing to.
    JN_POSE_REACHED, ///< It is known to be free.
    JN_POSE_STEPPED, ///< It is known to be free, and was reached by a short arc of a manoeuvre.
    JN_POSE_ENDED,
} jn_pose_state;

typedef struct jn_pose_node {
    jn_pose pose;
    jn_curve curve; ///< From its parent.
    float cost;
    float clearance;     ///< At the pose.
    float squared_speed; ///< The least that hard braking from the start could leave here.
    uint32_t parent;
    uint32_t waypoint; ///< The waypoint that it is at or aimed at; after a short arc, the next one.
    uint8_t state, variant, level;
    int8_t gear; ///< Of its last motion; 0 at rest.
    bool at_waypoint;
    bool at_entry;                ///< Of the approach to a pose of the last waypoint.
    jn_articulation articulation; ///< Once it is swept.
} jn_pose_node;

typedef enum jn_trajectory_state {
    JN_TRAJECTORY_SEARCHING,
    JN_TRAJECTORY_FOUND,
    JN_TRAJECTORY_IMPOSSIBLE, ///< Every pose near the place where it got no further was tried.
    JN_TRAJECTORY_GIVEN_UP,   ///< There were too many poses to try.
} jn_trajectory_state;

typedef struct jn_trajectory_search {
    jn_trajectory_query query;
    jn_trajectory_state state;
    jn_waypoints waypoints;
    jn_approach approaches[JN_WAYPOINT_POSES][2]; ///< To the last waypoint's poses: forward, and in reverse.
    jn_rig_allowance allowance;
    float room;   ///< As from jn_turning_room().
    float enough; ///< The distance along the waypoints at which a trajectory that does not end is long enough.

    jn_pose_node *nodes;
    uint32_t node_count;
    uint32_t *chain;                 ///< Scratch for the result's nodes.
    jn_queue open, backwards, steps; ///< Shots, those that go on in the wrong gear, and the poses to manoeuvre from.
    jn_table cells;                  ///< The node that holds each cell of poses.
    uint32_t best;                   ///< The node that ends the trajectory or, so far, the one at the furthest waypoint.
    float frontier;                  ///< The distance along the line of the furthest waypoint reached.
    uint32_t level, steps_taken;     ///< The fineness of manoeuvres, and the poses expanded at it since the frontier moved.
    uint32_t most_steps;             ///< At the first level.
    bool has_no_berth;               ///< The hull fits nowhere near enough to the end, so the search settles for less.
    bool ran_out;                    ///< Some level was left with poses untried.
} jn_trajectory_search;

typedef struct jn_pieces {
    jn_piece *items;
    uint32_t count;
} jn_pieces;

/// `line` runs from the start's place.
void jn_start_trajectory(jn_trajectory_search *search, jn_space *space, const jn_trajectory_query *query,
                         const jn_polyline *line);
/// Does a bounded piece of the work, while the state is JN_TRAJECTORY_SEARCHING.
void jn_advance_trajectory(jn_trajectory_search *search, jn_space *space);
void jn_free_trajectory_search(jn_trajectory_search *search, jn_heap *heap);

/// The trajectory that was found or, after a failure, the one that gets furthest. Each piece's `corner` counts the line's
/// points, and its `after` is to the line's end.
void jn_take_trajectory(jn_trajectory_search *search, jn_space *space, jn_pieces *pieces);
/// After a failure: the place on the line just past where it got no further.
jn_vec jn_trouble_place(const jn_trajectory_search *search, float beyond);

/// Joins the motion to the last piece if both are one line, and splits it into pieces of a quarter circle at most.
void jn_append_motion(jn_pieces *pieces, jn_space *space, jn_pose start, jn_motion motion);
/// Takes `metres` off the end.
void jn_shorten_pieces(jn_pieces *pieces, float metres);

/// Where turns on the spot to opposite sides follow each other, leaves only their difference. That is what a unit drives.
void jn_cancel_pivots(jn_pieces *pieces);
/// Sets each piece's `after`, from that of the last.
void jn_count_back(jn_pieces *pieces, float after);
/// Puts `others` in the place of all from `first` on.
void jn_replace_pieces(jn_space *space, jn_pieces *pieces, uint32_t first, const jn_pieces *others);

static inline jn_pose jn_end_of_piece(const jn_piece *piece) {
    return jn_pose_along(piece->start, piece->motion, 1);
}

/// The length of a manoeuvre's short arcs at a level of fineness.
float jn_step_length(const jn_profile *profile, const jn_limits *limits, uint32_t level);
/// A key for the poses that count as the same at that level. `sort` keeps up to 32 sorts of them apart.
uint64_t jn_cell_of_pose(jn_pose pose, float step_length, uint32_t level, uint32_t sort);
/// Adds a rig's first and last bends to a key from jn_cell_of_pose().
uint64_t jn_cell_of_rig(uint64_t cell, const jn_profile *profile, const jn_articulation *articulation, uint32_t level);

// For the parts of the search: shots.c, backing_shots.c and manoeuvres.c.
/// Fills in the cost and the speed of a node whose parent and curve are set, on ground of that mean cost.
/// Returns false if the unit is too fast to drive it.
bool jn_price_node(const jn_trajectory_search *search, jn_pose_node *node, float ground);
/// Queues a node, by its cost and the estimate of what is left.
void jn_open_pose(jn_trajectory_search *search, jn_space *space, const jn_pose_node *node);
void jn_reopen_pose(jn_trajectory_search *search, jn_space *space, uint32_t number);
/// Ends the trajectory at a free node, if that is near enough.
void jn_offer_end(jn_trajectory_search *search, jn_space *space, jn_pose_node node);
void jn_aim_from(jn_trajectory_search *search, jn_space *space, uint32_t number);
void jn_shoot_from_step(jn_trajectory_search *search, jn_space *space, uint32_t number);
void jn_shoot(jn_trajectory_search *search, jn_space *space, jn_pose_node aimed, int radii);
/// From the entry of an approach, on to its berth.
void jn_shoot_from_entry(jn_trajectory_search *search, jn_space *space, uint32_t number);
/// Returns whether the shot is free, and then charges it for its ground and its clearance.
bool jn_sweep_shot(jn_trajectory_search *search, jn_space *space, uint32_t number);
/// For a rig in reverse: jn_aim_backwards() replaces jn_shoot(), and jn_shoot_backwards() replaces jn_sweep_shot().
void jn_aim_backwards(jn_trajectory_search *search, jn_space *space, jn_pose_node aimed);
void jn_shoot_backwards(jn_trajectory_search *search, jn_space *space, jn_pose_node shot);
void jn_step_from(jn_trajectory_search *search, jn_space *space, uint32_t number);

static inline bool jn_is_last_waypoint(const jn_trajectory_search *search, uint32_t waypoint) {
    return waypoint + 1 == search->waypoints.count;
}

static inline uint16_t jn_reached_bit(const jn_pose_node *node) {
    return (uint16_t)(1 << (2 * node->variant + (node->gear < 0)));
}

#endif
