// Gives a unit what the planner found for it.
#include "steer/groups.h"
#include "steer/planner.h"
#include "steer/tracker.h"

static bool reserve_items(jn_nav *nav, void *array, size_t count, size_t least, size_t item_size) {
    return count == 0 || jn_grow_spare(nav->heap, array, count > least ? count : least, item_size, NULL) == JN_OK;
}

/// A unit that has met with trouble may add a closure of its own while it thinks.
static bool may_close(const jn_nav *nav, const jn_result *result) {
    return result->closure_count > 0 || nav->agents[result->slot].progress.setbacks > 0;
}

bool jn_reserve_result(jn_nav *nav, const jn_result *result) {
    // A unit's first plan takes enough for most later ones, so that a steady step allocates nothing.
    enum { USUAL_CORNERS = 4, USUAL_PIECES = 12 };
    jn_plan *plan = &nav->agents[result->slot].plan;
    jn_order *order = jn_order_of(nav, result->slot);
    const uint32_t kept = plan->request == JN_PLAN_FROM_END ? plan->piece_count - plan->piece : 0;
    if (result->shares_route && !reserve_items(nav, &order->routes[order->route_count % JN_SHARED_ROUTES].corners.points,
                                               result->corner_count + 1, USUAL_CORNERS, sizeof(jn_vec)))
        return false;
    return reserve_items(nav, &plan->corners, result->corner_count, USUAL_CORNERS, sizeof(jn_vec)) &&
           reserve_items(nav, &plan->pieces, kept + result->piece_count, USUAL_PIECES, sizeof(jn_piece)) &&
           reserve_items(nav, &plan->closures, may_close(nav, result), JN_MOST_CLOSURES, sizeof(jn_vec));
}

/// Ends the trajectory a little past where the unit could stop. Returns false if it cannot be trusted that far.
static bool cut_trajectory(jn_nav *nav, uint32_t slot) {
    jn_agent *agent = &nav->agents[slot];
    jn_plan *plan = &agent->plan;
    const jn_body *body = &nav->bodies[slot];
    const float speed = fabsf(body->speed);
    if (speed <= JN_STANDING_SPEED || agent->manoeuvre != JN_TRACKING || plan->is_blocked ||
        plan->piece == plan->piece_count)
        return false;
    const float needed = speed * (JN_PLANNING_SECONDS + speed / (2 * JN_EASY_BRAKING * jn_profile_of(nav, slot)->braking));
    const jn_piece *piece = &plan->pieces[plan->piece];
    const float left = piece->after - plan->pieces[plan->piece_count - 1].after + fabsf(piece->motion.length) -
                       jn_metres_into(piece, body->place);
    jn_pieces pieces = {plan->pieces, plan->piece_count};
    jn_shorten_pieces(&pieces, left - needed);
    if (pieces.count <= plan->piece) return false;
    plan->piece_count = pieces.count;
    plan->pieces[pieces.count - 1].corner = plan->corner;
    plan->ends = false;
    return true;
}

static void postpone_request(jn_nav *nav, const jn_result *result) {
    jn_plan *plan = &nav->agents[result->slot].plan;
    const bool was_moving =
        fabsf(nav->bodies[result->slot].speed) > JN_STANDING_SPEED && plan->request == JN_PLAN_FROM_HERE;
    if (plan->request == JN_PLAN_FROM_HERE)
        plan->request = cut_trajectory(nav, result->slot) ? JN_PLAN_FROM_END : JN_PLAN_AT_REST;
    // From another start it may well be a short search.
    if (!result->overran || was_moving) return;
    plan->overruns++;
    plan->goal = result->goal;
    if (plan->corner_count == 0) jn_order_of(nav, result->slot)->pioneer = result->slot + 1;
}

static void share_route(const jn_nav *nav, jn_order *order, const jn_result *result) {
    jn_shared_route *shared = &order->routes[order->route_count++ % JN_SHARED_ROUTES];
    *shared = (jn_shared_route){jn_profile_of(nav, result->slot)->signature,
                                result->changes,
                                result->goal,
                                result->route_outcome,
                                {shared->corners.points, result->corner_count + 1}};
    shared->corners.points[0] = result->start;
    memcpy(shared->corners.points + 1, nav->planner->points.points + result->first_corner,
           result->corner_count * sizeof(jn_vec));
}

