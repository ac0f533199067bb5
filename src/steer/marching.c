// A group on its way: who holds which slot, and how a formation keeps its pace.
//
// Two members swap slots if each is clearly past the other along the line between the two slots. That lowers the sum of the
// squared distances, which keeps tracks from crossing, and the margin keeps members from swapping back.
#include "orders/formations.h"
#include "steer/groups.h"
#include "steer/tracker.h"

/// Where a member would be if its route were straight: ahead of the anchor along the approach, and to the left.
static jn_vec unrolled_place(const jn_nav *nav, const jn_layout *layout, uint32_t slot, bool *is_on_last_leg) {
    const jn_plan *plan = &nav->agents[slot].plan;
    const jn_vec place = nav->bodies[slot].place;
    *is_on_last_leg = true;
    if (plan->corner_count < 2) return jn_into(jn_sub(place, layout->anchor), layout->approach);
    uint32_t corner = plan->corner;
    jn_vec from = corner ? plan->corners[corner - 1] : plan->origin;
    for (; corner + 1 < plan->corner_count &&
           jn_is_past_corner(place, from, plan->corners[corner], plan->corners[corner + 1]);
         corner++)
        from = plan->corners[corner];
    const jn_vec direction = jn_normalised(jn_sub(plan->corners[corner], from));
    jn_vec local = jn_into(jn_sub(place, plan->corners[corner]), direction);
    *is_on_last_leg = corner + 1 == plan->corner_count;
    // On the outside of a bend a member gains nothing, so the inner files wait for it.
    if (!*is_on_last_leg) local.x = jn_minf(local.x, 0);
    if (corner > 0) local.x = jn_maxf(local.x, -jn_distance(from, plan->corners[corner]));
    const uint32_t last = (uint32_t)jn_min_size(plan->corner_count - 1, corner + JN_MOST_CORNERS_MEASURED);
    for (; corner < last; corner++)
        local.x -= jn_distance(plan->corners[corner], plan->corners[corner + 1]);
    const jn_vec end = jn_into(jn_sub(plan->corners[last], layout->anchor), layout->approach);
    return last + 1 == plan->corner_count ? jn_add(local, end) : (jn_vec){local.x - jn_length(end), local.y};
}

/// Where the goal is out of reach for one kind, another kind or a member on another side of it may get nearer.
static bool is_heading_there(const jn_nav *nav, const jn_order *order, uint32_t slot) {
    const jn_agent *agent = &nav->agents[slot];
    if (agent->shuns_slot) return false;
    if (!order->layout.outcome.falls_short) return true;
    return jn_profile_of(nav, slot)->signature == order->layout.signature &&
           (!agent->plan.route_outcome.falls_short ||
            jn_distance(agent->plan.end, order->layout.anchor) < order->zone + JN_ZONE_SLACK_RANKS * order->pitch.x);
}

/// What a slot's key says of its holder during a regrouping.
enum { ABSENT, ON_ITS_WAY, ON_LAST_LEG };

static void locate_holders(jn_nav *nav, jn_order *order) {
    for (uint32_t k = 0; k < order->layout.slot_count; k++) {
        jn_formation_slot *place = &order->slots[k];
        const uint32_t slot = place->holder - 1;
        order->keys[k] = ABSENT;
        if (jn_order_of(nav, slot) != order) continue;
        if (place->taken || !is_heading_there(nav, order, slot)) {
            nav->agents[slot].formation_slot = 0;
            continue;
        }
        bool is_on_last_leg = false;
        place->march = unrolled_place(nav, &order->layout, slot, &is_on_last_leg);
        order->keys[k] = is_on_last_leg ? ON_LAST_LEG : ON_ITS_WAY;
    }
}

/// Whether the holder of one slot could still drive into another without shunting.
static bool can_change(const jn_nav *nav, const jn_formation_slot *from, const jn_formation_slot *to) {
    const jn_profile *profile = jn_profile_of(nav, from->holder - 1);
    if (profile->round) return true;
    const float speed = nav->bodies[from->holder - 1].speed, room = profile->radius + profile->turn_radius;
    const float braking = speed * speed / (2 * JN_EASY_BRAKING * profile->braking);
    const bool changes_file = fabsf(to->shape.y - from->shape.y) > profile->half.y;
    return to->shape.x - from->march.x >= braking + (changes_file ? JN_FILE_CHANGE_ROOMS * room : 0);
}

