// Turns a unit's request into a query.
#include "orders/formations.h"
#include "steer/groups.h"
#include "steer/planner.h"

jn_limits jn_limits_for(const jn_nav *nav, const jn_order *order, uint32_t slot) {
    const jn_body *body = &nav->bodies[slot];
    const jn_profile *profile = jn_profile_of(nav, slot);
    const float cap = jn_speed_cap_of(&nav->orders, slot);
    jn_limits limits = jn_limits_of(profile, body->speed_scale, body->turn_scale, cap, order->params.reverse);
    if (profile->round && limits.gear > 0) limits.top[1] = 0; // Turning round is quicker.
    return limits;
}

bool jn_is_ready_for_plan(const jn_nav *nav, uint32_t slot) {
    const jn_plan *plan = &nav->agents[slot].plan;
    const jn_order *order = jn_order_of(nav, slot);
    if (plan->needs_check) return true;
    const jn_limits limits = jn_limits_for(nav, order, slot);
    jn_goal goal;
    if (jn_is_in(&nav->penetrating, slot) || limits.top[0] + limits.top[1] == 0 || !jn_goal_of(nav, order, slot, &goal))
        return false;
    return plan->request != JN_PLAN_AT_REST || fabsf(nav->bodies[slot].speed) <= JN_STANDING_SPEED;
}

static float group_horizon(const jn_profile *profile, const jn_limits *limits) {
    const float top = limits->top[limits->gear < 0];
    return JN_HORIZON_ROOMS * jn_turning_room(profile, limits) +
           jn_minf(top * (JN_HORIZON_SECONDS + top / limits->braking / 2), JN_LONGEST_HORIZON);
}

static bool has_one_gear(const jn_profile *profile, const jn_limits *limits) {
    return !profile->round && (limits->top[0] == 0 || limits->top[1] == 0);
}

float jn_lone_horizon(const jn_profile *profile, const jn_limits *limits) {
    // A unit that cannot back out has to know of a dead end before it drives in.
    return has_one_gear(profile, limits) ? JN_FAR : JN_LONE_HORIZON * group_horizon(profile, limits);
}

/// One more than the first corner of a route that a unit near it has not passed; 0 if it is too far off.
static uint32_t corner_to_borrow_from(const jn_order *order, const jn_profile *profile, jn_vec place, jn_vec origin,
                                      const jn_vec *corners, uint32_t count) {
    float reach = 2 * order->zone + JN_JOINING_NODES * profile->spacing;
    uint32_t nearest = 0;
    for (uint32_t k = 0; k < count; origin = corners[k++]) {
        const float distance = jn_distance(place, jn_nearest_on_line(origin, corners[k], place));
        if (distance <= reach) nearest = k + 1;
        reach = jn_minf(reach, distance);
    }
    return nearest;
}

static void borrow_route(const jn_nav *nav, const jn_order *order, const jn_profile *profile, jn_vec goal,
                         jn_unit_query *own) {
    const jn_vec place = own->query.drive.start.place;
    // The newest route comes first: it was found because the older ones would not do. A formation keeps to its guide's.
    const uint32_t kept = (uint32_t)jn_min_size(order->route_count, JN_SHARED_ROUTES);
    for (uint32_t k = 0; k < kept; k++) {
        const uint32_t age = order->params.formation && !order->params.target ? kept - k : k + 1;
        const jn_shared_route *shared = &order->routes[(order->route_count - age) % JN_SHARED_ROUTES];
        const bool is_outdated = shared->outcome.falls_short && shared->changes != nav->changes;
        const float slack = order->params.target ? JN_GOAL_DRIFT * jn_distance(place, goal) : JN_FAR;
        // A formation stays together on the route of its widest hull.
        const bool suits =
            shared->signature == profile->signature || (order->params.formation && !shared->outcome.falls_short);
        if (!suits || is_outdated || shared->corners.count < 2 || jn_distance(shared->goal, goal) > slack) continue;
        const jn_vec *points = shared->corners.points;
        const uint32_t corner =
            corner_to_borrow_from(order, profile, place, points[0], points + 1, shared->corners.count - 1);
        if (!corner) continue;
        own->query.corners = shared->corners.points + corner;
        own->query.corner_count = shared->corners.count - corner;
        own->query.origin = shared->corners.points[corner - 1];
        own->query.outcome = shared->outcome;
        own->changes = shared->changes;
        own->borrows_route = true;
        if (order->params.target) own->goal = shared->goal;
        return;
    }
}

