// Handles: which exist, and where their units are.
#ifndef JN_ROSTER_H
#define JN_ROSTER_H

#include "base/heap.h"
#include "jounce/units.h"

/// A handle is an index, a bit that only an obstacle's has, and a generation.
enum { JN_GENERATION_BITS = 28, JN_OBSTACLE_BIT = 1 << (JN_GENERATION_BITS - 1), JN_LAST_GENERATION = JN_OBSTACLE_BIT - 1 };

typedef struct jn_slot {
    uint32_t generation; ///< Of its present unit, or of its last.
    uint32_t place;      ///< In its kind's store.
    uint16_t kind;       ///< 0 if the slot is free.
    uint8_t team;
    bool withdrawn;
} jn_slot;

/// Scratch for one reader at a time; see world/rows.h.
typedef struct jn_row_table {
    int64_t readers;
    uint32_t rows[]; ///< By slot: one more than a row, or 0.
} jn_row_table;

typedef struct jn_roster {
    jn_slot *slots;
    uint64_t *users;
    jn_row_table *row_table;
    uint64_t *vacant;      ///< A bit for each free slot below `used`.
    uint64_t *flight_news; ///< A bit for each unit that took off or landed in the last step.
    uint32_t capacity, used, living;
    uint32_t first_vacant_word; ///< No earlier word has a bit set.
} jn_roster;

static inline jn_unit jn_handle_of(const jn_roster *roster, uint32_t slot) {
    return (jn_unit)slot << JN_GENERATION_BITS | roster->slots[slot].generation;
}

static inline bool jn_roster_has(const jn_roster *roster, jn_unit unit) {
    if (unit >> JN_GENERATION_BITS >= roster->used) return false;
    const jn_slot *slot = &roster->slots[jn_unit_index(unit)];
    return slot->kind != 0 && slot->generation == (unit & (JN_OBSTACLE_BIT | JN_LAST_GENERATION));
}

/// Makes room for `count` units in all: exactly, or with some to spare.
jn_status jn_roster_reserve(jn_roster *roster, jn_heap *heap, size_t count, bool spare, jn_error *error);
void jn_roster_free(jn_roster *roster, jn_heap *heap);

/// Gives out the lowest free slot, so that the choice follows from which units exist and from no history.
uint32_t jn_roster_add(jn_roster *roster, jn_kind kind);
void jn_roster_drop(jn_roster *roster, uint32_t slot);

#endif
