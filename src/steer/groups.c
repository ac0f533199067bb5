// A group's size, and the site and the members that its slots are laid out for.
#include "steer/groups.h"

#include "orders/formations.h"

static bool is_on_field(const jn_nav *nav, uint32_t slot) {
    return nav->handles->slots[slot].kind && !nav->handles->slots[slot].withdrawn;
}

/// The widest member, since the others fit where it does; of those, the one nearest to a point.
static uint32_t guide_of(const jn_nav *nav, const jn_order *order, float widest, jn_vec point) {
    uint32_t guide = 0;
    float least = INFINITY;
    for (const uint32_t *member = order->members; member < order->members + order->params.member_count; member++) {
        if (!is_on_field(nav, *member) || jn_profile_of(nav, *member)->half.y < widest) continue;
        const float distance = jn_distance(nav->bodies[*member].place, point);
        if (distance < least) guide = *member + 1, least = distance;
    }
    return guide;
}

void jn_size_group(const jn_nav *nav, jn_order *order) {
    const jn_order_params *params = &order->params;
    jn_vec half = {0.005F, 0.005F}; // That of the smallest kind.
    jn_vec middle = {0, 0};
    float count = 0, area = 0, squares = 0, chain = 0;
    order->pace = JN_FAR;
    for (const uint32_t *member = order->members; member < order->members + params->member_count; member++) {
        if (!is_on_field(nav, *member)) continue;
        const jn_profile *profile = jn_profile_of(nav, *member);
        const jn_vec own = jn_half_of_rig(profile), pitch = jn_pitch_of(params, own);
        const float top = profile->top[params->reverse] * nav->bodies[*member].speed_scale;
        half = (jn_vec){jn_maxf(half.x, own.x), jn_maxf(half.y, own.y)};
        if (top > 0) order->pace = jn_minf(order->pace, top);
        middle = jn_between(middle, nav->bodies[*member].place, 1 / ++count);
        area += pitch.x * pitch.y;
        squares += 4 * own.x * own.x;
        chain += jn_maxf(pitch.x, pitch.y);
    }
    order->pitch = jn_pitch_of(params, half);
    order->zone = params->member_count > 1 ? jn_maxf(sqrtf(squares), JN_ZONE_RADII * sqrtf(area / JN_HALF_TURN)) : 0;
    if (params->formation && params->formation != JN_FORMATION_BOX) order->zone = jn_maxf(order->zone, chain / 2);
    // A column follows the track of its leader, and other groups spread to both sides of their middle.
    const bool has_leader = params->formation == JN_FORMATION_COLUMN && !params->target && !params->obstacle;
    order->guide = params->member_count > 1 ? guide_of(nav, order, half.y, has_leader ? params->to : middle) : 0;
}

static bool is_occupied(const void *context, const jn_rectangle *hull, uint32_t layer) {
    const jn_nav *nav = context;
    bool occupied = false;
    JN_FOR_EACH_NEARBY (&nav->crowd, hull->centre, jn_length(hull->half), near) {
        const jn_rectangle other = jn_hull_of(nav, near.item);
        const uint32_t leader = jn_leader_of(&nav->rigs, near.item);
        const jn_order *order = jn_order_of(nav, leader);
        const bool stays = jn_stands(nav, leader) && (!order || jn_rests_at_goal(nav, order, leader));
        occupied |= stays && jn_is_in_layer(nav->bodies[near.item].storey, layer) && jn_separation(hull, &other) < 0;
    }
    return occupied;
}

/// What the members have in common.
typedef struct muster {
    uint32_t count;
    uint32_t moving; ///< Those that do not stand.
    jn_vec middle;
    jn_vec heading; ///< The sum of their directions.
    jn_vec rest;    ///< The sum of the directions of those that already rest in this formation.
} muster;

/// Gives each member a row among the order's slots, with its place in `march`.
static muster list_members(const jn_nav *nav, jn_order *order) {
    muster all = {0};
    for (const uint32_t *member = order->members; member < order->members + order->params.member_count; member++) {
        if (!is_on_field(nav, *member)) continue;
        const jn_body *body = &nav->bodies[*member];
        // The slots go round a member that rests in a crowd. A member that rests in a formation is part of its shape.
        const bool rests = jn_rests_at_goal(nav, order, *member);
        if (rests ? !order->params.formation : !jn_node_of(&nav->orders, order, *member)) continue;
        order->slots[all.count++] = (jn_formation_slot){.march = body->place, .kind = body->kind, .holder = *member + 1};
        all.middle = jn_between(all.middle, body->place, 1 / (float)all.count);
        all.moving += !jn_stands(nav, *member);
        all.heading = jn_add(all.heading, body->direction);
        if (rests) all.rest = jn_add(all.rest, body->direction);
    }
    return all;
}

