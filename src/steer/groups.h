// Units that share a goal: a group's slots and pace, and the crowd that gathers round a rally point.
#ifndef JN_GROUPS_H
#define JN_GROUPS_H

#include "steer/agents.h"

/// Whether a member has yet to finish an earlier order before it starts this one.
static inline bool jn_has_order_queued(const jn_nav *nav, const jn_order *order, uint32_t slot) {
    return jn_order_of(nav, slot) != order && jn_node_of(&nav->orders, order, slot);
}

// groups.c
/// Lays out and deals a group's slots round the end of a route that starts at `start`. It writes only slots that are not
/// counted yet, so it changes no state. `layout` has its anchor on entry. Returns the work that it took.
int64_t jn_lay_out_group(jn_nav *nav, jn_order *order, jn_vec start, jn_polyline route, jn_layout *layout);
/// Takes a group's slots and routes away, so that it finds them anew.
void jn_drop_layout(jn_nav *nav, jn_order *order);
/// Hands the slots and routes on to an order that repeats the old one.
void jn_inherit_layout(jn_order *order, jn_order *old);
/// Works out a group's room, its pace and its guide from its members' bodies.
void jn_size_group(const jn_nav *nav, jn_order *order);

// marching.c
/// Has members swap slots where they would otherwise have to pass each other, and keeps a formation's pace. For a lone
/// unit, it finds a place in the crowd at its goal.
void jn_regroup(jn_nav *nav, jn_order *order);

/// One more than the slot of the vehicle ahead in a column, if a vehicle's next plan is to follow that one; or 0.
uint32_t jn_lead_in_column(const jn_nav *nav, uint32_t slot);
/// Gives a member that starts a column's order the slot that is kept for it, so that its first plan follows its lead.
void jn_fall_into_column(jn_nav *nav, uint32_t slot);

// gathering.c
/// Whether no obstacle that stops the kind lies between two points.
bool jn_is_in_sight(const jn_nav *nav, const jn_profile *profile, jn_vec from, jn_vec to);
/// Remembers where a unit has come to rest, as its present order ends in arrival.
void jn_note_rest(jn_nav *nav, const jn_order *order, uint32_t slot);
/// Whether a unit still rests where the same order has already brought it.
bool jn_rests_at_goal(const jn_nav *nav, const jn_order *order, uint32_t slot);
/// If a group with no formation already stands round its goal, notes each member as resting there.
void jn_accept_standing_crowd(jn_nav *nav, const jn_order *order);
/// Gives a lone unit a slot beside those that were sent to the same point and get there first.
void jn_find_place_in_crowd(jn_nav *nav, jn_order *order);

static inline bool jn_stands(const jn_nav *nav, uint32_t slot) {
    return fabsf(nav->bodies[slot].speed) <= JN_CREEPING_SPEED;
}

#endif
