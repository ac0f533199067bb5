#include "map/surfaces.h"

jn_status jn_io_check_surfaces_size(const surface_sheet *sheet, size_t columns, size_t rows, const place *at,
                                    jn_error *error) {
    for (size_t extra = 0; extra < 2; extra++)
        if (columns == sheet->columns + extra && rows == sheet->rows + extra) return JN_OK;
    return REFUSE(error, at, "its size is %zu x %zu, but the map has %zu x %zu cells and %zu x %zu samples", columns, rows,
                  sheet->columns, sheet->rows, sheet->columns + 1, sheet->rows + 1);
}

jn_status jn_io_read_inline_surfaces(const json_t *rows, surface_sheet *read, const place *at, jn_error *error) {
    static const field surface = {.type = FIELD_INT, .max = UINT8_MAX};
    if (!json_is_array(rows)) return REFUSE_TYPE(error, at, "an array of rows, or a PNG's name", rows);
    const size_t columns = json_array_size(json_array_get(rows, 0));
    for (size_t j = 0; j < json_array_size(rows); j++) {
        const json_t *row = json_array_get(rows, j);
        TRY(jn_io_check_row(row, columns, AT_INDEX(at, j), error));
        for (size_t i = 0; i < columns; i++) {
            int value = 0;
            TRY(jn_io_read_field(json_array_get(row, i), &surface, &value, AT_INDEX(AT_INDEX(at, j), i), error));
            set_surface(read, i, j, (uint8_t)value);
        }
    }
    return jn_io_check_surfaces_size(read, columns, json_array_size(rows), at, error);
}

jn_status jn_io_read_surfaces_file(const place *at, surface_sheet *read, jn_error *error) {
    map_file file = {.at = at};
    TRY(jn_io_open_map_file(&file, error));
    const jn_status status = jn_io_read_png_surfaces(&file, read, error);
    (void)fclose(file.stream);
    return status;
}
