#include "nav/locator.h"

#include "base/bits.h"

#include <string.h>

void jn_locator_clear(jn_locator *locator) {
    if (!locator->capacity) return;
    memset(locator->listings, 0, locator->capacity * sizeof *locator->listings);
    memset(locator->firsts, 0, sizeof *locator->firsts << 2 * locator->side_shift);
    locator->levels_used = locator->shelves_made = locator->free_shelf = 0;
}

jn_status jn_locator_reserve(jn_locator *locator, jn_heap *heap, size_t count, bool *emptied, jn_error *error) {
    if (count <= locator->capacity) return JN_OK;
    int shift = 6;
    while ((size_t)1 << 2 * shift < count / 4)
        shift++;
    const size_t squares = (size_t)1 << 2 * shift;
    JN_TRY(
        jn_grow(heap, &locator->shelves, count / JN_SHELF + jn_min_size(count, squares), sizeof *locator->shelves, error));
    JN_TRY(jn_grow(heap, &locator->listings, count, sizeof *locator->listings, error));
    JN_TRY(jn_grow(heap, &locator->firsts, squares, sizeof *locator->firsts, error));
    locator->capacity = (uint32_t)count;
    locator->side_shift = shift;
    jn_locator_clear(locator);
    *emptied = true;
    return JN_OK;
}

