// The search's queue, its costs, and its result. A cost counts metres of plain ground at full speed.
#include "path/trajectory.h"

void jn_free_trajectory_search(jn_trajectory_search *search, jn_heap *heap) {
    void *const owned[] = {search->waypoints.items, search->nodes,         search->open.keys, search->backwards.keys,
                           search->steps.keys,      search->cells.entries, search->chain};
    for (size_t k = 0; k < JN_COUNT_OF(owned); k++)
        jn_release(heap, owned[k]);
}

static float mean_ground_cost(const jn_trajectory_search *search, uint32_t waypoint) {
    const jn_waypoint *to = &search->waypoints.items[waypoint < 1 ? 1 : waypoint];
    return to->along > to[-1].along ? (to[-1].cost_left - to->cost_left) / (to->along - to[-1].along) : 1;
}

/// What a radian of turning costs at least.
static float turning_cost(const jn_trajectory_search *search) {
    const float radius = search->query.limits.radius;
    return radius > 0 ? JN_TURNING_ESTIMATE * radius : JN_PIVOT_COST * search->room;
}

static float motion_cost(const jn_trajectory_search *search, jn_motion motion) {
    const jn_limits *limits = &search->query.limits;
    if (motion.length == 0) return fabsf(motion.turn) * turning_cost(search);
    const float speed = jn_speed_on(limits, motion), top = limits->top[motion.length < 0];
    const float slowing = jn_minf(1 + JN_SLOWING_COST * (top / jn_maxf(speed, 1e-3F) - 1), JN_DEAREST_BEND);
    return fabsf(motion.length) * (jn_gear_of(motion) == limits->gear ? slowing : jn_maxf(slowing, JN_REVERSE_COST));
}

/// The metres that a unit falls behind while it brakes for a motion, from the speed that it could have after `run_up`.
static float pace_cost(const jn_trajectory_search *search, jn_motion motion, float run_up) {
    const jn_limits *limits = &search->query.limits;
    const float reached = sqrtf(search->query.pace * search->query.pace + limits->braking * run_up);
    const float loss = jn_maxf(jn_minf(limits->top[limits->gear < 0], reached) - jn_speed_on(limits, motion), 0);
    return loss * loss / (2 * limits->braking);
}

/// For a unit that backs out: the cost of driving in front of its start, and of turning the other way than its neighbours.
static float backing_out_cost(const jn_trajectory_search *search, const jn_pose_node *node) {
    const jn_trajectory_query *query = &search->query;
    jn_pose pose = search->nodes[node->parent].pose;
    float cost = 0;
    for (int k = 0; k < node->curve.count; pose = jn_pose_along(pose, node->curve.motions[k++], 1)) {
        const jn_motion motion = node->curve.motions[k];
        const jn_vec middle =
            jn_into(jn_sub(jn_pose_along(pose, motion, 0.5F).place, query->start.place), query->start.direction);
        if (middle.x * query->limits.gear > 0) cost += JN_PRESSING_ON_COST * fabsf(motion.length);
        if (jn_length(middle) < search->room)
            cost += JN_WRONG_ABOUT_COST * search->room * jn_maxf(-query->about_side * motion.turn, 0);
    }
    return cost;
}

bool jn_price_node(const jn_trajectory_search *search, jn_pose_node *node, float ground) {
    const jn_limits *limits = &search->query.limits;
    const jn_pose_node *parent = &search->nodes[node->parent];
    float gear = parent->gear, squared_speed = parent->squared_speed, cost = 0;
    for (const jn_motion *motion = node->curve.motions; motion < node->curve.motions + node->curve.count; motion++) {
        const float own = jn_gear_of(*motion);
        const float fastest = motion->turn == 0
                                  ? JN_FAR
                                  : jn_speed_on_circle(limits, fabsf(motion->length / motion->turn)) / JN_TURN_RATE_SHARE;
        if (squared_speed > 0 && (own != gear || squared_speed > fastest * fastest)) return false;
        if (own != gear && gear != 0) cost += JN_GEAR_CHANGE_COST * search->room;
        cost += motion_cost(search, *motion);
        if (search->query.about_side * motion->turn < -JN_HALF_TURN / 2) cost += JN_WRONG_ABOUT_COST * search->room;
        if (search->query.keeps_pace) cost += pace_cost(search, *motion, parent->cost + cost);
        squared_speed =
            jn_maxf(squared_speed - 2 * JN_HARD_BRAKING / JN_EASY_BRAKING * limits->braking * fabsf(motion->length), 0);
        gear = own;
    }
    if (search->query.backs_out) cost += backing_out_cost(search, node);
    node->cost = parent->cost + cost * ground;
    node->squared_speed = squared_speed;
    if (node->state == JN_POSE_STEPPED) node->gear = (int8_t)gear;
    return true;
}

