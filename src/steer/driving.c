// A vehicle among others: it drives its trajectory as fast as its right of way allows, and asks for a way past what holds
// it up.
#include "steer/think.h"
#include "traffic/right_of_way.h"

/// Little changes for a vehicle in the middle of a standing queue.
static bool looks_far(const jn_thought *thought) {
    const jn_agent *agent = thought->agent;
    const bool is_queued = agent->envelope.is_jammed && agent->envelope.stood > JN_QUEUED_AFTER && agent->waits_for &&
                           thought->nav->agents[agent->waits_for - 1].envelope.is_jammed;
    return (agent->ticks + thought->decision->slot) % (is_queued ? JN_TICKS_A_QUEUED_LOOK : JN_TICKS_A_LOOK) == 0;
}

/// Passing a slower vehicle can wait, if the planner is behind.
static bool may_overtake(const jn_thought *thought) {
    return thought->order && jn_overtakes(thought->order) && thought->agent->manners.two_way == 0 &&
           jn_backlog_of(thought->nav) + thought->nav->pleading.count <= JN_BACKLOG;
}

static jn_sight sight_of(const jn_thought *thought) {
    if (!looks_far(thought)) return JN_SEES_NEAR;
    return thought->agent->manners.lane_age >= JN_SECONDS_TO_OVERTAKE && may_overtake(thought) && thought->body->speed != 0
               ? JN_SEES_ALL
               : JN_SEES_FAR;
}

/// A vehicle that has left its trajectory has no envelope, so the others take it to go straight on.
static bool is_adrift(const jn_thought *thought) {
    return thought->agent->manoeuvre == JN_REJOINING || fabsf(thought->body->slide) > JN_JAM_SPEED;
}

static jn_passage claim_passage(const jn_thought *thought, jn_party *party, bool halts) {
    const jn_plan *plan = &thought->agent->plan;
    jn_envelope *envelope = &thought->decision->envelope;
    const uint32_t slot = thought->decision->slot, count = is_adrift(thought) ? 0 : plan->piece_count - plan->piece;
    envelope->piece = plan->piece;
    jn_draw_envelope(party, envelope, thought->nav, slot, count > 0 ? &plan->pieces[plan->piece] : NULL, count, halts);
    envelope->queued = envelope->stretch & JN_PIECE_IS_NARROW ? envelope->queued + thought->period : 0;
    if (halts || envelope->length == 0) return (jn_passage){.free = JN_FAR, .safe = JN_FAR};
    if (thought->decision->piled_on)
        return (jn_passage){0, thought->decision->piled_on, JN_HELD_BY_PRIORITY, .safe = JN_FAR};
    return jn_find_passage(thought->nav, party, sight_of(thought), thought->agent->manners.limiter);
}

void jn_halt_vehicle(jn_thought *thought) {
    jn_envelope *envelope = &thought->decision->envelope;
    jn_party party;
    (void)claim_passage(thought, &party, true);
    envelope->hold_up = JN_NOT_HELD;
    envelope->is_jammed = envelope->is_barred = false;
    thought->decision->about_to_collide = thought->body->speed != 0 && !thought->decision->piled_on;
}

/// Returns whether the vehicle is held up.
static bool work_controls(const jn_thought *thought, const jn_track *track, float speed, float free) {
    const jn_profile *profile = thought->profile;
    const float now = fabsf(thought->body->speed);
    if (now < JN_CREEPING_SPEED && jn_is_too_short(profile, free)) {
        if (track->gear != 0) jn_keep_on_track(thought, track, 0);
        return true;
    }
    jn_track allowed = *track;
    if (track->gear == 0) allowed.run = jn_clampf(track->run, -free / profile->radius, free / profile->radius);
    jn_keep_on_track(thought, &allowed,
                     jn_minf(speed, jn_speed_before(free, 0, now, JN_EASY_BRAKING * profile->braking, thought->period)));
    return false;
}

