// A walker's thought: it follows its course round what is in the way, or makes way itself.
#include "steer/walking.h"

#include "steer/surroundings.h"

/// A walker plans with the speed that it could soon have, and not with its top speed, so that it does not set off in a
/// swerve.
static float speed_within_reach(const jn_thought *thought, float gear, float wanted) {
    const float reachable = fabsf(thought->body->speed) + JN_PLANNED_SPEEDUP * thought->traction.acceleration[gear < 0];
    return jn_minf(jn_minf(wanted, thought->traction.top[gear < 0]), reachable);
}

/// Steps in a direction, and reports the unit that is most in the way.
static jn_meeting advance(jn_surroundings *around, jn_vec direction, float gear) {
    const jn_thought *thought = around->thought;
    const float speed = around->wish.speed, pace = jn_clampf(around->pace, around->outlook.following.creep * speed, speed);
    const jn_vec paced = jn_times(direction, pace);
    const jn_vec aside = jn_along(around->dodge, jn_left_of(direction), -JN_VEER * thought->decision->veer * speed);
    // Near its end it goes straight, or it would circle a place between other walkers.
    const float freedom =
        around->wish.retreats ? 1 : jn_minf(around->wish.stop / (JN_HOMING_RADII * around->outlook.radius), 1);
    jn_vec wanted = jn_along(paced, aside, freedom);
    if (jn_dot(wanted, wanted) > speed * speed) wanted = jn_times(jn_normalised(wanted), speed);
    jn_feel_for_walls(around);
    const jn_vec allowed = jn_take_step(around, wanted, jn_times(direction, speed), gear);
    const bool is_held = jn_dot(allowed, direction) < JN_HELD_SHARE * pace;
    jn_walker *walker = &thought->agent->walker;
    walker->held = is_held ? walker->held + thought->period : 0;
    const jn_contact *contact = jn_unit_contact(&around->contacts, paced);
    if (contact) return (jn_meeting){contact->unit, direction, is_held};
    return (jn_meeting){pace < speed ? around->leader : 0, direction, false};
}

static void give_ground(jn_surroundings *around) {
    jn_thought *thought = around->thought;
    const jn_retreat retreat = around->retreat;
    const float metres = retreat.depth + JN_RETREAT_RADII * thought->profile->half.y;
    jn_look_around(around, thought,
                   (jn_wish){retreat.direction, speed_within_reach(thought, 1, retreat.speed), metres, .retreats = true});
    jn_heed_other_traffic(around, retreat.unit - 1);
    around->pace = JN_FAR;
    jn_vec direction = retreat.direction;
    (void)jn_skirt_fixtures(around, &direction);
    jn_meeting meeting = advance(around, direction, 1);
    // Those in its way are in the vehicle's way too.
    meeting.is_held |= !jn_profile_of(thought->nav, retreat.unit - 1)->walks;
    thought->decision->intent = retreat.direction;
    if (meeting.unit && meeting.unit != retreat.unit) jn_meet_unit(thought, meeting, false);
    jn_note_retreat(thought, retreat.unit);
}

/// A walker that stands although no unit is in its way has met something that its plan did not know of.
static void note_walker_stall(const jn_thought *thought, const jn_track *track, float speed, bool is_alone) {
    jn_agent *agent = thought->agent;
    const bool is_turning =
        track->gear == 0 ? agent->progress.idling < JN_PATIENCE / 2 : fabsf(thought->decision->steer) == 1;
    const bool stands = (track->gear == 0 || fabsf(thought->body->speed) < JN_WALKER_CRAWL * speed) && !is_turning;
    agent->stalled = stands && is_alone && !thought->traction.airborne ? agent->stalled + thought->period : 0;
    if (agent->stalled <= JN_STALL_SECONDS) return;
    agent->stalled = 0;
    jn_recover(thought, track);
}

/// The veer passes back from leader to follower, so a whole stream moves over before most of it has seen why.
static float veer_of(const jn_surroundings *around) {
    const jn_thought *thought = around->thought;
    const float seen = JN_VEER_FOR_EACH * ((float)around->oncoming - JN_STRAYS);
    const float kept = thought->agent->walker.veer - thought->period / JN_VEER_SECONDS;
    const float passed =
        around->leader ? thought->nav->agents[around->leader - 1].walker.veer - thought->period / JN_VEER_SECONDS : 0;
    return jn_clampf(jn_maxf(seen, jn_maxf(kept, passed)), 0, 1);
}

static bool is_undisturbed(const jn_surroundings *around) {
    return around->contacts.count == 0 && around->dodge.x == 0 && around->dodge.y == 0 &&
           around->pace >= around->wish.speed && around->thought->decision->veer == 0;
}