/// The way that is left along the waypoints, and the turning that it takes to face along it. Reversing all the way may cost
/// less.
static float estimate_left(const jn_trajectory_search *search, const jn_pose_node *node) {
    if (node->state == JN_POSE_ENDED) return 0;
    const jn_trajectory_query *query = &search->query;
    const jn_waypoint *waypoint = &search->waypoints.items[node->waypoint];
    const bool is_last = jn_is_last_waypoint(search, node->waypoint);
    const jn_vec to_waypoint = jn_sub(waypoint->poses[0].place, node->pose.place);
    const float ground = mean_ground_cost(search, node->waypoint),
                distance = node->at_waypoint ? 0 : jn_length(to_waypoint);
    const float left = waypoint->cost_left + distance * ground;
    const jn_vec onwards =
        is_last && distance > query->tolerance ? jn_times(to_waypoint, 1 / distance) : waypoint->poses[0].direction;
    const float per_radian = turning_cost(search) * ground;
    float turning = per_radian * fabsf(jn_turn_between(jn_times(node->pose.direction, query->limits.gear), onwards));
    if (query->ends && query->limits.top[query->limits.gear > 0] > 0)
        turning = jn_minf(turning, (JN_REVERSE_COST - 1) * left);
    if (query->has_facing)
        turning = jn_maxf(turning, per_radian * fabsf(jn_turn_between(node->pose.direction, query->facing)) - left);
    return left + turning;
}

static void queue_pose(jn_trajectory_search *search, jn_space *space, uint32_t number, jn_queue *queue, float extra) {
    const jn_pose_node *node = &search->nodes[number];
    space->work += 8;
    const float priority = node->cost + extra + JN_TRAJECTORY_HEURISTIC_WEIGHT * estimate_left(search, node);
    space->grid->failed |= !jn_push(queue, space->grid->heap, priority, number);
}

void jn_reopen_pose(jn_trajectory_search *search, jn_space *space, uint32_t number) {
    const jn_pose_node *node = &search->nodes[number];
    const bool goes_on_backwards = node->at_waypoint && node->gear != search->query.limits.gear;
    queue_pose(search, space, number,
               node->state == JN_POSE_STEPPED ? &search->steps
               : goes_on_backwards            ? &search->backwards
                                              : &search->open,
               0);
}

void jn_open_pose(jn_trajectory_search *search, jn_space *space, const jn_pose_node *node) {
    if (!jn_make_room(space, &search->nodes, search->node_count + 1, sizeof *node)) return;
    search->nodes[search->node_count] = *node;
    jn_reopen_pose(search, space, search->node_count++);
}

void jn_offer_end(jn_trajectory_search *search, jn_space *space, jn_pose_node node) {
    const jn_trajectory_query *query = &search->query;
    const jn_waypoint *last = &search->waypoints.items[search->waypoints.count - 1];
    const float distance = jn_distance(node.pose.place, last->poses[0].place);
    if (!query->ends || distance > jn_maxf(query->tolerance, query->slack) || (query->stops && node.squared_speed > 0))
        return;
    if (last->along - search->waypoints.items[node.waypoint].along > 2 * query->tolerance + search->room) return;
    if (query->has_facing && fabsf(jn_turn_between(node.pose.direction, query->facing)) > JN_FACING_TOLERANCE / 2) return;
    node.state = JN_POSE_ENDED;
    node.cost += JN_SHORTFALL_COST * distance + (distance > query->tolerance ? JN_MISS_COST * search->room : 0);
    jn_open_pose(search, space, &node);
}

