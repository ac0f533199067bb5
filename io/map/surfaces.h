// The terrain key `surfaces`: a byte for each cell.
#ifndef JOUNCE_IO_SURFACES_H
#define JOUNCE_IO_SURFACES_H

#include "map/formats.h"

typedef struct surface_sheet {
    uint8_t *bytes;       // From the south.
    size_t columns, rows; // Of cells.
    bool south_first;     // In the source.
} surface_sheet;

// `column` and `row` are the source's. One that has a value for each sample loses its last row and column.
static inline void set_surface(surface_sheet *sheet, size_t column, size_t row, uint8_t value) {
    if (column < sheet->columns && row < sheet->rows)
        sheet->bytes[(sheet->south_first ? row : sheet->rows - 1 - row) * sheet->columns + column] = value;
}

jn_status jn_io_check_surfaces_size(const surface_sheet *sheet, size_t columns, size_t rows, const place *at,
                                    jn_error *error);

// These fill a sheet that is already allocated.
jn_status jn_io_read_inline_surfaces(const json_t *rows, surface_sheet *read, const place *at, jn_error *error);
jn_status jn_io_read_surfaces_file(const place *at, surface_sheet *read, jn_error *error);
jn_status jn_io_read_png_surfaces(const map_file *file, surface_sheet *read, jn_error *error);

#endif
