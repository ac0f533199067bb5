// Laying a hull on the plane that fits the ground under its wheels.

/// Just under the tangent of JN_MAX_TILT.
#define STEEPEST_GRADE 2.23F

JN_INLINE lanes weighted_gaps(const jn_batch *batch, int at, const float *weights) {
    lanes sum = lanes_zero();
    for (int wheel = 0; wheel < batch->model->def.wheel_count; wheel++)
        sum = lanes_madd(lanes_load(batch->gaps[wheel] + at), lanes_of(weights[wheel]), sum);
    return sum;
}

/// The rise of the plane that fits the ground under the wheels, over a metre ahead and a metre to the left.
JN_INLINE lanes_pair grade_under_wheels(const jn_batch *batch, int at) {
    const jn_fit *fit = &batch->model->fit;
    const lanes_pair pitch = pitch_at(batch, at), roll = roll_at(batch, at);
    const lanes ahead = lanes_div(lanes_sub(weighted_gaps(batch, at, fit->ahead), pitch.y), pitch.x);
    const lanes left =
        lanes_div(lanes_madd(lanes_msub(ahead, pitch.y, pitch.x), roll.y, weighted_gaps(batch, at, fit->left)), roll.x);
    return (lanes_pair){lanes_within(ahead, 1e3F), lanes_within(left, 1e3F)};
}

/// Leaves the grade for the next substep's driving.
static void feel_grade(jn_batch *batch) {
    FOR_EACH_SLICE (batch, at) {
        jn_block *unit = jn_slice(batch, at);
        const mask driven = ints_have(ints_load(unit->flags), JN_DRIVEN);
        if (!mask_any(driven)) continue;
        const lanes_pair grade = grade_under_wheels(batch, at);
        lanes_store_where(driven, unit->grade_ahead, grade.x);
        lanes_store_where(driven, unit->grade_left, grade.y);
    }
}

JN_INLINE void lie_on_fit(jn_batch *batch, int at) {
    jn_block *unit = jn_slice(batch, at);
    const jn_fit *fit = &batch->model->fit;
    const lanes one = lanes_of(1), height = lanes_of(batch->model->def.ride_height);
    const lanes_pair pitch = pitch_at(batch, at), roll = roll_at(batch, at);
    lanes_pair grade = grade_under_wheels(batch, at);
    grade.x = lanes_within(grade.x, STEEPEST_GRADE);
    const lanes along = lanes_sqrt(lanes_madd(grade.x, grade.x, one));
    grade.y = lanes_limit(grade.y, lanes_scale(along, STEEPEST_GRADE));
    const lanes normal = lanes_sqrt(lanes_add(pair_length_squared(grade), one));

    // From the plane's height under the wheels' base point to its height under the centre of mass.
    const lanes drop = lanes_mul(height, roll.x);
    const lanes base = lanes_add(lanes_msub(drop, pitch.x, lanes_load(unit->z)), weighted_gaps(batch, at, fit->level));
    const lanes centre =
        lanes_msub(grade.y, lanes_mul(height, roll.y), lanes_madd(grade.x, lanes_mul(drop, pitch.y), base));
    lanes_store(unit->z, lanes_madd(height, normal, centre));
    lanes_store(unit->pitch, lanes_atan2(lanes_neg(grade.x), one));
    lanes_store(unit->roll, lanes_atan2(grade.y, along));
    store_tilt(batch, at, (lanes_pair){lanes_div(one, along), lanes_div(lanes_neg(grade.x), along)},
               (lanes_pair){lanes_div(along, normal), lanes_div(grade.y, normal)});
}

/// Starts level, so that no state carries over. Tilting moves the wheels, so each round looks at the ground again.
static void conform(jn_batch *batch, int rounds) {
    const lanes_pair level = {lanes_of(1), lanes_zero()};
    FOR_EACH_SLICE (batch, at) {
        store_tilt(batch, at, level, level);
        lanes_store(jn_slice(batch, at)->z, lanes_zero());
    }
    for (int round = 0; round < rounds; round++) {
        measure_gaps(batch);
        if (round == rounds - 1) feel_grade(batch);
        FOR_EACH_SLICE (batch, at)
            lie_on_fit(batch, at);
    }
}
