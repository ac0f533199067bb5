#include "map/grid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

jn_status jn_io_check_grid_size(size_t columns, size_t rows, const place *at, jn_error *error) {
    if (columns > JN_MAX_SAMPLES || rows > JN_MAX_SAMPLES)
        return FAIL(error, JN_LIMIT, at,
                    "%zu x %zu samples are past the limit of %d a side; crop (--crop COLUMN,ROW,COLUMNS,ROWS) reads a part",
                    columns, rows, JN_MAX_SAMPLES);
    if (columns < 2 || rows < 2)
        return REFUSE(error, at, "its size is %zu x %zu samples, and a map needs at least 2 x 2", columns, rows);
    return JN_OK;
}

jn_status jn_io_allocate_grid(grid *made, size_t columns, size_t rows, const place *at, jn_error *error) {
    TRY(jn_io_check_grid_size(columns, rows, at, error));
    made->samples = malloc(columns * rows * sizeof *made->samples);
    if (!made->samples) return FAIL(error, JN_NO_MEMORY, at, "out of memory for %zu x %zu samples", columns, rows);
    made->columns = columns;
    made->rows = rows;
    return JN_OK;
}

static jn_status choose_window(grid *window, size_t columns, size_t rows, const jn_map_options *options, const place *at,
                               jn_error *error) {
    const int *crop = options->crop;
    window->cropped = true;
    window->columns = columns;
    window->rows = rows;
    if (!is_given(options, KEY_CROP)) return JN_OK;
    window->first_column = (size_t)crop[0];
    window->first_row = (size_t)crop[1];
    window->columns = (size_t)crop[2];
    window->rows = (size_t)crop[3];
    if (crop[2] < 2 || crop[3] < 2)
        return REFUSE(error, at, "crop keeps %d x %d samples, and a map needs at least 2 x 2", crop[2], crop[3]);
    if (columns > LONGEST_FILE_SIDE || rows > LONGEST_FILE_SIDE)
        return FAIL(error, JN_LIMIT, at, "%zu x %zu samples are past the limit of %d a side for a file that is cropped",
                    columns, rows, LONGEST_FILE_SIDE);
    if (window->first_column + window->columns > columns || window->first_row + window->rows > rows)
        return REFUSE(error, at, "crop asks for %d x %d samples from column %d, row %d, but there are only %zu x %zu",
                      crop[2], crop[3], crop[0], crop[1], columns, rows);
    return JN_OK;
}

jn_status jn_io_allocate_window(grid *made, size_t columns, size_t rows, const jn_map_options *options, const place *at,
                                jn_error *error) {
    TRY(choose_window(made, columns, rows, options, at, error));
    return jn_io_allocate_grid(made, made->columns, made->rows, at, error);
}

jn_status jn_io_crop_grid(grid *heights, const jn_map_options *options, const place *at, jn_error *error) {
    if (heights->cropped || !is_given(options, KEY_CROP)) return JN_OK;
    const size_t stride = heights->columns;
    TRY(choose_window(heights, heights->columns, heights->rows, options, at, error));
    for (size_t j = 0; j < heights->rows; j++)
        memmove(heights->samples + j * heights->columns,
                heights->samples + (heights->first_row + j) * stride + heights->first_column,
                heights->columns * sizeof(float));
    return JN_OK;
}

jn_status jn_io_convert_to_metres(grid *heights, const jn_map_options *options, note_list *notes, const place *at,
                                  jn_error *error) {
    const bool integers = heights->full_scale > 0;
    const double low = integers ? options->height_range[0] : 0;
    const double step = integers ? (options->height_range[1] - low) / heights->full_scale : 1;
    float suspect = 0;
    for (size_t i = 0; i < heights->columns * heights->rows; i++) {
        const float stored = !heights->decoded && is_void(heights->samples[i], options) ? NAN : heights->samples[i];
        if (stored == -9999 || stored == -32767 || stored == -99999) suspect = stored;
        const double height = (low + step * stored) * options->height_scale;
        if (fabs(height) > JN_MAX_HEIGHT)
            return FAIL(error, JN_LIMIT, at, "row %zu, column %zu: the height %g m is past the limit of %.0f m; check %s",
                        heights->first_row + i / heights->columns + 1, heights->first_column + i % heights->columns + 1,
                        height, JN_MAX_HEIGHT,
                        is_given(options, KEY_HEIGHT_SCALE) ? "height_scale"
                                                            : "no_data, or a headerless file's byte_order");
        heights->samples[i] = (float)height;
    }
    if (suspect != 0)
        NOTE(notes, at, "has heights of %.0f; if that means no data, set no_data (--no-data %.0f)", suspect, suspect);
    return JN_OK;
}
