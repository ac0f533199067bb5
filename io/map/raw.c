// Headerless files: rows of 16-bit unsigned integers or of 32-bit floats, and SRTM tiles.
#include "map/formats.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static jn_status allocate_to_fit(const map_file *file, size_t sample_bytes, grid *read, size_t *file_columns,
                                 jn_error *error) {
    const bool sized = is_given(file->options, KEY_SIZE);
    const size_t side = (size_t)llround(sqrt((double)file->bytes / (double)sample_bytes));
    const size_t columns = sized ? (size_t)file->options->size[0] : side;
    const size_t rows = sized ? (size_t)file->options->size[1] : side;
    *file_columns = columns;
    const uint64_t needed = (uint64_t)columns * rows * sample_bytes;
    if (needed == file->bytes) return jn_io_allocate_window(read, columns, rows, file->options, file->at, error);
    if (!is_given(file->options, KEY_CROP) && (columns > JN_MAX_SAMPLES || rows > JN_MAX_SAMPLES))
        return jn_io_check_grid_size(columns, rows, file->at, error);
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
static const unsigned char *read_row(const map_file *file, size_t file_columns, const grid *read, size_t j,
                                     size_t sample_bytes) {
    unsigned char *bytes = (unsigned char *)(read->samples + (j + 1) * read->columns) - read->columns * sample_bytes;
    const uint64_t start = ((uint64_t)(read->first_row + j) * file_columns + read->first_column) * sample_bytes;
    if (fseeko(file->stream, (off_t)start, SEEK_SET) != 0) return NULL;
    return fread(bytes, sample_bytes, read->columns, file->stream) == read->columns ? bytes : NULL;
}

jn_status jn_io_read_raw16(const map_file *file, grid *read, jn_error *error) {
    size_t file_columns;
    TRY(allocate_to_fit(file, 2, read, &file_columns, error));
    read->full_scale = UINT16_MAX;
    const size_t high = file->options->byte_order == JN_BIG_ENDIAN ? 0 : 1;
    uint64_t high_change = 0, low_change = 0;
    for (size_t j = 0; j < read->rows; j++) {
        float *row = read->samples + j * read->columns;
        const unsigned char *bytes = read_row(file, file_columns, read, j, 2);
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
    size_t file_columns;
    TRY(allocate_to_fit(file, 4, read, &file_columns, error));
    const size_t flip = file->options->byte_order == JN_BIG_ENDIAN ? 3 : 0;
    for (size_t j = 0; j < read->rows; j++) {
        float *row = read->samples + j * read->columns;
        const unsigned char *bytes = read_row(file, file_columns, read, j, 4);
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

// Finds a tile's name, such as N44W072, anywhere in a file's name: it is the south-west corner.
static bool find_tile_corner(const char *path, double lon_lat[2]) {
    const char *slash = strrchr(path, '/');
    for (const char *name = slash ? slash + 1 : path; *name; name++) {
        char north[2], latitude[3], east[2], longitude[4];
        if (sscanf(name, "%1[NSns]%2[0-9]%1[EWew]%3[0-9]", north, latitude, east, longitude) != 4 ||
            strlen(latitude) != 2 || strlen(longitude) != 3)
            continue;
        lon_lat[0] = strtod(longitude, NULL) * (toupper(east[0]) == 'E' ? 1 : -1);
        lon_lat[1] = strtod(latitude, NULL) * (toupper(north[0]) == 'N' ? 1 : -1);
        return lon_lat[1] >= -90 && lon_lat[1] < 90 && fabs(lon_lat[0]) <= 180;
    }
    return false;
}

jn_status jn_io_read_hgt(const map_file *file, grid *read, jn_error *error) {
    static const size_t sizes[][2] = {{1201, 1201}, {1801, 3601}, {3601, 3601}, {7201, 7201}};
    size_t columns = 0, rows = 0;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (file->bytes != 2 * sizes[i][0] * sizes[i][1]) continue;
        columns = sizes[i][0];
        rows = sizes[i][1];
    }
    if (!columns)
        return FAIL(error, JN_BAD_FILE, file->at,
                    "is truncated, or no SRTM tile: %" PRIu64
                    " bytes are not the size of one, such as 1201 x 1201 or 3601 x 3601 samples",
                    file->bytes);
    const double across = 1 / (double)(columns - 1), down = 1 / (double)(rows - 1);
    double corner[2];
    if (find_tile_corner(file->at->file, corner)) {
        read->where = (georeference){
            .has_grid = true, .first = {corner[0], corner[1] + 1}, .across = {across, 0}, .down = {0, -down}};
        jn_io_take_as_wgs84(&read->where);
    } else if (!is_given(file->options, KEY_CELL)) {
        return REFUSE(error, file->at,
                      "an SRTM tile's name tells its latitude, and so its spacing; name it like N44W072.hgt, or set cell "
                      "(--cell X,%.1f, where X is %.1f times the latitude's cosine)",
                      111132 * down, 111320 * across);
    }
    TRY(jn_io_allocate_window(read, columns, rows, file->options, file->at, error));
    for (size_t j = 0; j < read->rows; j++) {
        const unsigned char *bytes = read_row(file, columns, read, j, 2);
        if (!bytes) return FAIL(error, JN_BAD_FILE, file->at, "cannot read row %zu", j + 1);
        for (size_t i = 0; i < read->columns; i++, bytes += 2)
            read->samples[j * read->columns + i] = (float)(bytes[0] * 256 + bytes[1] - (bytes[0] < 128 ? 0 : 65536));
    }
    return JN_OK;
}
