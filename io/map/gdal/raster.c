// Pictures and elevation models that GDAL decodes.
#include "map/gdal/library.h"
#include "map/pixels.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MASK = 4, LAYERS };

typedef struct raster {
    const gdal_library *gdal;
    const map_file *file;
    const gdal_format *format;
    jn_error *error;
    char complaint[300]; // GDAL's first.
    GDALDatasetH dataset;
    GDALRasterBandH layers[LAYERS]; // Red or the only one, green, blue, alpha and the mask; NULL where unused.
    GDALColorTableH palette;
    bool is_picture, signed_bytes;
    double scale, offset; // To metres.
    double *rows;         // One for each layer.
} raster;

static _Thread_local raster *complaining;

static void CPL_STDCALL on_error(CPLErr kind, CPLErrorNum number, const char *message) {
    (void)number;
    if (kind < CE_Failure || complaining->complaint[0]) return;
    // The name in the view would mean nothing to the user.
    const char *name = strstr(message, VIEW_STEM), *after_name = name ? strstr(name, ": ") : NULL;
    (void)snprintf(complaining->complaint, sizeof complaining->complaint, "%s",
                   after_name ? after_name + 2
                   : name     ? ""
                              : message);
}

static jn_status refuse_damage(const raster *source) {
    return FAIL(source->error, JN_BAD_FILE, source->file->at,
                "is truncated or damaged, or of a kind that GDAL's %s driver cannot read%s%s", source->format->driver,
                source->complaint[0] ? ": " : "", source->complaint);
}

// GDAL reads a word in an ESRI grid as 0, and lets the rows slip where a value is missing or extra.
static jn_status check_esri_values(const raster *source, size_t wanted) {
    const map_file *file = source->file;
    size_t values = 0;
    char word[64];
    for (bool first = true; fscanf(file->stream, "%63s", word) == 1; first = false) {
        const char *bare = word + (word[0] == '-' || word[0] == '+');
        const bool is_value =
            strcasecmp(bare, "nan") == 0 || strcmp(word, "null") == 0 ||
            (strpbrk(bare, "0123456789") && !isalpha((unsigned char)*bare) && !bare[strspn(bare, "0123456789.,eE+-")]);
        if (is_value)
            values++;
        else if (values > 0)
            return FAIL(source->error, JN_BAD_FILE, file->at, "value %zu, \"%s\", is not a number", values + 1, word);
        else if (!(first && strcmp(word, "\xef\xbb\xbf") == 0) && fscanf(file->stream, "%63s", word) != 1)
            break; // A header's key has a value.
    }
    if (values == wanted) return JN_OK;
    return FAIL(source->error, JN_BAD_FILE, file->at, "is %s: it has %zu values, where ncols and nrows make %zu",
                values < wanted ? "truncated" : "damaged", values, wanted);
}

static jn_status begin_picture(raster *source, int bands, grid *read) {
    const gdal_library *gdal = source->gdal;
    GDALRasterBandH first = source->layers[0];
    source->palette = gdal->GDALGetRasterColorTable(first);
    for (int i = 1; bands >= 3 && i < bands && i < MASK; i++)
        source->layers[i] = gdal->GDALGetRasterBand(source->dataset, i + 1);
    const int widest = gdal->GDALGetRasterDataType(first) == GDT_Byte ? 8 : 16;
    const char *stated = gdal->GDALGetMetadataItem(first, "NBITS", "IMAGE_STRUCTURE");
    const long bits = stated ? strtol(stated, NULL, 10) : widest;
    return jn_io_begin_picture(source->file,
                               source->palette              ? 8
                               : bits >= 1 && bits < widest ? (int)bits
                                                            : widest,
                               source->palette || bands >= 3, read, source->error);
}

static jn_status begin_elevation_model(raster *source, int bands, grid *read) {
    const map_file *file = source->file;
    TRY(jn_io_refuse_unused_options(file->options, 0, "an elevation model", file->at, source->error));
    double unit;
    TRY(jn_io_read_vertical_unit(source->gdal, source->dataset, file, &unit, source->error));
    source->scale *= unit;
    source->offset *= unit;
    read->decoded = true;
    if (bands > 1) NOTE(file->notes, file->at, "has %d bands; the first is taken as the heights", bands);
    return JN_OK;
}

