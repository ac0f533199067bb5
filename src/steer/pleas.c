// The planner's part in traffic: it fits a new trajectory in among the others, and finds who makes way, and where to.
#include "steer/planner.h"

/// In metres of driving. Writes the part that is spent in queues to `delay`.
static float cost_of_route(const jn_delays *delays, jn_vec start, const jn_vec *corners, uint32_t count, float *delay) {
    float length = 0;
    *delay = 0;
    for (uint32_t k = 0; k < count; start = corners[k++]) {
        length += jn_distance(start, corners[k]);
        *delay += jn_delay_along(delays, start, corners[k]);
    }
    return length + *delay;
}

int64_t jn_weigh_queues(jn_nav *nav, uint32_t slot, jn_unit_query *own) {
    const jn_agent *agent = &nav->agents[slot];
    const jn_order *order = jn_order_of(nav, slot);
    jn_query *query = &own->query;
    jn_delays *delays = &nav->planner->delays;
    int64_t work = 0;
    if (query->is_check || jn_profile_of(nav, slot)->walks || !jn_overtakes(order)) return 0;
    // In haste a unit sets off first, and weighs the queues once it is in one.
    if (query->in_haste && agent->plan.request != JN_NO_REQUEST) return 0;
    own->reviews_route = query->corner_count == 0 ||
                         (agent->plan.request == JN_NO_REQUEST && agent->manners.route_age >= JN_SECONDS_BETWEEN_ROUTES);
    if (!own->reviews_route || !jn_map_delays(delays, nav, slot, own->goal, &work)) return work;
    float delay = 0;
    const float cost = cost_of_route(delays, query->drive.start.place, query->corners, query->corner_count, &delay);
    if (query->corner_count > 0 && (delay < JN_LEAST_ROUTE_GAIN * delays->speed || query->outcome.falls_short)) return work;
    own->cost_to_beat = cost;
    own->borrows_route = false;
    query->delays = delays;
    query->corner_count = 0;
    return work;
}

/// Whether a trajectory backs up or turns sharply on the spot within so many metres.
static bool shunts_within(const jn_pieces *pieces, float gear, float metres) {
    for (const jn_piece *piece = pieces->items; piece < pieces->items + pieces->count && metres > 0; piece++) {
        const jn_motion motion = piece->motion;
        if (motion.length * gear < 0 || (motion.length == 0 && fabsf(motion.turn) > JN_SHUNTING_PIVOT)) return true;
        metres -= fabsf(motion.length);
    }
    return false;
}

bool jn_is_better_route(const jn_nav *nav, uint32_t slot, const jn_unit_query *own, const jn_search *search) {
    const jn_delays *delays = own->query.delays;
    const jn_polyline *route = &search->route.corners;
    const jn_pose start = own->query.drive.start;
    if (!search->has_new_route || search->outcome.falls_short) return false;
    // Shunting in the midst of a queue blocks the whole street, and so makes the jam that it would get away from.
    if (shunts_within(&search->pieces, own->query.drive.limits.gear, JN_SHUNTING_ROOMS * search->trajectory.room))
        return false;
    float delay = 0;
    const float cost = cost_of_route(delays, start.place, route->points, route->count, &delay);
    const bool turns_back = jn_dot(jn_sub(route->points[0], start.place), nav->agents[slot].envelope.box.direction) < 0;
    return cost + delays->speed * (JN_LEAST_ROUTE_GAIN + (turns_back ? JN_TURNING_BACK_SECONDS : 0)) < own->cost_to_beat;
}

void jn_give_storeys(jn_nav *nav, jn_space *space, jn_result *result) {
    jn_mark_storeys(space, &nav->planner->pieces, result->first_piece, &nav->planner->spare_pieces);
    result->piece_count = nav->planner->pieces.count - result->first_piece;
}

void jn_fit_into_traffic(jn_nav *nav, jn_space *space, jn_result *result) {
    jn_planner *planner = nav->planner;
    const uint32_t slot = result->slot;
    const jn_agent *agent = &nav->agents[slot];
    const jn_order *order = jn_order_of(nav, slot);
    const bool starts_here = agent->plan.request != JN_PLAN_FROM_END;
    if (starts_here && (result->is_plea || agent->queuing > 0 || agent->manners.two_way > 0)) {
        const jn_limits limits = jn_limits_for(nav, order, slot);
        const bool has_lanes = jn_choose_lanes(&planner->lanes, space, nav, slot, &limits, jn_overtakes(order),
                                               &planner->pieces, result->first_piece, &planner->spare_pieces);
        const jn_lattice *lattice = &planner->lanes.lattice;
        result->is_two_way = lattice->is_two_way;
        result->laned_to = has_lanes && lattice->has_street ? lattice->after : 0;
        result->failed = result->is_plea && !has_lanes;
        if (result->failed) return;
    }
    jn_mark_stretches(space, &planner->pieces, result->first_piece, &planner->spare_pieces);
    jn_give_storeys(nav, space, result);
    if (!starts_here || result->piece_count == 0 || fabsf(nav->bodies[slot].speed) <= JN_CREEPING_SPEED) return;
    // The others have counted on the old trajectory, so the new one has to leave room to stop.
    jn_party party;
    jn_envelope envelope = agent->envelope;
    jn_draw_envelope(&party, &envelope, nav, slot, &planner->pieces.items[result->first_piece], result->piece_count, false);
    space->work += JN_PASSAGE_WORK;
    result->failed = result->is_boxed_in =
        envelope.length > 0 && jn_find_passage(nav, &party, JN_SEES_NEAR, 0).safe < party.hard_stop / JN_HARD_BRAKING;
}

