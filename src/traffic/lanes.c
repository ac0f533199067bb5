// The lattice's stations, and the A* search through it. A change of lane is swept only when its turn comes.
#include "traffic/lanes.h"

typedef struct lane_job {
    jn_lane_search *search;
    jn_space *space;
    const jn_limits *limits;
    const jn_piece *pieces;
    uint32_t piece_count;
    jn_rig_allowance allowance;
    jn_articulation articulation; ///< At the start.
    jn_rectangle hull;            ///< At the start.
    float speed;                  ///< At the first station.
    float look;                   ///< The length of its envelope.
    float course;                 ///< The metres for which it keeps to the trajectory.
    bool sees_far;                ///< It needs all the stations.
    float easy_radius;            ///< The radius of a change of lane that it need not slow for.
    int64_t work_before;          ///< The space's work before the search through the lattice began.
} lane_job;

void jn_free_lane_search(jn_lane_search *search, jn_heap *heap) {
    jn_release(heap, search->lattice.hulls);
    jn_release(heap, search->changes);
    jn_release(heap, search->articulations);
    jn_release(heap, search->open.keys);
}

/// Places the stations along the first run that is long enough to change lanes in. Returns false if there is none nearby.
static bool place_stations(const lane_job *job) {
    static const float offsets[JN_MIDDLE_LANE + 1] = JN_LANE_OFFSETS;
    jn_lattice *lattice = &job->search->lattice;
    const jn_profile *profile = job->space->profile;
    const jn_piece *pieces = job->pieces;
    uint32_t first = 0, end = 0;
    float length = 0;
    for (; end < job->piece_count; end++) {
        const bool goes_on = jn_gear_of(pieces[end].motion) == jn_gear_of(pieces[first].motion);
        if (!goes_on && length >= jn_room_of(profile) + 2 * profile->radius) break;
        if (!goes_on) first = end, length = 0;
        length += fabsf(pieces[end].motion.length);
    }
    const float finest = jn_maxf(JN_STATION_LENGTHS * profile->half.x, JN_STATION_SECONDS * job->speed);
    length = jn_minf(length, jn_clampf(job->look + jn_standoff_of(profile), finest * JN_STATIONS / (job->sees_far ? 1 : 2),
                                       2 * finest * JN_STATIONS));
    lattice->count = 2 + (int)jn_minf(length / finest, JN_STATIONS - 2);
    if (lattice->count < 4) return false;
    lattice->spacing = length / (float)(lattice->count - 1);
    lattice->gear = jn_gear_of(pieces[first].motion);
    if (lattice->gear < 0 && profile->trailer_count > 0) return false;
    for (int k = 0; k <= JN_MIDDLE_LANE; k++) {
        lattice->offsets[JN_MIDDLE_LANE + k] = 2 * profile->half.y * offsets[k];
        lattice->offsets[JN_MIDDLE_LANE - k] = -2 * profile->half.y * offsets[k];
    }
    float into = 0;
    for (int k = 0; k < lattice->count; k++) {
        for (; first + 1 < end && into >= fabsf(pieces[first].motion.length); first++)
            into -= fabsf(pieces[first].motion.length);
        const float share = jn_minf(into / fabsf(pieces[first].motion.length), 1);
        const jn_pose pose = jn_pose_along(pieces[first].start, pieces[first].motion, share);
        lattice->stations[k] = (jn_station){{pose.place, jn_times(pose.direction, lattice->gear)}, first, share, .bend = 0};
        into += lattice->spacing;
        lattice->after = pieces[first].after + (1 - share) * fabsf(pieces[first].motion.length);
    }
    return true;
}

/// The pose of the hull at a node.
static jn_pose pose_of_node(const jn_lattice *lattice, int node) {
    const jn_pose pose = lattice->stations[node / JN_LANES].pose;
    return (jn_pose){jn_along(pose.place, jn_left_of(pose.direction), lattice->offsets[node % JN_LANES]),
                     jn_times(pose.direction, lattice->gear)};
}

/// The cost of the time that a bend loses.
static float bend_cost(const lane_job *job, float length, float turn) {
    return JN_SLOWING_COST * jn_maxf(sqrtf(job->easy_radius * fabsf(turn * length)) - fabsf(length), 0) +
           JN_LANE_TURN_COST * job->space->profile->radius * fabsf(turn);
}