/// Two kinds that follow each other in a file have changed places, so the border between their slots moves.
static void trade_lengths(const jn_nav *nav, const jn_order *order, jn_formation_slot *a, jn_formation_slot *b) {
    const uint32_t kind = a->kind;
    a->kind = b->kind;
    b->kind = kind;
    const float shift = (jn_pitch_of(&order->params, nav->profiles[a->kind - 1].half).x -
                         jn_pitch_of(&order->params, nav->profiles[b->kind - 1].half).x) /
                        2;
    const jn_vec in_world = jn_times(jn_normalised(jn_sub(b->place, a->place)), shift),
                 in_shape = jn_times(jn_normalised(jn_sub(b->shape, a->shape)), shift);
    a->place = jn_add(a->place, in_world), a->shape = jn_add(a->shape, in_shape);
    b->place = jn_add(b->place, in_world), b->shape = jn_add(b->shape, in_shape);
}

static void try_swap(const jn_nav *nav, jn_order *order, uint32_t first, uint32_t second) {
    jn_formation_slot *a = &order->slots[first], *b = &order->slots[second];
    uint64_t *keys = order->keys;
    if ((a->kind != b->kind && second != first + 1) || keys[first] == ABSENT || keys[second] == ABSENT) return;
    // A member that has no route yet is measured in a straight line, which cannot be compared with the way along a route.
    if ((nav->agents[a->holder - 1].plan.corner_count == 0) != (nav->agents[b->holder - 1].plan.corner_count == 0)) return;
    const jn_vec half = nav->profiles[a->kind - 1].half, apart = jn_sub(b->shape, a->shape);
    const bool are_in_file = fabsf(apart.y) <= half.y;
    if (a->kind != b->kind && (order->params.formation || apart.y != 0)) return;
    if (!are_in_file && (keys[first] != ON_LAST_LEG || keys[second] != ON_LAST_LEG)) return;
    const jn_vec axis = jn_normalised(apart);
    const float margin = JN_SWAP_HULLS * 2 * (fabsf(axis.x) * half.x + fabsf(axis.y) * half.y);
    if (jn_dot(jn_sub(a->march, b->march), axis) <= margin || !can_change(nav, a, b) || !can_change(nav, b, a)) return;
    const jn_formation_slot held = *a;
    const uint64_t key = keys[first];
    a->holder = b->holder, a->march = b->march, keys[first] = keys[second];
    b->holder = held.holder, b->march = held.march, keys[second] = key;
    if (a->kind != b->kind) trade_lengths(nav, order, a, b);
}

/// Slots that follow each other are in one file, or in files side by side. Those further apart meet in turn.
static void swap_slots(const jn_nav *nav, jn_order *order) {
    const uint32_t count = order->layout.slot_count;
    const uint32_t far = JN_SWAP_NEIGHBOURS + 1 + (uint32_t)(order->regrouped % ((uint64_t)(2 * sqrt(count)) + 1));
    for (uint32_t k = 0; k < count; k++) {
        for (uint32_t other = k + 1; other < count && other <= k + JN_SWAP_NEIGHBOURS; other++)
            try_swap(nav, order, k, other);
        if (k + far < count) try_swap(nav, order, k, k + far);
    }
}

static void hand_out_slots(jn_nav *nav, const jn_order *order) {
    for (uint32_t k = 0; k < order->layout.slot_count; k++) {
        if (order->keys[k] == ABSENT) continue;
        jn_agent *agent = &nav->agents[order->slots[k].holder - 1];
        const uint32_t old = agent->formation_slot;
        agent->formation_slot = k + 1;
        // A slot that only moves along its file can wait for the next plan.
        const bool changes_file =
            !old || fabsf(order->slots[old - 1].shape.y - order->slots[k].shape.y) > JN_LEAST_CLEARANCE;
        if (!changes_file || agent->squares_up || agent->plan.request != JN_NO_REQUEST) continue;
        jn_replan(agent, order, false);
        jn_update_sets(nav, order->slots[k].holder - 1);
    }
}

/// How far a member is ahead of its place. On the move, vehicles in file need a gap in time on top of that at rest.
static float advance_of(const jn_nav *nav, const jn_order *order, const jn_formation_slot *place) {
    const jn_formation formation = (jn_formation)order->params.formation;
    const bool has_files = formation == JN_FORMATION_COLUMN || formation == JN_FORMATION_BOX;
    const bool opens_out = has_files && order->pace < JN_FAR && !nav->profiles[place->kind - 1].walks;
    const float stretch = opens_out ? JN_MARCHING_HEADWAY * order->pace / order->pitch.x : 0;
    return place->march.x - place->shape.x * (1 + stretch);
}

/// A formation does not wait for a member that is in trouble, or is paused.
static bool holds_back_formation(const jn_nav *nav, uint32_t slot) {
    return nav->agents[slot].progress.setbacks == 0 && !nav->orders.queues[slot].paused;
}