// Unsigned integers are a picture's levels, unless the file says something that only an elevation model would.
static jn_status choose_meaning(raster *source, grid *read) {
    const gdal_library *gdal = source->gdal;
    const int bands = gdal->GDALGetRasterCount(source->dataset);
    GDALRasterBandH first = source->layers[0];
    const GDALDataType type = gdal->GDALGetRasterDataType(first);
    if (gdal->GDALDataTypeIsComplex(type))
        return FAIL(source->error, JN_BAD_FILE, source->file->at, "holds complex numbers, not heights");
    const char *pixel_type = gdal->GDALGetMetadataItem(first, "PIXELTYPE", "IMAGE_STRUCTURE");
    source->signed_bytes = pixel_type && strcmp(pixel_type, "SIGNEDBYTE") == 0;
    source->scale = gdal->GDALGetRasterScale(first, NULL);
    source->offset = gdal->GDALGetRasterOffset(first, NULL);
    const bool has_levels = (type == GDT_Byte && !source->signed_bytes) || type == GDT_UInt16;
    const bool has_units = source->scale != 1 || source->offset != 0 || *gdal->GDALGetRasterUnitType(first);
    const bool might_be_model =
        read->where.has_grid && !source->format->is_picture && !is_given(source->file->options, KEY_HEIGHT_RANGE);
    source->is_picture = has_levels && (bands >= 3 || !(has_units || might_be_model));
    if (type == GDT_Byte && has_levels && !has_units && !source->is_picture)
        NOTE(source->file->notes, source->file->at,
             "has a georeference, so its 8-bit values are taken as metres; set height_range (--height-range LOW,HIGH) if "
             "they are shades");

    // Alpha is no void in a picture, and neither is one channel's no-data value.
    const int mask = gdal->GDALGetMaskFlags(first);
    const bool ignored = source->is_picture && ((mask & GMF_ALPHA) || (bands >= 3 && mask == GMF_NODATA));
    if (!(mask & GMF_ALL_VALID) && !ignored) source->layers[MASK] = gdal->GDALGetMaskBand(first);
    return source->is_picture ? begin_picture(source, bands, read) : begin_elevation_model(source, bands, read);
}

static jn_status fetch_row(const raster *source, size_t row, const grid *read) {
    const int columns = (int)read->columns;
    const size_t short_reads = jn_io_count_short_reads();
    for (size_t k = 0; k < LAYERS; k++)
        if (source->layers[k] &&
            source->gdal->GDALRasterIO(source->layers[k], GF_Read, (int)read->first_column, (int)row, columns, 1,
                                       source->rows + k * read->columns, columns, 1, GDT_Float64, 0, 0) != CE_None)
            return refuse_damage(source);
    // The TGA driver takes what is missing as black.
    const bool ran_out = jn_io_count_short_reads() > short_reads && strcmp(source->format->driver, "TGA") == 0;
    return source->complaint[0] || ran_out ? refuse_damage(source) : JN_OK;
}

static pixel pixel_at(const raster *source, const double *value, size_t stride) {
    if (source->palette) {
        GDALColorEntry entry = {0};
        source->gdal->GDALGetColorEntryAsRGB(source->palette, (int)*value, &entry);
        return (pixel){(unsigned)entry.c1, (unsigned)entry.c2, (unsigned)entry.c3, entry.c4 == 0};
    }
    const bool transparent = source->layers[3] && value[3 * stride] == 0;
    if (!source->layers[1]) stride = 0;
    return (pixel){(unsigned)value[0], (unsigned)value[stride], (unsigned)value[2 * stride], transparent};
}

static float elevation(const raster *source, double stored) {
    if (source->signed_bytes && stored > INT8_MAX) stored -= 256;
    if (is_void(stored, source->file->options)) return NAN;
    const double metres = stored * source->scale + source->offset;
    return fabs(metres) > FLT_MAX ? INFINITY : (float)metres;
}