/// The way that the group sets off: towards the first corner that lies outside it.
static jn_vec direction_of_departure(const jn_order *order, jn_vec middle, jn_polyline route) {
    uint32_t corner = 0;
    while (corner + 1 < route.count && jn_distance(middle, route.points[corner]) < order->zone / 2)
        corner++;
    return jn_normalised(jn_sub(route.points[corner], middle));
}

/// The direction that the group arrives in, over at least the last few ranks of its route. A last leg may be too short to
/// tell.
static jn_vec direction_of_approach(const jn_order *order, jn_vec middle, jn_polyline route) {
    const jn_vec end = route.points[route.count - 1];
    const float least = JN_APPROACH_RANKS * order->pitch.x;
    for (uint32_t corner = route.count - 1; corner-- > 0;) {
        if (jn_distance(route.points[corner], end) < least) continue;
        const jn_vec next = route.points[corner + 1];
        return jn_normalised(jn_sub(end, jn_along(next, jn_normalised(jn_sub(route.points[corner], next)),
                                                  jn_minf(least, jn_distance(route.points[corner], next)))));
    }
    return jn_normalised(jn_sub(end, middle));
}

/// Members that all face one way stand in ranks and files along it. Dealing by those keeps their tracks from crossing.
/// On the move they wheel into a new direction.
static jn_vec axis_of_ranks(const muster *all, jn_vec departure) {
    if (jn_length(all->heading) < JN_ALIGNED_SHARE * (float)all->count) return departure;
    const jn_vec heading = jn_normalised(all->heading), local = jn_into(departure, heading);
    if (all->moving == all->count && local.x > JN_WHEELING_COSINE) return heading;
    return fabsf(local.x) >= fabsf(local.y) ? jn_times(heading, jn_signf(local.x))
                                            : jn_times(jn_left_of(heading), jn_signf(local.y));
}

/// The order that the group has queued behind this one, or NULL.
static const jn_order *order_after(const jn_nav *nav, const jn_order *order) {
    const jn_queue_node *node = jn_node_of(&nav->orders, order, order->slots[0].holder - 1);
    return node && node->next ? nav->orders.nodes[node->next - 1].order : NULL;
}

/// A formation with another goal queued passes this one across the bend. Returns the mitre, or 0 if it does not wheel.
static float wheel_into_next_order(const jn_nav *nav, const jn_order *order, jn_layout *layout) {
    const jn_order *next = order_after(nav, order);
    if (!next || !order->params.formation || order->params.has_facing || order->params.within > 0 || next->params.target ||
        next->params.obstacle)
        return 0;
    const jn_vec onwards =
        jn_normalised(jn_sub(next->params.point_count ? next->points[0] : next->params.to, layout->anchor));
    if (jn_dot(onwards, layout->approach) <= JN_WHEELING_COSINE || order->params.formation == JN_FORMATION_COLUMN) return 0;
    layout->direction = jn_normalised(jn_add(layout->approach, onwards));
    return jn_minf(1 / jn_dot(layout->direction, onwards), JN_LONGEST_MITRE);
}

/// A layout goes by kinds. So each kind stands for the largest of its rigs among the members, as one straight hull.
static void lay_out_variants(jn_nav *nav, jn_order *order, jn_site *site, jn_layout *layout, uint32_t count) {
    uint32_t kind_count = 0;
    for (uint32_t k = 0; k < count; k++)
        kind_count = (uint32_t)jn_max_int((int)kind_count, (int)order->slots[k].kind);
    jn_profile *profiles = jn_allocate(nav->heap, kind_count, sizeof *profiles, NULL);
    nav->grid.failed |= !profiles;
    if (!profiles) return;
    for (const jn_formation_slot *slot = order->slots; slot < order->slots + count; slot++) {
        const jn_profile *own = jn_profile_of(nav, slot->holder - 1);
        jn_profile *shared = &profiles[slot->kind - 1];
        const float tail = jn_maxf(shared->tail, own->tail);
        if (own->half.y > shared->half.y) *shared = *own;
        shared->tail = tail;
    }
    for (jn_profile *profile = profiles; profile < profiles + kind_count; profile++) {
        profile->half = profile->own_half = jn_half_of_rig(profile);
        profile->stance.x += profile->tail / 2;
    }
    site->profiles = profiles;
    jn_lay_out(order, site, layout, count);
    const float gear = order->params.reverse ? -1.0F : 1.0F;
    for (jn_formation_slot *slot = order->slots; slot < order->slots + layout->slot_count; slot++) {
        const float to_leader = gear * profiles[slot->kind - 1].tail / 2;
        if (to_leader == 0) continue;
        slot->place = jn_along(slot->place, slot->direction, to_leader);
        slot->shape.x += to_leader;
    }
    jn_release(nav->heap, profiles);
}

