// PNG heightmaps, read a row at a time with their values as stored: no gamma, and alpha is ignored.
#include "map/formats.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, CHUNK_OVERHEAD = 12, BEST_DEFLATE_RATIO = 1032, GREY_TOLERANCE_8_BITS = 8 };

typedef struct png_reader {
    const map_file *file;
    jn_error *error;
    png_structp png;
    png_infop info;
    png_bytep row;
    size_t channels, sample_bytes;
} png_reader;

static void on_error(png_structp png, png_const_charp message) {
    const png_reader *reader = png_get_error_ptr(png);
    jn_io_report(reader->error, JN_BAD_FILE, reader->file->at, "is a damaged or truncated PNG: %s", message);
    png_longjmp(png, 1);
}

// libpng warns of colour profiles and the like, which have no bearing on heights.
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

// Hops from chunk to chunk, so that a big file that was cut short is refused before its rows fill the memory.
static bool reaches_its_end(const map_file *file) {
    const off_t resume = ftello(file->stream);
    png_byte head[8] = {0};
    uint64_t next = SIGNATURE_BYTES;
    while (memcmp(head + 4, "IEND", 4) != 0) {
        if (fseeko(file->stream, (off_t)next, SEEK_SET) != 0 || fread(head, sizeof head, 1, file->stream) != 1)
            return false;
        const png_uint_32 length = png_get_uint_32(head);
        if (head[4] < 'A') return false;
        next += (uint64_t)length + CHUNK_OVERHEAD;
    }
    return fseeko(file->stream, resume, SEEK_SET) == 0;
}

static unsigned sample_at(const png_reader *reader, const png_byte *pixel, size_t channel) {
    return reader->sample_bytes == 2 ? pixel[2 * channel] * 256U + pixel[2 * channel + 1] : pixel[channel];
}

static bool is_grey(const png_reader *reader, const png_byte *pixel) {
    const int red = (int)sample_at(reader, pixel, 0), green = (int)sample_at(reader, pixel, 1),
              blue = (int)sample_at(reader, pixel, 2);
    const int tolerance = GREY_TOLERANCE_8_BITS * (reader->sample_bytes == 2 ? 257 : 1);
    return abs(red - green) <= tolerance && abs(green - blue) <= tolerance && abs(red - blue) <= tolerance;
}

// An interlaced picture comes as seven sparse ones, and any other as one that is full.
typedef struct png_pass {
    size_t first_column, first_row, column_step, row_step;
} png_pass;

static jn_status read_pass(const png_reader *reader, png_pass pass, grid *read) {
    if (pass.first_column >= read->columns) return JN_OK;
    for (size_t j = pass.first_row; j < read->rows; j += pass.row_step) {
        png_read_row(reader->png, reader->row, NULL);
        const png_byte *pixel = reader->row;
        for (size_t i = pass.first_column; i < read->columns; i += pass.column_step) {
            if (reader->channels >= 3 && !is_grey(reader, pixel))
                return FAIL(reader->error, JN_BAD_FILE, reader->file->at,
                            "is in colour (its channels differ by more than 8/255 in row %zu, column %zu), but the "
                            "encoding is grey; save the heights as a grey picture",
                            j + 1, i + 1);
            read->samples[j * read->columns + i] = (float)sample_at(reader, pixel, 0);
            pixel += reader->channels * reader->sample_bytes;
        }
    }
    return JN_OK;
}

static jn_status read_header(png_reader *reader, grid *read) {
    const map_file *file = reader->file;
    png_init_io(reader->png, file->stream);
    png_set_user_limits(reader->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Ours are lower, and have a clearer message.
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(reader->png, reader->info);
    const size_t columns = png_get_image_width(reader->png, reader->info);
    const size_t rows = png_get_image_height(reader->png, reader->info);
    TRY(jn_io_check_grid_size(columns, rows, file->at, reader->error));
    const uint64_t pixel_bytes = (uint64_t)png_get_rowbytes(reader->png, reader->info) * rows;
    if (pixel_bytes / BEST_DEFLATE_RATIO > file->bytes || !reaches_its_end(file))
        return FAIL(reader->error, JN_BAD_FILE, file->at, "is truncated or damaged: it ends before its %zu x %zu pixels do",
                    columns, rows);

    png_set_expand(reader->png);
    png_read_update_info(reader->png, reader->info);
    reader->channels = png_get_channels(reader->png, reader->info);
    reader->sample_bytes = png_get_bit_depth(reader->png, reader->info) / 8U;
    read->full_scale = reader->sample_bytes == 2 ? UINT16_MAX : UINT8_MAX;
    reader->row = malloc(png_get_rowbytes(reader->png, reader->info));
    if (!reader->row) return OUT_OF_MEMORY(reader->error, file->at);
    return jn_io_allocate_grid(read, columns, rows, file->at, reader->error);
}

static jn_status read_picture(png_reader *reader, grid *read) {
    TRY(read_header(reader, read));
    if (png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE)
        return read_pass(reader, (png_pass){0, 0, 1, 1}, read);
    for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        const png_pass pass = {(size_t)PNG_PASS_START_COL(i), (size_t)PNG_PASS_START_ROW(i), (size_t)PNG_PASS_COL_OFFSET(i),
                               (size_t)PNG_PASS_ROW_OFFSET(i)};
        TRY(read_pass(reader, pass, read));
    }
    return JN_OK;
}

static jn_status read_guarded(png_reader *reader, grid *read) {
    if (setjmp(png_jmpbuf(reader->png))) return JN_BAD_FILE;
    return read_picture(reader, read);
}

jn_status jn_io_read_png(const map_file *file, grid *read, jn_error *error) {
    png_reader reader = {.file = file, .error = error};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    reader.info = png_create_info_struct(reader.png);
    const jn_status status = reader.info ? read_guarded(&reader, read) : OUT_OF_MEMORY(error, file->at);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.row);
    return status;
}