static jn_status read_rows(raster *source, size_t block_rows, grid *read) {
    source->complaint[0] = '\0';
    // The last row first, so that a big file that was cut short is refused before it fills the memory.
    TRY(fetch_row(source, read->first_row + read->rows - 1, read));
    for (size_t j = 0; j < read->rows; j++) {
        const size_t row = read->first_row + j;
        for (size_t k = 0; row % block_rows == 0 && k < LAYERS; k++)
            if (source->layers[k]) source->gdal->GDALFlushRasterCache(source->layers[k]);
        TRY(fetch_row(source, row, read));
        for (size_t i = 0; i < read->columns; i++) {
            const double *value = source->rows + i;
            if (source->layers[MASK] && value[MASK * read->columns] == 0)
                read->samples[j * read->columns + i] = NAN;
            else if (source->is_picture)
                TRY(store_height(source->file, pixel_at(source, value, read->columns), read->first_column + i, row, read,
                                 source->error));
            else
                read->samples[j * read->columns + i] = elevation(source, *value);
        }
    }
    return JN_OK;
}

static jn_status read_dataset(raster *source, grid *read) {
    const gdal_library *gdal = source->gdal;
    const map_file *file = source->file;
    const bool is_text = strcmp(source->format->driver, "AAIGrid") == 0;
    char name[32];
    (void)snprintf(name, sizeof name, VIEW_FOLDER VIEW_STEM "%s", source->format->extension);
    source->dataset =
        gdal->GDALOpenEx(name, GDAL_OF_RASTER | GDAL_OF_INTERNAL, (const char *const[]){source->format->driver, NULL},
                         (const char *const[]){is_text ? "DATATYPE=Float64" : NULL, NULL}, NULL);
    if (!source->dataset || gdal->GDALGetRasterCount(source->dataset) < 1) return refuse_damage(source);
    const size_t columns = (size_t)gdal->GDALGetRasterXSize(source->dataset),
                 rows = (size_t)gdal->GDALGetRasterYSize(source->dataset);
    TRY(jn_io_allocate_window(read, columns, rows, file->options, file->at, source->error));
    if (is_text) TRY(check_esri_values(source, columns * rows));

    source->layers[0] = gdal->GDALGetRasterBand(source->dataset, 1);
    int block[2];
    gdal->GDALGetBlockSize(source->layers[0], &block[0], &block[1]);
    const double block_values = (double)block[0] * block[1] * gdal->GDALGetRasterCount(source->dataset);
    if (block[1] < 1 ||
        block_values > fmin((double)JN_MAX_SAMPLES * JN_MAX_SAMPLES, 4.0 * (double)columns * (double)rows + (1 << 26)))
        return FAIL(source->error, JN_LIMIT, file->at,
                    "its blocks of %d x %d samples are past the limit; save it with smaller tiles", block[0], block[1]);
    TRY(jn_io_read_georeference(gdal, source->dataset, &read->where, file->at, source->error));
    TRY(choose_meaning(source, read));
    source->rows = calloc(LAYERS * read->columns, sizeof *source->rows);
    return source->rows ? read_rows(source, (size_t)block[1], read) : OUT_OF_MEMORY(source->error, file->at);
}

static void note_ignored_sidecar(const map_file *file) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s.aux.xml", file->at->file) < (int)sizeof path && access(path, F_OK) == 0)
        NOTE(file->notes, file->at,
             "its .aux.xml is not read; if that holds a georeference, a scale or no-data, copy the map to a GeoTIFF with "
             "gdal_translate");
}

jn_status jn_io_read_with_gdal(const map_file *file, const gdal_format *format, grid *read, jn_error *error) {
    // A JPEG that was cut short is otherwise only a warning, and a TIFF's vertical system is otherwise dropped.
    static const char *const switches[] = {"GDAL_ERROR_ON_LIBJPEG_WARNING", "GTIFF_REPORT_COMPD_CS"};
    raster source = {.file = file, .format = format, .error = error};
    TRY(jn_io_load_gdal(&source.gdal, file->at, error));
    const gdal_library *gdal = source.gdal;
    note_ignored_sidecar(file);
    complaining = &source;
    gdal->CPLPushErrorHandlerEx(on_error, NULL);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        gdal->CPLSetThreadLocalConfigOption(switches[i], "TRUE");
    jn_io_show_in_view(file->at->file, format->extension);

    const jn_status status = read_dataset(&source, read);

    if (source.dataset) gdal->GDALClose(source.dataset);
    free(source.rows);
    jn_io_show_in_view(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        gdal->CPLSetThreadLocalConfigOption(switches[i], NULL);
    gdal->CPLPopErrorHandler();
    complaining = NULL;
    return status;
}