/// Closes the lanes from the first edge outwards, and those that a bend of the trajectory folds up.
static void close_lanes(const lane_job *job, int station) {
    jn_lattice *lattice = &job->search->lattice;
    jn_station *own = &lattice->stations[station];
    const jn_motion motion = job->pieces[own->piece].motion;
    const float curvature = motion.turn / fabsf(motion.length), ample = jn_ample_clearance(job->space->profile);
    if (station > 0)
        own->bend = bend_cost(job, lattice->spacing, jn_turn_between(own[-1].pose.direction, own->pose.direction));
    for (int side = -1; side <= 1; side += 2) {
        bool is_open = true;
        for (int lane = JN_MIDDLE_LANE + side; lane >= 0 && lane < JN_LANES; lane += side) {
            const float offset = lattice->offsets[lane];
            is_open &= curvature * offset < 1;
            const float clearance = is_open ? jn_pose_clearance(job->space, &job->allowance.leader,
                                                                pose_of_node(lattice, station * JN_LANES + lane))
                                            : 0;
            is_open = clearance >= JN_LANE_CLEARANCE;
            const float cost =
                JN_OFFSET_COST * fabsf(offset) / job->space->profile->half.y + JN_EDGE_COST * (1 - clearance / ample);
            own->costs[lane] = is_open ? own->costs[lane] + (int32_t)(cost * JN_LANE_COST_UNIT) : JN_CLOSED_LANE;
        }
    }
}

/// The cost of a metre at an offset between two lanes. JN_FAR where both are closed.
static float cost_at(const jn_lattice *lattice, int station, float offset, int *lane) {
    while (*lane > 0 && lattice->offsets[*lane] > offset)
        --*lane;
    while (*lane < JN_LANES - 2 && lattice->offsets[*lane + 1] <= offset)
        ++*lane;
    const int32_t *costs = &lattice->stations[station].costs[*lane];
    if (costs[0] == JN_CLOSED_LANE && costs[1] == JN_CLOSED_LANE) return JN_FAR;
    const float low = (float)costs[costs[0] == JN_CLOSED_LANE], high = (float)costs[costs[1] != JN_CLOSED_LANE];
    const float share = (offset - lattice->offsets[*lane]) / (lattice->offsets[*lane + 1] - lattice->offsets[*lane]);
    return (low + (high - low) * jn_clampf(share, 0, 1)) / JN_LANE_COST_UNIT;
}

static void queue_change(const lane_job *job, jn_lane_change change) {
    jn_lane_search *search = job->search;
    if (!jn_make_room(job->space, &search->changes, search->change_count + 1, sizeof change)) return;
    search->changes[search->change_count] = change;
    const float left = search->left[change.to] + (change.state == JN_CHANGES_UNTRIED ? JN_LANE_CHANGE_COST : 0);
    // The longer the search takes, the more it favours changes that have got far.
    const int station = change.to / JN_LANES;
    const float impatience = (float)(job->space->work - job->work_before) / JN_LANE_WORK;
    const float haste =
        JN_LANE_IMPATIENCE * search->lattice.spacing * (JN_STATIONS - impatience * impatience * (float)station);
    job->space->work += 4;
    job->space->grid->failed |=
        !jn_push(&search->open, job->space->grid->heap, jn_maxf(change.cost + left + haste, 0), search->change_count++);
}

/// Prices the change as two equal arcs beside a straight trajectory.
static void offer_change(const lane_job *job, float cost, int from, int to) {
    const jn_lattice *lattice = &job->search->lattice;
    const int first = from / JN_LANES, stations = to / JN_LANES - first;
    if (job->search->settled[to] || job->search->left[to] >= JN_FAR) return;
    const float start = lattice->offsets[from % JN_LANES], shift = lattice->offsets[to % JN_LANES] - start;
    const float length = lattice->spacing * (float)stations;
    if (shift != 0)
        cost += JN_LANE_CHANGE_COST + 2 * shift * shift / (3 * length) + bend_cost(job, length, 4 * shift / length);
    int lane = jn_min_int(from % JN_LANES, JN_LANES - 2);
    for (int k = 1; k <= stations; k++) {
        const float share = (float)k / (float)stations;
        const float eased = share < 0.5F ? 2 * share * share : 1 - 2 * (1 - share) * (1 - share);
        cost += lattice->stations[first + k].bend +
                lattice->spacing * cost_at(lattice, first + k, start + shift * eased, &lane);
    }
    job->space->work += stations;
    if (cost < JN_FAR) queue_change(job, (jn_lane_change){cost, (uint16_t)from, (uint16_t)to, JN_CHANGE_PRICED});
}

