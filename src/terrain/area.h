// Rectangles on the map: of whole samples or cells, and turned ones in metres.
#ifndef JN_AREA_H
#define JN_AREA_H

#include "terrain/terrain.h"

/// In our axes, with both ends in it. It is empty if a `low` is past its `high`.
typedef struct jn_range {
    int low[2], high[2];
} jn_range;

#define JN_NO_RANGE ((jn_range){{INT32_MAX, INT32_MAX}, {-1, -1}})

static inline bool jn_is_empty(jn_range range) {
    return range.low[0] > range.high[0] || range.low[1] > range.high[1];
}

static inline jn_range jn_union_of(jn_range a, jn_range b) {
    return (jn_range){{jn_min_int(a.low[0], b.low[0]), jn_min_int(a.low[1], b.low[1])},
                      {jn_max_int(a.high[0], b.high[0]), jn_max_int(a.high[1], b.high[1])}};
}

static inline jn_range jn_overlap_of(jn_range a, jn_range b) {
    return (jn_range){{jn_max_int(a.low[0], b.low[0]), jn_max_int(a.low[1], b.low[1])},
                      {jn_min_int(a.high[0], b.high[0]), jn_min_int(a.high[1], b.high[1])}};
}

static inline jn_range jn_all_samples(const jn_grid *grid) {
    return (jn_range){{0, 0}, {grid->last[0], grid->last[1]}};
}

static inline jn_range jn_all_cells(const jn_grid *grid) {
    return (jn_range){{0, 0}, {grid->last[0] - 1, grid->last[1] - 1}};
}

/// In metres from the map's first sample, in our axes.
typedef struct jn_box {
    double centre[2], half[2];
    double cosine, sine;
} jn_box;

static inline double jn_cell_metres(const jn_terrain *terrain, int axis) {
    return terrain->cell[axis] / terrain->axes.scale;
}

/// From a place on the game's ground axes.
static inline void jn_metres_of(const jn_terrain *terrain, const double place[2], double metres[2]) {
    for (int k = 0; k < 2; k++)
        metres[k] = (place[k ^ terrain->axes.first] - terrain->origin[k]) / terrain->axes.scale;
}

jn_status jn_box_of(const jn_terrain *terrain, const jn_area *area, jn_box *box, jn_error *error);

/// How far a point in metres is outside the box; 0 on it or in it.
double jn_distance_to_box(const jn_box *box, double x, double y);

/// Half the width of the box along one of our axes.
static inline double jn_box_extent(const jn_box *box, int axis) {
    return fabs(box->cosine) * box->half[axis] + fabs(box->sine) * box->half[1 - axis];
}

/// The samples on the map that may be within `margin` of the box.
jn_range jn_samples_near(const jn_terrain *terrain, const jn_box *box, double margin);

#endif