/// How far the hindmost of a column is ahead of its place, if that one has yet to pass the last waypoint; or JN_FAR.
static float advance_of_latecomers(const jn_nav *nav, const jn_order *order) {
    uint32_t end = order->layout.slot_count;
    while (end > 0 && order->keys[end - 1] == ABSENT)
        end--;
    if (end == 0 || end == order->layout.slot_count) return JN_FAR;
    const jn_formation_slot *ahead = &order->slots[end - 1];
    jn_formation_slot next = order->slots[end];
    const uint32_t slot = next.holder - 1;
    if (!jn_has_order_queued(nav, order, slot) || !holds_back_formation(nav, slot)) return JN_FAR;
    next.march.x = ahead->march.x - jn_distance(nav->bodies[ahead->holder - 1].place, nav->bodies[slot].place);
    return advance_of(nav, order, &next) - nav->agents[slot].lead;
}

static void keep_pace(jn_nav *nav, jn_order *order) {
    order->pace = JN_FAR;
    for (const uint32_t *member = order->members; member < order->members + order->params.member_count; member++) {
        const jn_queue_node *node = jn_node_of(&nav->orders, order, *member);
        if (!node) continue;
        const float top = jn_profile_of(nav, *member)->top[order->params.reverse] * nav->bodies[*member].speed_scale;
        if (top > 0) order->pace = jn_minf(order->pace, node->speed > 0 ? jn_minf(top, node->speed) : top);
        if (jn_order_of(nav, *member) == order) nav->agents[*member].lead = 0;
    }
    float last = jn_marches_in_file(&order->params, &order->layout) ? advance_of_latecomers(nav, order) : JN_FAR;
    for (uint32_t k = 0; k < order->layout.slot_count; k++) {
        const uint32_t slot = order->slots[k].holder - 1;
        if (order->keys[k] != ABSENT && holds_back_formation(nav, slot))
            last = jn_minf(last, advance_of(nav, order, &order->slots[k]));
    }
    for (uint32_t k = 0; k < order->layout.slot_count; k++)
        if (order->keys[k] != ABSENT)
            nav->agents[order->slots[k].holder - 1].lead = jn_maxf(advance_of(nav, order, &order->slots[k]) - last, 0);
}

uint32_t jn_lead_in_column(const jn_nav *nav, uint32_t slot) {
    const jn_order *order = jn_order_of(nav, slot);
    const jn_agent *own = &nav->agents[slot];
    // Where a column has no room to stand, its slots lie in several files, as those of a crowd do.
    if (own->formation_slot < 2 || !jn_marches_in_file(&order->params, &order->layout) || order->layout.half_width > 0)
        return 0;
    // A long search needs a query that stays the same, and a vehicle that has met with trouble knows better than its lead.
    if (own->plan.overruns > 0 || own->plan.closure_count > 0 || own->progress.setbacks > 0 || own->squares_up) return 0;
    const uint32_t lead = order->slots[own->formation_slot - 2].holder;
    const jn_agent *ahead = &nav->agents[lead - 1];
    const bool marches = jn_order_of(nav, lead - 1) == order && ahead->formation_slot && !ahead->squares_up;
    return marches && !jn_profile_of(nav, slot)->round && !jn_profile_of(nav, lead - 1)->round ? lead : 0;
}

void jn_fall_into_column(jn_nav *nav, uint32_t slot) {
    const jn_order *order = jn_order_of(nav, slot);
    if (!jn_is_column(&order->params) || order->layout.outcome.falls_short || jn_profile_of(nav, slot)->round) return;
    for (uint32_t k = 0; k < order->layout.slot_count && !nav->agents[slot].formation_slot; k++)
        if (order->slots[k].holder == slot + 1 && !order->slots[k].taken) nav->agents[slot].formation_slot = k + 1;
}

static bool has_target_left(const jn_nav *nav, const jn_order *order) {
    const jn_unit target = order->params.target;
    return target && jn_has_handle(nav->handles, target) &&
           jn_distance(nav->bodies[jn_unit_index(target)].place, order->layout.centre) > order->pitch.y / 2;
}

void jn_regroup(jn_nav *nav, jn_order *order) {
    if (order->params.member_count == 1) {
        jn_find_place_in_crowd(nav, order);
    } else if (order->layout.slot_count > 0 && has_target_left(nav, order)) {
        jn_drop_layout(nav, order);
    } else if (order->layout.slot_count > 0) {
        locate_holders(nav, order);
        swap_slots(nav, order);
        hand_out_slots(nav, order);
        if (order->params.formation) keep_pace(nav, order);
    }
}