/// Prices a change from the start along its real curve. A vehicle that is changing lanes has a trajectory that bends back,
/// and must be able to cut that bend.
static void offer_first_change(const lane_job *job, int to) {
    const jn_lattice *lattice = &job->search->lattice;
    const int stations = to / JN_LANES;
    jn_pose pose = pose_of_node(lattice, JN_MIDDLE_LANE);
    jn_curve curve;
    job->space->work += 12;
    if (job->search->left[to] >= JN_FAR || !jn_biarc(pose, pose_of_node(lattice, to), lattice->gear, &curve)) return;
    float cost = JN_LANE_CHANGE_COST - lattice->spacing * (float)stations;
    int station = 1, lane = JN_MIDDLE_LANE;
    for (int k = 0; k < curve.count; pose = jn_pose_along(pose, curve.motions[k++], 1)) {
        const jn_motion motion = curve.motions[k];
        const int samples = 1 + stations / curve.count;
        if (fabsf(motion.length) < job->limits->radius * fabsf(motion.turn)) return;
        cost += fabsf(motion.length) + bend_cost(job, motion.length, motion.turn);
        for (int n = 1; n <= samples; n++) {
            const jn_vec place = jn_pose_along(pose, motion, (float)n / (float)samples).place;
            jn_vec local = {JN_FAR, 0};
            for (station--; station < stations && local.x > lattice->spacing / 2;) {
                const jn_pose frame = lattice->stations[++station].pose;
                local = jn_into(jn_sub(place, frame.place), frame.direction);
            }
            cost += fabsf(motion.length) / (float)samples * cost_at(lattice, station, local.y, &lane);
        }
        job->space->work += 4 * samples;
    }
    if (cost < JN_FAR / 2) queue_change(job, (jn_lane_change){cost, JN_MIDDLE_LANE, (uint16_t)to, JN_CHANGE_PRICED});
}

static int stations_to_shift(const jn_lattice *lattice, float shift, float radius) {
    return 1 + (int)jn_minf(jn_maxf(sqrtf(4 * radius * shift), shift) / lattice->spacing, JN_STATIONS);
}

static void offer_changes(const lane_job *job, int node, float cost) {
    const jn_lattice *lattice = &job->search->lattice;
    const int station = node / JN_LANES, own = node % JN_LANES;
    const float tightest = jn_maxf(job->limits->radius, job->space->profile->radius);
    for (int lane = 0; lane < JN_LANES; lane++) {
        if (lane == own) continue;
        const float shift = fabsf(lattice->offsets[lane] - lattice->offsets[own]);
        const int fewest = stations_to_shift(lattice, shift, tightest),
                  most = stations_to_shift(lattice, shift, job->easy_radius);
        if (station + fewest < lattice->count) offer_change(job, cost, node, (station + fewest) * JN_LANES + lane);
        if (most > fewest && station + most < lattice->count)
            offer_change(job, cost, node, (station + most) * JN_LANES + lane);
    }
}

/// Offers changes from the start to stations that lie ever further apart, and to each lane that is not too far sideways.
static void offer_first_changes(const lane_job *job) {
    const jn_lattice *lattice = &job->search->lattice;
    for (int station = 2; station < jn_min_int(lattice->count, JN_STATIONS / 4); station += (station + 1) / 2)
        for (int lane = 0; lane < JN_LANES; lane++)
            if (fabsf(lattice->offsets[lane]) < lattice->spacing * (float)station)
                offer_first_change(job, station * JN_LANES + lane);
}

static bool keeps_trajectory(jn_lane_change change) {
    return change.from % JN_LANES == JN_MIDDLE_LANE && change.to == change.from + JN_LANES;
}

