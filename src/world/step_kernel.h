// One step of a batch: the stages in their order, and the watch for units that have come to rest.

JN_INLINE void start_batch(jn_batch *batch, const jn_run *run, size_t first) {
    batch->grid = run->grid;
    batch->model = run->model;
    batch->decks = run->decks;
    batch->blocks = run->blocks + first / JN_BLOCK * run->block_bytes;
    batch->block_bytes = run->block_bytes;
    batch->count = (int)jn_min_size(run->count - first, JN_BATCH);
    const size_t blocks = run->count / JN_BLOCK, next = (first + JN_BATCH) / JN_BLOCK;
    batch->upcoming = run->blocks + jn_min_size(next, blocks) * run->block_bytes;
    batch->end = run->blocks + jn_min_size(next + JN_BATCH / JN_BLOCK, blocks) * run->block_bytes;
}

static void remember_poses(jn_batch *batch) {
    FOR_EACH_SLICE (batch, at) {
        jn_block *unit = jn_slice(batch, at);
        reanchor(unit);
        ints_store(unit->was_x, ints_load(unit->x));
        ints_store(unit->was_y, ints_load(unit->y));
        ints_store(unit->was_heading, ints_load(unit->heading));
        lanes_store(unit->was_z, lanes_load(unit->z));
        lanes_store(unit->was_pitch, lanes_load(unit->pitch));
        lanes_store(unit->was_roll, lanes_load(unit->roll));
    }
}

/// Of the units that have no planar velocity, those whose pose has all but stopped.
JN_INLINE mask is_still(const jn_batch *batch, const jn_block *unit, mask halted, lanes steered) {
    const float slowest = 0.001F; // Metres, or radians, a second.
    const ints moved = ints_or(
        ints_or(ints_xor(ints_load(unit->x), ints_load(unit->was_x)), ints_xor(ints_load(unit->y), ints_load(unit->was_y))),
        ints_xor(ints_load(unit->heading), ints_load(unit->was_heading)));
    const lanes sway = lanes_add(change_of(unit->z, unit->was_z),
                                 lanes_add(change_of(unit->pitch, unit->was_pitch), change_of(unit->roll, unit->was_roll)));
    return mask_and(mask_and(halted, ints_equal(moved, ints_of(0))),
                    lanes_below(lanes_add(sway, steered), slowest * batch->step));
}

/// Counts how long each unit has been still, and returns those that may now sleep.
JN_INLINE mask watch_for_rest(const jn_batch *batch, jn_block *unit, lanes steered) {
    const ints flags = ints_load(unit->flags), others = ints_and(flags, ints_of((1 << JN_QUIET_SHIFT) - 1));
    const mask halted = mask_and(mask_and(lanes_is_zero(lanes_load(unit->speed)), lanes_is_zero(lanes_load(unit->slide))),
                                 lanes_is_zero(lanes_load(unit->turn)));
    if (!mask_any(halted)) {
        ints_store(unit->flags, others);
        return halted;
    }
    // At most half at once: a pose may be the same one long step later, in the middle of a swing.
    const int32_t ticks = jn_min_int(1 + (int32_t)(batch->step * JN_QUIET_TICKS_A_SECOND), JN_SLEEP_TICKS / 2);
    const ints counted =
        ints_select(is_still(batch, unit, halted, steered), ints_add(flags, ints_of(ticks << JN_QUIET_SHIFT)), others);
    ints_store(unit->flags, counted);
    return ints_less(ints_of((JN_SLEEP_TICKS << JN_QUIET_SHIFT) - 1), counted);
}

static void finish_step(jn_batch *batch, uint16_t *news) {
    const jn_kind_def *def = &batch->model->def;
    FOR_EACH_SLICE (batch, at) {
        jn_block *unit = jn_slice(batch, at);
        if (def->ride != JN_RIDE_SPRUNG)
            lanes_store(unit->climb, lanes_scale(lanes_sub(lanes_load(unit->z), lanes_load(unit->was_z)), 1 / batch->step));
        const ints flags = ints_load(unit->flags);
        const unsigned flight = mask_bits(ints_have(flags, JN_AIRBORNE)) ^ mask_bits(ints_have(flags, JN_KNOWN_AIRBORNE));
        const unsigned sleepy =
            mask_bits(watch_for_rest(batch, unit, def->wheel_count ? roll_wheels(batch, unit) : lanes_zero()));
        news[at / JN_BLOCK] = (uint16_t)((at % JN_BLOCK ? news[at / JN_BLOCK] : 0) | (flight | sleepy) << at % JN_BLOCK);
    }
}

/// Undoes the tilt, or the move, of hulls that it took into a wall, and says whether there were any.
static bool undo_crashes(jn_batch *batch, bool tilt) {
    bool crashes = false;
    FOR_EACH_SLICE (batch, at) {
        const lanes widest = widest_gap(batch, at);
        if (!mask_any(lanes_above(widest, batch->model->def.travel))) continue;
        const mask crashed = hits_wall(batch, at, widest);
        if (!mask_any(crashed)) continue;
        if (tilt)
            tilt_back(batch, at, crashed);
        else
            move_back(batch, at, crashed);
        crashes = true;
    }
    if (crashes) measure_gaps(batch);
    return crashes;
}

static void substep_sprung(jn_batch *batch, const jn_kick *kick) {
    drift(batch);
    measure_gaps(batch);
    if (undo_crashes(batch, true)) (void)undo_crashes(batch, false);
    feel_grade(batch);
    kick_hulls(batch, kick);
}

static void ride_without_state(jn_batch *batch) {
    if (batch->model->def.ride == JN_RIDE_UPRIGHT)
        ride_upright(batch);
    else
        conform(batch, 2);
}

static void substep_without_state(jn_batch *batch) {
    ride_without_state(batch);
    bool crashes = false;
    FOR_EACH_SLICE (batch, at) {
        const mask crashed = steps_into_wall(batch, at);
        if (mask_any(crashed)) move_back(batch, at, crashed);
        crashes |= mask_any(crashed);
    }
    if (crashes) ride_without_state(batch);
}

static void step_run(const jn_run *run, float dt, uint16_t *news) {
    const jn_ride ride = run->model->def.ride;
    const int substeps = 1 + (int)(dt / run->model->longest_substep);
    jn_batch batch;
    batch.step = dt;
    batch.h = dt / (float)substeps;
    const jn_kick kick = ride == JN_RIDE_SPRUNG ? kick_for(run->model, batch.h) : (jn_kick){0};
    for (size_t first = 0; first < run->count; first += JN_BATCH) {
        start_batch(&batch, run, first);
        remember_poses(&batch);
        take_places(&batch);
        for (int after = substeps - 1; after >= 0; after--) {
            batch.left = batch.h * (float)after;
            drive(&batch);
            move(&batch);
            if (ride == JN_RIDE_SPRUNG) substep_sprung(&batch, &kick);
            if (ride == JN_RIDE_UPRIGHT || ride == JN_RIDE_CONFORM) substep_without_state(&batch);
            if (heeds_going(&batch)) feel_going(&batch);
        }
        if (ride == JN_RIDE_CLASSIC) ride_classic(&batch);
        finish_step(&batch, news + first / JN_BLOCK);
    }
}
