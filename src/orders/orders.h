// Orders, each unit's queue of them, and the one event that ends each.
#ifndef JN_PRIVATE_ORDERS_H
#define JN_PRIVATE_ORDERS_H

#include "jounce/orders.h"
#include "path/search.h"
#include "units/handles.h"

/// What the game asked for.
typedef struct jn_order_params {
    uint64_t sequence, tag, target, obstacle;
    jn_vec to, facing; ///< For an escort, `to` is its station: ahead of its target, and to the left.
    float within, speed, spacing;
    float height; ///< It picks the level of `to`.
    int32_t has_facing, reverse, formation, escorts;
    uint32_t member_count, point_count; ///< With points, it is a follow.
} jn_order_params;

/// A place to stop, for one of a group.
typedef struct jn_formation_slot {
    jn_vec place, direction; ///< `direction` is the one in which its holder drives in.
    jn_vec shape;            ///< Its place in the group on the march: ahead of the middle, and to the left.
    jn_vec march;            ///< Scratch, and no part of the state: where its holder is now, measured as `shape` is.
    uint32_t kind;           ///< The kind that it has room for.
    uint32_t holder;         ///< One more than a unit's slot.
    uint32_t taken;          ///< Its holder's order has ended.
} jn_formation_slot;

/// Where a group's slots lie. A lone unit that joins a crowd has one too.
typedef struct jn_layout {
    uint32_t slot_count;      ///< 0 until they are laid out.
    jn_vec anchor, direction; ///< The slots lie around `anchor`, and their files run along `direction`.
    jn_vec approach;          ///< The way that the group comes.
    jn_vec centre;            ///< Where the goal was.
    float half_width;         ///< Of the group on the march.
    jn_vec entrance;          ///< The last narrow place on its way, if that is near the anchor.
    float entrance_room;      ///< The room to leave at `entrance`; 0 if there is no entrance.
    jn_outcome outcome;       ///< Of the route that led to the anchor.
    uint32_t changes;         ///< The count of the world's changes when the route was last searched.
    uint64_t signature;       ///< Of the kind that the route was searched for.
} jn_layout;

/// Where a unit came to rest when it last arrived.
typedef struct jn_rest {
    jn_vec goal, facing, place;
    uint32_t arrangement; ///< Stands for the order's formation and spacing; 0 if it was not sent to a point.
} jn_rest;

/// A route that one of a group found, for the others to join. Its first corner is where the finder stood.
typedef struct jn_shared_route {
    uint64_t signature;
    uint32_t changes;
    jn_vec goal;
    jn_outcome outcome;
    jn_polyline corners;
} jn_shared_route;

/// One call's order. It lives while it is in any unit's queue. Its arrays lie behind it in memory.
typedef struct jn_order {
    jn_order_params params;
    struct jn_order *earlier, *later;
    uint32_t nodes; ///< The queues that it is in.

    jn_vec pitch; ///< From rank to rank, and from file to file, for its largest hull.
    float zone;   ///< A unit this near to the end that can get no further has arrived.
    float pace;
    jn_layout layout;
    uint64_t regrouped;   ///< When its slots were last dealt.
    uint32_t route_count; ///< Shared so far; the newest replaces the oldest.
    uint32_t guide;       ///< One more than the slot of the member that searches first, or 0.
    uint32_t pioneer;     ///< One more than the slot of a member whose long search the others wait for, or 0.
    uint64_t searched;    ///< The planner's last round in which a member searched. It is no part of the state.

    uint32_t *members;
    jn_vec *points;
    jn_formation_slot *slots;
    jn_shared_route *routes;
    uint64_t *keys; ///< Scratch, one for each member.
} jn_order;

typedef struct jn_queue_node {
    jn_order *order;
    uint32_t next; ///< One more than an index, or 0: the unit's next node, or the next free one.
    float speed;   ///< This unit's cap, or 0. It starts as the order's.
} jn_queue_node;

typedef struct jn_order_queue {
    uint32_t first, last; ///< One more than a node's index, or 0.
    bool paused;
} jn_order_queue;

