// Headerless files: rows of 16-bit unsigned integers, or of 32-bit floats.
#include "map/formats.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static jn_status allocate_to_fit(const map_file *file, size_t sample_bytes, grid *read, jn_error *error) {
    const bool sized = is_given(file->options, KEY_SIZE);
    const size_t side = (size_t)llround(sqrt((double)file->bytes / (double)sample_bytes));
    const size_t columns = sized ? (size_t)file->options->size[0] : side;
    const size_t rows = sized ? (size_t)file->options->size[1] : side;
    const uint64_t needed = (uint64_t)columns * rows * sample_bytes;
    if (needed == file->bytes || columns > JN_MAX_SAMPLES) return jn_io_allocate_grid(read, columns, rows, file->at, error);
    if (sized)
        return FAIL(error, JN_BAD_FILE, file->at,
                    "has %" PRIu64 " bytes, but a size of %zu x %zu at %zu bits a sample needs %" PRIu64, file->bytes,
                    columns, rows, sample_bytes * 8, needed);
    return FAIL(error, JN_BAD_FILE, file->at,
                "its %" PRIu64 " bytes are no square of %zu-bit samples; unless it is truncated, give its size as "
                "columns and rows",
                file->bytes, sample_bytes * 8);
}

// Reads a row's bytes into the end of its own floats, where converting from the front never overtakes them.
static const unsigned char *read_row(const map_file *file, float *row, size_t columns, size_t sample_bytes) {
    unsigned char *bytes = (unsigned char *)(row + columns) - columns * sample_bytes;
    return fread(bytes, sample_bytes, columns, file->stream) == columns ? bytes : NULL;
}

jn_status jn_io_read_raw16(const map_file *file, grid *read, jn_error *error) {
    TRY(allocate_to_fit(file, 2, read, error));
    read->full_scale = UINT16_MAX;
    const size_t high = file->options->byte_order == JN_BIG_ENDIAN ? 0 : 1;
    uint64_t high_change = 0, low_change = 0;
    for (size_t j = 0; j < read->rows; j++) {
        float *row = read->samples + j * read->columns;
        const unsigned char *bytes = read_row(file, row, read->columns, 2);
        if (!bytes) return FAIL(error, JN_BAD_FILE, file->at, "cannot read row %zu", j + 1);
        int last_high = bytes[high], last_low = bytes[1 - high];
        for (size_t i = 0; i < read->columns; i++, bytes += 2) {
            high_change += (uint64_t)abs(bytes[high] - last_high);
            low_change += (uint64_t)abs(bytes[1 - high] - last_low);
            last_high = bytes[high];
            last_low = bytes[1 - high];
            row[i] = (float)(last_high * 256 + last_low);
        }
    }
    // On real ground, the high byte changes less from sample to sample than the low one.
    if (!is_given(file->options, KEY_BYTE_ORDER) && low_change > 0 && high_change > 4 * low_change)
        read->doubt = "the heights look like noise; byte_order may be big";
    return JN_OK;
}

jn_status jn_io_read_raw32(const map_file *file, grid *read, jn_error *error) {
    TRY(allocate_to_fit(file, 4, read, error));
    const size_t flip = file->options->byte_order == JN_BIG_ENDIAN ? 3 : 0;
    for (size_t j = 0; j < read->rows; j++) {
        float *row = read->samples + j * read->columns;
        const unsigned char *bytes = read_row(file, row, read->columns, 4);
        if (!bytes) return FAIL(error, JN_BAD_FILE, file->at, "cannot read row %zu", j + 1);
        for (size_t i = 0; i < read->columns; i++, bytes += 4) {
            uint32_t bits = 0;
            for (size_t k = 0; k < 4; k++)
                bits |= (uint32_t)bytes[k ^ flip] << (8 * k);
            memcpy(&row[i], &bits, sizeof bits);
        }
    }
    return JN_OK;
}
