// Lanes: the ground that another unit is about to use. A walker outside one stays out, and a walker in one leaves it.
#include "steer/surroundings.h"
#include "steer/walking.h"

/// The least distance from the middle of a vehicle's lane at which it passes the walker, whichever way the walker faces.
static float needed_by(const jn_thought *thought, uint32_t slot) {
    return jn_profile_of(thought->nav, slot)->half.y + JN_HULL_MARGIN + thought->profile->radius;
}

/// The distance that the walker keeps, if it can.
static float half_width_for(const jn_thought *thought, uint32_t slot) {
    return needed_by(thought, slot) + JN_LANE_MARGIN * thought->profile->half.y;
}

/// Whether no wall stops the walker within so many metres.
static bool can_walk(jn_thought *thought, jn_vec place, jn_vec direction, float metres) {
    const float radius = thought->profile->half.y;
    const jn_vec end = jn_along(place, direction, metres);
    if (!jn_is_on_map(thought->space.grid, end)) return false;
    return thought->space.window->open_around ||
           jn_line_clearance(&thought->space, place, end, radius) >= radius * (1 - JN_WALKER_GIVE);
}

/// The way out of a vehicle's lane, for a walker that is `left` metres to the left of its middle. With no room on either
/// side, that is along the lane.
static jn_vec way_out(jn_thought *thought, uint32_t slot, jn_vec lane, float left) {
    const float sides[2] = {jn_signf(left), -jn_signf(left)};
    // A walker at rest slides towards its goal, or each vehicle of a column would take it a little further along.
    const jn_rest *rest = &thought->nav->orders.rests[thought->decision->slot];
    const float onwards =
        !thought->order && rest->arrangement ? jn_signf(jn_dot(lane, jn_sub(rest->goal, thought->body->place))) : 1;
    for (int k = 0; k < 2; k++) {
        const jn_vec out = jn_times(jn_left_of(lane), sides[k]);
        const float metres = needed_by(thought, slot) - sides[k] * left;
        if (metres <= 0 || can_walk(thought, thought->body->place, out, metres))
            return jn_normalised(jn_along(out, lane, onwards * JN_LANE_SLANT));
    }
    return lane;
}

/// Where a walker is, as seen along a vehicle's lane.
typedef struct lane_view {
    jn_vec local;     ///< Metres along the lane from the vehicle, and to the left of the lane's middle.
    jn_vec direction; ///< Of the lane, beside the walker.
} lane_view;

/// A lane bends with the vehicle's trajectory, for up to `length`. Without one it runs straight along `direction`.
static lane_view view_along_lane(const jn_thought *thought, uint32_t slot, jn_vec direction, float length) {
    const jn_agent *agent = &thought->nav->agents[slot];
    const jn_vec place = thought->body->place, vehicle = thought->nav->bodies[slot].place;
    lane_view view = {jn_into(jn_sub(place, vehicle), direction), direction};
    if (agent->envelope.length == 0 || agent->envelope.piece >= agent->plan.piece_count) return view;
    const jn_piece *first = &agent->plan.pieces[agent->envelope.piece], *end = agent->plan.pieces + agent->plan.piece_count;
    const float gear = jn_gear_of(first->motion), half_length = jn_profile_of(thought->nav, slot)->half.x;
    float from = -jn_metres_into(first, vehicle), least = JN_FAR;
    for (const jn_piece *piece = first; gear != 0 && piece < end && jn_gear_of(piece->motion) == gear && from < length;
         piece++) {
        const float span = fabsf(piece->motion.length), into = jn_clampf(jn_metres_into(piece, place), 0, span);
        const jn_pose pose = jn_pose_along(piece->start, piece->motion, into / span);
        const jn_vec onwards = jn_times(pose.direction, gear), local = jn_into(jn_sub(place, pose.place), onwards);
        if (jn_dot(local, local) < least) {
            // The hull's ends swing out of a bend, which shifts the middle of the lane.
            const float swing = half_length * half_length * piece->motion.turn / (2 * span);
            view = (lane_view){{from + into + local.x, local.y + swing / 2}, onwards};
            least = jn_dot(local, local);
        }
        from += span;
    }
    return view;
}

static void heed_lane(jn_surroundings *around, uint32_t slot, lane_view view, float length) {
    jn_thought *thought = around->thought;
    const float half_width = half_width_for(thought, slot);
    const jn_vec local = view.local, lane = view.direction;
    const jn_vec outside = {local.x - jn_clampf(local.x, 0, length), local.y};
    const float distance = jn_length(outside);
    if (local.x <= 0) return;
    if (distance < needed_by(thought, slot)) {
        if (around->wish.retreats) return;
        jn_add_retreat(around,
                       (jn_retreat){way_out(thought, slot, lane, local.y), half_width - fabsf(local.y), slot + 1, JN_FAR});
        return;
    }
    const float closing = jn_maxf(distance - half_width, 0) / around->outlook.easing;
    if (closing < around->outlook.speed)
        jn_add_contact(&around->contacts,
                       (jn_contact){jn_out_of(jn_times(outside, -1 / distance), lane), closing, slot + 1});
}

