#include "units/roster.h"

#include "base/bits.h"

jn_status jn_roster_reserve(jn_roster *roster, jn_heap *heap, size_t count, bool spare, jn_error *error) {
    if (count <= roster->capacity) return JN_OK;
    const size_t capacity = spare ? jn_next_capacity(roster->capacity, count) : count;
    JN_TRY(jn_grow(heap, &roster->slots, capacity, sizeof *roster->slots, error));
    JN_TRY(jn_grow(heap, &roster->users, capacity, sizeof *roster->users, error));
    JN_TRY(jn_grow(heap, &roster->vacant, jn_words_for(capacity), sizeof *roster->vacant, error));
    JN_TRY(jn_grow(heap, &roster->flight_news, jn_words_for(capacity), sizeof *roster->flight_news, error));
    JN_TRY(jn_grow(heap, &roster->row_table, sizeof(jn_row_table) + capacity * sizeof(uint32_t), 1, error));
    roster->capacity = (uint32_t)capacity;
    return JN_OK;
}

void jn_roster_free(jn_roster *roster, jn_heap *heap) {
    jn_release(heap, roster->slots);
    jn_release(heap, roster->users);
    jn_release(heap, roster->row_table);
    jn_release(heap, roster->vacant);
    jn_release(heap, roster->flight_news);
}

static uint32_t take_slot(jn_roster *roster) {
    if (roster->living == roster->used) return roster->used++;
    while (!roster->vacant[roster->first_vacant_word])
        roster->first_vacant_word++;
    const uint32_t slot = roster->first_vacant_word * 64 + jn_lowest_bit(roster->vacant[roster->first_vacant_word]);
    jn_clear_bit(roster->vacant, slot);
    return slot;
}

uint32_t jn_roster_add(jn_roster *roster, jn_kind kind) {
    const uint32_t index = take_slot(roster);
    jn_slot *slot = &roster->slots[index];
    *slot = (jn_slot){.generation = slot->generation % JN_LAST_GENERATION + 1, .kind = (uint16_t)kind};
    roster->users[index] = 0;
    roster->living++;
    return index;
}

void jn_roster_drop(jn_roster *roster, uint32_t slot) {
    roster->slots[slot] = (jn_slot){.generation = roster->slots[slot].generation};
    jn_set_bit(roster->vacant, slot);
    jn_clear_bit(roster->flight_news, slot);
    if (slot / 64 < roster->first_vacant_word) roster->first_vacant_word = slot / 64;
    roster->living--;
}