static void finish_at(jn_trajectory_search *search, uint32_t number) {
    search->best = number;
    search->state = JN_TRAJECTORY_FOUND;
}

static void expand_reached(jn_trajectory_search *search, jn_space *space, uint32_t number) {
    const jn_pose_node node = search->nodes[number];
    jn_waypoint *waypoint = &search->waypoints.items[node.waypoint];
    if (node.at_entry) {
        jn_shoot_from_entry(search, space, number);
        return;
    }
    if (node.at_waypoint) {
        if (waypoint->reached & jn_reached_bit(&node)) return;
        waypoint->reached |= jn_reached_bit(&node);
        if (waypoint->along >= search->enough || jn_is_last_waypoint(search, node.waypoint)) {
            finish_at(search, number);
            return;
        }
    }
    if (node.at_waypoint && waypoint->along > search->frontier) {
        search->frontier = waypoint->along;
        search->best = number;
        search->level = search->steps_taken = 0;
        search->ran_out = false;
    }
    jn_offer_end(search, space, node);
    jn_aim_from(search, space, number);
    queue_pose(search, space, number, &search->steps, JN_MANOEUVRE_COST * search->room);
}

/// A unit that is moving may first brake in a straight line: to the speed for its tightest turn, or to rest. The first of
/// those is expanded at once, or the weighted heuristic would prefer any wide swing that gets further.
static void offer_braking(jn_trajectory_search *search, jn_space *space) {
    const jn_trajectory_query *query = &search->query;
    const float turning = jn_speed_on_circle(&query->limits, query->limits.radius > 0 ? query->limits.radius
                                                                                      : JN_PIVOTING_RADIUS * search->room);
    const float per_metre = 2 * JN_HARD_BRAKING / JN_EASY_BRAKING * query->limits.braking;
    for (int to_rest = 0; to_rest < 2; to_rest++) {
        const float length = (search->nodes[0].squared_speed - (to_rest ? 0 : turning * turning)) / per_metre;
        const jn_motion motion = {jn_signf(query->speed) * (1.01F * length + 2 * JN_GEOMETRY_TOLERANCE), 0};
        jn_pose_node node = {
            jn_pose_along(query->start, motion, 1), {1, {motion}}, .state = JN_POSE_SHOT, .gear = search->nodes[0].gear};
        node.waypoint = jn_waypoint_ahead(&search->waypoints, 1, node.pose.place);
        if (length <= 0 || !jn_price_node(search, &node, mean_ground_cost(search, node.waypoint))) continue;
        if (to_rest) {
            jn_open_pose(search, space, &node);
        } else if (jn_make_room(space, &search->nodes, search->node_count + 1, sizeof node)) {
            const uint32_t number = search->node_count++;
            search->nodes[number] = node;
            if (jn_sweep_shot(search, space, number)) expand_reached(search, space, number);
        }
    }
}

/// The last waypoint has the facing, or any heading. Near an edge it also has the poses in which the hull fits best.
static void pose_last_waypoint(jn_trajectory_search *search, jn_space *space) {
    jn_trajectory_query *query = &search->query;
    jn_waypoint *last = &search->waypoints.items[search->waypoints.count - 1];
    last->pose_count = 1;
    search->has_no_berth = false;
    memset(search->approaches, 0, sizeof search->approaches);
    if (query->has_facing) last->poses[0].direction = jn_times(query->facing, query->limits.gear);
    if (!query->ends || query->has_facing || space->profile->round || query->tolerance > JN_FARTHEST_MISS) return;
    search->has_no_berth = !jn_add_berths(last, space, jn_maxf(query->tolerance, query->slack));
    if (search->has_no_berth) query->tolerance = JN_SHORTFALL_RADII * space->profile->radius;
}

