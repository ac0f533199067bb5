// How a terrain is stored. Everything here is in our axes; heights are in metres.
#ifndef JN_TERRAIN_H
#define JN_TERRAIN_H

#include "base/axes.h"
#include "base/heap.h"
#include "jounce/terrain.h"

enum { JN_TILE_SHIFT = 5, JN_TILE = 1 << JN_TILE_SHIFT };

/// A square of cells, which keeps what is near on the map near in memory. Each sample is paired with its northern
/// neighbour, so that a cell's corners are four floats in a row: south-west, north-west, south-east, north-east.
/// Past the map's edge the last samples repeat, so a point on the edge needs no special case.
typedef struct jn_tile {
    float pairs[JN_TILE][JN_TILE + 1][2];
} jn_tile;

/// What the kernels need. A unit's place is a fixed-point count of cells, with `shift` bits of fraction.
typedef struct jn_grid {
    const float **tiles; ///< Each points at a jn_tile. Rows are 2^row_shift apart.
    int row_shift;
    int last[2]; ///< The last column and row of samples.
    jn_diagonal diagonal;
    int shift;
    int32_t last_fixed[2];
    float cells_per_fixed;
    float float_spacing; ///< In metres, between the game's floats at the map's far corner.
    float cells_per_metre[2], fixed_per_metre[2], metres_per_fixed[2];
} jn_grid;

struct jn_terrain {
    jn_grid grid;
    jn_axes axes;
    double cell[2], origin[2]; ///< In the game's units.
    int tile_count[2];
    jn_tile *storage;
    double min, max, mean;
    uint64_t hash;
    jn_heap heap;
};

enum { JN_SW, JN_NW, JN_SE, JN_NE };

static inline const float *jn_corners(const jn_grid *grid, int column, int row) {
    const jn_tile *tile =
        (const jn_tile *)grid->tiles[(row >> JN_TILE_SHIFT << grid->row_shift) + (column >> JN_TILE_SHIFT)];
    return (const float *)tile + 2 * (ptrdiff_t)((row & (JN_TILE - 1)) * (JN_TILE + 1) + (column & (JN_TILE - 1)));
}

static inline bool jn_splits_sw_ne(const jn_grid *grid, int column, int row) {
    return grid->diagonal == JN_DIAGONAL_SW_NE || (grid->diagonal == JN_DIAGONAL_ALTERNATE && (column + row) % 2 == 0);
}

/// From the game's coordinate along one of our axes to a count of cells, which may be off the map.
static inline double jn_to_cells(const jn_terrain *terrain, int axis, double coordinate) {
    return (coordinate - terrain->origin[axis]) / terrain->cell[axis];
}

/// The triangle under a point: its height there, and its rise over a cell in each direction.
typedef struct jn_facet {
    double height, rise[2];
} jn_facet;

/// `u` and `v` count cells, and are brought onto the map.
jn_facet jn_facet_at(const jn_grid *grid, double u, double v);

/// Checks a grid's size and spacing in metres, and gives `cell` its defaults.
jn_status jn_check_grid(int columns, int rows, double cell[2], double units_per_metre, jn_error *error);

#endif
