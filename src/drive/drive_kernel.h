// Driving: from throttle, steer and brake to a planar velocity, within the kind's limits.

/// In gravities: what stops a slide, and what stops a unit that runs into ground too steep.
#define SLIDING_FRICTION 0.8F
#define STEEP_DECELERATION 4.0F

typedef struct barred_ways {
    mask ahead, behind;
} barred_ways;

/// On ground too steep a unit cannot go uphill at all, unless that is the way back from where it was stopped.
JN_INLINE barred_ways find_barred_ways(jn_block *unit, mask driven, mask steep, lanes heading_for, float max_grade) {
    const float flat = 0.02F;
    ints flags = ints_load(unit->flags);
    const lanes grade = lanes_load(unit->grade_ahead);
    const lanes most_ahead = lanes_select(ints_have(flags, JN_BARRED_BEHIND), lanes_of(max_grade), lanes_of(flat));
    const lanes most_behind = lanes_select(ints_have(flags, JN_BARRED_AHEAD), lanes_of(max_grade), lanes_of(flat));
    const barred_ways barred = {mask_and(steep, lanes_less(most_ahead, grade)),
                                mask_and(steep, lanes_less(most_behind, lanes_neg(grade)))};
    flags = ints_or(flags, ints_keep(mask_and(barred.ahead, lanes_positive(heading_for)), ints_of(JN_BARRED_AHEAD)));
    flags = ints_or(flags, ints_keep(mask_and(barred.behind, lanes_below(heading_for, 0)), ints_of(JN_BARRED_BEHIND)));
    ints_store_where(driven, unit->flags,
                     ints_select(steep, flags, ints_and(flags, ints_of(~(JN_BARRED_AHEAD | JN_BARRED_BEHIND)))));
    return barred;
}

JN_INLINE mask goes_barred_way(barred_ways barred, lanes speed) {
    return mask_or(mask_and(barred.ahead, lanes_positive(speed)), mask_and(barred.behind, lanes_below(speed, 0)));
}

JN_INLINE lanes driven_speed(const jn_batch *batch, jn_block *unit, mask driven) {
    const jn_model *model = batch->model;
    const jn_kind_def *def = &model->def;
    const lanes one = lanes_of(1), speed = lanes_load(unit->speed), brake = lanes_keep(driven, lanes_load(unit->brake));
    const lanes wish = lanes_mul(lanes_keep(driven, lanes_load(unit->throttle)), lanes_sub(one, brake));
    const lanes_pair grade = pair_load(unit->grade_ahead, unit->grade_left);

    const lanes uphill = lanes_flip(grade.x, lanes_bits(wish));
    const lanes vigour = lanes_clamp(lanes_msub(uphill, lanes_of(model->slowing_by_grade), one), lanes_of(0.3F), one);
    const lanes top = lanes_select(lanes_below(wish, 0), lanes_of(def->reverse_speed), lanes_of(def->max_speed));
    lanes goal = lanes_within(lanes_mul(lanes_mul(wish, top), lanes_mul(lanes_load(unit->speed_scale), vigour)),
                              (float)JN_MAX_SPEED);

    const mask opposed = lanes_below(lanes_mul(goal, speed), 0);
    lanes braking = lanes_scale(lanes_select(opposed, one, lanes_max(brake, lanes_of(0.5F))), def->braking);
    goal = lanes_select(opposed, lanes_zero(), goal);

    const mask steep = mask_and(driven, lanes_above(pair_length_squared(grade), model->max_grade * model->max_grade));
    if (mask_any(mask_or(steep, mask_not(ints_lack(ints_load(unit->flags), JN_BARRED_AHEAD | JN_BARRED_BEHIND))))) {
        const barred_ways barred =
            find_barred_ways(unit, driven, steep, lanes_select(lanes_is_zero(speed), goal, speed), model->max_grade);
        const mask halts = goes_barred_way(barred, speed);
        goal = lanes_select(mask_or(halts, goes_barred_way(barred, goal)), lanes_zero(), goal);
        braking = lanes_select(halts, lanes_max(braking, lanes_of(STEEP_DECELERATION * (float)JN_GRAVITY)), braking);
    }
    const lanes rate =
        lanes_select(lanes_less(lanes_abs(goal), lanes_abs(speed)), braking, lanes_scale(vigour, def->acceleration));
    const lanes change = lanes_scale(rate, batch->h);
    return lanes_clamp(goal, lanes_sub(speed, change), lanes_add(speed, change));
}

JN_INLINE lanes driven_turn(const jn_model *model, const jn_block *unit, mask driven, lanes speed) {
    const lanes scale = lanes_load(unit->turn_scale), steer = lanes_keep(driven, lanes_load(unit->steer));
    const lanes fastest = lanes_min(lanes_scale(scale, model->def.turn_rate), lanes_of((float)JN_MAX_TURN_RATE));
    if (model->def.steering != JN_STEERING_WHEELED) return lanes_mul(steer, fastest);
    return lanes_limit(lanes_mul(lanes_mul(steer, scale), lanes_scale(speed, model->curvature)), fastest);
}

/// In the air the velocity keeps its direction over the ground, however the hull spins.
JN_INLINE void fly(const jn_batch *batch, jn_block *unit, mask flying) {
    const lanes_pair velocity = pair_turn_back(pair_load(unit->speed, unit->slide),
                                               direction_of(angle_of(lanes_scale(lanes_load(unit->turn), batch->h))));
    lanes_store_where(flying, unit->speed, velocity.x);
    lanes_store_where(flying, unit->slide, velocity.y);
}

/// Also leaves the tyres' acceleration for the ride, for cruising units too.
static void drive(jn_batch *batch) {
    const float per_second = 1 / batch->h;
    FOR_EACH_SLICE (batch, at) {
        jn_block *unit = jn_slice(batch, at);
        jn_fetch_ahead(batch, (LANES + 1) / 2);
        const ints flags = ints_load(unit->flags);
        const mask driven = ints_have(flags, JN_DRIVEN), flying = ints_have(flags, JN_DRIVEN | JN_AIRBORNE);
        lanes_pair push = {lanes_zero(), lanes_zero()};
        if (mask_any(flying)) fly(batch, unit, flying);
        if (mask_any(driven)) {
            const mask grips = mask_but(driven, flying);
            const lanes was = lanes_load(unit->speed), slide = lanes_load(unit->slide);
            const lanes speed = lanes_select(grips, driven_speed(batch, unit, driven), was);
            const lanes friction = lanes_keep(grips, lanes_within(slide, SLIDING_FRICTION * (float)JN_GRAVITY * batch->h));
            lanes_store(unit->speed, speed);
            lanes_store(unit->slide, lanes_sub(slide, friction));
            lanes_store_where(grips, unit->turn, driven_turn(batch->model, unit, driven, speed));
            push =
                (lanes_pair){lanes_scale(lanes_sub(speed, was), per_second), lanes_scale(lanes_neg(friction), per_second)};
        }
        lanes_store(batch->push_ahead + at, push.x);
        lanes_store(batch->push_left + at, lanes_madd(lanes_load(unit->speed), lanes_load(unit->turn), push.y));
    }
}