typedef struct jn_completion {
    jn_event event;
    uint64_t sequence;
} jn_completion;

typedef struct jn_orders {
    jn_order_queue *queues; ///< By slot. NULL until the game gives an order or adds an obstacle.
    jn_rest *rests;         ///< By slot. NULL for as long as `queues` is.
    jn_queue_node *nodes;
    uint32_t nodes_made, nodes_used, free_node;
    jn_order *first, *last; ///< All that live, in the order given.
    uint32_t count;
    uint64_t given;
    /// The last step's completions, sorted, and then those since. There is room for every node in use to end.
    jn_completion *completions;
    uint32_t reported, completion_count;
} jn_orders;

/// NULL if the unit has none.
static inline jn_order *jn_present_order(const jn_orders *orders, uint32_t slot) {
    const uint32_t node = orders->queues[slot].first;
    return node ? orders->nodes[node - 1].order : NULL;
}

/// The one behind the present order, which the unit has; or NULL.
static inline jn_order *jn_next_order(const jn_orders *orders, uint32_t slot) {
    const uint32_t node = orders->nodes[orders->queues[slot].first - 1].next;
    return node ? orders->nodes[node - 1].order : NULL;
}

/// An order's node in a unit's queue. NULL if it has none, such as when a member's slot has gone to another unit.
static inline const jn_queue_node *jn_node_of(const jn_orders *orders, const jn_order *order, uint32_t slot) {
    for (uint32_t node = orders->queues[slot].first; node; node = orders->nodes[node - 1].next)
        if (orders->nodes[node - 1].order == order) return &orders->nodes[node - 1];
    return NULL;
}

/// The most speed that a unit's present order allows it; JN_FAR if that has no cap.
static inline float jn_speed_cap_of(const jn_orders *orders, uint32_t slot) {
    const float speed = orders->nodes[orders->queues[slot].first - 1].speed;
    return speed > 0 ? speed : JN_FAR;
}

static inline bool jn_shares_routes(const jn_order_params *params) {
    return params->member_count > 1 && !params->point_count;
}

/// A column that is to stop in range of its goal gathers there as a crowd.
static inline bool jn_is_column(const jn_order_params *params) {
    return params->formation == JN_FORMATION_COLUMN && params->within == 0 && !params->target && !params->obstacle;
}

/// A column that is to face back the way that it came forms up on the march instead, so that all can turn about at once.
static inline bool jn_marches_in_file(const jn_order_params *params, const jn_layout *layout) {
    return jn_is_column(params) && jn_dot(layout->direction, layout->approach) > JN_TURNING_ABOUT_COSINE;
}

static inline bool jn_wants_slots(const jn_order_params *params) {
    return jn_shares_routes(params) && (params->within > 0 || (!params->target && !params->obstacle));
}

jn_status jn_reserve_queue_nodes(jn_orders *orders, jn_heap *heap, size_t more, jn_error *error);
/// Also makes room for a node and a completion for each member. NULL on failure.
jn_order *jn_new_order(jn_orders *orders, jn_heap *heap, const jn_order_params *params, jn_error *error);
/// Frees an order that is in no queue.
void jn_drop_order(jn_orders *orders, jn_heap *heap, jn_order *order);
void jn_enqueue_order(jn_orders *orders, uint32_t slot, jn_order *order);
/// Ends a unit's present order with an event, whose tag it fills in.
void jn_dequeue_order(jn_orders *orders, jn_heap *heap, uint32_t slot, jn_event event);
/// Makes the completions so far the last step's events.
void jn_report_completions(jn_orders *orders);
void jn_free_orders(jn_orders *orders, jn_heap *heap);

/// Whether two orders differ at most in their tags and, by up to `slack` metres, in their points.
bool jn_is_same_order(const jn_order *a, const jn_order *b, float slack);

#ifdef JN_DEBUG
const char *jn_validate_orders(const jn_orders *orders, const jn_handle_table *handles);
#endif

#endif