static void show_hold_up(const jn_thought *thought, const jn_passage *passage, bool is_held) {
    jn_decision *decision = thought->decision;
    jn_envelope *envelope = &decision->envelope;
    decision->waits_for = is_held ? passage->unit : 0;
    envelope->hold_up = is_held ? passage->hold_up : JN_NOT_HELD;
    envelope->is_jammed = is_held && fabsf(thought->nav->bodies[passage->unit - 1].speed) < JN_CREEPING_SPEED;
    envelope->is_barred = passage->is_barred;
    // It keeps its claim to be next while it pulls away.
    envelope->stood =
        is_held ? envelope->stood + thought->period : jn_maxf(envelope->stood - JN_STOOD_FADING * thought->period, 0);
    envelope->stood = jn_minf(envelope->stood, JN_LONGEST_STOOD);
}

/// Waiting behind a unit whose own wait is short, or over, is waiting in a queue that is being served.
static void note_queuing(const jn_thought *thought, uint32_t other) {
    const jn_nav *nav = thought->nav;
    jn_agent *agent = thought->agent;
    // A walker that steps to and fro in its way may take that for progress.
    const bool is_same_walker = agent->obstructor == other + 1 && jn_profile_of(nav, other)->walks;
    agent->obstructor = other + 1;
    if (!jn_is_in(&nav->busy, other)) return;
    agent->queuing = JN_QUEUING_MEMORY;
    if (!is_same_walker && !nav->orders.queues[other].paused)
        agent->progress.fruitless = jn_minf(agent->progress.fruitless, nav->agents[other].shown_fruitless + JN_QUEUE_LAG);
}

/// A vehicle that stands with nobody in its way has met something that its plan did not know of.
static void note_stall(const jn_thought *thought, const jn_track *track, float speed, bool is_free) {
    jn_agent *agent = thought->agent;
    const float top = jn_minf(thought->traction.top[track->gear < 0], JN_CRAWL_BASE_SPEED);
    const bool stands = track->gear == 0 ? agent->progress.idling >= JN_TURNING_GRACE && agent->queuing == 0
                                         : fabsf(thought->body->speed) < JN_CRAWL_SHARE * jn_minf(top, speed);
    agent->stalled = stands && is_free && !thought->traction.airborne ? agent->stalled + thought->period : 0;
    if (agent->stalled <= JN_STALL_SECONDS || !thought->order || thought->decision->envelope.is_yielding) return;
    agent->stalled = 0;
    jn_recover(thought, track);
}

static void plead(const jn_thought *thought, jn_plea plea, uint32_t unit) {
    jn_manners *manners = &thought->agent->manners;
    manners->plea = plea;
    manners->unit = unit;
    if (plea == JN_PLEA_FOR_WAY) manners->way_rest = JN_SECONDS_BETWEEN_PLEAS;
    if (plea == JN_PLEA_FOR_LANE) manners->lane_age = 0;
}

/// The seconds after its last search for a lane at which another is worth its cost.
static float seconds_to_lane(const jn_thought *thought, const jn_party *party, const jn_passage *passage) {
    const jn_agent *agent = thought->agent;
    const jn_manners *manners = &agent->manners;
    const bool runs_out = manners->laned_to > 0 &&
                          agent->progress.remaining - manners->laned_to <
                              party->easy_stop + JN_LANE_RENEWAL_SECONDS * party->speed + 2 * jn_room_of(thought->profile);
    if (passage->nuisance == JN_STANDING_UNIT || runs_out) return JN_SECONDS_BETWEEN_LANES;
    // A vehicle that keeps right already leaves it to the other to move over.
    if (passage->nuisance == JN_ONCOMING_UNIT)
        return manners->laned_to > 0 ? JN_SECONDS_TO_OVERTAKE : JN_SECONDS_BETWEEN_LANES;
    if (manners->route_age >= JN_SECONDS_BETWEEN_ROUTES && jn_overtakes(thought->order) &&
        jn_is_queuing(thought->nav, party->slot))
        return JN_SECONDS_BETWEEN_LANES;
    if (manners->two_way > 0) return JN_FAR;
    const bool is_near_edges = party->envelope->stretch || (!thought->space.window->open_around &&
                                                            party->speed > JN_JAM_SPEED && may_overtake(thought));
    if (is_near_edges && looks_far(thought) && jn_has_oncoming_traffic(thought->nav, party))
        return JN_SECONDS_BETWEEN_LANES;
    return passage->nuisance == JN_SLOWER_UNIT && may_overtake(thought) ? JN_SECONDS_TO_OVERTAKE : JN_FAR;
}

