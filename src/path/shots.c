// The trajectory search's long edges: curves of closed form from a pose to a waypoint.
#include "path/trajectory.h"

static bool has_free_heading(const jn_trajectory_search *search, const jn_pose_node *aimed) {
    return search->query.ends && !search->query.has_facing && aimed->variant == 0 &&
           jn_is_last_waypoint(search, aimed->waypoint);
}

static jn_pose_node aimed_at(const jn_trajectory_search *search, uint32_t from, uint32_t waypoint, uint8_t variant,
                             float gear) {
    jn_pose pose = search->waypoints.items[waypoint].poses[variant];
    const bool faces = search->query.has_facing && jn_is_last_waypoint(search, waypoint);
    pose.direction = faces ? search->query.facing : jn_times(pose.direction, gear);
    return (jn_pose_node){pose,
                          .parent = from,
                          .waypoint = waypoint,
                          .state = JN_POSE_AIMED,
                          .variant = variant,
                          .gear = (int8_t)gear,
                          .at_waypoint = true};
}

static float total_turn(const jn_curve *curve) {
    float total = 0;
    for (int k = 0; k < curve->count; k++)
        total += fabsf(curve->motions[k].turn);
    return total;
}

/// The mean cost of the ground between two waypoints.
static float mean_cost_between(const jn_trajectory_search *search, uint32_t from, uint32_t to) {
    const jn_waypoint *a = &search->waypoints.items[from - 1], *b = &search->waypoints.items[to];
    return b->along > a->along ? (a->cost_left - b->cost_left) / (b->along - a->along) : 1;
}

static bool price_shot(const jn_trajectory_search *search, jn_pose_node *shot) {
    const jn_pose_node *parent = &search->nodes[shot->parent];
    if (!jn_price_node(search, shot, mean_cost_between(search, parent->waypoint, shot->waypoint))) return false;
    return !(search->query.stops && jn_is_last_waypoint(search, shot->waypoint) && shot->squared_speed > 0);
}

/// Queues the cheapest curve of two arcs with that radius, and the rounded corner.
static void shoot_with_radius(jn_trajectory_search *search, jn_space *space, jn_pose_node shot, float radius,
                              float most_turn) {
    static const float sides[][2] = {{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}};
    const jn_pose from = search->nodes[shot.parent].pose;
    const bool any_heading = has_free_heading(search, &shot);
    jn_pose_node best = {.cost = JN_FAR};
    for (int word = any_heading ? 4 : 0; word < (any_heading ? 6 : 4); word++) {
        space->work += 8;
        if (!jn_arc_line_arc(from, shot.pose, radius, shot.gear, sides[word], &shot.curve)) continue;
        if (total_turn(&shot.curve) > most_turn || !price_shot(search, &shot)) continue;
        if (any_heading) { // There are only two curves, and the dearer may be the one that is free.
            jn_pose_node ended = shot;
            if (shot.curve.count > 0) ended.pose.direction = jn_pose_along(from, shot.curve.motions[0], 1).direction;
            jn_open_pose(search, space, &ended);
        } else if (shot.cost < best.cost) {
            best = shot;
        }
    }
    if (best.cost < JN_FAR) jn_open_pose(search, space, &best);
    if (radius > 0 && jn_rounded_corner(from, shot.pose, radius, shot.gear, &shot.curve) && price_shot(search, &shot))
        jn_open_pose(search, space, &shot);
}

static void shoot_at_pose(jn_trajectory_search *search, jn_space *space, jn_pose_node aimed, int radii) {
    const jn_limits *limits = &search->query.limits;
    const jn_pose_node *parent = &search->nodes[aimed.parent];
    const bool pivots = limits->radius == 0, stepped = parent->state == JN_POSE_STEPPED;
    // Only a unit that cannot back up has to drive a loop in the middle of a manoeuvre.
    const bool has_both_gears = limits->top[0] > 0 && limits->top[1] > 0;
    const float most_turn = stepped && has_both_gears && !pivots ? JN_MOST_TURN_IN_SHOT : 3 * JN_HALF_TURN;
    const float top = limits->top[aimed.gear < 0], distance = jn_distance(parent->pose.place, aimed.pose.place);
    aimed.state = JN_POSE_SHOT;
    if (pivots) shoot_with_radius(search, space, aimed, 0, most_turn);
    float radius = pivots ? JN_PIVOTING_RADIUS * search->room : limits->radius;
    for (int k = 0; k < radii; k++) {
        shoot_with_radius(search, space, aimed, radius, k == 0 && !pivots ? most_turn : JN_MOST_TURN_IN_SHOT);
        if (jn_speed_on_circle(limits, radius) >= top || radius > 2 * distance) break;
        radius *= JN_RADIUS_RATIO;
    }
}