/// The metres that a member still has to go for the orders before this one.
static float way_to_order(const jn_nav *nav, const jn_order *order, uint32_t slot) {
    const jn_queue_node *nodes = nav->orders.nodes, *node = &nodes[nav->orders.queues[slot].first - 1];
    float way = nav->agents[slot].progress.remaining;
    for (; node->next && nodes[node->next - 1].order != order; node = &nodes[node->next - 1])
        way += jn_distance(node->order->params.to, nodes[node->next - 1].order->params.to);
    return way;
}

/// Members that are still on their way to a waypoint join a column's rear in the order in which they will get there.
static void line_up_latecomers(const jn_nav *nav, jn_order *order, uint32_t count) {
    float rear = JN_FAR;
    for (const jn_formation_slot *slot = order->slots; slot < order->slots + count; slot++)
        if (jn_order_of(nav, slot->holder - 1) == order) rear = jn_minf(rear, slot->march.x);
    for (jn_formation_slot *slot = order->slots; slot < order->slots + count; slot++)
        if (jn_has_order_queued(nav, order, slot->holder - 1))
            slot->march.x = rear - order->pitch.x - way_to_order(nav, order, slot->holder - 1);
}

int64_t jn_lay_out_group(jn_nav *nav, jn_order *order, jn_vec start, jn_polyline route, jn_layout *layout) {
    const jn_order_params *params = &order->params;
    const muster all = list_members(nav, order);
    if (all.count == 0) return 0;
    jn_site site = {&nav->grid, nav->profiles, .route = route, .start = start, .is_occupied = is_occupied, .context = nav};
    (void)jn_goal_of(nav, order, order->slots[0].holder - 1, &site.goal);
    layout->centre = site.goal.shape.centre;
    if (layout->outcome.falls_short) site.goal.range = 0;
    const float gear = params->reverse ? -1.0F : 1.0F;
    jn_vec departure = direction_of_departure(order, all.middle, route);
    // A column comes along its route, wherever its rear is now.
    const bool is_short = route.count == 1 && jn_distance(start, route.points[0]) < order->pitch.x;
    layout->approach = direction_of_approach(order, jn_is_column(params) && !is_short ? start : all.middle, route);
    if (params->formation && params->formation != JN_FORMATION_COLUMN) departure = axis_of_ranks(&all, departure);
    if (jn_length(all.rest) > 0) departure = layout->approach = jn_times(jn_normalised(all.rest), gear);
    const bool faces = params->has_facing && !(jn_is_column(params) && order_after(nav, order));
    layout->direction = faces ? jn_times(params->facing, gear) : layout->approach;
    if (site.goal.range > 0)
        layout->direction = jn_normalised(jn_sub(jn_nearest_in_goal(&site.goal, layout->anchor), layout->anchor));
    for (jn_formation_slot *slot = order->slots; slot < order->slots + all.count; slot++) {
        const jn_vec on_arrival = jn_out_of(jn_into(jn_sub(slot->march, all.middle), departure), layout->approach);
        slot->march = jn_into(on_arrival, jn_marches_in_file(params, layout) ? layout->approach : layout->direction);
    }
    if (jn_marches_in_file(params, layout)) line_up_latecomers(nav, order, all.count);
    site.files_through = jn_is_column(params) && order_after(nav, order);
    site.mitre = wheel_into_next_order(nav, order, layout);
    if (jn_has_variants(nav))
        lay_out_variants(nav, order, &site, layout, all.count);
    else
        jn_lay_out(order, &site, layout, all.count);
    return site.work;
}

void jn_drop_layout(jn_nav *nav, jn_order *order) {
    order->layout = (jn_layout){0};
    order->route_count = 0;
    for (const uint32_t *member = order->members; member < order->members + order->params.member_count; member++)
        if (jn_order_of(nav, *member) == order) nav->agents[*member].formation_slot = nav->agents[*member].shuns_slot = 0;
}

void jn_inherit_layout(jn_order *order, jn_order *old) {
    order->layout = old->layout;
    order->zone = old->zone;
    order->regrouped = old->regrouped;
    order->pioneer = old->pioneer;
    memcpy(order->slots, old->slots, old->layout.slot_count * sizeof *old->slots);
    // Those that had arrived have the order again. Any that has been moved since goes back to its slot.
    for (uint32_t k = 0; k < order->layout.slot_count; k++)
        order->slots[k].taken = false;
    if (!order->routes || !old->routes) return;
    order->route_count = old->route_count;
    for (int k = 0; k < JN_SHARED_ROUTES; k++) {
        order->routes[k] = old->routes[k];
        old->routes[k] = (jn_shared_route){0};
    }
    old->route_count = 0;
}