static bool can_yield(const jn_nav *nav, uint32_t slot) {
    if (!jn_spatial_has(&nav->crowd, slot) || jn_is_towed(&nav->rigs, slot) || jn_bit(nav->planner->answered, slot))
        return false;
    const jn_plan *plan = &nav->agents[slot].plan;
    const jn_body *body = &nav->bodies[slot];
    return !jn_profile_of(nav, slot)->walks && fabsf(body->speed) <= JN_CREEPING_SPEED && plan->request == JN_NO_REQUEST &&
           !plan->needs_check && !jn_is_in(&nav->penetrating, slot);
}

/// A vehicle with one gear must be able to leave its refuge again.
static bool has_way_out(jn_planner *planner, jn_space *space, const jn_body *body) {
    const jn_limits limits = jn_limits_of(space->profile, body->speed_scale, body->turn_scale, JN_FAR, false);
    if (limits.top[0] > 0 && limits.top[1] > 0) return true;
    jn_way_out *search = &planner->quick.way_out;
    const jn_allowance allowance = jn_allowance_at(space, (jn_pose){body->place, body->direction});
    for (jn_start_way_out(search, space, &planner->spare_pieces);
         !search->done && !search->shortened && !space->grid->failed;)
        jn_advance_way_out(search, space, &limits, &allowance, &planner->spare_pieces);
    return !search->shortened;
}

/// Makes this vehicle's refuge the result if it costs less than `best`. Returns the work that it took.
static int64_t try_refuge(jn_nav *nav, uint32_t slot, uint32_t asker, float *best, jn_result *result) {
    jn_planner *planner = nav->planner;
    const jn_agent *agent = &nav->agents[slot];
    jn_space space = jn_space_in(&nav->grid, jn_profile_of(nav, slot), jn_layer_around(nav, slot));
    // A vehicle that is making way already has inherited its priority, and one that has just done so should get its turn.
    const float burden = jn_room_of(space.profile) * (JN_YIELDER_BURDEN * (float)agent->envelope.is_yielding +
                                                      JN_REPEATED_YIELD_BURDEN * (float)agent->progress.replans);
    const float cost =
        burden + jn_find_refuge(&planner->refuge, &space, nav, slot, asker, *best - burden, &planner->spare_pieces);
    if (cost >= *best || !has_way_out(planner, &space, &nav->bodies[slot])) return space.work;
    *best = cost;
    jn_replace_pieces(&space, &planner->pieces, result->first_piece, &planner->spare_pieces);
    result->slot = slot;
    result->yields_to = asker + 1;
    jn_give_storeys(nav, &space, result);
    return space.work;
}

int64_t jn_find_yielder(jn_nav *nav, uint32_t slot, jn_result *result) {
    uint32_t asker = slot, other = jn_leader_of(&nav->rigs, nav->agents[slot].manners.unit - 1), candidates = 0;
    *result = (jn_result){.first_piece = nav->planner->pieces.count};
    if (jn_spatial_has(&nav->crowd, other) && jn_profile_of(nav, other)->walks)
        candidates = 1, asker = other, other = slot;
    else if (jn_is_in(&nav->busy, other))
        candidates = jn_find_ring(nav, slot, other).length;
    else if (jn_spatial_has(&nav->crowd, other))
        candidates = jn_would_make_way(nav, other, slot);
    int64_t work = JN_REQUEST_WORK;
    float best = JN_FAR;
    for (uint32_t k = 0; k < candidates && (k < JN_YIELDERS_COMPARED || !result->yields_to); k++) {
        const bool is_ready = can_yield(nav, other);
        result->failed |= is_ready;
        if (is_ready) work += try_refuge(nav, other, asker, &best, result);
        asker = other;
        other = nav->agents[other].waits_for - 1;
    }
    result->failed &= !result->yields_to;
    return work;
}

int64_t jn_answer_walker(jn_nav *nav, uint32_t slot, jn_result *result) {
    jn_planner *planner = nav->planner;
    jn_space space = jn_space_in(&nav->grid, jn_profile_of(nav, slot), jn_layer_around(nav, slot));
    *result = (jn_result){slot, .first_piece = planner->pieces.count, .is_plea = true};
    result->failed = !jn_find_footpath(&planner->footpath, &space, nav, slot, &planner->spare_pieces);
    if (!result->failed) jn_replace_pieces(&space, &planner->pieces, result->first_piece, &planner->spare_pieces);
    jn_give_storeys(nav, &space, result);
    return JN_REQUEST_WORK + space.work;
}

void jn_start_yielding(jn_nav *nav, const jn_result *result) {
    jn_agent *agent = &nav->agents[result->slot];
    agent->yielding = JN_YIELDING_PATIENCE;
    agent->manoeuvre = JN_TRACKING;
    agent->plan.ends = agent->plan.is_blocked = false;
    agent->manners = (jn_manners){.lane_age = agent->manners.lane_age,
                                  .two_way = agent->manners.two_way,

                                  .deferring = JN_GIVING_WAY_SECONDS};
    agent->waits_for = 0;
    agent->envelope = (jn_envelope){.yields_to = result->yields_to, .is_yielding = true};
}
