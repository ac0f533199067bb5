#include "steer/walking.h"
#include "traffic/strokes.h"

void jn_fetch_for_thought(const jn_nav *nav, uint32_t next, uint32_t after) {
    for (size_t at = 0; at < sizeof(jn_agent); at += 64)
        JN_PREFETCH((const char *)&nav->agents[after] + at);
    const jn_agent *agent = &nav->agents[next];
    if (agent->walker.stride != 0 && (agent->ticks + 1) % JN_TICKS_A_REVIEW != 0) return; // It will only stride on.
    const jn_order *order = jn_order_of(nav, next);
    const jn_plan *plan = &agent->plan;
    for (size_t at = 0; order && at < sizeof(jn_order); at += 64)
        JN_PREFETCH((const char *)order + at);
    if (plan->pieces) JN_PREFETCH(plan->pieces + plan->piece);
}

/// A trajectory cuts its route's corners, so a corner is behind the unit once it has crossed that corner's bisector.
static void pass_corners(const jn_thought *thought, const jn_track *track) {
    jn_plan *plan = &thought->agent->plan;
    const jn_vec *corners = jn_corners_of(thought->order, plan);
    while (track->piece && plan->corner < track->piece->corner && plan->corner + 1 < plan->corner_count) {
        const jn_vec corner = corners[plan->corner];
        // A follow has no origin, so its first leg is taken to be in line with its second.
        const jn_vec origin = thought->order->params.point_count ? jn_between(corners[1], corners[0], 2) : plan->origin;
        const jn_vec before = plan->corner > 0 ? corners[plan->corner - 1] : origin;
        const jn_vec across =
            jn_add(jn_normalised(jn_sub(corner, before)), jn_normalised(jn_sub(corners[plan->corner + 1], corner)));
        if (jn_dot(jn_sub(thought->body->place, corner), across) < 0) return;
        plan->corner++;
    }
}

static jn_manoeuvre manoeuvre_of(const jn_thought *thought, const jn_track *track) {
    const jn_agent *agent = thought->agent;
    if (!track->piece) return JN_WAITING;
    // It has to come closer to count as back on its trajectory than it had to stray to count as off it.
    const float share = agent->manoeuvre == JN_TRACKING ? 1 : JN_REJOINED_SHARE;
    const float widest = JN_LEAST_CLEARANCE + JN_TRACKING_WIDTHS * thought->profile->half.y;
    const float turned = thought->profile->round ? JN_WALKER_TRACKING_TURN : JN_TRACKING_TURN;
    const bool is_on = fabsf(track->offset) <= share * widest && fabsf(track->heading) <= share * turned &&
                       track->done >= -thought->profile->radius;
    if (jn_backs_trailer(thought, track) &&
        fabsf(jn_bend_error(track, thought->profile, jn_first_bend(thought))) > share * JN_TRACKING_BEND)
        return JN_REJOINING;
    return is_on ? JN_TRACKING : JN_REJOINING;
}

static void ask_for_more(const jn_thought *thought, const jn_track *track) {
    jn_plan *plan = &thought->agent->plan;
    if (plan->request != JN_NO_REQUEST || plan->ends) return;
    const float speed = fabsf(thought->body->speed);
    const float needed = thought->profile->radius +
                         speed * (JN_EXTENSION_SECONDS + speed / (2 * JN_EASY_BRAKING * thought->profile->braking));
    if (!track->piece) {
        plan->request = JN_PLAN_FROM_HERE;
        return;
    }
    const jn_piece *last = &plan->pieces[plan->piece_count - 1];
    const float left = thought->agent->progress.remaining - last->after;
    // Those at the far end of a narrow stretch learn of the vehicle only if its envelope reaches them.
    const bool ends_in_stretch = last->flags & JN_PIECE_IS_NARROW && left < thought->agent->envelope.length &&
                                 plan->piece_count - plan->piece < JN_MOST_STROKES;
    if (left < needed || ends_in_stretch) plan->request = JN_PLAN_FROM_END;
}