void jn_start_trajectory(jn_trajectory_search *search, jn_space *space, const jn_trajectory_query *query,
                         const jn_polyline *line) {
    search->query = *query;
    search->state = JN_TRAJECTORY_SEARCHING;
    search->room = jn_turning_room(space->profile, &query->limits);
    search->node_count = search->best = search->level = search->steps_taken = 0;
    search->open.count = search->backwards.count = search->steps.count = 0;
    search->frontier = space->overhang_reach = 0;
    search->most_steps = space->profile->round || query->keeps_line ? JN_MOST_SIDESTEPS : JN_MOST_MANOEUVRE_STEPS;
    search->ran_out = false;
    jn_clear_table(&search->cells);
    jn_place_waypoints(&search->waypoints, space, line, &query->limits, query->keeps_line, query->ends);
    if (space->grid->failed) return;
    pose_last_waypoint(search, space);
    const float length = search->waypoints.items[search->waypoints.count - 1].along;
    search->enough = query->ends ? JN_FAR : jn_maxf(length - JN_OVERLAP_ROOMS * search->room, length / 2);
    search->allowance = jn_rig_allowance_at(space, query->start, &query->articulation);
    jn_allowance *allowance = &search->allowance.leader;
    if (jn_is_closed(space, query->start.place) ||
        search->waypoints.items[0].spare < 0) { // It first has to get off such ground.
        allowance->metres[1] = JN_FAR;
        if (jn_is_closed(space, query->start.place)) allowance->radius += jn_distance(line->points[0], line->points[1]);
    }
    const float speed = fabsf(query->speed) > JN_STANDING_SPEED ? query->speed : 0;
    const jn_pose_node root = {query->start,
                               .clearance = jn_pose_clearance(space, allowance, query->start),
                               .squared_speed = speed * speed,
                               .parent = UINT32_MAX,
                               .waypoint = jn_waypoint_ahead(&search->waypoints, 1, query->start.place),
                               .state = JN_POSE_REACHED,
                               .gear = (int8_t)((speed > 0) - (speed < 0)),
                               .articulation = query->articulation};
    jn_open_pose(search, space, &root);
    // A unit that keeps pace plans often, and would put off its turn each time if braking were tried first.
    if (speed != 0 && query->keeps_pace && !space->grid->failed) expand_reached(search, space, jn_pop(&search->open));
    if (speed != 0 && !space->grid->failed) offer_braking(search, space);
}

/// Manoeuvres stay near the place where the shots got no further, and the finer they are, the nearer.
static bool is_in_trouble_zone(const jn_trajectory_search *search, const jn_pose_node *node) {
    const jn_waypoint *waypoint = &search->waypoints.items[node->waypoint];
    const float zone = JN_TROUBLE_ZONE_ROOMS * search->room / (float)(1 + search->level);
    const jn_vec nearest = jn_nearest_on_line(waypoint[-1].poses[0].place, waypoint->poses[0].place, node->pose.place);
    return waypoint->along >= search->frontier - zone && jn_distance(nearest, node->pose.place) <= zone;
}

static void refine_manoeuvres(jn_trajectory_search *search, jn_space *space) {
    search->ran_out |= search->steps.count > 0;
    search->steps.count = 0;
    if (++search->level == JN_MANOEUVRE_LEVELS) {
        search->state = search->ran_out ? JN_TRAJECTORY_GIVEN_UP : JN_TRAJECTORY_IMPOSSIBLE;
        return;
    }
    search->steps_taken = 0;
    space->overhang_reach = JN_FAR;
    // A hull that starts on closed ground may have to cross more of it.
    if (search->frontier == 0 && search->allowance.leader.metres[1] > 0) search->allowance.leader.metres[1] = JN_FAR;
    for (uint32_t number = 0; number < search->node_count; number++)
        if (search->nodes[number].state == JN_POSE_REACHED) queue_pose(search, space, number, &search->steps, 0);
    space->work += search->node_count / 4;
}

static void take_step(jn_trajectory_search *search, jn_space *space) {
    const uint32_t number = jn_pop(&search->steps);
    const jn_pose_node node = search->nodes[number];
    if ((node.state == JN_POSE_STEPPED && node.level != search->level) || !is_in_trouble_zone(search, &node)) return;
    search->steps_taken++;
    jn_step_from(search, space, number);
    if (node.state == JN_POSE_STEPPED) jn_shoot_from_step(search, space, number);
}

