#include "map/pixels.h"

jn_status jn_io_begin_picture(const map_file *file, int bits, bool has_colour, grid *read, jn_error *error) {
    if (file->options->encoding == JN_ENCODING_GREY) {
        read->full_scale = (1 << bits) - 1;
        return JN_OK;
    }
    if (bits != 8 || !has_colour)
        return REFUSE(error, file->at, "this encoding needs 8-bit colour, and the picture is %d-bit %s", bits,
                      has_colour ? "colour" : "grey");
    return jn_io_refuse_unused_options(file->options, KEY_BIT(KEY_ENCODING), "its encoding gives metres", file->at, error);
}

float jn_io_decode_colour(pixel value, jn_encoding encoding) {
    const double code = value.red * 65536.0 + value.green * 256.0 + value.blue;
    if (code == 0 && (encoding == JN_ENCODING_TERRARIUM || value.transparent)) return NAN;
    return (float)(encoding == JN_ENCODING_TERRARIUM ? code / 256 - 32768 : (code - 100000) / 10);
}
