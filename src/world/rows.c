#include "world/rows.h"

#include "base/threads.h"

/// Passing a unit by costs about this many times less than picking one out.
enum { SPARSEST = 16 };

static bool fill_rows(const jn_world *world, const jn_selection *units, jn_rows *rows) {
    uint32_t *table = world->roster.row_table->rows, taken = 0;
    int first = JN_MAX_KINDS, last = 0;
    JN_FOR_EACH_UNIT (world, *units, at) {
        taken |= table[at.slot];
        table[at.slot] = (uint32_t)at.row + 1;
        first = jn_min_int(first, world->roster.slots[at.slot].kind);
        last = jn_max_int(last, world->roster.slots[at.slot].kind);
    }
    *rows = (jn_rows){table, (jn_kind)first, (jn_kind)last};
    size_t stored = 0;
    for (int kind = first; kind <= last && stored / SPARSEST <= units->count; kind++)
        stored += jn_store_count(&world->troops[kind - 1].store) + 1;
    return !taken && stored / SPARSEST <= units->count;
}

bool jn_invert_selection(const jn_world *world, const jn_selection *units, jn_rows *rows) {
    if (units->count < JN_BLOCK) return false;
    if (units->selector == JN_SELECT_FIELD && units->count == world->roster.used) {
        *rows = (jn_rows){NULL, 1, world->kind_count};
        return true;
    }
    if (jn_atomic_add(&world->roster.row_table->readers, 1) > 0) {
        jn_atomic_add(&world->roster.row_table->readers, -1);
        return false;
    }
    if (fill_rows(world, units, rows)) return true;
    jn_release_rows(world, units, rows);
    return false;
}

void jn_release_rows(const jn_world *world, const jn_selection *units, const jn_rows *rows) {
    if (!rows->of_slot) return;
    jn_row_table *table = world->roster.row_table;
    if (units->count >= world->roster.used / SPARSEST) {
        memset(table->rows, 0, world->roster.used * sizeof *table->rows);
    } else {
        JN_FOR_EACH_UNIT (world, *units, at)
            table->rows[at.slot] = 0;
    }
    jn_atomic_add(&table->readers, -1);
}
