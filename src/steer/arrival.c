// How an order stands: whether it has ended, whether its plan still leads to its goal, and how fast to approach the goal.
#include "orders/formations.h"
#include "steer/groups.h"
#include "steer/think.h"

static bool end_with(const jn_thought *thought, jn_event_type outcome) {
    thought->decision->ends = true;
    thought->decision->outcome = outcome;
    return false;
}

/// A unit that is there, but does not have its facing yet, first turns where it stands.
static bool arrive(const jn_thought *thought) {
    jn_agent *agent = thought->agent;
    const float tolerance = thought->order->params.member_count > 1 ? JN_GROUP_FACING_TOLERANCE : JN_FACING_TOLERANCE;
    jn_vec facing;
    if (agent->squares_up || !jn_facing_of(thought->nav, thought->order, thought->decision->slot, &facing) ||
        fabsf(jn_turn_between(thought->body->direction, facing)) <= tolerance)
        return end_with(thought, JN_EVENT_ARRIVED);
    agent->squares_up = true;
    agent->progress = (jn_progress){.rebases = true};
    jn_replan(agent, thought->order, true);
    agent->plan.request = JN_PLAN_AT_REST;
    return true;
}

/// The middle of the crowd that the unit will stand in.
static jn_vec centre_of_crowd(const jn_thought *thought) {
    return thought->order->layout.slot_count > 0 && thought->agent->formation_slot ? thought->order->layout.anchor
                                                                                   : thought->agent->plan.end;
}

/// Whether the unit is where the crowd at its goal stands, with no wall between them and no long way round.
static bool is_among_crowd(const jn_thought *thought) {
    const jn_profile *profile = thought->profile;
    const jn_vec place = thought->body->place, centre = centre_of_crowd(thought);
    const float own = jn_distance(thought->agent->plan.end, centre) + JN_LEAST_ZONE_RADII * profile->radius;
    const float reach = jn_maxf(thought->order->zone, own);
    const float direct = JN_ZONE_DETOUR * jn_distance(place, thought->agent->plan.end) +
                         2 * JN_HALF_TURN * profile->turn_radius + 2 * profile->radius;
    const bool blocks_entrance =
        !thought->agent->plan.route_outcome.falls_short && jn_is_at_entrance(&thought->order->layout, profile, place);
    return thought->order->params.within == 0 && jn_distance(place, centre) < reach &&
           thought->agent->progress.remaining < direct && !blocks_entrance &&
           jn_is_in_sight(thought->nav, profile, place, centre);
}

/// The unit cannot get to its slot, which says nothing of whether it can get to the goal.
static bool shun_slot(const jn_thought *thought) {
    thought->agent->shuns_slot = true;
    thought->agent->formation_slot = 0;
    jn_replan(thought->agent, thought->order, true);
    return true;
}

/// The unit has got as far as it will.
static bool conclude(const jn_thought *thought) {
    const jn_agent *agent = thought->agent;
    jn_outcome outcome = agent->plan.outcome;
    if (agent->formation_slot && !agent->squares_up) {
        if (outcome.falls_short && !thought->order->layout.outcome.falls_short && !is_among_crowd(thought))
            return shun_slot(thought);
        outcome = thought->order->layout.outcome;
    }
    if (!outcome.falls_short || agent->squares_up) return arrive(thought);
    thought->decision->cause = (jn_cause)outcome.cause;
    return end_with(thought,
                    outcome.uncertain || thought->order->params.point_count ? JN_EVENT_STUCK : JN_EVENT_UNREACHABLE);
}

static void follow_goal(const jn_thought *thought, const jn_track *track, const jn_goal *goal) {
    jn_agent *agent = thought->agent;
    const jn_plan *plan = &agent->plan;
    const jn_order *order = thought->order;
    if (plan->request != JN_NO_REQUEST || (agent->rest > 0 && track->piece)) return;
    const float drift = jn_distance(jn_aim_of(thought->nav, order, thought->decision->slot, goal), plan->goal);

    const bool has_moved = drift > JN_ARRIVAL_TOLERANCE + (track->piece ? JN_GOAL_DRIFT * agent->progress.remaining : 0);
    const bool falls_short =
        plan->route_outcome.falls_short || (agent->formation_slot && order->layout.outcome.falls_short);
    const bool may_have_opened =
        falls_short && plan->changes != thought->nav->changes && agent->ticks % JN_TICKS_A_RETRY == 0;
    if (has_moved || may_have_opened) jn_replan(agent, order, may_have_opened || !agent->formation_slot);
}

