// Units that are near on the map share the ground that they read, so a step is faster if they are near in their store.
#ifndef JN_MAP_ORDER_H
#define JN_MAP_ORDER_H

#include "terrain/terrain.h"
#include "units/store.h"

/// Fewer units than this fit in the cache in any order.
enum { JN_FEWEST_TO_SORT = 2048 };

/// Squares of the map, numbered along a Z-shaped curve.
typedef struct jn_districts {
    int shift; ///< From a fixed-point coordinate to a district's.
    uint32_t count;
} jn_districts;

/// As small as a tile, if there are enough units to fill them.
static inline jn_districts jn_districts_for(const jn_grid *grid, size_t units) {
    jn_districts districts = {30, 1};
    while (districts.shift > grid->shift + JN_TILE_SHIFT && (size_t)districts.count * 16 <= units)
        districts = (jn_districts){districts.shift - 1, districts.count * 4};
    return districts;
}

static inline uint32_t jn_spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

static inline uint32_t jn_district_of(jn_districts districts, int32_t x, int32_t y) {
    const int last = (1 << 30) - 1;
    return jn_spread_bits((uint32_t)jn_min_int(x, last) >> districts.shift) |
           jn_spread_bits((uint32_t)jn_min_int(y, last) >> districts.shift) << 1;
}

/// A step's share of an endless comb sort of the awake units, which follows them as they move.
void jn_comb_store(jn_store *store, jn_roster *roster, const jn_grid *grid);

#endif
