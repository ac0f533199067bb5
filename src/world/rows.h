// A selection turned inside out: each unit's row. A read can then go through the stores in their own order, a block at
// a time, instead of picking each unit's fields from a dozen cache lines.
#ifndef JN_ROWS_H
#define JN_ROWS_H

#include "world/selection.h"

typedef struct jn_rows {
    const uint32_t *of_slot; ///< One more than a row, or 0. NULL if each unit's row is its slot.
    jn_kind first_kind, last_kind;
} jn_rows;

/// For an opened selection. False if that would not pay, a unit is in it twice, or another thread is doing the same.
bool jn_invert_selection(const jn_world *world, const jn_selection *units, jn_rows *rows);
/// After that has succeeded.
void jn_release_rows(const jn_world *world, const jn_selection *units, const jn_rows *rows);

#endif