void jn_shoot(jn_trajectory_search *search, jn_space *space, jn_pose_node aimed, int radii) {
    const jn_trajectory_query *query = &search->query;
    if (space->profile->trailer_count > 0 && aimed.gear < 0) {
        jn_aim_backwards(search, space, aimed);
        return;
    }
    shoot_at_pose(search, space, aimed, radii);
    if (!query->ends || query->keeps_line || space->profile->round || !jn_is_last_waypoint(search, aimed.waypoint) ||
        has_free_heading(search, &aimed))
        return;
    jn_approach *approach = &search->approaches[aimed.variant][aimed.gear < 0];
    if (!approach->is_known) *approach = jn_approach_to(space, aimed.pose, aimed.gear, query->limits.radius);
    if (approach->curve.count == 0) return;
    aimed.pose = approach->entry;
    aimed.at_waypoint = false;
    aimed.at_entry = true;
    shoot_at_pose(search, space, aimed, radii);
}

void jn_shoot_from_entry(jn_trajectory_search *search, jn_space *space, uint32_t number) {
    const jn_pose_node entry = search->nodes[number];
    jn_pose_node shot = aimed_at(search, number, entry.waypoint, entry.variant, entry.gear);
    shot.state = JN_POSE_SHOT;
    shot.curve = search->approaches[entry.variant][entry.gear < 0].curve;
    if (price_shot(search, &shot)) jn_open_pose(search, space, &shot);
}

/// Whether the waypoints between a pose and `to` keep close to the straight line there.
static bool keeps_to_line(const jn_trajectory_search *search, const jn_pose_node *from, uint32_t to) {
    const jn_waypoint *items = search->waypoints.items;
    for (uint32_t between = from->waypoint; between < to; between++) {
        const jn_vec place = items[between].poses[0].place;
        if (jn_distance(jn_nearest_on_line(from->pose.place, items[to].poses[0].place, place), place) >
            JN_LINE_TOLERANCE_ROOMS * search->room)
            return false;
    }
    return true;
}

/// Near a pose, a shot may round any bend. Further off, only a straight stretch is worth a try.
static bool is_worth_a_shot(const jn_trajectory_search *search, const jn_pose_node *from, uint32_t to) {
    const jn_waypoint *first = &search->waypoints.items[from->waypoint], *target = &search->waypoints.items[to];
    if (search->query.keeps_line) return keeps_to_line(search, from, to);
    const float along = target->along - first->along;
    // A hull that turns on the spot has a small room, but keeps its speed only on a wide arc.
    const float arc = search->query.keeps_near ? JN_FILE_SHOT_SECONDS * search->query.limits.top[0] : 0;
    return along <= jn_maxf(JN_SHOT_ROOMS * search->room, arc) ||
           along <= JN_STRAIGHT_STRETCH * jn_distance(first->poses[0].place, target->poses[0].place);
}

static bool has_gear(const jn_trajectory_search *search, float gear) {
    return search->query.limits.top[gear < 0] > 0;
}

/// The other gear is tried only where the hull already faces that way, or to back up to the end.
static bool suits_gear(const jn_trajectory_search *search, const jn_pose_node *from, uint32_t to, float gear) {
    if (!has_gear(search, gear)) return false;
    if (gear == search->query.limits.gear) return true;
    const jn_vec onwards = jn_sub(search->waypoints.items[to].poses[0].place, from->pose.place);
    return jn_dot(onwards, from->pose.direction) * gear > 0;
}

void jn_aim_from(jn_trajectory_search *search, jn_space *space, uint32_t number) {
    const jn_pose_node from = search->nodes[number];
    const jn_waypoints *waypoints = &search->waypoints;
    int aims = 0;
    for (uint32_t to = from.waypoint + from.at_waypoint; to < waypoints->count && aims < JN_MOST_AIMS; to++) {
        const jn_waypoint *target = &waypoints->items[to];
        if (!target->pose_count) continue;
        if (aims++ > 0 && !is_worth_a_shot(search, &from, to)) break;
        const float least =
            jn_distance(from.pose.place, target->poses[0].place) * mean_cost_between(search, from.waypoint, to);
        for (int k = 0; k < 2 * target->pose_count; k++) {
            const float gear = k % 2 ? -1.0F : 1.0F;
            jn_pose_node aimed = aimed_at(search, number, to, (uint8_t)(k / 2), gear);
            aimed.cost = from.cost + least * (gear == search->query.limits.gear ? 1 : JN_REVERSE_COST);
            if (suits_gear(search, &from, to, gear) && !(target->reached & jn_reached_bit(&aimed)))
                jn_open_pose(search, space, &aimed);
        }
    }
}

/// From a manoeuvre the search tries a few waypoints at growing distances, with its tightest turns.
void jn_shoot_from_step(jn_trajectory_search *search, jn_space *space, uint32_t number) {
    const jn_pose_node from = search->nodes[number];
    const jn_waypoints *waypoints = &search->waypoints;
    // Different poses try different waypoints, so between them they try all.
    float wanted = search->room * (0.25F + (float)(number % 4) / 4);
    for (uint32_t to = from.waypoint, shots = 0; to < waypoints->count && shots < JN_SHOTS_A_STEP; to++) {
        const jn_waypoint *target = &waypoints->items[to];
        if (!target->pose_count) continue;
        if (shots > 0 && !is_worth_a_shot(search, &from, to)) break;
        const bool is_last = jn_is_last_waypoint(search, to);
        if (!is_last && jn_distance(from.pose.place, target->poses[0].place) < wanted) continue;
        shots++;
        wanted += search->room;
        for (int k = 0; k < 2 * (is_last ? target->pose_count : 1); k++) {
            const jn_pose_node aimed = aimed_at(search, number, to, (uint8_t)(k / 2), k % 2 ? -1.0F : 1.0F);
            if (suits_gear(search, &from, to, aimed.gear) && !(target->reached & jn_reached_bit(&aimed)))
                jn_shoot(search, space, aimed, 1);
        }
    }
}

