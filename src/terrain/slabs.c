// The bounds that let a ray skip ground. A tilted slab hugs a hillside far closer than a minimum and a maximum do.
#include "terrain/terrain.h"

static jn_slab slab_between(double low, double high, float rise_u, float rise_v, int side) {
    const double rounding = 1e-4 + 1e-6 * (fabs(low) + fabs(high) + (double)side * (fabsf(rise_u) + fabsf(rise_v)));
    return (jn_slab){(float)((low + high) / 2), {rise_u, rise_v}, (float)((high - low) / 2 + rounding)};
}

static jn_slab slab_over(const jn_tile *tile, int first_i, int first_j, int side) {
    const int last_i = first_i + side, last_j = first_j + side;
    const float sw = jn_tile_sample(tile, first_i, first_j), se = jn_tile_sample(tile, last_i, first_j);
    const float nw = jn_tile_sample(tile, first_i, last_j), ne = jn_tile_sample(tile, last_i, last_j);
    const float rise_u = (se - sw + ne - nw) / (float)(2 * side), rise_v = (nw - sw + ne - se) / (float)(2 * side);
    double low = DBL_MAX, high = -DBL_MAX;
    for (int j = 0; j <= side; j++)
        for (int i = 0; i <= side; i++) {
            const double off = jn_tile_sample(tile, first_i + i, first_j + j) - ((double)rise_u * i + (double)rise_v * j);
            low = jn_min(low, off);
            high = jn_max(high, off);
        }
    return slab_between(low, high, rise_u, rise_v, side);
}

jn_slab jn_bound_tile(jn_tile *tile) {
    for (int j = 0; j < JN_TILE / JN_PLOT; j++)
        for (int i = 0; i < JN_TILE / JN_PLOT; i++)
            tile->slabs[j][i] = slab_over(tile, i * JN_PLOT, j * JN_PLOT, JN_PLOT);
    return slab_over(tile, 0, 0, JN_TILE);
}

void jn_bound_region(jn_terrain *terrain, int across, int up) {
    enum { TILES = 1 << (JN_REGION_SHIFT - JN_TILE_SHIFT) };
    double low = DBL_MAX, high = -DBL_MAX;
    for (int j = up * TILES; j < jn_min_int((up + 1) * TILES, terrain->tile_count[1]); j++)
        for (int i = across * TILES; i < jn_min_int((across + 1) * TILES, terrain->tile_count[0]); i++) {
            const jn_slab *slab = &terrain->tile_slabs[jn_tile_index(&terrain->grid, i, j)];
            const double middle = slab->base + JN_TILE / 2.0 * ((double)slab->rise[0] + slab->rise[1]);
            const double spread = slab->half + JN_TILE / 2.0 * ((double)fabsf(slab->rise[0]) + fabsf(slab->rise[1]));
            low = jn_min(low, middle - spread);
            high = jn_max(high, middle + spread);
        }
    terrain->region_slabs[up * JN_REGIONS + across] = slab_between(low, high, 0, 0, 0);
}