static bool waits_for_walker(const jn_nav *nav, uint32_t slot) {
    const uint32_t unit = nav->agents[slot].waits_for;
    return unit && jn_spatial_has(&nav->crowd, unit - 1) && jn_profile_of(nav, unit - 1)->walks;
}

void jn_heed_vehicle(jn_surroundings *around, uint32_t slot) {
    if (jn_are_on_other_floors(around->thought->nav, around->thought->decision->slot, slot)) return;
    const jn_nav *nav = around->thought->nav;
    const jn_body *body = &nav->bodies[slot];
    const float length = jn_lane_length(jn_profile_of(nav, slot), fabsf(body->speed));
    if (slot + 1 == around->thought->agent->walker.asker) return;
    const bool moves = fabsf(body->speed) > JN_CREEPING_SPEED;
    // A stream of walkers would never let a vehicle that waits for one set off again. But a walker leaves the lanes of two
    // waiting vehicles one after the other, or it would step to and fro between them.
    const uint32_t asker = around->thought->agent->walker.asker;
    if (!moves && (!waits_for_walker(nav, slot) || (asker && !jn_profile_of(nav, asker - 1)->walks))) return;
    const jn_vec direction = moves ? jn_times(body->direction, jn_signf(body->speed)) : nav->agents[slot].intent;
    heed_lane(around, slot, view_along_lane(around->thought, slot, direction, length), length);
}

void jn_heed_other_traffic(jn_surroundings *around, uint32_t yields_to) {
    const jn_thought *thought = around->thought;
    const jn_nav *nav = thought->nav;
    jn_nearby near;
    jn_start_nearby(&near, &nav->crowd, thought->body->place, nav->lanes.longest);
    jn_skip_items_below(&near, nav->lanes.least_radius);
    while (nav->lanes.longest > 0 && jn_next_nearby(&near)) {
        const jn_body *body = &nav->bodies[near.item];
        const jn_profile *profile = jn_profile_of(nav, near.item);
        const float speed = fabsf(body->speed);
        if (near.item == yields_to || profile->walks || speed <= JN_JAM_SPEED ||
            jn_are_apart(body->storey, thought->body->storey))
            continue;
        const float length = profile->half.x + speed * (JN_REACTION_TIME + speed / (2 * profile->braking));
        heed_lane(around, near.item,
                  view_along_lane(thought, near.item, jn_times(body->direction, jn_signf(body->speed)), length), length);
    }
}

/// One more than the slot of the moving vehicle whose lane is nearest, or 0.
static uint32_t nearest_traffic(const jn_surroundings *around) {
    const jn_nav *nav = around->thought->nav;
    const jn_vec place = around->thought->body->place;
    uint32_t nearest = 0;
    float least = JN_FAR;
    jn_nearby near;
    jn_start_nearby(&near, &nav->crowd, place,
                    nav->lanes.longest + around->outlook.speed * JN_TICKS_A_LOOK / JN_THOUGHTS_A_SECOND);
    jn_skip_items_below(&near, nav->lanes.least_radius);
    while (jn_next_nearby(&near)) {
        const jn_body *body = &nav->bodies[near.item];
        const jn_profile *profile = jn_profile_of(nav, near.item);
        if (profile->walks || fabsf(body->speed) <= JN_CREEPING_SPEED ||
            jn_are_apart(body->storey, around->thought->body->storey))
            continue;
        const jn_vec end =
            jn_along(body->place, body->direction, jn_signf(body->speed) * jn_lane_length(profile, fabsf(body->speed)));
        const float distance = jn_distance(jn_nearest_on_line(body->place, end, place), place);
        if (distance < least || (distance == least && near.item + 1 < nearest)) least = distance, nearest = near.item + 1;
    }
    return nearest;
}

/// A vehicle gives the direction of its path at the walker. On an arc, the chord to there lies halfway between that and its
/// heading. Only the vehicle knows its path exactly, so the walker goes on for as long as it is asked.
static void leave_vehicle_lane(jn_surroundings *around, uint32_t slot) {
    jn_thought *thought = around->thought;
    const jn_vec lane = thought->agent->walker.lane;
    const jn_body *body = &thought->nav->bodies[slot];
    const float gear = body->speed != 0 ? jn_signf(body->speed) : jn_signf(jn_dot(body->direction, lane));
    const jn_vec chord = jn_normalised(jn_along(lane, body->direction, gear));
    const float distance = jn_distance(thought->body->place, body->place);
    const lane_view view = view_along_lane(thought, slot, chord, jn_minf(2 * distance, JN_LONGEST_LANE));
    const float left = view.local.y, depth = half_width_for(thought, slot) - fabsf(left);
    const bool is_in_lane = fabsf(left) < needed_by(thought, slot) && view.local.x > 0 && distance < JN_LONGEST_LANE;
    // A vehicle asks only the nearest walker, so each has to see its own way out to the end. One that the vehicle has given
    // up on stands still, so that paths can lead round it.
    if (is_in_lane && thought->nav->agents[slot].envelope.stood < JN_WALKER_PATIENCE)
        thought->agent->yielding = jn_maxf(thought->agent->yielding, JN_WALKER_YIELD_SECONDS - JN_ASKED_SECONDS);
    if ((depth > 0 && view.local.x > 0) || jn_is_still_asked(thought->agent))
        jn_add_retreat(around, (jn_retreat){way_out(thought, slot, lane, left),
                                            jn_maxf(depth, 0) + thought->profile->half.y, slot + 1, JN_FAR});
    else
        heed_lane(around, slot, view, jn_maxf(distance, view.local.x));
}