/// In a column a vehicle takes the route and the trajectory of the one ahead, so it also follows any detour of that one.
static void borrow_from_lead(const jn_nav *nav, uint32_t slot, jn_unit_query *own) {
    const uint32_t lead = jn_lead_in_column(nav, slot);
    if (!lead || !own->query.has_slot) return;
    const jn_plan *plan = &nav->agents[lead - 1].plan;
    const jn_profile *profile = jn_profile_of(nav, slot);
    const uint32_t next = corner_to_borrow_from(jn_order_of(nav, slot), profile, nav->bodies[slot].place, plan->origin,
                                                plan->corners, plan->corner_count);
    const jn_profile *ahead = jn_profile_of(nav, lead - 1);
    const bool is_alike =
        ahead->signature == profile->signature && ahead->half.x == profile->half.x && ahead->tail == profile->tail;
    if (!next || plan->outcome.falls_short || plan->is_blocked || nav->agents[lead - 1].envelope.is_yielding) return;
    jn_query *query = &own->query;
    query->lead = (jn_lead){plan->pieces, plan->piece_count, plan->ends, jn_distance(plan->goal, own->goal), is_alike};
    if (!is_alike && plan->own_corners > 0) return; // That detour may have no room for this hull.
    query->corners = plan->corners + next - 1;
    query->corner_count = plan->corner_count - next + 1;
    query->origin = next > 1 ? query->corners[-1] : plan->origin;
    query->own_corners = plan->own_corners >= next ? plan->own_corners - next + 1 : 0;
    query->outcome = plan->route_outcome;
    own->first_corner = 0;
    own->changes = plan->changes;
    own->borrows_route = true;
}

/// A vehicle that a jump or a blast has thrown off its trajectory follows that one back, which needs no search.
static void lead_back_to_trajectory(const jn_nav *nav, uint32_t slot, jn_unit_query *own) {
    const jn_agent *agent = &nav->agents[slot];
    const jn_plan *plan = &agent->plan;
    const bool is_still_good = plan->corner_count > 0 && plan->piece < plan->piece_count && !plan->is_blocked &&
                               !plan->outcome.falls_short && jn_distance(plan->goal, own->goal) == 0;
    if (agent->manoeuvre == JN_REJOINING && is_still_good && plan->overruns == 0 && agent->progress.setbacks == 0 &&
        !agent->squares_up && !own->query.drive.keeps_line && !jn_profile_of(nav, slot)->round)
        own->query.lead = (jn_lead){plan->pieces + plan->piece, plan->piece_count - plan->piece, .is_alike = true};
}

