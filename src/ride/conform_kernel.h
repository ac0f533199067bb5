// Laying a hull on the plane that fits the ground under its wheels.

/// The steepest tilt of a hull that cannot roll over, about 66 degrees, and its tangent.
#define STEEPEST_TILT 1.15F
#define STEEPEST_GRADE 2.23F

JN_INLINE lanes weighted_gaps(const jn_batch *batch, int at, const float *weights) {
    lanes sum = lanes_zero();
    for (int wheel = 0; wheel < batch->model->def.wheel_count; wheel++)
        sum = lanes_madd(lanes_load(batch->gaps[wheel] + at), lanes_of(weights[wheel]), sum);
    return sum;
}

/// The ground's rise over a metre ahead and to the left, given that of the gaps along the hull's axes.
JN_INLINE lanes_pair ground_grade(lanes_pair gap_slope, lanes_pair pitch, lanes_pair roll) {
    const lanes ahead = lanes_div(lanes_sub(gap_slope.x, pitch.y), pitch.x);
    return (lanes_pair){ahead, lanes_div(lanes_madd(lanes_msub(ahead, pitch.y, pitch.x), roll.y, gap_slope.y), roll.x)};
}

JN_INLINE void lie_on_fit(jn_batch *batch, int at) {
    jn_block *unit = jn_slice(batch, at);
    const jn_fit *fit = &batch->model->fit;
    const lanes one = lanes_of(1), height = lanes_of(batch->model->def.ride_height);
    const lanes_pair pitch = pitch_at(batch, at), roll = roll_at(batch, at);
    lanes_pair grade =
        ground_grade((lanes_pair){weighted_gaps(batch, at, fit->ahead), weighted_gaps(batch, at, fit->left)}, pitch, roll);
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
    FOR_EACH_SLICE (batch, at)
        store_tilt(batch, at, level, level);
    for (int round = 0; round < rounds; round++) {
        measure_gaps(batch);
        FOR_EACH_SLICE (batch, at)
            lie_on_fit(batch, at);
    }
}