/// The point of the run that a unit makes for, by pure pursuit. Asks for a new trajectory if that cannot bring it back.
static jn_vec point_to_pursue(jn_thought *thought, const jn_track *track) {
    const jn_profile *profile = thought->profile;
    jn_agent *agent = thought->agent;
    const float room = profile->turn_radius + profile->radius, speed = fabsf(thought->body->speed);
    const float reach = JN_PURSUIT_ROOMS * room + JN_PURSUIT_SECONDS * speed + JN_PURSUIT_OFFSETS * fabsf(track->offset);
    const jn_vec point = jn_pose_ahead(track, reach, NULL).place;
    if (agent->manoeuvre != JN_REJOINING || agent->plan.request != JN_NO_REQUEST || agent->rest > 0) return point;
    const jn_vec local = jn_into(jn_sub(point, thought->body->place), jn_times(thought->body->direction, track->gear));
    const bool is_inside_circle = jn_dot(local, local) < 2 * fabsf(local.y) * profile->turn_radius;
    const bool misses_stop = track->run < reach && (!track->is_last_run || is_inside_circle || local.x < 0);
    const bool looks =
        (agent->ticks + thought->decision->slot) % JN_TICKS_A_LOOK == 0 && !thought->space.window->open_around;
    const float needed = JN_LEG_WIDTH_SHARE * profile->half.y;
    if (misses_stop || agent->queuing == 0 ||
        (looks && !jn_is_line_clear(&thought->space, thought->body->place, point, needed)))
        jn_replan(agent, thought->order, false);
    return point;
}

static jn_course course_along(jn_thought *thought, const jn_track *track, const jn_pace *pace) {
    const jn_profile *profile = thought->profile;
    const bool is_on_track = thought->agent->manoeuvre == JN_TRACKING;
    if (track->gear == 0) {
        thought->decision->intent = jn_out_of(jn_direction_at(track->run), thought->body->direction);
        return (jn_course){1, 0, JN_PIVOT_LOOK * profile->half.x * fabsf(track->run), true};
    }
    const float speed = jn_maxf(thought->body->speed * track->gear, 0), period = thought->period;
    jn_limits limits = jn_limits_of(profile, 1, thought->body->turn_scale, JN_FAR, false);
    limits.top[0] = limits.top[1] = jn_minf(thought->traction.top[track->gear < 0], pace->cap);
    const float end_speed = track->is_last_run ? pace->end_speed : 0;
    const float fastest = jn_minf(jn_speed_along(track, &limits, end_speed, speed, period),
                                  jn_speed_before(pace->stop, 0, speed, limits.braking, period));
    const float handing_over =
        end_speed > 0 ? jn_speed_before(track->run - pace->handover, end_speed, speed, limits.braking, period) : JN_FAR;
    const jn_vec to_point = jn_sub(point_to_pursue(thought, track), thought->body->place);
    thought->decision->intent = jn_normalised(to_point);
    return (jn_course){track->gear, jn_minf(fastest, handing_over),
                       jn_minf(end_speed > 0 ? JN_FAR : track->run, pace->stop), is_on_track};
}

static jn_track locate(const jn_thought *thought) {
    const jn_body *body = thought->body;
    const jn_track track =
        jn_locate(&thought->agent->plan, (jn_pose){body->place, body->direction}, body->speed, thought->profile);
    thought->agent->manoeuvre = manoeuvre_of(thought, &track);
    return track;
}

void jn_ask_for_footpath(jn_agent *agent) {
    if (agent->manners.way_rest > 0 || agent->plan.request != JN_NO_REQUEST) return;
    agent->manners.plea = JN_PLEA_FOR_FOOTPATH;
    agent->manners.way_rest = JN_SECONDS_BETWEEN_FOOTPATHS;
}