/// A vehicle drives into its slot from behind the group, so that it does not cross the slots beside it.
static void aim_at_slot(const jn_nav *nav, uint32_t slot, jn_vec place, jn_query *query) {
    const jn_order *order = jn_order_of(nav, slot);
    const jn_profile *profile = jn_profile_of(nav, slot);
    const jn_formation_slot *own = &order->slots[nav->agents[slot].formation_slot - 1];
    const jn_vec pitch = jn_pitch_of(&order->params, jn_half_of_rig(profile));
    const jn_formation formation = (jn_formation)order->params.formation;
    const float depth = formation == JN_FORMATION_NONE || formation == JN_FORMATION_BOX
                            ? jn_maxf(own->shape.x + order->layout.half_width, 0)
                            : 0;
    query->has_slot = true;
    query->slot = place;
    query->entry = own->direction;
    const bool backs_rig = profile->trailer_count > 0 && query->drive.limits.gear < 0;
    query->lead_in = profile->round || backs_rig || jn_next_order(&nav->orders, slot) ? 0 : depth + pitch.x;
    // The others follow the head of a column, so it need not slow them all to get onto the route's line after a waypoint.
    query->drive.swings_out = jn_marches_in_file(&order->params, &order->layout) && own == order->slots;
    query->keeps_shape = formation != JN_FORMATION_NONE;
    // A crowd of walkers spreads by itself.
    if (!query->keeps_shape && profile->round) return;
    query->file = (jn_file){own->shape.y, order->layout.half_width, JN_CORNER_MARGIN_FILES * order->pitch.y, pitch.y};
}

static void set_goal(const jn_nav *nav, uint32_t slot, jn_unit_query *own) {
    const jn_agent *agent = &nav->agents[slot];
    const jn_plan *plan = &agent->plan;
    const jn_order *order = jn_order_of(nav, slot);
    jn_query *query = &own->query;
    (void)jn_goal_of(nav, order, slot, &query->goal);
    query->drive.has_facing =
        jn_facing_of(nav, order, slot, &query->drive.facing) && (query->goal.range == 0 || agent->squares_up);
    // A goal that moves would keep a long search from ever ending, and a route goes where its goal was.
    const bool has_route_to_goal = plan->corner_count > 0 && !agent->formation_slot && !order->params.point_count;
    if (plan->overruns > 0 || (has_route_to_goal && !agent->squares_up))
        own->goal = plan->goal;
    else
        own->goal = agent->squares_up ? query->drive.start.place : jn_aim_of(nav, order, slot, &query->goal);
    const bool retries_goal =
        plan->corner_count == 0 && order->layout.outcome.falls_short && order->layout.changes != nav->changes;
    if (agent->squares_up) {
        query->goal = jn_goal_at(own->goal, 0);
        query->goal.any_floor = true;
    } else if (agent->formation_slot && !retries_goal) {
        aim_at_slot(nav, slot, own->goal, query);
    } else {
        own->seeks_goal = true;
        if (agent->formation_slot) own->goal = query->goal.shape.centre;
        query->goal.shape.centre = own->goal;
        query->goal.range = jn_maxf(query->goal.range - JN_ARRIVAL_TOLERANCE, 0);
    }
}

/// Where a rig's next trajectory starts.
static jn_articulation articulation_to_plan_from(const jn_nav *nav, uint32_t slot) {
    const jn_plan *plan = &nav->agents[slot].plan;
    if (plan->request == JN_PLAN_FROM_END)
        return jn_articulation_after(jn_profile_of(nav, slot), plan->articulation, plan->pieces, plan->piece_count);
    jn_articulation articulation = jn_articulation_now(nav, slot);
    for (int k = 0; k < JN_MAX_TRAILERS; k++)
        articulation.bends[k] = (float)jn_floorf(articulation.bends[k] * JN_BEND_PARTS + 0.5F) / JN_BEND_PARTS;
    return articulation;
}

static jn_query query_to_check(const jn_nav *nav, uint32_t slot) {
    const jn_plan *plan = &nav->agents[slot].plan;
    const jn_body *body = &nav->bodies[slot];
    return (jn_query){.drive.start = {body->place, body->direction},
                      .layer = jn_layer_around(nav, slot),
                      .drive.articulation = jn_articulation_now(nav, slot),
                      .is_check = true,
                      .pieces = plan->piece < plan->piece_count ? &plan->pieces[plan->piece] : NULL,
                      .piece_count = plan->piece_count - plan->piece};
}