/// The speed at which a unit can turn from its last piece towards its next goal, without swinging wider than its own
/// circle.
static float speed_into_next_order(const jn_thought *thought, const jn_order *next) {
    const jn_plan *plan = &thought->agent->plan;
    const jn_profile *profile = thought->profile;
    jn_goal goal;
    if (plan->piece_count == 0 || !jn_goal_of(thought->nav, next, thought->decision->slot, &goal)) return 0;
    const jn_piece *last = &plan->pieces[plan->piece_count - 1];
    const jn_pose end = jn_end_of_piece(last);
    const jn_vec onwards = jn_sub(next->params.point_count ? next->points[0] : goal.shape.centre, end.place);
    const jn_limits limits = jn_limits_of(profile, 1, thought->body->turn_scale, JN_FAR, next->params.reverse);
    // A column turns in a wide arc, since the slowest place on its way holds up all who follow.
    const bool swings_wide = jn_is_column(&thought->order->params) && thought->agent->formation_slot && !profile->round;
    const float tightest =
        jn_maxf(jn_maxf(limits.radius, profile->radius), swings_wide ? JN_COLUMN_TURN_RADII * profile->radius : 0);
    const float bend = 1 - jn_dot(end.direction, jn_normalised(onwards)) * limits.gear;
    if (jn_gear_of(last->motion) != limits.gear) return 0;
    const float turning = jn_speed_on_circle(&limits, tightest / jn_clampf(JN_QUEUED_TURN_CAUTION * bend, 1e-3F, 1));
    return jn_minf(turning, sqrtf(2 * limits.braking * jn_maxf(jn_length(onwards) - goal.range, 0)));
}

static jn_pace pace_of(const jn_thought *thought, const jn_order *next, float excess) {
    const jn_order *order = thought->order;
    const jn_plan *plan = &thought->agent->plan;
    jn_pace pace = {jn_speed_cap_of(&thought->nav->orders, thought->decision->slot), JN_FAR, 0, 0, false};
    if (order->params.formation) {
        const float share = JN_FORMATION_HURRY - thought->agent->lead / (JN_FORMATION_SLACK * order->pitch.x);
        pace.cap = jn_minf(pace.cap, order->pace) * jn_clampf(share, JN_FORMATION_DAWDLE, 1);
    }
    if (thought->agent->squares_up) return pace;
    const float fleeing = jn_fleeing_speed(thought->nav, order, thought->decision->slot);
    if (plan->ends && !plan->outcome.falls_short) pace.end_speed = next ? speed_into_next_order(thought, next) : fleeing;
    if (next) pace.handover = JN_ROLLING_TOLERANCE * thought->profile->half.x;
    // A chaser only has to slow to its target's speed. Braking for a full stop would keep it out of a fast one's range.
    const float lead = fleeing * (JN_CHASE_LEAD + fleeing / (2 * JN_EASY_BRAKING * thought->profile->braking));
    if (excess < JN_FAR && !next) pace.stop = excess + JN_ARRIVAL_TOLERANCE + lead;
    return pace;
}

static bool waits_for_crowd(const jn_thought *thought) {
    const uint32_t other = thought->agent->waits_for;
    return other && !jn_is_in(&thought->nav->busy, other - 1) && jn_rests_at_goal(thought->nav, thought->order, other - 1);
}

/// A unit that is near its end, and can get no further, is as near as it can get. It waits longer for a unit that is itself
/// still on its way.
static bool has_joined_crowd(const jn_thought *thought, jn_pace *pace) {
    const jn_order *order = thought->order;
    const jn_agent *agent = thought->agent;
    jn_progress *progress = &thought->agent->progress;
    const bool shares_goal = order->params.member_count > 1 || order->layout.slot_count > 0;
    if (!shares_goal || (agent->plan.corner_count == 0 && !agent->squares_up) || progress->rebases) return false;
    const bool is_near_slot = jn_distance(thought->body->place, agent->plan.end) < JN_NEAR_SLOT_RANKS * order->pitch.x;
    const bool keeps_shape = order->params.formation && agent->formation_slot;
    const bool is_in_zone = agent->squares_up || ((is_near_slot || !keeps_shape) && is_among_crowd(thought));
    // A unit that stopped far from its slot would stop all those behind it.
    if (is_in_zone && agent->formation_slot && progress->remaining > JN_FAR_SLOT_RANKS * order->pitch.x &&
        !waits_for_crowd(thought) && !agent->squares_up)
        return progress->fruitless > JN_QUEUED_ZONE_PATIENCE;
    pace->crowded = is_in_zone;
    if (pace->crowded && !progress->in_zone) progress->idling = 0, progress->setbacks = 0;
    progress->in_zone |= pace->crowded;
    const bool is_in_queue =
        agent->yielding > 0 || (agent->waits_for && jn_is_in(&thought->nav->busy, agent->waits_for - 1));
    const bool is_close = (is_near_slot || !agent->formation_slot) && !order->params.formation;
    if (is_in_queue)
        return pace->crowded && progress->fruitless > (is_near_slot ? JN_QUEUED_SLOT_PATIENCE : JN_QUEUED_ZONE_PATIENCE);
    return pace->crowded && progress->idling > (is_close ? JN_CROWDED_PATIENCE : JN_ZONE_PATIENCE);
}