static bool is_drivable(const lane_job *job, jn_pose pose, const jn_curve *curve, float distance) {
    const jn_limits *limits = job->limits;
    for (int k = 0; k < curve->count; pose = jn_pose_along(pose, curve->motions[k++], 1)) {
        const jn_motion motion = curve->motions[k];
        const float radius = jn_radius_of(motion);
        const float fastest = jn_speed_on_circle(limits, radius) / JN_TURN_RATE_SHARE;
        if (radius < limits->radius * (1 - JN_GEOMETRY_TOLERANCE) || fabsf(motion.turn) > JN_HALF_TURN / 2 ||
            job->speed * job->speed - 2 * limits->braking * distance > fastest * fastest ||
            jn_sweep(job->space, &job->allowance.leader, pose, motion, JN_LANE_CLEARANCE, false).share < 1)
            return false;
        distance += fabsf(motion.length);
    }
    return true;
}

static int hulls_on(const lane_job *job, jn_pose pose, const jn_curve *curve) {
    const jn_lattice *lattice = &job->search->lattice;
    jn_stroke strokes[2];
    for (int k = 0; k < curve->count; pose = jn_pose_along(pose, curve->motions[k++], 1))
        strokes[k] = jn_stroke_of(job->hull.half, pose, curve->motions[k], 0);
    int count = 0;
    job->space->work += 2 * (int64_t)lattice->hull_count;
    for (uint32_t n = 0; n < lattice->hull_count; n++) {
        const jn_stroke hull = jn_standing_stroke(lattice->hulls[n]);
        const float margin = jn_planned_hull_margin(jn_separation(&job->hull, &hull.area));
        jn_touch meeting = JN_NO_TOUCH;
        for (int k = 0; k < curve->count; k++)
            jn_meet(&strokes[k], &hull, margin, &meeting);
        count += meeting.distance < JN_FAR;
    }
    return count;
}

/// Sweeps a rig's trailers along a change. Returns false if they meet an edge.
static bool draws_trailers(const lane_job *job, jn_lane_change change, jn_pose pose, const jn_curve *curve) {
    jn_articulation articulation = job->search->articulations[change.from];
    // The trajectory itself may leave the trailers less room than a lane has to.
    const float margin = keeps_trajectory(change) ? -JN_TRAILER_SWAY / 4 : JN_LEAST_CLEARANCE;
    for (int k = 0; k < curve->count; pose = jn_pose_along(pose, curve->motions[k++], 1))
        if (jn_sweep_trailers(job->space, &job->allowance, pose, &articulation, curve->motions[k], margin,
                              (jn_swept){.share = 1})
                .share < 1)
            return false;
    return true;
}

/// Notes how a rig's trailers end up after the best change into a node.
static void settle_trailers(const lane_job *job, jn_lane_change change) {
    const jn_lattice *lattice = &job->search->lattice;
    jn_articulation *articulations = job->search->articulations;
    jn_train train = jn_train_at(job->space->profile, pose_of_node(lattice, change.from), &articulations[change.from]);
    jn_curve curve = {0};
    (void)jn_biarc(train.leader, pose_of_node(lattice, change.to), lattice->gear, &curve);
    for (int k = 0; k < curve.count; k++)
        jn_drive_train(&train, curve.motions[k]);
    articulations[change.to] = jn_articulation_of(&train);
}

/// Sweeps the real curve. Returns false if the hull cannot drive it.
static bool check_change(const lane_job *job, jn_lane_change *change) {
    const jn_lattice *lattice = &job->search->lattice;
    const jn_pose start = pose_of_node(lattice, change->from);
    const int station = change->from / JN_LANES;
    jn_curve curve;
    change->state = JN_CHANGE_SWEPT;
    job->space->work += 15;
    if (!jn_biarc(start, pose_of_node(lattice, change->to), lattice->gear, &curve)) return keeps_trajectory(*change);
    if (!keeps_trajectory(*change) && !is_drivable(job, start, &curve, lattice->spacing * (float)station)) return false;
    if (job->space->profile->trailer_count > 0 && !draws_trailers(job, *change, start, &curve)) return false;
    change->cost += JN_TOUCHED_HULL_COST * job->space->profile->radius * (float)hulls_on(job, start, &curve);
    return true;
}