/// The clearance that a shot could be expected to keep, given how narrow the way is.
static float fair_clearance(const jn_trajectory_search *search, const jn_space *space, const jn_pose_node *shot) {
    const jn_pose_node *parent = &search->nodes[shot->parent];
    float fair = jn_minf(jn_ample_clearance(space->profile), parent->clearance);
    for (uint32_t between = parent->waypoint; between <= shot->waypoint; between++)
        fair = jn_minf(fair, JN_FAIR_SHARE_OF_SPARE * search->waypoints.items[between].spare);
    return jn_maxf(fair, JN_LEAST_CLEARANCE);
}

/// The cost of a shot for straying from the waypoints' line. A unit that first has to turn round cannot help that.
static float straying_cost(const jn_trajectory_search *search, jn_space *space, const jn_pose_node *shot) {
    enum { SAMPLES = 3 };
    const jn_pose_node *parent = &search->nodes[shot->parent];
    const jn_waypoint *items = search->waypoints.items;
    const float heading =
        jn_dot(parent->pose.direction, items[parent->waypoint].poses[0].direction) * search->query.limits.gear;
    if (!search->query.keeps_near || parent->state == JN_POSE_STEPPED || heading < 0) return 0;
    if (search->query.swings_out && shot->parent == 0) return 0;
    jn_pose pose = parent->pose;
    float cost = 0;
    for (int k = 0; k < shot->curve.count; pose = jn_pose_along(pose, shot->curve.motions[k++], 1))
        for (int sample = 0; sample < SAMPLES; sample++) {
            const jn_vec place = jn_pose_along(pose, shot->curve.motions[k], ((float)sample + 0.5F) / SAMPLES).place;
            float widths = JN_WIDEST_STRAYING;
            for (uint32_t to = parent->waypoint; to <= shot->waypoint; to++, space->work++) {
                const jn_vec nearest = jn_nearest_on_line(items[to - 1].poses[0].place, items[to].poses[0].place, place);
                widths = jn_minf(widths, jn_distance(nearest, place) / (2 * space->profile->half.y));
            }
            cost += JN_STRAYING_COST * widths * widths * fabsf(shot->curve.motions[k].length) / SAMPLES;
        }
    return cost;
}

bool jn_sweep_shot(jn_trajectory_search *search, jn_space *space, uint32_t number) {
    jn_pose_node shot = search->nodes[number];
    const bool is_last = shot.at_waypoint && search->query.ends && jn_is_last_waypoint(search, shot.waypoint);
    shot.clearance = jn_pose_clearance(space, &search->allowance.leader, shot.pose);
    if (shot.clearance < JN_LEAST_CLEARANCE && !is_last) return false;
    jn_pose pose = search->nodes[shot.parent].pose;
    shot.articulation = search->nodes[shot.parent].articulation;
    float clearance = shot.clearance, ground = 0, length = 0;
    for (int k = 0; k < shot.curve.count; pose = jn_pose_along(pose, shot.curve.motions[k++], 1)) {
        jn_motion *motion = &shot.curve.motions[k];
        const jn_swept swept =
            jn_sweep_rig(space, &search->allowance, pose, &shot.articulation, *motion, JN_LEAST_CLEARANCE, is_last);
        if (swept.share < 1 && is_last) { // It may be near enough where it has to stop, with a little room left.
            const float back =
                motion->length == 0 ? 0 : jn_minf(search->query.tolerance / 8, JN_PROMISED_SPARE) / fabsf(motion->length);
            const float share = jn_maxf(swept.share - back, 0);
            shot.pose = jn_pose_along(pose, *motion, share);
            *motion = (jn_motion){motion->length * share, motion->turn * share};
            shot.curve.count = k + (share > 0);
            if (price_shot(search, &shot)) jn_offer_end(search, space, shot);
        }
        if (swept.share < 1) return false;
        clearance = jn_minf(clearance, swept.clearance);
        ground += fabsf(motion->length) * jn_ground_cost(space, pose, *motion);
        length += fabsf(motion->length);
    }
    const float shortage = jn_maxf(1 - clearance / fair_clearance(search, space, &shot), 0);
    if (length > 0 && !jn_price_node(search, &shot, ground / length)) return false;
    shot.cost += shortage * (JN_GRAZING_COST * search->room + JN_GRAZING_SHARE * length);
    shot.cost += straying_cost(search, space, &shot);
    shot.state = JN_POSE_REACHED;
    search->nodes[number] = shot;
    return true;
}