static bool has_room_to_pass(jn_thought *thought, jn_vec place, jn_vec lane, float touching) {
    const jn_vec left = jn_left_of(lane), right = jn_times(left, -1);
    return can_walk(thought, place, left, touching) || can_walk(thought, place, right, touching) ||
           (can_walk(thought, place, left, touching / 2) && can_walk(thought, place, right, touching / 2));
}

/// The direction nearest to `wanted` that no wall blocks and that does not lead at the other walker, or else `wanted`. So
/// one that backs through a bend goes round it, and not into its corner.
static jn_vec open_direction(jn_thought *thought, jn_vec wanted, jn_vec away, float metres) {
    for (int k = 0; k <= 2 * JN_MOST_RETREAT_TURNS; k++) {
        const int turns = k % 2 ? (k + 1) / 2 : -k / 2;
        const jn_vec direction = jn_out_of(jn_direction_at((float)turns * JN_RETREAT_TURN), wanted);
        if (jn_dot(direction, away) > -JN_STREAM_COSINE && can_walk(thought, thought->body->place, direction, metres))
            return direction;
    }
    return wanted;
}

/// The walker steps away from the other walker and to the side. Where two cannot pass, it goes ahead of the other until
/// they can.
static void leave_walker_lane(jn_surroundings *around, uint32_t slot) {
    jn_thought *thought = around->thought;
    jn_agent *agent = thought->agent;
    const jn_body *other = &thought->nav->bodies[slot];
    const jn_vec lane = thought->nav->agents[slot].intent, apart = jn_sub(thought->body->place, other->place);
    const jn_vec away = jn_normalised(apart);
    const float touching = thought->profile->half.y + jn_profile_of(thought->nav, slot)->half.y,
                distance = jn_length(apart);
    const float left = jn_cross(lane, apart), depth = touching * (1 + JN_DODGE_MARGIN) - fabsf(left);
    const bool is_narrow = !has_room_to_pass(thought, thought->body->place, lane, touching);
    const bool is_for_older = agent->walker.patron && jn_has_older_order(thought, agent->walker.patron - 1);
    if (is_for_older && (is_narrow || !has_room_to_pass(thought, other->place, lane, touching)))
        agent->walker.deferring = JN_DEFERRING_SECONDS;
    if (jn_dot(lane, apart) <= 0 || distance > JN_YIELD_REACH * touching) {
        agent->yielding = 0;
    } else if (is_narrow) {
        const float keeping_ahead = jn_maxf(other->speed, 0) + (JN_RETREAT_GAP * touching - distance) / JN_FOLLOW_SECONDS;
        const jn_vec along = open_direction(thought, jn_normalised(jn_add(away, lane)), away, touching);
        jn_add_retreat(around, (jn_retreat){along, touching, slot + 1, jn_maxf(keeping_ahead, 0)});
        if (keeping_ahead > JN_CREEPING_SPEED) agent->yielding = JN_WALKER_YIELD_SECONDS;
    } else if (depth > 0) {
        const jn_vec aside = jn_normalised(jn_along(away, jn_left_of(lane), JN_STEP_ASIDE * jn_signf(left)));
        jn_add_retreat(around,
                       (jn_retreat){open_direction(thought, aside, away, touching), depth, slot + 1,
                                    sqrtf(2 * thought->profile->braking * (depth + JN_RETREAT_RADII * touching / 2))});
    }
}

void jn_heed_lanes(jn_surroundings *around) {
    const jn_thought *thought = around->thought;
    const jn_nav *nav = thought->nav;
    jn_walker *walker = &thought->agent->walker;
    // Looking far is dear, so a walker looks only now and then, and remembers one vehicle.
    if (nav->lanes.longest == 0)
        walker->vehicle = 0;
    else if ((thought->agent->ticks + thought->decision->slot) % JN_TICKS_A_LOOK == 0)
        walker->vehicle = nearest_traffic(around);
    if (walker->vehicle && jn_spatial_has(&nav->crowd, walker->vehicle - 1) &&
        !jn_profile_of(nav, walker->vehicle - 1)->walks)
        jn_heed_vehicle(around, walker->vehicle - 1);
    if (!walker->asker) return;
    if (jn_profile_of(nav, walker->asker - 1)->walks)
        leave_walker_lane(around, walker->asker - 1);
    else
        leave_vehicle_lane(around, walker->asker - 1);
}