static void ask_for_lane(const jn_thought *thought, const jn_track *track, const jn_party *party,
                         const jn_passage *passage) {
    const jn_agent *agent = thought->agent;
    const bool is_held = party->envelope->hold_up != JN_NOT_HELD;
    if (!thought->order || party->envelope->is_yielding || agent->plan.request != JN_NO_REQUEST || agent->squares_up)
        return;
    // A manoeuvre that is under way is seen through.
    if (!is_held && (track->gear == 0 || track->run < jn_room_of(thought->profile))) return;
    if (agent->manners.lane_age >= seconds_to_lane(thought, party, passage) * (is_held ? JN_HELD_REST_FACTOR : 1))
        plead(thought, JN_PLEA_FOR_LANE, passage->obstruction);
}

/// Deals with the first unit on the trajectory: asks it to make way if no lane led past it, or has paths go round it if it
/// stays.
static void deal_with_obstruction(const jn_thought *thought, const jn_track *track, const jn_passage *passage,
                                  bool crowded) {
    const jn_nav *nav = thought->nav;
    jn_decision *decision = thought->decision;
    const jn_agent *agent = thought->agent;
    const uint32_t other = passage->obstruction - 1;
    const bool walks = jn_profile_of(nav, other)->walks, is_held = decision->waits_for == other + 1;
    const bool would_yield = jn_would_make_way(nav, other, decision->slot);
    // Near its end, whoever stands there may well be the crowd that it is to join.
    const float zone = thought->order ? thought->order->zone + JN_AT_GOAL_RADII * thought->profile->radius : 0;
    const bool is_at_end =
        !decision->envelope.is_yielding && agent->progress.remaining - passage->obstruction_distance < zone;
    const bool has_no_lane = decision->envelope.is_yielding || agent->manners.passed_over == other + 1;
    if (walks && (jn_has_order(nav, other) || (would_yield && !crowded && decision->envelope.stood < JN_WALKER_PATIENCE))) {
        decision->asks = other + 1;
        decision->insists = is_held && decision->envelope.stood > JN_FOOTPATH_AFTER;
        // It may be this very hull that keeps the walker there.
        if (is_held && decision->envelope.stood > JN_WALKER_PATIENCE && agent->manners.way_rest == 0)
            plead(thought, JN_PLEA_FOR_WAY, other + 1);
        if (track->gear != 0)
            decision->lane_direction =
                jn_times(jn_pose_ahead(track, passage->obstruction_distance, NULL).direction, track->gear);
        else
            decision->lane_direction = jn_normalised(jn_sub(nav->bodies[other].place, thought->body->place));
    } else if (crowded || jn_is_in(&nav->busy, other) || nav->bodies[other].speed != 0) {
        return;
    } else if (would_yield && !walks && agent->manners.refused != other + 1) {
        if (agent->manners.way_rest > 0 || agent->manners.plea || !(is_held || (has_no_lane && !is_at_end))) return;
        decision->asks = other + 1;
        plead(thought, JN_PLEA_FOR_WAY, other + 1);
    } else if (is_held && decision->envelope.stood > JN_AVOID_AFTER) {
        decision->avoids = other + 1;
    }
}

