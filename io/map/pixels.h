// How a picture's pixels become heights, whichever library decodes it.
#ifndef JOUNCE_IO_PIXELS_H
#define JOUNCE_IO_PIXELS_H

#include "map/formats.h"

// A grey pixel has three equal channels.
typedef struct pixel {
    unsigned red, green, blue;
    bool transparent;
} pixel;

// Refuses options that do not suit the picture, and sets what its samples mean.
jn_status jn_io_begin_picture(const map_file *file, int bits, bool has_colour, grid *read, jn_error *error);

// NaN for black, which stands for no data in Terrarium and, where it is transparent, in Terrain-RGB.
float jn_io_decode_colour(pixel value, jn_encoding encoding);

// `column` and `row` are the file's, and lie in the grid's window.
static inline jn_status store_height(const map_file *file, pixel value, size_t column, size_t row, grid *read,
                                     jn_error *error) {
    float *sample = &read->samples[(row - read->first_row) * read->columns + column - read->first_column];
    if (file->options->encoding != JN_ENCODING_GREY) {
        *sample = jn_io_decode_colour(value, file->options->encoding);
        return JN_OK;
    }
    *sample = (float)value.red;
    if (value.red == value.green && value.red == value.blue) return JN_OK;
    const double spread = fmax(fmax(value.red, value.green), value.blue) - fmin(fmin(value.red, value.green), value.blue);
    if (spread * 255 <= 8 * read->full_scale) return JN_OK;
    return FAIL(error, JN_BAD_FILE, file->at,
                "is in colour (its channels differ by more than 8/255 in row %zu, column %zu); set encoding (--encoding) "
                "to terrain-rgb or terrarium, or save the heights as a grey picture",
                row + 1, column + 1);
}

#endif
