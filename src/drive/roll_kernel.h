// How the wheels roll and steer. Only a renderer sees it, but it needs the history.

/// Up to 127 turns in a step, which no eye could follow.
JN_INLINE void add_turns(int32_t *angle, lanes speed, float turns_a_metre) {
    const lanes coarse = lanes_within(lanes_scale(speed, turns_a_metre * 0x1p24F), 0x1.FCp30F);
    ints_store(angle, ints_add(ints_load(angle), ints_left(lanes_truncate(coarse), 8)));
}

/// The curvature that the front wheels are set for: the driver's, or else the path's.
JN_INLINE lanes wanted_curvature(const jn_model *model, const jn_block *unit) {
    const mask driven = ints_have(ints_load(unit->flags), JN_DRIVEN);
    const lanes speed = lanes_load(unit->speed);
    const mask rolls = lanes_above(lanes_abs(speed), 0.05F);
    const lanes steered =
        lanes_mul(lanes_keep(driven, lanes_load(unit->steer)), lanes_scale(lanes_load(unit->turn_scale), model->curvature));
    const lanes wanted = lanes_select(rolls, lanes_div(lanes_load(unit->turn), speed),
                                      lanes_select(driven, steered, lanes_load(unit->curvature)));
    return lanes_within(wanted, 2 * model->curvature);
}

/// Returns how far the steering moved.
JN_INLINE lanes roll_wheels(const jn_batch *batch, jn_block *unit) {
    const jn_model *model = batch->model;
    const float turns_a_metre = batch->turns_a_metre;
    add_turns(unit->spin, lanes_load(unit->speed), turns_a_metre);
    add_turns(unit->spin_spread, lanes_load(unit->turn), turns_a_metre * model->half_track);
    if (model->def.steering != JN_STEERING_WHEELED) return lanes_zero();

    const lanes was = lanes_load(unit->curvature), most = lanes_of(6 * model->curvature * batch->step);
    const lanes now = approach(was, wanted_curvature(model, unit), most);
    lanes_store(unit->curvature, now);
    return lanes_abs(lanes_sub(now, was));
}
