// Finds numbered things near a point. Each is listed in one square of a grid that suits its size, and the grids wrap
// round, so memory follows the number of things and not the map. The order of what is found is arbitrary.
#ifndef JN_LOCATOR_H
#define JN_LOCATOR_H

#include "base/heap.h"
#include "nav/geometry.h"

/// Squares are 4 m across at level 0, and four times as wide at each next.
enum { JN_LEVELS = 12, JN_HANDFUL = 64 };

typedef struct jn_listing {
    uint32_t next, before; ///< One more than a thing's number, or 0.
    uint32_t square;       ///< Likewise; 0 if it is not listed.
    uint32_t level;
    jn_vec centre;
    float radius;
} jn_listing;

typedef struct jn_locator {
    jn_listing *listings;
    uint32_t *firsts;
    uint32_t capacity;
    int side_shift;
    uint32_t levels_used;    ///< A bit for each that has ever had a thing.
    float widest[JN_LEVELS]; ///< No thing of a level has a larger radius.
} jn_locator;

/// If it grows, `*emptied` is set and everything must be listed anew.
jn_status jn_locator_reserve(jn_locator *locator, jn_heap *heap, size_t count, bool *emptied, jn_error *error);
void jn_locator_clear(jn_locator *locator);
void jn_locator_free(jn_locator *locator, jn_heap *heap);

void jn_list_thing(jn_locator *locator, uint32_t thing, jn_vec centre, float radius);
void jn_unlist_thing(jn_locator *locator, uint32_t thing);

/// A walk over the things whose circles meet a circle. It sifts them a handful at a time, without branches.
typedef struct jn_nearby {
    const jn_locator *locator;
    jn_vec centre;
    float radius;
    int level, at[2], first[2], last[2];
    uint32_t next, thing;
    uint32_t sifted, count, things[JN_HANDFUL];
} jn_nearby;

/// False when there are no more.
bool jn_sift_nearby(jn_nearby *walk);

JN_INLINE jn_nearby *jn_start_nearby(jn_nearby *walk, const jn_locator *locator, jn_vec centre, float radius) {
    walk->locator = locator;
    walk->centre = centre;
    walk->radius = radius;
    walk->level = -1;
    walk->at[0] = walk->at[1] = walk->first[0] = walk->last[0] = walk->last[1] = 0;
    walk->next = walk->sifted = walk->count = 0;
    return walk;
}

JN_INLINE bool jn_next_nearby(jn_nearby *walk) {
    if (walk->sifted == walk->count && !jn_sift_nearby(walk)) return false;
    walk->thing = walk->things[walk->sifted++];
    return true;
}

#define JN_FOR_EACH_NEARBY(finder, point, reach, walk) \
    for (jn_nearby walk, *walk##_at = jn_start_nearby(&(walk), finder, point, reach); jn_next_nearby(walk##_at);)

#endif