/// The vehicle with the lowest slot in a ring of waiting has the planner choose who makes way.
static void break_deadlock(const jn_thought *thought) {
    const jn_decision *decision = thought->decision;
    const jn_manners *manners = &thought->agent->manners;
    if (decision->envelope.hold_up != JN_HELD_BY_HULL || manners->way_rest > 0) return;
    const jn_ring ring = jn_find_ring(thought->nav, decision->slot, decision->waits_for - 1);
    if (ring.length > 0 && ring.lowest == decision->slot && ring.lowest_polite == UINT32_MAX)
        plead(thought, JN_PLEA_FOR_WAY, decision->waits_for);
}

void jn_drive_vehicle(jn_thought *thought, const jn_track *track, float speed, bool crowded) {
    jn_decision *decision = thought->decision;
    jn_manners *manners = &thought->agent->manners;
    manners->lane_age = jn_minf(manners->lane_age + thought->period, JN_TWO_WAY_MEMORY);
    manners->route_age = jn_minf(manners->route_age + thought->period, JN_SECONDS_BETWEEN_ROUTES);
    manners->two_way = jn_maxf(manners->two_way - thought->period, 0);
    manners->way_rest = jn_maxf(manners->way_rest - thought->period, 0);
    if (!decision->envelope.is_yielding) manners->deferring = jn_maxf(manners->deferring - thought->period, 0);
    if (manners->deferring == 0) decision->envelope.yields_to = 0;
    decision->envelope.keeps_room = crowded || decision->envelope.is_yielding ? 0 : JN_KEPT_ROOMS;
    jn_party party;
    const jn_passage passage = claim_passage(thought, &party, false);
    const bool is_held = work_controls(thought, track, speed, passage.free);
    const bool is_slowed = passage.free < party.easy_stop + thought->profile->radius;
    decision->about_to_collide = thought->traction.airborne || party.envelope->length == 0 || passage.brushes_walker ||
                                 passage.safe < party.hard_stop + JN_IMMINENT_THOUGHTS * party.speed * thought->period;
    show_hold_up(thought, &passage, is_held);
    manners->limiter = passage.unit;
    if (is_slowed) note_queuing(thought, passage.unit - 1);
    if (passage.unit == decision->envelope.yields_to && is_slowed) manners->deferring = JN_GIVING_WAY_SECONDS;
    note_stall(thought, track, speed, !is_slowed);
    break_deadlock(thought);
    if (passage.obstruction) deal_with_obstruction(thought, track, &passage, crowded);
    if (!manners->plea && !decision->piled_on) ask_for_lane(thought, track, &party, &passage);
}

void jn_drive_to_refuge(jn_thought *thought, const jn_track *track) {
    jn_agent *agent = thought->agent;
    jn_envelope *envelope = &thought->decision->envelope;
    const bool is_paused = thought->order && thought->nav->orders.queues[thought->decision->slot].paused;
    const bool moves = fabsf(thought->body->speed) > JN_STANDING_SPEED || (track->gear == 0 && !agent->waits_for);
    // Those that wait for it are being served for as long as it moves, or waits for one that does.
    agent->progress.fruitless =
        moves && agent->progress.replans <= JN_FRUITLESS_YIELDS ? 0 : agent->progress.fruitless + thought->period;
    agent->yielding = jn_maxf(agent->yielding - thought->period * (moves && track->gear != 0 ? 0 : 1), 0);
    if (agent->yielding > 0 && agent->manoeuvre == JN_TRACKING && !agent->plan.is_blocked && !is_paused) {
        jn_limits limits = jn_limits_of(thought->profile, 1, thought->body->turn_scale, JN_FAR, false);
        limits.top[0] = limits.top[1] = thought->traction.top[track->gear < 0];
        const float speed = jn_maxf(thought->body->speed * track->gear, 0);
        thought->decision->intent = jn_times(thought->body->direction, track->gear);
        jn_drive_vehicle(thought, track, track->gear == 0 ? 0 : jn_speed_along(track, &limits, 0, speed, thought->period),
                         false);
        return;
    }
    agent->yielding = 0;
    agent->plan.piece = agent->plan.piece_count;
    envelope->is_yielding = false;
    jn_halt_vehicle(thought);
    if (thought->order) jn_replan(agent, thought->order, false);
}
