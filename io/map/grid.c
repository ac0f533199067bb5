#include "map/grid.h"

#include <math.h>
#include <stdlib.h>

jn_status jn_io_check_grid_size(size_t columns, size_t rows, const place *at, jn_error *error) {
    if (columns > JN_MAX_SAMPLES || rows > JN_MAX_SAMPLES)
        return FAIL(error, JN_LIMIT, at, "%zu x %zu samples are past the limit of %d a side", columns, rows,
                    JN_MAX_SAMPLES);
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

jn_status jn_io_convert_to_metres(grid *heights, const jn_map_options *options, const place *at, jn_error *error) {
    const bool integers = heights->full_scale > 0;
    const double low = integers ? options->height_range[0] : 0;
    const double step = integers ? (options->height_range[1] - low) / heights->full_scale : 1;
    for (size_t i = 0; i < heights->columns * heights->rows; i++) {
        const double height = (low + step * heights->samples[i]) * options->height_scale;
        if (fabs(height) > JN_MAX_HEIGHT)
            return FAIL(error, JN_LIMIT, at, "row %zu, column %zu: the height %g m is past the limit of %.0f m; check %s",
                        i / heights->columns + 1, i % heights->columns + 1, height, JN_MAX_HEIGHT,
                        is_given(options, KEY_HEIGHT_SCALE) ? "height_scale" : "byte_order");
        heights->samples[i] = (float)height;
    }
    return JN_OK;
}

// Bridges each gap in a line with a straight slope, and extends the ends. Returns how many samples it filled.
static size_t fill_line(float *first, size_t count, size_t stride) {
    size_t filled = 0;
    for (size_t start = 0; start < count; start++) {
        size_t end = start;
        while (end < count && isnan(first[end * stride]))
            end++;
        if (end == start) continue;
        if (end - start == count) return 0;
        const double before = first[(start > 0 ? start - 1 : end) * stride];
        const double after = end < count ? first[end * stride] : before;
        for (size_t i = start; i < end; i++)
            first[i * stride] = (float)(before + (after - before) * (double)(i - start + 1) / (double)(end - start + 1));
        filled += end - start;
        start = end;
    }
    return filled;
}

jn_status jn_io_fill_voids(grid *heights, size_t *filled, const place *at, jn_error *error) {
    size_t empty_rows = 0;
    *filled = 0;
    for (size_t row = 0; row < heights->rows; row++) {
        float *first = heights->samples + row * heights->columns;
        *filled += fill_line(first, heights->columns, 1);
        if (isnan(*first)) empty_rows++;
    }
    if (empty_rows == heights->rows) return FAIL(error, JN_BAD_FILE, at, "has no data: every sample is NaN");
    for (size_t column = 0; empty_rows > 0 && column < heights->columns; column++)
        *filled += fill_line(heights->samples + column, heights->rows, heights->columns);
    return JN_OK;
}

jn_status jn_io_read_inline_heights(json_t *rows, grid *read, const place *at, jn_error *error) {
    static const field height = {.type = FIELD_FLOAT, .min = -JN_MAX_HEIGHT, .max = JN_MAX_HEIGHT};
    if (!json_is_array(rows)) return REFUSE_TYPE(error, at, "an array of rows", rows);
    const size_t columns = json_array_size(json_array_get(rows, 0));
    for (size_t j = 0; j < json_array_size(rows); j++) {
        const json_t *row = json_array_get(rows, j);
        if (!json_is_array(row)) return REFUSE_TYPE(error, AT_INDEX(at, j), "a row of numbers", row);
        if (json_array_size(row) != columns)
            return REFUSE(error, AT_INDEX(at, j), "has %zu numbers, but the first row has %zu", json_array_size(row),
                          columns);
    }
    TRY(jn_io_allocate_grid(read, columns, json_array_size(rows), at, error));
    for (size_t j = 0; j < read->rows; j++) {
        const json_t *row = json_array_get(rows, j);
        for (size_t i = 0; i < columns; i++)
            TRY(jn_io_read_field(json_array_get(row, i), &height, &read->samples[j * columns + i],
                                 AT_INDEX(AT_INDEX(at, j), i), error));
    }
    return JN_OK;
}

typedef struct generator {
    uint32_t seed;
    int size[2];
    double relief;
} generator;

static const field generator_fields[] = {
    {"seed", FIELD_UINT32, .offset = offsetof(generator, seed), .max = UINT32_MAX},
    {"size", FIELD_INT, FIELD_ONE_FOR_ALL, offsetof(generator, size), .count = 2, .min = 2, .max = JN_MAX_SAMPLES},
    {"relief", FIELD_DOUBLE, .offset = offsetof(generator, relief), .min = 0.001, .max = 10000},
};

jn_status jn_io_generate_heights(json_t *settings, const jn_map_options *options, grid *made, const place *at,
                                 jn_error *error) {
    generator asked = {.seed = 1, .size = {1025, 1025}};
    if (settings) TRY(jn_io_read_object(settings, (field_table)TABLE_OF(generator_fields), &asked, at, error));
    TRY(jn_io_allocate_grid(made, (size_t)asked.size[0], (size_t)asked.size[1], at, error));
    made->south_first = true;
    const jn_landscape_def *landscape =
        JN_DEF(jn_landscape_def, .columns = asked.size[0], .rows = asked.size[1], .seed = asked.seed,
               .cell = {options->cell[0], options->cell[1]}, .relief = asked.relief);
    jn_error cause;
    return jn_generate_landscape(landscape, made->samples, &cause) == JN_OK ? JN_OK : PASS_ON(error, at, cause);
}