/// A group that was gathering short of its goal has found a way further, so its slots are laid out anew.
static void review_layout(jn_nav *nav, jn_order *order, const jn_result *result) {
    order->layout.changes = result->changes;
    const float gain = jn_distance(order->layout.anchor, order->params.to) - jn_distance(result->end, order->params.to);
    if (!order->layout.outcome.falls_short || (result->route_outcome.falls_short && gain < 2 * order->pitch.x)) return;
    jn_drop_layout(nav, order);
    jn_replan(&nav->agents[result->slot], order, true);
}

static void take_pieces(jn_nav *nav, const jn_result *result) {
    jn_plan *plan = &nav->agents[result->slot].plan;
    const uint32_t kept = plan->request == JN_PLAN_FROM_END ? plan->piece_count - plan->piece : 0;
    const jn_profile *profile = jn_profile_of(nav, result->slot);
    if (profile->trailer_count > 0)
        plan->articulation = kept ? jn_articulation_after(profile, plan->articulation, plan->pieces, plan->piece)
                                  : jn_articulation_now(nav, result->slot);
    if (kept) memmove(plan->pieces, plan->pieces + plan->piece, kept * sizeof(jn_piece));
    if (result->piece_count)
        memcpy(plan->pieces + kept, nav->planner->pieces.items + result->first_piece,
               result->piece_count * sizeof(jn_piece));
    plan->piece = 0;
    plan->piece_count = kept + result->piece_count;
    for (uint32_t k = kept; k-- > 0;) {
        const jn_piece *next = k + 1 < plan->piece_count ? &plan->pieces[k + 1] : NULL;
        plan->pieces[k].after = next ? next->after + fabsf(next->motion.length) : 0;
        if (result->corner_count) plan->pieces[k].corner = 0;
    }
    jn_pieces pieces = {plan->pieces, plan->piece_count};
    jn_cancel_pivots(&pieces);
    plan->piece_count = pieces.count;
    plan->needs_check &= kept > 0;
    plan->bounds = JN_NO_BOUNDS;
    for (uint32_t k = 0; k < plan->piece_count; k++) {
        const jn_piece *piece = &plan->pieces[k];
        // An arc of a quarter circle bulges by under a fifth of its length. Ground counts as steep for a track around.
        const float reach = profile->radius + profile->tail + profile->track + JN_LEAST_CLEARANCE +
                            fabsf(piece->motion.length * piece->motion.turn) / 8;
        const jn_bounds box =
            jn_widened(jn_including(jn_including(JN_NO_BOUNDS, piece->start.place), jn_end_of_piece(piece).place), reach);
        plan->bounds = jn_including(jn_including(plan->bounds, box.low), box.high);
    }
}

/// A change of lane is neither progress nor a setback.
static void rebase_progress(jn_nav *nav, const jn_result *result) {
    jn_progress *progress = &nav->agents[result->slot].progress;
    if (result->piece_count == 0) return;
    const jn_piece *first = &nav->planner->pieces.items[result->first_piece];
    const float remaining = first->after + fabsf(first->motion.length);
    progress->least += remaining - progress->remaining;
    progress->remaining = remaining;
}

