// Finding where a sprung hull's forces balance, by kicks that each go most of the way there.

static void slow_hulls(const jn_batch *batch, float kept) {
    FOR_EACH_SLICE (batch, at) {
        jn_block *unit = jn_slice(batch, at);
        lanes_store(unit->climb, lanes_snap(lanes_scale(lanes_load(unit->climb), kept)));
        lanes_store(unit->pitch_rate, lanes_snap(lanes_scale(lanes_load(unit->pitch_rate), kept)));
        lanes_store(unit->roll_rate, lanes_snap(lanes_scale(lanes_load(unit->roll_rate), kept)));
    }
}

typedef struct found_poses {
    jn_reals z, pitch, roll;
    jn_reals searching; ///< 1 until the pose stops changing. It is then kept, however long the other lanes take.
} found_poses;

static bool note_poses(const jn_batch *batch, found_poses *found) {
    bool searching = false;
    FOR_EACH_SLICE (batch, at) {
        const jn_block *unit = jn_slice(batch, at);
        const mask open = lanes_positive(lanes_load(found->searching + at));
        const lanes moved =
            lanes_add(change_of(unit->z, found->z + at),
                      lanes_add(change_of(unit->pitch, found->pitch + at), change_of(unit->roll, found->roll + at)));
        const mask goes_on = mask_and(open, lanes_above(moved, 1e-4F));
        lanes_store_where(open, found->z + at, lanes_load(unit->z));
        lanes_store_where(open, found->pitch + at, lanes_load(unit->pitch));
        lanes_store_where(open, found->roll + at, lanes_load(unit->roll));
        lanes_store(found->searching + at, lanes_keep(goes_on, lanes_of(1)));
        searching |= (mask_bits(goes_on) & ((1U << (batch->count - at)) - 1)) != 0;
    }
    return searching;
}

/// For one block. With all wheels down a few kicks do. A hull that rocks on two wheels needs many, and momentum.
static void relax(jn_batch *batch) {
    enum { KICKS_A_ROUND = 4, PLAIN_ROUNDS = 3, MOST_ROUNDS = 100 };
    const jn_springs *springs = &batch->model->springs;
    jn_kick kick = {springs->stiffness, 0, {0}, {0}};
    for (int mode = 0; mode < 3; mode++)
        kick.gain[mode] = 0.85F / (springs->stiffness * springs->leverage[mode] * batch->h);
    found_poses found = {.z = {0}};
    for (int lane = 0; lane < JN_BLOCK; lane++)
        found.searching[lane] = 1, found.pitch[lane] = 9;
    for (int round = 0; round < MOST_ROUNDS && note_poses(batch, &found); round++)
        for (int k = 0; k < KICKS_A_ROUND; k++) {
            measure_gaps(batch);
            kick_hulls(batch, &kick);
            drift(batch);
            slow_hulls(batch, round < PLAIN_ROUNDS ? 0 : 0.7F);
        }
    FOR_EACH_SLICE (batch, at) {
        jn_block *unit = jn_slice(batch, at);
        lanes_store(unit->z, lanes_load(found.z + at));
        lanes_store(unit->pitch, lanes_load(found.pitch + at));
        lanes_store(unit->roll, lanes_load(found.roll + at));
        ints_store(unit->flags, ints_and(ints_load(unit->flags), ints_of(~(JN_AIRBORNE | JN_IMPACT_BITS))));
    }
    slow_hulls(batch, 0);
}
