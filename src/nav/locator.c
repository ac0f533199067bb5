#include "nav/locator.h"

#include <string.h>

void jn_locator_clear(jn_locator *locator) {
    if (!locator->capacity) return;
    memset(locator->listings, 0, locator->capacity * sizeof *locator->listings);
    memset(locator->firsts, 0, sizeof *locator->firsts << 2 * locator->side_shift);
    memset(locator->counts, 0, sizeof locator->counts);
}

jn_status jn_locator_reserve(jn_locator *locator, jn_heap *heap, size_t count, bool *emptied, jn_error *error) {
    if (count <= locator->capacity) return JN_OK;
    int shift = 6;
    while ((size_t)1 << 2 * shift < count)
        shift++;
    JN_TRY(jn_grow(heap, &locator->listings, count, sizeof *locator->listings, error));
    JN_TRY(jn_grow(heap, &locator->firsts, (size_t)1 << 2 * shift, sizeof *locator->firsts, error));
    locator->capacity = (uint32_t)count;
    locator->side_shift = shift;
    jn_locator_clear(locator);
    *emptied = true;
    return JN_OK;
}

void jn_locator_free(jn_locator *locator, jn_heap *heap) {
    jn_release(heap, locator->listings);
    jn_release(heap, locator->firsts);
}

static int square_at(int level, float coordinate) {
    return (int)(jn_clampf(coordinate, 0, JN_FAR) * 0.25F) >> 2 * level;
}

void jn_unlist_thing(jn_locator *locator, uint32_t thing) {
    if (thing >= locator->capacity || !locator->listings[thing].square) return;
    const jn_listing listing = locator->listings[thing];
    *(listing.before ? &locator->listings[listing.before - 1].next : &locator->firsts[listing.square - 1]) = listing.next;
    if (listing.next) locator->listings[listing.next - 1].before = listing.before;
    locator->counts[listing.level]--;
    locator->listings[thing].square = 0;
}

void jn_list_thing(jn_locator *locator, uint32_t thing, jn_vec centre, float radius) {
    int level = 0;
    while (level < JN_LEVELS - 1 && radius > 1.5F * (float)(1 << 2 * level))
        level++;
    locator->widest[level] = jn_maxf(locator->widest[level], radius);
    const uint32_t square = jn_square_of(locator, level, square_at(level, centre.x), square_at(level, centre.y));
    jn_listing *listing = &locator->listings[thing];
    if (listing->square == square + 1 && listing->level == (uint32_t)level) return;
    jn_unlist_thing(locator, thing);
    *listing = (jn_listing){locator->firsts[square], 0, square + 1, (uint32_t)level};
    if (listing->next) locator->listings[listing->next - 1].before = thing + 1;
    locator->firsts[square] = thing + 1;
    locator->counts[level]++;
}

bool jn_next_level(jn_nearby *walk) {
    const jn_locator *locator = walk->locator;
    do {
        if (++walk->level == JN_LEVELS) return false;
    } while (!locator->counts[walk->level]);
    const float reach = walk->radius + locator->widest[walk->level], centre[2] = {walk->centre.x, walk->centre.y};
    for (int k = 0; k < 2; k++) {
        walk->at[k] = walk->first[k] = square_at(walk->level, centre[k] - reach);
        walk->last[k] =
            jn_min_int(square_at(walk->level, centre[k] + reach), walk->first[k] + (1 << locator->side_shift) - 1);
    }
    return true;
}