/// A walker that a vehicle holds up first looks for a footpath, and then asks the vehicle to make way.
static void get_past_vehicle(const jn_thought *thought, uint32_t other) {
    const jn_nav *nav = thought->nav;
    jn_manners *manners = &thought->agent->manners;
    if (!jn_spatial_has(&nav->crowd, other) || jn_profile_of(nav, other)->walks) return;
    const bool may_ask = jn_would_make_way(nav, other, thought->decision->slot) && manners->refused != other + 1;
    if (may_ask && thought->decision->avoids == other + 1) thought->decision->avoids = 0;
    // No footpath leads to a goal that the hull stands on, and walking round and round it would count as progress.
    const jn_rectangle hull = jn_hull_of(nav, other);
    if (!jn_is_in(&nav->busy, other) && jn_rectangle_distance(&hull, thought->agent->plan.end) < thought->profile->half.y) {
        if (!may_ask) thought->decision->avoids = other + 1;
        if (!may_ask || manners->way_rest > 0 || thought->agent->plan.request != JN_NO_REQUEST) return;
        manners->plea = JN_PLEA_FOR_WAY;
        manners->unit = thought->decision->asks = other + 1;
        manners->way_rest = JN_SECONDS_BETWEEN_PLEAS;
        return;
    }
    // A walker that strides along the hulls may well find their end by itself.
    const bool strides = thought->body->speed > JN_STRIDING_SHARE * thought->traction.top[0];
    if (thought->agent->progress.idling <= (strides ? JN_WALKER_PATIENCE : JN_FOOTPATH_AFTER) || manners->way_rest > 0)
        return;
    jn_ask_for_footpath(thought->agent);
    if (may_ask && manners->plea && manners->passed_over == other + 1) {
        manners->plea = JN_PLEA_FOR_WAY;
        manners->unit = thought->decision->asks = other + 1;
    }
    manners->passed_over = other + 1;
}

static void walk_among_others(jn_thought *thought, const jn_track *track, jn_course course, bool crowded) {
    jn_agent *agent = thought->agent;
    agent->manners.way_rest = jn_maxf(agent->manners.way_rest - thought->period, 0);
    agent->manners.deferring = jn_maxf(agent->manners.deferring - thought->period, 0);
    jn_walk(thought, track, course, crowded);
    if (!crowded && agent->obstructor) get_past_vehicle(thought, agent->obstructor - 1);
}

/// Returns false if the unit only brakes.
static bool carry_out_order(jn_thought *thought) {
    jn_agent *agent = thought->agent;
    if (thought->profile->walks && jn_stride_on(thought)) return true;
    const jn_track track = locate(thought);
    pass_corners(thought, &track);
    agent->rest = jn_maxf(agent->rest - thought->period, 0);
    jn_pace pace;
    if (!jn_review_order(thought, &track, &pace)) return false;
    // Only a blast, a jump or a slide takes a vehicle off its trajectory.
    const bool is_lost = agent->manoeuvre == JN_REJOINING && !thought->profile->walks;
    if (is_lost && agent->plan.request != JN_PLAN_AT_REST && !thought->traction.airborne)
        jn_replan(agent, thought->order, false);
    ask_for_more(thought, &track);
    const bool halts = pace.cap == 0 || agent->plan.request == JN_PLAN_AT_REST || agent->plan.is_blocked;
    if (halts || is_lost || !track.piece) {
        agent->stalled = 0;
        if (agent->manoeuvre == JN_TRACKING && track.gear != 0) jn_keep_on_track(thought, &track, 0);
        return false;
    }
    const jn_course course = course_along(thought, &track, &pace);
    if (thought->profile->walks)
        walk_among_others(thought, &track, course, pace.crowded);
    else
        jn_drive_vehicle(thought, &track, course.speed, pace.crowded);
    return true;
}

void jn_think(const jn_nav *nav, jn_decision *decision, const jn_traction *traction) {
    const uint32_t slot = decision->slot;
    const jn_profile *profile = jn_profile_of(nav, slot);
    *decision = (jn_decision){decision->window,   slot,       decision->period,
                              decision->piled_on, .brake = 1, .envelope = nav->agents[slot].envelope};
    jn_cost_grid map = {.terrain = nav->grid.terrain, .decks = &nav->decks, .extent = nav->grid.extent};
    jn_thought thought = {nav,
                          decision,
                          &nav->agents[slot],
                          &nav->bodies[slot],
                          profile,
                          jn_order_of(nav, slot),
                          {&map, profile, decision->window,
                           .last = decision->window->layers == JN_ALL_LAYERS ? decision->window : NULL,
                           .layer = jn_layer_around(nav, slot)},
                          *traction,
                          decision->period};
    thought.agent->ticks++;
    if (decision->envelope.is_yielding) {
        const jn_track track = locate(&thought);
        jn_drive_to_refuge(&thought, &track);
    } else if (!thought.order) {
        jn_walk_aside(&thought);
    } else if (!carry_out_order(&thought)) {
        (profile->walks ? jn_halt_walker : jn_halt_vehicle)(&thought);
    }
}
