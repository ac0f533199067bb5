// Finds numbered things near a point. Each is listed in one square of a grid that suits its size, and the grids wrap
// round, so memory follows the number of things and not the map. The order of what is found is arbitrary.
#ifndef JN_LOCATOR_H
#define JN_LOCATOR_H

#include "base/heap.h"
#include "nav/geometry.h"

/// Squares are 4 m across at level 0, and four times as wide at each next.
enum { JN_LEVELS = 12 };

typedef struct jn_listing {
    uint32_t next, before; ///< One more than a thing's number, or 0.
    uint32_t square;       ///< Likewise; 0 if it is not listed.
    uint32_t level;
} jn_listing;

typedef struct jn_locator {
    jn_listing *listings;
    uint32_t *firsts;
    uint32_t capacity;
    int side_shift;
    uint32_t counts[JN_LEVELS];
    float widest[JN_LEVELS]; ///< No thing of a level has a larger radius.
} jn_locator;

/// If it grows, `*emptied` is set and everything must be listed anew.
jn_status jn_locator_reserve(jn_locator *locator, jn_heap *heap, size_t count, bool *emptied, jn_error *error);
void jn_locator_clear(jn_locator *locator);
void jn_locator_free(jn_locator *locator, jn_heap *heap);

void jn_list_thing(jn_locator *locator, uint32_t thing, jn_vec centre, float radius);
void jn_unlist_thing(jn_locator *locator, uint32_t thing);

/// A walk over at least the things that reach within `radius` of `centre`.
typedef struct jn_nearby {
    const jn_locator *locator;
    jn_vec centre;
    float radius;
    int level, at[2], first[2], last[2];
    uint32_t next, thing;
} jn_nearby;

bool jn_next_level(jn_nearby *walk);

JN_INLINE uint32_t jn_square_of(const jn_locator *locator, int level, int across, int up) {
    const uint32_t wrap = (1U << locator->side_shift) - 1, offset = (uint32_t)level * 23;
    return (((uint32_t)up + offset) & wrap) << locator->side_shift | (((uint32_t)across + offset) & wrap);
}

JN_INLINE bool jn_next_nearby(jn_nearby *walk) {
    for (;;) {
        while (walk->next) {
            const jn_listing *listing = &walk->locator->listings[walk->thing = walk->next - 1];
            walk->next = listing->next;
            if (listing->level == (uint32_t)walk->level) return true;
        }
        if (++walk->at[0] > walk->last[0]) {
            walk->at[0] = walk->first[0];
            if (++walk->at[1] > walk->last[1] && !jn_next_level(walk)) return false;
        }
        walk->next = walk->locator->firsts[jn_square_of(walk->locator, walk->level, walk->at[0], walk->at[1])];
    }
}

#define JN_FOR_EACH_NEARBY(finder, point, reach, walk)                                              \
    for (jn_nearby walk = {.locator = (finder), .centre = (point), .radius = (reach), .level = -1}; \
         jn_next_nearby(&(walk));)

#endif
