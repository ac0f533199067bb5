// Samples on their way from a source to a terrain.
#ifndef JOUNCE_IO_GRID_H
#define JOUNCE_IO_GRID_H

#include "map/options.h"

typedef struct grid {
    float *samples; // Row after row, in the source's order. NaN where it has no data.
    size_t columns, rows;
    bool south_first;
    double full_scale; // The highest storable integer; 0 if the samples are metres.
    const char *doubt; // A note for the user, or NULL.
} grid;

// Checks the limits before it allocates.
jn_status jn_io_check_grid_size(size_t columns, size_t rows, const place *at, jn_error *error);
jn_status jn_io_allocate_grid(grid *made, size_t columns, size_t rows, const place *at, jn_error *error);

// Applies `height_range` and `height_scale`, and refuses heights past the limit.
jn_status jn_io_convert_to_metres(grid *heights, const jn_map_options *options, const place *at, jn_error *error);

// Fills the samples that have no data, and counts them.
jn_status jn_io_fill_voids(grid *heights, size_t *filled, const place *at, jn_error *error);

// The sources that a scenario holds itself.
jn_status jn_io_read_inline_heights(json_t *rows, grid *read, const place *at, jn_error *error);
jn_status jn_io_generate_heights(json_t *settings, const jn_map_options *options, grid *made, const place *at,
                                 jn_error *error);

#endif
