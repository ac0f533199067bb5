#include "nav/locator.h"

#include "base/bits.h"

#include <string.h>

void jn_locator_clear(jn_locator *locator) {
    if (!locator->capacity) return;
    memset(locator->listings, 0, locator->capacity * sizeof *locator->listings);
    memset(locator->firsts, 0, sizeof *locator->firsts << 2 * locator->side_shift);
    locator->levels_used = 0;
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

static uint32_t square_of(const jn_locator *locator, int level, int across, int up) {
    const uint32_t wrap = (1U << locator->side_shift) - 1, offset = (uint32_t)level * 23;
    return (((uint32_t)up + offset) & wrap) << locator->side_shift | (((uint32_t)across + offset) & wrap);
}

void jn_unlist_thing(jn_locator *locator, uint32_t thing) {
    if (thing >= locator->capacity || !locator->listings[thing].square) return;
    const jn_listing listing = locator->listings[thing];
    *(listing.before ? &locator->listings[listing.before - 1].next : &locator->firsts[listing.square - 1]) = listing.next;
    if (listing.next) locator->listings[listing.next - 1].before = listing.before;
    locator->listings[thing].square = 0;
}

void jn_list_thing(jn_locator *locator, uint32_t thing, jn_vec centre, float radius) {
    int level = 0;
    while (level < JN_LEVELS - 1 && radius > 1.5F * (float)(1 << 2 * level))
        level++;
    locator->widest[level] = jn_maxf(locator->widest[level], radius);
    const uint32_t square = square_of(locator, level, square_at(level, centre.x), square_at(level, centre.y));
    jn_listing *listing = &locator->listings[thing];
    listing->centre = centre;
    listing->radius = radius;
    if (listing->square == square + 1 && listing->level == (uint32_t)level) return;
    jn_unlist_thing(locator, thing);
    *listing = (jn_listing){locator->firsts[square], 0, square + 1, (uint32_t)level, centre, radius};
    locator->levels_used |= 1U << level;
    if (listing->next) locator->listings[listing->next - 1].before = thing + 1;
    locator->firsts[square] = thing + 1;
}

static bool next_level(jn_nearby *walk) {
    const jn_locator *locator = walk->locator;
    const uint32_t higher = locator->levels_used >> (walk->level + 1);
    if (!higher) return false;
    walk->level += 1 + (int)jn_lowest_bit(higher);
    const float reach = walk->radius + locator->widest[walk->level], centre[2] = {walk->centre.x, walk->centre.y};
    for (int k = 0; k < 2; k++) {
        walk->at[k] = walk->first[k] = square_at(walk->level, centre[k] - reach);
        walk->last[k] =
            jn_min_int(square_at(walk->level, centre[k] + reach), walk->first[k] + (1 << locator->side_shift) - 1);
    }
    return true;
}

JN_INLINE bool next_square(jn_nearby *walk) {
    if (walk->at[0] < walk->last[0]) {
        walk->at[0]++;
    } else if (walk->at[1] < walk->last[1]) {
        walk->at[0] = walk->first[0];
        walk->at[1]++;
    } else if (!next_level(walk)) {
        return false;
    }
    walk->next = walk->locator->firsts[square_of(walk->locator, walk->level, walk->at[0], walk->at[1])];
    return true;
}

bool jn_sift_nearby(jn_nearby *walk) {
    const jn_listing *listings = walk->locator->listings;
    const jn_vec centre = walk->centre;
    const float radius = 1.0001F * walk->radius + 1e-3F; // Rounding must lose nothing.
    uint32_t count = 0;
    do {
        uint32_t next = walk->next;
        for (const uint32_t level = (uint32_t)walk->level; next && count < JN_HANDFUL; next = listings[next - 1].next) {
            const jn_listing *listing = &listings[next - 1];
            const jn_vec apart = jn_sub(listing->centre, centre);
            walk->things[count] = next - 1;
            count += (listing->level == level) &
                     (jn_dot(apart, apart) <= (radius + listing->radius) * (radius + listing->radius));
        }
        walk->next = next;
    } while (count < JN_HANDFUL && next_square(walk));
    walk->sifted = 0;
    walk->count = count;
    return count > 0;
}
