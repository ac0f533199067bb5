// The heights that a scenario holds itself: rows of numbers, or the settings of a generated landscape.
#include "map/grid.h"

jn_status jn_io_check_row(const json_t *row, size_t columns, const place *at, jn_error *error) {
    if (!json_is_array(row)) return REFUSE_TYPE(error, at, "a row of numbers", row);
    if (json_array_size(row) == columns) return JN_OK;
    return REFUSE(error, at, "has %zu numbers, but the first row has %zu", json_array_size(row), columns);
}

jn_status jn_io_read_inline_heights(json_t *rows, grid *read, const place *at, jn_error *error) {
    static const field height = {.type = FIELD_FLOAT, .min = -JN_MAX_HEIGHT, .max = JN_MAX_HEIGHT};
    if (!json_is_array(rows)) return REFUSE_TYPE(error, at, "an array of rows", rows);
    const size_t columns = json_array_size(json_array_get(rows, 0));
    for (size_t j = 0; j < json_array_size(rows); j++)
        TRY(jn_io_check_row(json_array_get(rows, j), columns, AT_INDEX(at, j), error));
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