static void follow_course(jn_surroundings *around, const jn_track *track, const jn_course *course, bool crowded) {
    const jn_thought *thought = around->thought;
    jn_vec direction = around->wish.direction;
    thought->decision->veer = veer_of(around);
    const bool skirts = around->fixture_count > 0 && !crowded && jn_skirt_fixtures(around, &direction);
    const uint32_t fixture = skirts ? around->fixtures[0].slot + 1 : 0;
    if (skirts) { // The new direction has other neighbours in it, so the walker looks again.
        jn_look_around(around, around->thought, (jn_wish){direction, around->wish.speed, .stop = JN_FAR});
        jn_heed_lanes(around);
    }
    const bool is_alone = !skirts && is_undisturbed(around);
    if (is_alone && course->is_free) {
        jn_keep_on_track(thought, track, course->speed);
        thought->agent->walker.held = 0;
        note_walker_stall(thought, track, around->wish.speed, true);
        return;
    }
    const jn_meeting meeting = advance(around, direction, course->gear);
    // While it is in traffic it steers back to its trajectory, and plans no new one.
    if (!is_alone) thought->agent->queuing = JN_QUEUING_MEMORY;
    if (skirts) jn_meet_unit(thought, (jn_meeting){fixture, direction, false}, crowded);
    if (meeting.unit) jn_meet_unit(thought, meeting, crowded);
    note_walker_stall(thought, track, around->wish.speed, !meeting.unit && !skirts);
}

/// Whether nothing about its order or its trajectory can call for a change before the next review.
static bool is_marching(const jn_thought *thought, const jn_track *track, const jn_course *course) {
    const jn_order_params *params = &thought->order->params;
    if (params->target || params->formation || track->gear <= 0 || track->piece->motion.turn != 0) return false;
    const float speed = course->speed, stopping = speed / (2 * JN_EASY_BRAKING * thought->profile->braking);
    const float needed = speed * (JN_TICKS_A_REVIEW * thought->period + JN_EXTENSION_SECONDS + stopping);
    return jn_minf(track->piece->motion.length - track->done, course->stop) > needed &&
           thought->agent->progress.fruitless == 0;
}

bool jn_stride_on(jn_thought *thought) {
    jn_agent *agent = thought->agent;
    const float stride = agent->walker.stride;
    agent->walker.stride = 0;
    if (stride == 0 || agent->ticks % JN_TICKS_A_REVIEW == 0 || !thought->space.window->open_around) return false;
    if (agent->walker.asker || agent->plan.request != JN_NO_REQUEST ||
        thought->nav->orders.queues[thought->decision->slot].paused)
        return false;
    jn_surroundings around;
    jn_look_around(&around, thought, (jn_wish){agent->intent, speed_within_reach(thought, 1, stride), .stop = JN_FAR});
    jn_heed_lanes(&around);
    if (around.retreat.depth > 0 || around.fixture_count > 0) return false;
    jn_review_priority(thought);
    thought->decision->intent = agent->intent;
    thought->decision->veer = veer_of(&around);
    const jn_meeting meeting = advance(&around, agent->intent, 1);
    if (!is_undisturbed(&around)) agent->queuing = JN_QUEUING_MEMORY;
    if (meeting.is_held)
        jn_meet_unit(thought, meeting, false);
    else
        agent->walker.stride = stride;
    return true;
}

void jn_walk(jn_thought *thought, const jn_track *track, jn_course course, bool crowded) {
    jn_surroundings around;
    const float speed = speed_within_reach(thought, course.gear, course.speed);
    jn_review_priority(thought);
    jn_look_around(&around, thought, (jn_wish){thought->decision->intent, speed, course.stop, course.is_free, false});
    jn_heed_lanes(&around);
    const bool defers = jn_defer_to(thought, around.stream);
    if (around.retreat.depth > 0) {
        give_ground(&around);
    } else if (defers) {
        jn_cut_speed(&around);
    } else if (track->gear == 0) {
        jn_keep_on_track(thought, track, 0);
        jn_cut_speed(&around);
        note_walker_stall(thought, track, 0, true);
    } else {
        follow_course(&around, track, &course, crowded);
        if (!crowded && is_marching(thought, track, &course)) thought->agent->walker.stride = course.speed;
    }
}

/// Returns whether the walker leaves a lane that it was asked out of. Otherwise it brakes.
static bool stand_or_make_way(jn_thought *thought, bool may_move) {
    jn_surroundings around;
    const jn_body *body = thought->body;
    jn_review_priority(thought);
    const bool is_asked = may_move && thought->agent->walker.asker;
    if (!is_asked && body->speed == 0) return false;
    jn_look_around(&around, thought, (jn_wish){jn_times(body->direction, jn_signf(body->speed)), .stop = JN_FAR});
    if (is_asked) jn_heed_lanes(&around);
    if (is_asked && around.retreat.depth > 0) {
        give_ground(&around);
        return true;
    }
    if (thought->agent->manoeuvre != JN_TRACKING) jn_feel_for_walls(&around);
    jn_cut_speed(&around);
    return false;
}

void jn_walk_aside(jn_thought *thought) {
    if (!stand_or_make_way(thought, true)) thought->agent->yielding = 0;
}

void jn_halt_walker(jn_thought *thought) {
    const bool is_paused = thought->nav->orders.queues[thought->decision->slot].paused;
    (void)stand_or_make_way(thought, !is_paused && !thought->decision->ends);
}