jn_unit_query jn_query_of(const jn_nav *nav, uint32_t slot) {
    const jn_agent *agent = &nav->agents[slot];
    const jn_plan *plan = &agent->plan;
    if (plan->needs_check) return (jn_unit_query){query_to_check(nav, slot), .seeks_goal = false};
    const jn_order *order = jn_order_of(nav, slot);
    const jn_profile *profile = jn_profile_of(nav, slot);
    const jn_body *body = &nav->bodies[slot];
    const jn_piece *last = plan->request == JN_PLAN_FROM_END ? &plan->pieces[plan->piece_count - 1] : NULL;
    const bool in_group = order->params.member_count > 1;
    jn_unit_query own = {.changes = plan->corner_count ? plan->changes : nav->changes};
    jn_query *query = &own.query;
    query->drive = (jn_trajectory_query){
        .start = last ? jn_end_of_piece(last) : (jn_pose){body->place, body->direction},
        .speed = last || plan->request == JN_PLAN_AT_REST ? 0 : body->speed,
        .limits = jn_limits_for(nav, order, slot),
        .keeps_line = order->params.point_count && !agent->squares_up,
        .stops = !jn_next_order(&nav->orders, slot) && !order->params.target,
        .pace = last                               ? profile->top[0]
                : plan->request == JN_PLAN_AT_REST ? 0
                                                   : fabsf(body->speed),
        .keeps_pace = order->params.escorts,
        // Only its route knows of the place where it stalled.
        .keeps_near = agent->progress.has_retreated,
        .tolerance = in_group && !order->params.formation ? JN_GROUP_TOLERANCE * profile->half.x : JN_ARRIVAL_TOLERANCE};
    query->layer = last ? jn_layer_of(last->storey) : jn_layer_around(nav, slot);
    if (profile->trailer_count > 0) query->drive.articulation = articulation_to_plan_from(nav, slot);
    const bool in_traffic = plan->request == JN_NO_REQUEST || agent->manners.two_way > 0;
    // The members of a column would each round a bend in their own way, if one trajectory ended near it.
    const bool looks_less_far = (in_group || in_traffic) && order->params.formation != JN_FORMATION_COLUMN &&
                                !has_one_gear(profile, &query->drive.limits);
    query->horizon = (looks_less_far ? group_horizon : jn_lone_horizon)(profile, &query->drive.limits);
    // The lane that it takes through a stretch has to be planned in one go.
    // A long search needs a query that stays the same from step to step.
    if (agent->envelope.stretch && plan->overruns == 0)
        query->horizon += agent->envelope.length + JN_APPROACH_STANDOFFS * jn_standoff_of(profile);
    query->closures.count = plan->closure_count;
    for (uint32_t k = 0; k < plan->closure_count; k++)
        query->closures.centres[k] = plan->closures[k];
    set_goal(nav, slot, &own);
    if (plan->corner_count > 0 && !agent->squares_up) {
        const uint32_t corner = own.first_corner = (uint32_t)jn_min_size(
            last && last->corner > plan->corner ? last->corner : plan->corner, plan->corner_count - 1);
        query->corners = jn_corners_of(order, plan) + corner;
        query->corner_count = plan->corner_count - corner;
        query->origin = corner ? query->corners[-1] : plan->origin;
        query->own_corners = plan->own_corners > corner ? plan->own_corners - corner : 0;
        query->outcome = plan->route_outcome;
    } else if (order->routes && !agent->squares_up && plan->closure_count == 0) {
        borrow_route(nav, order, profile, own.goal, &own);
    }
    borrow_from_lead(nav, slot, &own);
    if (query->lead.count == 0)
        lead_back_to_trajectory(nav, slot, &own);
    else if (!has_one_gear(profile, &query->drive.limits)) // Where it cannot follow its lead, it soon tries again.
        query->horizon = jn_minf(query->horizon, group_horizon(profile, &query->drive.limits));
    if (in_group && query->corner_count > 0 && !last) {
        const jn_vec onwards =
            jn_into(jn_sub(query->corners[0], query->origin), jn_times(body->direction, query->drive.limits.gear));
        if (onwards.x < 0) query->drive.about_side = jn_signf(onwards.y);
        if (onwards.x < 0 && profile->turn_radius > 0 && !has_one_gear(profile, &query->drive.limits) &&
            jn_stands(nav, slot))
            query->about_room = order->zone + jn_turning_room(profile, &query->drive.limits);
    }
    if (!last && query->drive.limits.top[agent->progress.retreat < 0] > 0 && !profile->round)
        query->retreat = agent->progress.retreat * JN_RETREAT_FROM_STALL_RADII * profile->radius;
    query->is_in_throng = order->params.member_count > JN_MOST_SORTED_VEHICLES;
    query->in_haste = jn_backlog_of(nav) > JN_BACKLOG;
    // Files take several times the work, and the next part of its trajectory can still have one.
    if (query->in_haste && !query->keeps_shape) query->file = (jn_file){0};
    query->joins = !query->drive.keeps_line;
    return own;
}

