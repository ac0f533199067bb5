// Units that the game moves itself: their velocity and acceleration, from one place to the next.

/// Places up to this many seconds apart make one smooth path.
#define LONGEST_WAIT 0.26F

/// A displacement faster than this is a jump, which says nothing about the unit's speed.
JN_INLINE float fastest_travel(const jn_kind_def *def) {
    return (float)jn_clamp(4 * def->max_speed, 100, JN_MAX_SPEED);
}

JN_INLINE lanes metres_to_go(const int32_t *to, const int32_t *from, const float *rest, float metres_per_fixed) {
    return lanes_scale(lanes_sub(lanes_from(ints_sub(ints_load(to), ints_load(from))), lanes_load(rest)), metres_per_fixed);
}

JN_INLINE void store_push(mask where, jn_block *unit, lanes_pair change) {
    const lanes turn = lanes_load(unit->turn);
    lanes_store_where(where, unit->push_ahead, lanes_msub(turn, lanes_load(unit->slide), change.x));
    lanes_store_where(where, unit->push_left, lanes_madd(turn, lanes_load(unit->speed), change.y));
}

/// The noise, in metres a second squared, that the springs absorb unseen.
#define QUIET_ACCELERATION 1.5F

/// Floats far from the origin, or close together in time, imply wild accelerations. Those are smoothed just enough.
JN_INLINE lanes_pair smoothed(const jn_grid *grid, const jn_block *unit, mask implied, lanes_pair change, lanes age) {
    const lanes trust = lanes_clamp(lanes_scale(lanes_mul(age, age), QUIET_ACCELERATION / grid->float_spacing),
                                    lanes_scale(age, 5), lanes_of(1));
    const lanes turn = lanes_load(unit->turn);
    const lanes_pair last = {lanes_madd(turn, lanes_load(unit->slide), lanes_load(unit->push_ahead)),
                             lanes_msub(turn, lanes_load(unit->speed), lanes_load(unit->push_left))};
    return (lanes_pair){lanes_select(implied, lanes_snap(lanes_mix(last.x, change.x, trust)), change.x),
                        lanes_select(implied, lanes_snap(lanes_mix(last.y, change.y, trust)), change.y)};
}

JN_INLINE void take_fresh_places(const jn_batch *batch, jn_block *unit, mask fresh, lanes age) {
    const jn_grid *grid = &batch->grid;
    const ints flags = ints_load(unit->flags), heading = ints_load(unit->heading), to_heading = ints_load(unit->to_heading);
    const mask coasts = ints_have(flags, JN_PLACE_COASTS);

    // The unit went along an arc, which is longer than the chord and faces along it halfway.
    const lanes half_turn = lanes_scale(radians_of(ints_sub(to_heading, heading)), 0.5F);
    const lanes per_second = lanes_div(lanes_of(1), lanes_mul(age, small_sinc(lanes_mul(half_turn, half_turn))));
    const lanes_pair implied = {
        lanes_mul(metres_to_go(unit->to_x, unit->x, unit->x_rest, grid->metres_per_fixed[0]), per_second),
        lanes_mul(metres_to_go(unit->to_y, unit->y, unit->y_rest, grid->metres_per_fixed[1]), per_second)};
    const lanes_pair over_ground = {lanes_select(coasts, lanes_load(unit->push_ahead), implied.x),
                                    lanes_select(coasts, lanes_load(unit->push_left), implied.y)};
    const lanes_pair velocity =
        pair_turn_back(over_ground, direction_of(ints_select(coasts, to_heading, ints_add(heading, angle_of(half_turn)))));

    const float fastest = fastest_travel(&batch->model->def);
    const mask travelled =
        mask_and(ints_lack(flags, JN_PLACE_FIRST), lanes_below(pair_length_squared(implied), fastest * fastest));
    const mask measured = mask_and(fresh, mask_or(coasts, travelled));
    const lanes between = lanes_select(coasts, age, lanes_scale(lanes_add(age, lanes_load(unit->interval)), 0.5F));
    const lanes rate = lanes_keep(mask_and(measured, ints_have(flags, JN_PLACE_TRACKED)), lanes_div(lanes_of(1), between));
    const lanes_pair was = pair_load(unit->speed, unit->slide);
    lanes_pair change = {lanes_mul(lanes_sub(velocity.x, was.x), rate), lanes_mul(lanes_sub(velocity.y, was.y), rate)};
    if (grid->float_spacing > QUIET_ACCELERATION * batch->step * batch->step)
        change = smoothed(grid, unit, mask_but(measured, coasts), change, age);

    lanes_store_where(measured, unit->speed, velocity.x);
    lanes_store_where(measured, unit->slide, velocity.y);
    lanes_store_where(mask_but(measured, coasts), unit->turn,
                      lanes_within(lanes_div(lanes_add(half_turn, half_turn), age), (float)JN_MAX_TURN_RATE));
    store_push(fresh, unit, change);
    ints_store_where(fresh, unit->x, ints_load(unit->to_x));
    ints_store_where(fresh, unit->y, ints_load(unit->to_y));
    ints_store_where(fresh, unit->heading, to_heading);
    lanes_store_where(fresh, unit->x_rest, lanes_zero());
    lanes_store_where(fresh, unit->y_rest, lanes_zero());
    lanes_store_where(fresh, unit->interval, age);
    const ints taken = ints_and(flags, ints_of(~(JN_PLACE_FRESH | JN_PLACE_FIRST | JN_PLACE_TRACKED)));
    ints_store_where(fresh, unit->flags, ints_or(taken, ints_keep(measured, ints_of(JN_PLACE_TRACKED))));
}

