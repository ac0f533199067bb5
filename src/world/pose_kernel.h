// Poses for reading: between steps, and as rotations.

JN_INLINE void rewind_fixed(int32_t *now, float *rest, const int32_t *was, lanes share) {
    const lanes back = lanes_madd(lanes_from(ints_sub(ints_load(was), ints_load(now))), share, lanes_load(rest));
    const ints whole = lanes_floor(back);
    ints_store(now, ints_add(ints_load(now), whole));
    lanes_store(rest, lanes_sub(back, lanes_from(whole)));
}

/// Angles go back the short way round.
JN_INLINE void rewind_tilt(float *now, const float *was, lanes share) {
    lanes_store(now, lanes_madd(wrap_radians(lanes_sub(lanes_load(was), lanes_load(now))), share, lanes_load(now)));
}

static void rewind_block(jn_block *block, int count, float rewind) {
    const lanes share = lanes_of(rewind);
    for (int at = 0; at < count; at += LANES) {
        jn_block *unit = jn_lane_of(block, (size_t)at);
        const ints heading = ints_load(unit->heading);
        ints_store(unit->heading,
                   ints_add(heading,
                            wide_angle_of(lanes_mul(radians_of(ints_sub(ints_load(unit->was_heading), heading)), share))));
        rewind_fixed(unit->x, unit->x_rest, unit->was_x, share);
        rewind_fixed(unit->y, unit->y_rest, unit->was_y, share);
        lanes_store(unit->z, lanes_mix(lanes_load(unit->z), lanes_load(unit->was_z), share));
        rewind_tilt(unit->pitch, unit->was_pitch, share);
        rewind_tilt(unit->roll, unit->was_roll, share);
    }
}

JN_INLINE void store_axis(jn_reals axis[3], int at, lanes along, lanes across, lanes up, lanes_pair facing) {
    const lanes_pair planar = pair_turn((lanes_pair){along, across}, facing);
    lanes_store(axis[0] + at, planar.x);
    lanes_store(axis[1] + at, planar.y);
    lanes_store(axis[2] + at, up);
}

JN_INLINE void store_quaternion(jn_poses *poses, int at, ints heading, lanes pitch, lanes roll) {
    const lanes_pair h = direction_of(angle_of(lanes_scale(radians_of(heading), 0.5F)));
    const lanes_pair p = direction_of(angle_of(lanes_scale(pitch, 0.5F))),
                     r = direction_of(angle_of(lanes_scale(roll, 0.5F)));
    const lanes_pair xy = pair_turn((lanes_pair){lanes_mul(p.x, r.y), lanes_mul(p.y, r.x)}, h);
    const lanes_pair wz = pair_turn((lanes_pair){lanes_mul(p.x, r.x), lanes_neg(lanes_mul(p.y, r.y))}, h);
    lanes_store(poses->quaternion[0] + at, xy.x);
    lanes_store(poses->quaternion[1] + at, xy.y);
    lanes_store(poses->quaternion[2] + at, wz.y);
    lanes_store(poses->quaternion[3] + at, wz.x);
}

static void pose_block(const jn_block *block, int count, jn_angle forward, bool quaternions, jn_poses *poses) {
    for (int at = 0; at < count; at += LANES) {
        const ints heading = ints_load(block->heading + at);
        const lanes pitch = lanes_load(block->pitch + at), roll = lanes_load(block->roll + at);
        const lanes_pair h = direction_of(heading), p = direction_of(wide_angle_of(pitch)),
                         r = direction_of(wide_angle_of(roll));
        store_axis(poses->axes[0], at, p.x, lanes_zero(), lanes_neg(p.y), h);
        store_axis(poses->axes[1], at, lanes_mul(p.y, r.y), r.x, lanes_mul(p.x, r.y), h);
        store_axis(poses->axes[2], at, lanes_mul(p.y, r.x), lanes_neg(r.y), lanes_mul(p.x, r.x), h);
        lanes_store(poses->cosine + at, h.x);
        lanes_store(poses->sine + at, h.y);
        if (quaternions) store_quaternion(poses, at, ints_sub(heading, ints_of((int32_t)forward)), pitch, roll);
    }
}

static void block_ways(const jn_block *block, jn_reals ways[2]) {
    for (int at = 0; at < JN_BLOCK; at += LANES) {
        const lanes_pair way = direction_of(ints_load(block->heading + at));
        lanes_store(ways[0] + at, way.x);
        lanes_store(ways[1] + at, way.y);
    }
}