void jn_locator_free(jn_locator *locator, jn_heap *heap) {
    jn_release(heap, locator->shelves);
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

static void put_at(jn_locator *locator, uint32_t spot, uint32_t tagged, jn_vec centre, float radius) {
    jn_shelf *shelf = &locator->shelves[spot / JN_SHELF];
    shelf->x[spot % JN_SHELF] = centre.x;
    shelf->y[spot % JN_SHELF] = centre.y;
    shelf->radius[spot % JN_SHELF] = radius;
    shelf->things[spot % JN_SHELF] = tagged;
    locator->listings[tagged & JN_THING_MASK].spot = spot + 1;
}

/// The last of the square's things fills the gap.
void jn_unlist_thing(jn_locator *locator, uint32_t thing) {
    if (thing >= locator->capacity || !locator->listings[thing].spot) return;
    const uint32_t spot = locator->listings[thing].spot - 1;
    uint32_t *first = &locator->firsts[locator->listings[thing].square];
    jn_shelf *shelf = &locator->shelves[*first - 1];
    const uint32_t last = --shelf->count;
    put_at(locator, spot, shelf->things[last], (jn_vec){shelf->x[last], shelf->y[last]}, shelf->radius[last]);
    shelf->things[last] = locator->listings[thing].spot = 0;
    if (last > 0) return;
    const uint32_t emptied = *first;
    *first = shelf->next;
    shelf->next = locator->free_shelf;
    locator->free_shelf = emptied;
}

static uint32_t new_spot(jn_locator *locator, uint32_t square) {
    uint32_t *first = &locator->firsts[square];
    if (!*first || locator->shelves[*first - 1].count == JN_SHELF) {
        const uint32_t taken = locator->free_shelf ? locator->free_shelf : ++locator->shelves_made;
        if (locator->free_shelf) locator->free_shelf = locator->shelves[taken - 1].next;
        locator->shelves[taken - 1] = (jn_shelf){.next = *first};
        *first = taken;
    }
    return (*first - 1) * JN_SHELF + locator->shelves[*first - 1].count++;
}

void jn_list_thing(jn_locator *locator, uint32_t thing, jn_vec centre, float radius) {
    int level = 0;
    while (level < JN_LEVELS - 1 && radius > 1.5F * (float)(1 << 2 * level))
        level++;

    const uint32_t square = square_of(locator, level, square_at(level, centre.x), square_at(level, centre.y));
    jn_listing *listing = &locator->listings[thing];
    if (listing->spot && listing->square == square && listing->radius == radius) {
        jn_shelf *shelf = &locator->shelves[(listing->spot - 1) / JN_SHELF];
        shelf->x[(listing->spot - 1) % JN_SHELF] = centre.x;
        shelf->y[(listing->spot - 1) % JN_SHELF] = centre.y;
        return;
    }
    locator->widest[level] = jn_maxf(locator->widest[level], radius);
    locator->levels_used |= 1U << level;
    jn_unlist_thing(locator, thing);
    *listing = (jn_listing){0, square, radius};
    put_at(locator, new_spot(locator, square), (uint32_t)(level + 1) << JN_THING_BITS | thing, centre, radius);
}

static bool next_level(jn_nearby *walk) {
    const jn_locator *locator = walk->locator;
    const uint32_t higher = locator->levels_used >> (walk->level + 1);
    if (!higher) return false;
    walk->level += 1 + (int)jn_lowest_bit(higher);
    // Past all that sift_shelf() takes, or what is found would depend on `widest`, which has a history.
    const float reach = 1.0002F * (walk->radius + locator->widest[walk->level]) + 2e-3F,
                centre[2] = {walk->centre.x, walk->centre.y};
    for (int k = 0; k < 2; k++) {
        walk->at[k] = walk->first[k] = square_at(walk->level, centre[k] - reach);
        walk->last[k] =
            jn_min_int(square_at(walk->level, centre[k] + reach), walk->first[k] + (1 << locator->side_shift) - 1);
    }
    return true;
}

/// Lists the first shelves of the next squares of the level, as many as `shelves` holds.
static uint32_t take_squares(jn_nearby *walk) {
    const jn_locator *locator = walk->locator;
    const int first = walk->first[0], last = walk->last[0], top = walk->last[1], level = walk->level;
    int across = walk->at[0], up = walk->at[1];
    uint32_t count = 0;
    while (up <= top && count < JN_SQUARES_AT_ONCE) {
        const uint32_t shelf = locator->firsts[square_of(locator, level, across, up)];
        walk->shelves[count] = shelf;
        count += shelf != 0;
        up += across == last;
        across = across == last ? first : across + 1;
    }
    walk->at[0] = across;
    walk->at[1] = up;
    return count;
}

/// It is written so that compilers vectorise it.
JN_INLINE uint32_t sift_shelf(jn_nearby *walk, uint32_t number, uint32_t count) {
    const jn_shelf *shelf = &walk->locator->shelves[number];
    const jn_vec centre = walk->centre;
    const float radius = 1.0001F * walk->radius + 1e-3F; // Rounding must lose nothing.
    const uint32_t level = (uint32_t)walk->level + 1;
    uint32_t meets[JN_SHELF];
    JN_UNROLLED_BY(1) for (int k = 0; k < JN_SHELF; k++) {
        const float x = shelf->x[k] - centre.x, y = shelf->y[k] - centre.y, reach = radius + shelf->radius[k];
        meets[k] = (shelf->things[k] >> JN_THING_BITS == level) & (x * x + y * y <= reach * reach);
    }
    JN_UNROLLED_BY(8) for (uint32_t k = 0; k < JN_SHELF; k++) {
        walk->spots[count] = number * JN_SHELF + k;
        count += meets[k];
    }
    return count;
}

bool jn_sift_nearby(jn_nearby *walk) {
    uint32_t count = 0, waiting = walk->waiting;
    while (count <= JN_HANDFUL - JN_SHELF) {
        if (waiting == 0) {
            if (walk->at[1] > walk->last[1] && !next_level(walk)) break;
            waiting = take_squares(walk);
            continue;
        }
        const uint32_t number = walk->shelves[waiting - 1] - 1, next = walk->locator->shelves[number].next;
        walk->shelves[waiting - 1] = next;
        waiting -= next == 0;
        count = sift_shelf(walk, number, count);
    }
    walk->waiting = waiting;
    walk->sifted = 0;
    walk->count = count;
    return count > 0;
}