static void take_plan(jn_nav *nav, const jn_result *result) {
    jn_agent *agent = &nav->agents[result->slot];
    jn_plan *plan = &agent->plan;
    jn_progress *progress = &agent->progress;
    const jn_vec *points = nav->planner->points.points;
    const bool extends = plan->request == JN_PLAN_FROM_END;
    const bool is_fresh =
        extends || (result->corner_count && !result->renews_route) || jn_distance(plan->goal, result->goal) > 0;
    take_pieces(nav, result);
    if (result->corner_count && !jn_order_of(nav, result->slot)->params.point_count) {
        memcpy(plan->corners, points + result->first_corner, result->corner_count * sizeof(jn_vec));
        plan->corner = 0;
        plan->corner_count = result->corner_count;
        plan->origin = result->origin;
        plan->own_corners = result->own_corners;
    }
    if (result->closure_count)
        memcpy(plan->closures, points + result->first_closure, result->closure_count * sizeof(jn_vec));
    plan->closure_count = result->closure_count;
    plan->has_room_to_close = may_close(nav, result);
    progress->has_retreated |= progress->retreat != 0;
    progress->retreat = 0;
    plan->request = JN_NO_REQUEST;
    plan->overruns = plan->is_blocked = 0;
    plan->goal = result->goal;
    plan->end = result->end;
    plan->changes = result->changes;
    plan->route_outcome = result->route_outcome;
    plan->outcome = result->outcome;
    plan->ends = result->ends;
    if (agent->doubt == JN_IN_DOUBT && result->ends && !result->outcome.falls_short) agent->doubt = JN_DOUBT_CONFIRMED;
    // Driving a new manoeuvre is progress, but not if one replaces another again and again in the same place.
    if (result->is_plea) {
        rebase_progress(nav, result);
    } else {
        if (is_fresh) progress->record = JN_FAR;
        // The unit that had nowhere to go may have room beside the new trajectory.
        if (progress->setbacks > 0) agent->manners.refused = 0;
        progress->replans = is_fresh ? 0 : progress->replans + 1;
        progress->rebases = progress->replans <= JN_FRUITLESS_REPLANS;
    }
    if (!extends) agent->manners.laned_to = result->laned_to;
    if (result->is_two_way) agent->manners.two_way = JN_TWO_WAY_MEMORY;
    if (agent->envelope.is_yielding) agent->yielding = 0, agent->envelope.is_yielding = false;
    if (!extends) agent->rest = JN_SECONDS_BETWEEN_PLANS;
    if (!extends) agent->manoeuvre = JN_TRACKING;
}

/// Returns whether the plea led to a new plan.
static bool answer_plea(jn_manners *manners, const jn_result *result) {
    const bool is_for_lane = manners->plea == JN_PLEA_FOR_LANE;
    if (is_for_lane) {
        manners->passed_over = manners->unit;
        if (result->is_boxed_in && !manners->is_boxed_in) manners->lane_age = JN_SECONDS_TO_OVERTAKE;
        manners->is_boxed_in = result->is_boxed_in;
    }
    if (manners->plea == JN_PLEA_FOR_WAY && result->failed)
        manners->refused = manners->unit, manners->way_rest = JN_SECONDS_AFTER_REFUSAL;
    manners->plea = JN_NO_PLEA;
    return is_for_lane && !result->failed && !result->overran;
}

/// The trajectory is carried on from the footpath's end. Until it is out of the jam, the walker steps aside for nobody.
static void take_footpath(jn_nav *nav, const jn_result *result) {
    jn_agent *agent = &nav->agents[result->slot];
    take_pieces(nav, result);
    rebase_progress(nav, result);
    agent->plan.ends = false;
    agent->manoeuvre = JN_TRACKING;
    agent->manners.deferring = agent->rest = JN_SECONDS_BETWEEN_FOOTPATHS;
    agent->queuing = JN_QUEUING_MEMORY;
    agent->walker = (jn_walker){0};
    agent->yielding = 0;
}

void jn_apply_result(jn_nav *nav, const jn_result *result) {
    jn_agent *agent = &nav->agents[result->slot];
    jn_order *order = jn_order_of(nav, result->slot);
    if (result->reviews_route) agent->manners.route_age = 0;
    if (result->is_plea && !result->failed && agent->manners.plea == JN_PLEA_FOR_FOOTPATH) take_footpath(nav, result);
    if (result->is_plea && !answer_plea(&agent->manners, result)) return;
    if (result->yields_to) {
        take_pieces(nav, result);
        jn_start_yielding(nav, result);
    } else if (result->is_check) {
        agent->plan.needs_check = false;
        agent->plan.is_blocked |= result->failed;
        if (result->failed && !agent->envelope.is_yielding) jn_replan(agent, order, false);
    } else if (result->overran || result->failed) {
        postpone_request(nav, result);
    } else {
        take_plan(nav, result);
        if (result->shares_route) share_route(nav, order, result);
        if (result->shares_route && result->seeks_goal && order->layout.slot_count > 0) review_layout(nav, order, result);
        if (!result->lays_out) return;
        order->layout = result->layout;
        jn_regroup(nav, order);
        agent->rest = 0;
    }
}