static uint64_t hash_floats(uint64_t hash, const float *values, size_t count) {
    for (size_t k = 0; k < count; k++)
        hash = jn_hash(hash, jn_float_bits(values[k]));
    return hash;
}

static uint64_t hash_points(uint64_t hash, const jn_vec *points, size_t count) {
    for (size_t k = 0; k < count; k++)
        hash = jn_hash(hash, (uint64_t)jn_float_bits(points[k].x) << 32 | jn_float_bits(points[k].y));
    return jn_hash(hash, count);
}

uint64_t jn_hash_query(const jn_query *query, const jn_profile *profile) {
    const jn_trajectory_query *drive = &query->drive;
    const jn_limits *limits = &drive->limits;
    const jn_vec points[] = {drive->start.place,
                             drive->start.direction,
                             drive->facing,
                             query->goal.shape.centre,
                             query->goal.shape.direction,
                             query->goal.shape.half,
                             query->slot,
                             query->entry,
                             query->origin,
                             profile->half,
                             profile->stance};
    const float numbers[] = {drive->about_side,  drive->speed,       drive->tolerance,       drive->pace,
                             limits->radius,     limits->turn_rate,  limits->top[0],         limits->top[1],
                             limits->braking,    limits->gear,       query->goal.range,      query->horizon,
                             query->lead_in,     query->file.offset, query->file.half_width, query->file.pitch,
                             query->file.margin, query->about_room,  query->retreat};
    const uint32_t flags[] = {drive->keeps_line,     drive->stops,
                              drive->keeps_pace,     drive->has_facing,
                              limits->leans,         profile->round,
                              query->joins,          query->in_haste,
                              query->has_slot,       query->keeps_shape,
                              query->own_corners,    query->outcome.falls_short,
                              query->outcome.cause,  query->outcome.uncertain,
                              query->layer,          query->goal.layer,
                              query->goal.any_floor, query->is_in_throng,
                              drive->keeps_near,     drive->swings_out};
    uint64_t hash =
        hash_floats(hash_points(profile->signature, points, JN_COUNT_OF(points)), numbers, JN_COUNT_OF(numbers));
    for (size_t k = 0; k < JN_COUNT_OF(flags); k++)
        hash = jn_hash(hash, flags[k]);
    if (query->goal.obstacles) hash = jn_hash_outline(jn_hash(hash, query->goal.index), jn_obstacle_of_goal(&query->goal));
    for (int k = 0; k < profile->trailer_count; k++) {
        const jn_trailer *trailer = &profile->trailers[k];
        const float figures[] = {drive->articulation.bends[k],
                                 trailer->hitch,
                                 trailer->drawbar,
                                 trailer->length,
                                 trailer->fold,
                                 trailer->half.x,
                                 trailer->half.y,
                                 profile->own_half.y};
        hash = hash_floats(hash, figures, JN_COUNT_OF(figures));
    }
    hash = hash_points(hash, query->closures.centres, query->closures.count);
    return hash_points(hash, query->corners, query->corner_count) | 1;
}
