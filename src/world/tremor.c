// Lets units feel the edits since the last step. One look at each unit's place serves for any number of edits.
#include "world/rest.h"

static jn_range around(jn_range cells, const int margin[2]) {
    return (jn_range){{cells.low[0] - margin[0], cells.low[1] - margin[1]},
                      {cells.high[0] + margin[0], cells.high[1] + margin[1]}};
}

/// How many lanes have their centres in a range of cells. It is written so that compilers vectorise it.
static unsigned count_within(const jn_block *block, int shift, jn_range cells) {
    unsigned found = 0;
    for (int lane = 0; lane < JN_BLOCK; lane++) {
        const int column = block->x[lane] >> shift, row = block->y[lane] >> shift;
        found += (unsigned)((column >= cells.low[0]) & (column <= cells.high[0]) & (row >= cells.low[1]) &
                            (row <= cells.high[1]));
    }
    return found;
}

static void shake_range(jn_settler *settler, const jn_troop *troop, uint32_t range, jn_range edited) {
    jn_world *world = settler->world;
    const jn_grid *grid = &world->terrain->grid;
    const double reach = (double)troop->model.reach + troop->model.def.ride_height;
    int margin[2];
    for (int k = 0; k < 2; k++)
        margin[k] = 1 + (int)jn_min(reach * grid->cells_per_metre[k], JN_MAX_SAMPLES);
    const jn_range near = around(edited, margin);
    // From the last to the first, because the last one fills the gap that a waking unit leaves.
    const uint32_t count = range ? troop->store.resting : troop->store.awake;
    for (uint32_t block = (count + JN_BLOCK - 1) / JN_BLOCK; block-- > 0;) {
        jn_block *units = jn_store_at(&troop->store, range | block * JN_BLOCK);
        if (!count_within(units, grid->shift, near)) continue;
        for (size_t lane = jn_min_size(count - block * JN_BLOCK, JN_BLOCK); lane-- > 0;) {
            const int column = units->x[lane] >> grid->shift, row = units->y[lane] >> grid->shift;
            const uint32_t slot = (uint32_t)units->slot[lane];
            if (world->roster.slots[slot].withdrawn ||
                !jn_is_unfelt(&world->ground, around((jn_range){{column, row}, {column, row}}, margin)))
                continue;
            *jn_disturb(world, slot)->flags &= ~(JN_REBUFFED | JN_SET_DOWN);
            jn_queue_to_settle(settler, slot);
        }
    }
}

void jn_feel_edits(jn_world *world) {
    jn_ground *ground = &world->ground;
    if (ground->unfelt_count == 0) return;
    world->nav.changes++;
    jn_range edited = JN_NO_RANGE;
    for (uint32_t k = 0; k < ground->unfelt_count; k++)
        edited = jn_union_of(edited, ground->patches[ground->unfelt[k]]->unfelt);
    jn_settler settler = {.world = world, .how = JN_CARRY};
    for (uint32_t k = 0; k < world->kind_count; k++) {
        shake_range(&settler, &world->troops[k], 0, edited);
        shake_range(&settler, &world->troops[k], JN_RESTING, edited);
    }
    jn_settle_queued(&settler);
    jn_mark_felt(ground);
}
