// Sweeps a hull along each way of a fan, one way to a lane.

typedef struct lanes_stage {
    lanes_pair place, way;
} lanes_stage;

JN_INLINE lanes_stage stage_along(const struct jn_fan *fan, lanes turn, float distance) {
    const lanes radius = lanes_of(fan->radius), turned = lanes_min(lanes_abs(turn), lanes_of(distance / fan->radius));
    const lanes_pair half = small_direction(lanes_scale(turned, 0.25F)), twice = pair_turn(half, half),
                     way = pair_turn(twice, twice);
    const lanes straight = lanes_msub(turned, radius, lanes_of(distance));
    const lanes aside = lanes_madd(straight, way.y, lanes_msub(radius, way.x, radius));
    return (lanes_stage){{lanes_madd(straight, way.x, lanes_mul(radius, way.y)), lanes_flip(aside, lanes_bits(turn))},
                         {way.x, lanes_flip(way.y, lanes_bits(turn))}};
}

JN_INLINE lanes reach_past(lanes apart, float own, jn_vec other, lanes along, lanes across) {
    return lanes_sub(lanes_abs(apart),
                     lanes_madd(along, lanes_of(other.x), lanes_madd(across, lanes_of(other.y), lanes_of(own))));
}

/// As jn_separation().
JN_INLINE lanes separation_at(const struct jn_fan *fan, const lanes_stage *stage, const jn_hazard *hazard, float time) {
    const jn_vec there = jn_along(hazard->outline.centre, hazard->velocity, jn_minf(time, hazard->lasting)),
                 half = hazard->outline.half;
    const lanes_pair apart = {lanes_sub(lanes_of(there.x), stage->place.x), lanes_sub(lanes_of(there.y), stage->place.y)};
    if (hazard->round) return lanes_sub(lanes_sqrt(pair_length_squared(apart)), lanes_of(fan->half.y + half.y));
    const lanes_pair way = {lanes_of(hazard->outline.way.x), lanes_of(hazard->outline.way.y)};
    if (fan->walks) {
        const lanes_pair local = pair_turn_back(apart, way);
        return lanes_sub(
            lanes_max(lanes_sub(lanes_abs(local.x), lanes_of(half.x)), lanes_sub(lanes_abs(local.y), lanes_of(half.y))),
            lanes_of(fan->half.y));
    }
    const lanes_pair ours = pair_turn_back(apart, stage->way), theirs = pair_turn_back(apart, way),
                     angle = pair_turn_back(way, stage->way);
    const lanes c = lanes_abs(angle.x), s = lanes_abs(angle.y);
    return lanes_max(
        lanes_max(reach_past(ours.x, fan->half.x, half, c, s), reach_past(ours.y, fan->half.y, half, s, c)),
        lanes_max(reach_past(theirs.x, half.x, fan->half, c, s), reach_past(theirs.y, half.y, fan->half, s, c)));
}

/// Where between two stages the slack first runs out, or JN_FAR.
JN_INLINE lanes distance_to(const struct jn_fan *fan, const lanes_stage stages[JN_STAGES], const jn_hazard *hazard) {
    lanes slacks[JN_STAGES], least = lanes_zero();
    for (int k = 0; k < JN_STAGES; k++) {
        slacks[k] = lanes_sub(separation_at(fan, &stages[k], hazard, fan->time[k]), lanes_of(hazard->gap));
        least = lanes_min(least, slacks[k]);
    }
    lanes distance = lanes_of(JN_FAR);
    if (!mask_any(lanes_below(least, 0))) return distance;
    for (int k = JN_STAGES - 1; k >= 0; k--) {
        const lanes before = k ? slacks[k - 1] : lanes_of(hazard->slack),
                    share = lanes_div(before, lanes_sub(before, slacks[k]));
        distance =
            lanes_select(lanes_below(slacks[k], 0),
                         lanes_mix(lanes_of(k ? fan->distance[k - 1] : 0), lanes_of(fan->distance[k]), share), distance);
    }
    return distance;
}

static void sweep_fan(struct jn_fan *fan) {
    for (int at = 0; at < JN_WAYS; at += LANES) {
        lanes_stage stages[JN_STAGES];
        for (int k = 0; k < JN_STAGES; k++) {
            stages[k] = stage_along(fan, lanes_load(fan->turn + at), fan->distance[k]);
            lanes_store(fan->x[k] + at, stages[k].place.x);
            lanes_store(fan->y[k] + at, stages[k].place.y);
        }
        lanes free = lanes_of(JN_FAR);
        ints blocker = ints_of(0);
        for (int k = 0; k < fan->hazard_count; k++) {
            const lanes distance = distance_to(fan, stages, &fan->hazards[k]);
            blocker = ints_select(lanes_less(distance, free), ints_of(k + 1), blocker);
            free = lanes_min(distance, free);
        }
        lanes_store(fan->free + at, free);
        ints_store(fan->blocker + at, blocker);
    }
}