/// The longer a manoeuvre takes to find, the dearer a shot may be to go first. Putting off a turn gets no such favour.
static jn_queue *next_queue(jn_trajectory_search *search) {
    const float handicap = JN_MANOEUVRE_IMPATIENCE * search->room * (float)search->steps_taken;
    jn_queue *best =
        search->steps.count > 0 && search->steps_taken < search->most_steps * (search->level + 1) ? &search->steps : NULL;
    if (search->backwards.count > 0 && (!best || jn_least_priority(&search->backwards) <= jn_least_priority(best)))
        best = &search->backwards;
    return search->open.count > 0 && (!best || jn_least_priority(&search->open) <= jn_least_priority(best) + handicap)
               ? &search->open
               : best;
}

void jn_advance_trajectory(jn_trajectory_search *search, jn_space *space) {
    jn_queue *queue = next_queue(search);
    space->work += 6;
    if (!queue || queue == &search->steps) {
        (queue ? take_step : refine_manoeuvres)(search, space);
        return;
    }
    const uint32_t number = jn_pop(queue);
    const jn_pose_node node = search->nodes[number];
    if (node.at_waypoint && node.state != JN_POSE_ENDED &&
        search->waypoints.items[node.waypoint].reached & jn_reached_bit(&node))
        return;
    if (node.state == JN_POSE_AIMED) {
        jn_shoot(search, space, node, JN_SHOT_RADII);
    } else if (node.state == JN_POSE_SHOT) {
        if (jn_sweep_shot(search, space, number)) jn_reopen_pose(search, space, number);
    } else if (node.state == JN_POSE_BACKING) {
        jn_shoot_backwards(search, space, node);
    } else if (node.state == JN_POSE_REACHED) {
        expand_reached(search, space, number);
    } else {
        finish_at(search, number);
    }
}

static bool continues_piece(const jn_piece *piece, jn_motion motion) {
    const jn_motion last = piece->motion;
    if (jn_gear_of(last) != jn_gear_of(motion)) return false;
    return motion.length == 0 || (last.turn == 0 && motion.turn == 0);
}

void jn_append_motion(jn_pieces *pieces, jn_space *space, jn_pose start, jn_motion motion) {
    jn_piece *last = pieces->count ? &pieces->items[pieces->count - 1] : NULL;
    if (last && continues_piece(last, motion) &&
        (motion.length == 0 || fabsf(jn_cross(last->start.direction, start.direction)) < 1e-5F)) {
        start = last->start;
        motion = (jn_motion){last->motion.length + motion.length, last->motion.turn + motion.turn};
        pieces->count--;
        if (motion.length == 0 && fabsf(motion.turn) < JN_GEOMETRY_TOLERANCE) return;
    }
    const int parts = 1 + (int)(fabsf(motion.turn) / (JN_HALF_TURN / 2 + 0.01F));
    if (!jn_make_room(space, &pieces->items, pieces->count + (uint32_t)parts, sizeof(jn_piece))) return;
    for (int k = 0; k < parts; k++)
        pieces->items[pieces->count++] = (jn_piece){jn_pose_along(start, motion, (float)k / (float)parts),
                                                    {motion.length / (float)parts, motion.turn / (float)parts},
                                                    .after = 0};
}

/// A rig's strokes in reverse each keep their bend, so only those in which it is straight are joined.
static void append_backing(jn_pieces *pieces, jn_space *space, const jn_pose_node *from, jn_motion motion) {
    const float bend = from->articulation.bends[0];
    const jn_piece *last = pieces->count ? &pieces->items[pieces->count - 1] : NULL;
    if (last && fabsf(last->bend) + fabsf(bend) < JN_STRAIGHT_BEND)
        jn_append_motion(pieces, space, from->pose, motion);
    else if (jn_make_room(space, &pieces->items, pieces->count + 1, sizeof *last))
        pieces->items[pieces->count++] = (jn_piece){from->pose, motion, .bend = bend};
}