/// The heuristic: the cheapest way to the end for a hull that could slide into the next lanes at any station.
static void estimate_costs_left(const lane_job *job) {
    enum { WIDEST_SLIDE = 3 };
    const jn_lattice *lattice = &job->search->lattice;
    float *left = &job->search->left[(lattice->count - 1) * JN_LANES];
    for (int lane = 0; lane < JN_LANES; lane++)
        left[lane] = lane == JN_MIDDLE_LANE ? 0 : JN_FAR;
    for (int k = lattice->count - 1; k > 0; k--) {
        float entering[JN_LANES];
        for (int lane = 0; lane < JN_LANES; lane++) {
            const float cost = (float)lattice->stations[k].costs[lane] / JN_LANE_COST_UNIT;
            entering[lane] = left[lane] + lattice->stations[k].bend +
                             lattice->spacing * (JN_LANE_HEURISTIC_WEIGHT * cost + JN_LANE_HASTE);
        }
        left -= JN_LANES;
        for (int lane = 0; lane < JN_LANES; lane++) {
            left[lane] = JN_FAR;
            if (lattice->stations[k - 1].costs[lane] == JN_CLOSED_LANE) continue;
            for (int next = lane < WIDEST_SLIDE ? 0 : lane - WIDEST_SLIDE; next <= lane + WIDEST_SLIDE && next < JN_LANES;
                 next++) {
                const float shift = lattice->offsets[next] - lattice->offsets[lane];
                left[lane] =
                    jn_minf(left[lane], entering[next] + fabsf(shift) * (JN_SLIDE_COST + fabsf(shift) / lattice->spacing));
            }
        }
    }
    job->space->work += 30 * lattice->count;
}

static void settle_node(const lane_job *job, uint32_t number, jn_lane_change change) {
    job->search->settled[change.to] = number + 1;
    if (job->space->profile->trailer_count > 0) settle_trailers(job, change);
    const int station = change.to / JN_LANES;
    if (station + 1 == job->search->lattice.count) return;
    offer_change(job, change.cost, change.to, change.to + JN_LANES);
    if (change.to == JN_MIDDLE_LANE && job->course == 0)
        offer_first_changes(job);
    else if (job->search->lattice.spacing * (float)(station + 1) >= job->course)
        queue_change(job, (jn_lane_change){change.cost, change.to, change.to, JN_CHANGES_UNTRIED});
}

static bool search_lattice(const lane_job *job) {
    jn_lane_search *search = job->search;
    const int last = (search->lattice.count - 1) * JN_LANES + JN_MIDDLE_LANE;
    const int64_t limit = job->work_before + JN_LANE_WORK;
    if (job->space->profile->trailer_count > 0) {
        if (!jn_make_room(job->space, &search->articulations, JN_COUNT_OF(search->settled), sizeof(jn_articulation)))
            return false;
        search->articulations[JN_MIDDLE_LANE] =
            jn_articulation_after(job->space->profile, job->articulation, job->pieces, search->lattice.stations[0].piece);
    }
    estimate_costs_left(job);
    memset(search->settled, 0, sizeof search->settled);
    search->open.count = search->change_count = 0;
    queue_change(job, (jn_lane_change){0, JN_MIDDLE_LANE, JN_MIDDLE_LANE, JN_CHANGE_SWEPT});
    while (search->open.count > 0 && !search->settled[last] && job->space->work < limit && !job->space->grid->failed) {
        const uint32_t number = jn_pop(&search->open);
        jn_lane_change change = search->changes[number];
        const float estimate = change.cost;
        job->space->work += 4;
        if (change.state == JN_CHANGES_UNTRIED) {
            offer_changes(job, change.to, change.cost);
        } else if (search->settled[change.to] || (change.state == JN_CHANGE_PRICED && !check_change(job, &change))) {
            continue;
        } else if (change.cost > estimate) {
            queue_change(job, change);
        } else {
            settle_node(job, number, change);
        }
    }
    return search->settled[last] && !job->space->grid->failed;
}

static void add_piece(const lane_job *job, jn_pieces *pieces, jn_piece piece) {
    jn_piece *last = pieces->count > 0 ? &pieces->items[pieces->count - 1] : NULL;
    if (last && last->flags & JN_PIECE_IS_PART && last->motion.turn == 0 && piece.motion.turn == 0 &&
        last->motion.length * piece.motion.length > 0 &&
        fabsf(jn_cross(last->start.direction, piece.start.direction)) < 1e-5F) {
        piece.start = last->start;
        piece.motion.length += last->motion.length;
        *last = piece;
    } else if (jn_make_room(job->space, &pieces->items, pieces->count + 1, sizeof piece)) {
        pieces->items[pieces->count++] = piece;
    }
}