/// How near to its end a unit has to come. A lone unit that stops drives its trajectory to the end.
static float tolerance_of(const jn_thought *thought, bool rolls_on) {
    const jn_order *order = thought->order;
    const float half = thought->profile->half.x, speed = fabsf(thought->body->speed);
    if (thought->agent->plan.outcome.falls_short) return 0;
    if (rolls_on) {
        const bool shares_point = order->params.member_count > 1 && !thought->agent->formation_slot;
        return jn_maxf(JN_ROLLING_TOLERANCE * half, speed * thought->period) +
               (shares_point ? JN_ROLLING_ZONE_SHARE * order->zone : 0);
    }
    if (order->params.member_count < 2 || order->params.formation || order->params.has_facing) return 0;
    if (thought->agent->formation_slot && !thought->profile->round) return 0; // The next in its file needs the room.
    return speed * speed / thought->profile->braking < JN_GROUP_TOLERANCE * half ? JN_GROUP_TOLERANCE * half : 0;
}

bool jn_review_order(jn_thought *thought, const jn_track *track, jn_pace *pace) {
    jn_agent *agent = thought->agent;
    const jn_plan *plan = &agent->plan;
    const jn_order *order = thought->order, *next = jn_next_order(&thought->nav->orders, thought->decision->slot);
    jn_goal goal;
    if (!jn_goal_of(thought->nav, order, thought->decision->slot, &goal)) return end_with(thought, JN_EVENT_CANCELLED);
    *pace = (jn_pace){.stop = JN_FAR};
    if (thought->nav->orders.queues[thought->decision->slot].paused) return true;
    if (order->params.escorts) {
        *pace = jn_keep_station(thought, track, goal.shape.centre);
        return true;
    }
    const bool is_on_floor = jn_is_on_floor_of(thought->nav, order, thought->decision->slot, &goal);
    const float excess =
        goal.range > 0 && is_on_floor ? jn_distance_to_goal(&goal, thought->body->place) - goal.range : JN_FAR;
    if (agent->ticks == 1 && !next && is_on_floor && jn_rests_at_goal(thought->nav, order, thought->decision->slot))
        return end_with(thought, JN_EVENT_ARRIVED);
    // A unit that has a slot in range rolls on to it, to leave room for those behind.
    const bool drives_to_slot = agent->formation_slot && !next;
    if (excess <= 0 && !agent->squares_up && (!drives_to_slot || jn_stands(thought->nav, thought->decision->slot)))
        return arrive(thought);
    if (agent->formation_slot && plan->request == JN_NO_REQUEST && plan->route_outcome.falls_short &&
        !order->layout.outcome.falls_short && !agent->squares_up && !is_among_crowd(thought))
        (void)shun_slot(thought);
    if (!jn_note_progress(thought, track)) return end_with(thought, agent->squares_up ? JN_EVENT_ARRIVED : JN_EVENT_STUCK);
    if (!agent->squares_up) follow_goal(thought, track, &goal);
    *pace = pace_of(thought, next, drives_to_slot ? JN_FAR : excess);
    if (has_joined_crowd(thought, pace)) return conclude(thought);
    if (plan->request != JN_NO_REQUEST || !plan->ends) return true;
    if (track->piece) {
        const bool has_range = goal.range > 0 && !agent->squares_up;
        return has_range || agent->progress.remaining >= tolerance_of(thought, next != NULL) || conclude(thought);
    }
    // It may have passed the end well to one side, or have been carried on past it.
    const jn_vec end =
        plan->piece_count ? jn_end_of_piece(&plan->pieces[plan->piece_count - 1]).place : thought->body->place;
    const float speed = thought->body->speed, overshoot = next ? 0 : speed * speed / (2 * thought->profile->braking);
    const float allowed = jn_maxf(JN_ARRIVAL_TOLERANCE, tolerance_of(thought, next != NULL)) +
                          (plan->outcome.falls_short ? thought->profile->radius : 0);
    // A range that the game gave is kept to, unless it is finer than a unit can stop.
    const float spare =
        order->params.within >= goal.range && goal.range > 2 * JN_ARRIVAL_TOLERANCE ? 0 : JN_ARRIVAL_TOLERANCE;
    const bool is_short_of_range = goal.range > 0 && !agent->squares_up && !plan->outcome.falls_short && excess > spare;
    if (jn_distance(thought->body->place, end) + overshoot <= allowed && !is_short_of_range) return conclude(thought);
    jn_replan(agent, order, is_short_of_range);
    return true;
}