void jn_shorten_pieces(jn_pieces *pieces, float metres) {
    while (pieces->count > 0 && metres > 0) {
        jn_piece *last = &pieces->items[pieces->count - 1];
        const float length = fabsf(last->motion.length);
        if (length > metres + JN_LEAST_CLEARANCE) {
            last->motion =
                (jn_motion){last->motion.length * (1 - metres / length), last->motion.turn * (1 - metres / length)};
            last->after += metres;
            return;
        }
        metres -= length;
        pieces->count--;
    }
}

void jn_cancel_pivots(jn_pieces *pieces) {
    uint32_t count = 0;
    for (uint32_t k = 0; k < pieces->count; k++) {
        jn_piece piece = pieces->items[k];
        for (; count > 0 && piece.motion.length == 0; count--) {
            const jn_piece *last = &pieces->items[count - 1];
            if (last->motion.length != 0 || last->motion.turn * piece.motion.turn > 0) break;
            piece.start = last->start;
            piece.motion.turn += last->motion.turn;
        }
        pieces->items[count++] = piece;
    }
    pieces->count = count;
}

void jn_count_back(jn_pieces *pieces, float after) {
    for (uint32_t k = pieces->count; k-- > 0;) {
        pieces->items[k].after = after;
        after += fabsf(pieces->items[k].motion.length);
    }
}

void jn_replace_pieces(jn_space *space, jn_pieces *pieces, uint32_t first, const jn_pieces *others) {
    if (!jn_make_room(space, &pieces->items, first + others->count, sizeof(jn_piece))) return;
    pieces->count = first;
    for (uint32_t k = 0; k < others->count; k++)
        pieces->items[pieces->count++] = others->items[k];
}

void jn_take_trajectory(jn_trajectory_search *search, jn_space *space, jn_pieces *pieces) {
    uint32_t depth = 0;
    for (uint32_t number = search->best; search->nodes[number].parent != UINT32_MAX; number = search->nodes[number].parent)
        if (jn_make_room(space, &search->chain, depth + 1, sizeof number)) search->chain[depth++] = number;
    pieces->count = 0;
    while (depth > 0 && !space->grid->failed) {
        const jn_pose_node *node = &search->nodes[search->chain[--depth]];
        jn_pose pose = search->nodes[node->parent].pose;
        for (int k = 0; k < node->curve.count; pose = jn_pose_along(pose, node->curve.motions[k++], 1))
            if (space->profile->trailer_count > 0 && node->curve.motions[k].length < 0)
                append_backing(pieces, space, &search->nodes[node->parent], node->curve.motions[k]);
            else
                jn_append_motion(pieces, space, pose, node->curve.motions[k]);
    }
    // The last stretch only shows that there is a way on from where it stops.
    if (search->state == JN_TRAJECTORY_FOUND && !search->query.ends)
        jn_shorten_pieces(pieces, jn_minf(JN_OVERLAP_ROOMS * search->room, search->enough / 2));
    const jn_waypoints *waypoints = &search->waypoints;
    uint32_t ahead = 1;
    float after = 0;
    for (uint32_t k = 0; k < pieces->count; k++) {
        jn_piece *piece = &pieces->items[k];
        const jn_vec end = jn_end_of_piece(piece).place;
        const jn_waypoint *waypoint = &waypoints->items[ahead = jn_waypoint_ahead(waypoints, ahead, end)];
        piece->corner = waypoint[-1].corner;
        after = waypoints->items[waypoints->count - 1].along - waypoint->along + jn_distance(end, waypoint->poses[0].place);
    }
    jn_count_back(pieces, after);
    space->work += 20 * (int64_t)pieces->count;
}

jn_vec jn_trouble_place(const jn_trajectory_search *search, float beyond) {
    const jn_waypoint *waypoint = search->waypoints.items + 1,
                      *last = &search->waypoints.items[search->waypoints.count - 1];
    const float along = search->frontier + beyond;
    while (waypoint < last && waypoint->along < along)
        waypoint++;
    const float share = (along - waypoint[-1].along) / jn_maxf(waypoint->along - waypoint[-1].along, 1e-6F);
    return jn_between(waypoint[-1].poses[0].place, waypoint->poses[0].place, jn_minf(share, 1));
}