static void copy_trajectory(const lane_job *job, jn_pieces *pieces, const jn_station *from, const jn_station *to) {
    for (uint32_t k = from->piece; k <= to->piece; k++) {
        const jn_piece part =
            jn_part_of_piece(&job->pieces[k], k == from->piece ? from->share : 0, k == to->piece ? to->share : 1);
        if (job->pieces[k].motion.length == 0 || fabsf(part.motion.length) > JN_GEOMETRY_TOLERANCE)
            add_piece(job, pieces, part);
    }
}

static void take_lanes(const lane_job *job, jn_pieces *pieces) {
    const jn_lane_search *search = job->search;
    const jn_lattice *lattice = &search->lattice;
    jn_lane_change chain[JN_STATIONS];
    int depth = 0;
    for (int node = (lattice->count - 1) * JN_LANES + JN_MIDDLE_LANE; node != JN_MIDDLE_LANE; node = chain[depth++].from)
        chain[depth] = search->changes[search->settled[node] - 1];
    const jn_station start = {.piece = 0}, end = {.piece = job->piece_count - 1, .share = 1}, *kept = &start;
    pieces->count = 0;
    while (depth-- > 0) {
        const jn_station *from = &lattice->stations[chain[depth].from / JN_LANES],
                         *to = &lattice->stations[chain[depth].to / JN_LANES];
        if (keeps_trajectory(chain[depth])) continue;
        if (chain[depth].from % JN_LANES == JN_MIDDLE_LANE) copy_trajectory(job, pieces, kept, from);
        jn_pose pose = pose_of_node(lattice, chain[depth].from);
        jn_curve curve = {0};
        (void)jn_biarc(pose, pose_of_node(lattice, chain[depth].to), lattice->gear, &curve);
        for (int k = 0; k < curve.count; pose = jn_pose_along(pose, curve.motions[k++], 1))
            add_piece(job, pieces,
                      (jn_piece){pose, curve.motions[k], 0, job->pieces[to->piece].corner, .flags = JN_PIECE_IS_PART});
        kept = to;
    }
    copy_trajectory(job, pieces, kept, &end);
    jn_count_back(pieces, job->pieces[job->piece_count - 1].after);
}

bool jn_choose_lanes(jn_lane_search *search, jn_space *space, const jn_nav *nav, uint32_t slot, const jn_limits *limits,
                     bool overtakes, jn_pieces *pieces, uint32_t first, jn_pieces *scratch) {
    const jn_agent *agent = &nav->agents[slot];
    const bool keeps_right = agent->manners.two_way > 0;
    search->lattice.is_two_way = search->lattice.has_street = false;
    if (first == pieces->count) return false;
    lane_job job = {search,
                    space,
                    limits,
                    pieces->items + first,
                    pieces->count - first,
                    .hull = jn_hull_of(nav, slot),
                    .speed = fabsf(nav->bodies[slot].speed),
                    .look = agent->envelope.length,
                    .sees_far = keeps_right || agent->envelope.stretch};
    if (!place_stations(&job) ||
        !(jn_price_lanes(&search->lattice, space, nav, slot, overtakes && !keeps_right) || keeps_right))
        return true;
    const float cruise = jn_maxf(job.speed, JN_LANE_CHANGE_SPEED_SHARE * limits->top[search->lattice.gear < 0]);
    job.easy_radius = jn_radius_at_speed(limits, cruise);
    if (search->lattice.stations[0].piece > 0) job.speed = 0;
    if (agent->manners.is_boxed_in) job.course = job.speed * job.speed / (2 * JN_HARD_BRAKING * space->profile->braking);
    job.articulation = jn_articulation_now(nav, slot);
    job.allowance = jn_rig_allowance_at(space, job.pieces->start, &job.articulation);
    for (int k = 0; k < search->lattice.count; k++)
        close_lanes(&job, k);
    if (search->lattice.is_two_way || keeps_right) jn_keep_right(&search->lattice, space);
    job.work_before = space->work;
    if (!search_lattice(&job)) return false;
    take_lanes(&job, scratch);
    if (space->profile->trailer_count > 0 &&
        !jn_are_trailers_free(space, scratch->items, scratch->count, 0, job.articulation))
        return false;
    jn_replace_pieces(space, pieces, first, scratch);
    return true;
}
