// Where each of a group stops. Slots lie in files along the way that the group comes, and each file fills from its far end,
// like a lane of a ferry. A slot has the size of its holder's hull.
#ifndef JN_FORMATIONS_H
#define JN_FORMATIONS_H

#include "orders/orders.h"

/// What a layout has to fit into.
typedef struct jn_site {
    jn_cost_grid *grid;
    const jn_profile *profiles; ///< Kind k is at k - 1.
    jn_goal goal;
    jn_polyline route; ///< The corners up to the anchor, but for the start.
    jn_vec start;
    /// If a formation only wheels there into its next order, the factor by which it is wider across the bend; else 0.
    float mitre;
    bool files_through; ///< A column only drives through on the way to its next goal, so it needs no room to stand.
    /// Whether a unit that is not of the group is parked there.
    bool (*is_occupied)(const void *context, const jn_rectangle *hull, uint32_t layer);
    const void *context;
    int64_t work; ///< The work that the layout took.
} jn_site;

/// From rank to rank, and from file to file, among hulls of this half size.
jn_vec jn_pitch_of(const jn_order_params *params, jn_vec half);

/// Whether a unit that stopped here would stand in the narrow place before its goal, or not yet be through that place.
static inline bool jn_is_at_entrance(const jn_layout *layout, const jn_profile *profile, jn_vec place) {
    const jn_vec inwards = jn_sub(place, layout->entrance);
    return layout->entrance_room > 0 && (jn_length(inwards) < layout->entrance_room + profile->half.y ||
                                         jn_dot(inwards, jn_sub(layout->anchor, layout->entrance)) < 0);
}

/// Lays out and deals a slot for each of `count` members, or for as many as there is room for, and sets the layout's count.
/// On entry each of the order's first `count` slots has its `holder`, its `kind`, and in `march` that member's place in the
/// group: ahead along the layout's direction, and to the left.
void jn_lay_out(jn_order *order, jn_site *site, jn_layout *layout, uint32_t count);

#endif