/// When the next place is long overdue, a unit without a velocity has stopped, and one with a velocity holds it.
JN_INLINE void lapse(jn_block *unit, mask overdue) {
    const mask stopped = mask_and(overdue, ints_lack(ints_load(unit->flags), JN_PLACE_COASTS));
    lanes_store_where(stopped, unit->speed, lanes_zero());
    lanes_store_where(stopped, unit->slide, lanes_zero());
    lanes_store_where(stopped, unit->turn, lanes_zero());
    store_push(overdue, unit, (lanes_pair){lanes_zero(), lanes_zero()});
}

/// Once a step, before its substeps.
static JN_NO_INLINE void take_places(const jn_batch *batch, jn_block *unit) {
    const ints flags = ints_load(unit->flags);
    const mask placed = ints_have(flags, JN_PLACED), fresh = ints_have(flags, JN_PLACE_FRESH);
    const lanes age = lanes_add(lanes_keep(placed, lanes_load(unit->age)), lanes_of(batch->step));
    const mask overdue =
        mask_and(mask_but(placed, fresh),
                 lanes_less(lanes_max(lanes_scale(lanes_load(unit->interval), 2.5F), lanes_of(LONGEST_WAIT)), age));
    if (mask_any(overdue)) lapse(unit, overdue);
    if (mask_any(fresh)) take_fresh_places(batch, unit, fresh, age);
    lanes_store_where(placed, unit->age, lanes_select(fresh, lanes_zero(), age));
}

/// A unit that stays where it was placed rides along a path through that place: towards it during the step, and past it
/// while the next is awaited, so that the wheels see no staircase. If none comes, the path leads back.
JN_INLINE lanes seconds_past_place(const jn_batch *batch, const jn_block *unit) {
    const lanes age = lanes_sub(lanes_load(unit->age), lanes_of(batch->left)), interval = lanes_load(unit->interval);
    const lanes back = lanes_keep(lanes_below(interval, LONGEST_WAIT),
                                  lanes_sub(lanes_max(lanes_add(interval, interval), lanes_of(0.2F)), age));
    return lanes_min(age, lanes_max(back, lanes_zero()));
}

JN_INLINE mask stays_put(const jn_block *unit, mask placed) {
    return mask_and(placed,
                    mask_or(ints_lack(ints_load(unit->flags), JN_PLACE_COASTS), lanes_is_zero(lanes_load(unit->age))));
}
