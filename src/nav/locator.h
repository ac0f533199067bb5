// Finds numbered things near a point. Each is listed in one square of a grid that suits its size, and the grids wrap
// round, so memory follows the number of things and not the map. The order of what is found is arbitrary.
#ifndef JN_LOCATOR_H
#define JN_LOCATOR_H

#include "base/heap.h"
#include "nav/geometry.h"

/// Squares are 4 m across at level 0, and four times as wide at each next.
enum { JN_LEVELS = 12, JN_SHELF = 8, JN_SQUARES_AT_ONCE = 16, JN_HANDFUL = 64, JN_THING_BITS = 28 };
enum { JN_THING_MASK = (1 << JN_THING_BITS) - 1 };

/// Some of a square's things, side by side so that they are sifted together. Only a square's first shelf has room.
typedef struct jn_shelf {
    float x[JN_SHELF], y[JN_SHELF], radius[JN_SHELF];
    uint32_t things[JN_SHELF]; ///< With one more than the level in the top bits; 0 where there is none.
    uint32_t next;             ///< One more than a shelf's number, or 0.
    uint32_t count;
} jn_shelf;

typedef struct jn_listing {
    uint32_t spot; ///< One more than its place among all the shelves', or 0.
    uint32_t square;
    float radius;
} jn_listing;

typedef struct jn_locator {
    jn_shelf *shelves;
    uint32_t *firsts;     ///< For each square, as jn_shelf.next.
    jn_listing *listings; ///< For each thing.
    uint32_t shelves_made, free_shelf;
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
    uint32_t waiting, shelves[JN_SQUARES_AT_ONCE]; ///< Those to sift next, as jn_shelf.next.
    uint32_t thing, sifted, count, spots[JN_HANDFUL];
} jn_nearby;

/// False when there are no more.
bool jn_sift_nearby(jn_nearby *walk);

JN_INLINE jn_nearby *jn_start_nearby(jn_nearby *walk, const jn_locator *locator, jn_vec centre, float radius) {
    walk->locator = locator;
    walk->centre = centre;
    walk->radius = radius;
    walk->level = -1;
    walk->at[1] = 1;
    walk->last[1] = 0;
    walk->waiting = walk->sifted = walk->count = 0;
    return walk;
}

JN_INLINE bool jn_has_more(const jn_nearby *walk) {
    return walk->waiting > 0 || walk->at[1] <= walk->last[1] || walk->locator->levels_used >> (walk->level + 1);
}

typedef struct jn_circle {
    jn_vec centre;
    float radius;
    uint32_t thing;
} jn_circle;

JN_INLINE jn_circle jn_circle_at(const jn_locator *locator, uint32_t spot) {
    const jn_shelf *shelf = &locator->shelves[spot / JN_SHELF];
    const uint32_t k = spot % JN_SHELF;
    return (jn_circle){{shelf->x[k], shelf->y[k]}, shelf->radius[k], shelf->things[k] & JN_THING_MASK};
}

JN_INLINE bool jn_next_nearby(jn_nearby *walk) {
    if (walk->sifted == walk->count && !(jn_has_more(walk) && jn_sift_nearby(walk))) return false;
    walk->thing = jn_circle_at(walk->locator, walk->spots[walk->sifted++]).thing;
    return true;
}

#define JN_FOR_EACH_NEARBY(finder, point, reach, walk) \
    for (jn_nearby walk, *walk##_at = jn_start_nearby(&(walk), finder, point, reach); jn_next_nearby(walk##_at);)

#endif
