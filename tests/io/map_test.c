#include "map_support.h"

#include <locale.h>
#include <png.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { COLUMNS = 11, ROWS = 6 };

typedef struct png_form {
    int type, depth, interlace;
    unsigned tint; // Added to green.
} png_form;

static unsigned level_at(int column, int row, int depth) {
    return (unsigned)(column * 7919 + row * 104729 + 1) % (1U << depth) / (depth >= 8 ? 2 : 1);
}

// It declares a gamma, which must not be applied. A palette runs from white to black.
static void save_png(const char *name, png_form form) {
    FILE *file = fopen(name, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, COLUMNS, ROWS, form.depth, form.type, form.interlace, 0, 0);
    png_set_gAMA(png, info, 0.3);
    const unsigned top = (1U << form.depth) - 1;
    const bool indexed = form.type == PNG_COLOR_TYPE_PALETTE;
    png_color palette[256];
    for (unsigned i = 0; indexed && i <= top; i++)
        memset(&palette[i], (int)((top - i) * 255 / top), sizeof *palette);
    if (indexed) png_set_PLTE(png, info, palette, (int)top + 1);

    const int channels = png_get_channels(png, info);
    png_byte pixels[ROWS][COLUMNS * 8], *rows[ROWS];
    for (int j = 0; j < ROWS; j++) {
        png_byte *next = rows[j] = pixels[j];
        for (int i = 0; i < COLUMNS * channels; i++) {
            unsigned level = level_at(i / channels, j, form.depth) + (i % channels == 1 ? form.tint : 0);
            if (indexed) level = top - level;
            if ((form.type & PNG_COLOR_MASK_ALPHA) && i % channels == channels - 1) level = 0;
            if (form.depth == 16) *next++ = (png_byte)(level >> 8);
            *next++ = (png_byte)level;
        }
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

TEST(every_form_of_png_reads_as_stored) {
    static const int forms[][2] = {
        {PNG_COLOR_TYPE_GRAY, 1},    {PNG_COLOR_TYPE_GRAY, 2}, {PNG_COLOR_TYPE_GRAY, 4},  {PNG_COLOR_TYPE_GRAY, 8},
        {PNG_COLOR_TYPE_GRAY, 16},   {PNG_COLOR_TYPE_GA, 8},   {PNG_COLOR_TYPE_GA, 16},   {PNG_COLOR_TYPE_RGB, 8},
        {PNG_COLOR_TYPE_RGB, 16},    {PNG_COLOR_TYPE_RGBA, 8}, {PNG_COLOR_TYPE_RGBA, 16}, {PNG_COLOR_TYPE_PALETTE, 2},
        {PNG_COLOR_TYPE_PALETTE, 8},
    };
    for (size_t n = 0; n < 2 * COUNT_OF(forms); n++) {
        const png_form form = {forms[n / 2][0], forms[n / 2][1], (int)(n % 2), 0};
        save_png("content-decides.raw", form);
        jn_map *map = load("content-decides.raw", JN_DEF(jn_map_options, .height_range = {-10, 30}));
        for (int j = 0; j < ROWS; j++)
            for (int i = 0; i < COLUMNS; i++)
                assert_near(height(map, i, ROWS - 1 - j), -10 + 40.0 * level_at(i, j, form.depth) / ((1 << form.depth) - 1),
                            1e-5);
        assert_null(jn_map_note(map, 0));
        jn_map_destroy(map);
    }
}

TEST(colour_is_refused_past_8_in_255) {
    for (int depth = 8; depth <= 16; depth += 8) {
        const unsigned tolerance = depth == 8 ? 8 : 8 * 257;
        save_png("tinted.png", (png_form){PNG_COLOR_TYPE_RGB, depth, 0, tolerance});
        jn_map_destroy(load("tinted.png", NULL));
        save_png("tinted.png", (png_form){PNG_COLOR_TYPE_RGB, depth, 0, tolerance + 1});
        assert_refused("tinted.png", NULL, "encoding");
    }
}

TEST(a_png_cut_anywhere_is_refused) {
    save_png("cut.png", (png_form){PNG_COLOR_TYPE_GRAY, 16, 0, 0});
    struct stat about;
    assert_int_equal(stat("cut.png", &about), 0);
    for (off_t length = about.st_size - 5; length >= 8; length--) {
        assert_int_equal(truncate("cut.png", length), 0);
        assert_refused("cut.png", NULL, "truncated");
    }
}

static void save_png_claiming(const char *name, png_uint_32 side) {
    save_png(name, (png_form){PNG_COLOR_TYPE_GRAY, 16, 0, 0});
    png_byte bytes[1024];
    memcpy(bytes, text_of(name), sizeof bytes);
    png_save_uint_32(bytes + 16, side);
    png_save_uint_32(bytes + 20, side);
    png_save_uint_32(bytes + 29, (png_uint_32)crc32(0, bytes + 12, 17));
    save_bytes(name, bytes, sizeof bytes);
}

TEST(a_header_that_claims_too_much_is_refused) {
    save_png_claiming("giant.png", 2000000);
    assert_refused("giant.png", NULL, "limit");
    save_png_claiming("hollow.png", JN_MAX_SAMPLES);
    assert_refused("hollow.png", NULL, "truncated");
}

TEST(raw_files_follow_their_options) {
    save_bytes("OBLONG.R16", (const unsigned char[]){1, 0, 2, 0, 3, 0, 0, 1, 0, 2, 255, 255}, 12);
    assert_refused("OBLONG.R16", NULL, "size");
    assert_refused("OBLONG.R16", JN_DEF(jn_map_options, .size = {4, 2}), "needs 16");

    jn_map *map = load("OBLONG.R16", JN_DEF(jn_map_options, .size = {3, 2}));
    assert_near(height(map, 2, 0), 100, 0);
    assert_says(jn_map_note(map, 0), "height_range");
    jn_map_destroy(map);

    map = load("OBLONG.R16", JN_DEF(jn_map_options, .size = {3, 2}, .height_range = {0, 65535}, .height_scale = 0.5,
                                    .byte_order = JN_BIG_ENDIAN, .flip_rows = true, .cell = {2, 5}, .origin = {10, 20}));
    assert_near(height(map, 14, 20), 3 * 256 * 0.5, 0);
    assert_near(height(map, 12, 25), 2 * 0.5, 0);
    jn_map_destroy(map);
}

TEST(floats_are_metres_and_their_voids_are_filled) {
    // The plane 1.5 + x + 10 y, with a hole and a missing row.
    const float plane[] = {31.5F, NAN, NAN, 34.5F, NAN, NAN, NAN, NAN, 11.5F, 12.5F, 13.5F, 14.5F, 1.5F, 2.5F, 3.5F, 4.5F};
    save_bytes("plane.r32", plane, sizeof plane);
    jn_map *map = load("plane.r32", NULL);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            assert_near(height(map, x, y), 1.5 + x + 10 * y, 1e-5);
    jn_map_info info = {.struct_size = sizeof info};
    assert_int_equal(jn_map_describe(map, &info, NULL), JN_OK);
    assert_int_equal(info.filled, 6);
    jn_map_destroy(map);

    assert_refused("plane.r32", JN_DEF(jn_map_options, .height_range = {0, 9}), "height_range");
    save_bytes("void.r32", (const float[]){NAN, NAN, NAN, NAN}, 16);
    assert_refused("void.r32", NULL, "no data");
    save_bytes("wild.r32", (const float[]){0, 0, INFINITY, 0}, 16);
    assert_refused("wild.r32", NULL, "row 2, column 1");
}

TEST(what_is_no_map_is_refused_by_cause) {
    save_text("notes.doc", "hello");
    save_text("fake.png", "hello, world");
    save_text("empty.raw", "");
    assert_refused("notes.doc", NULL, "unknown format");
    assert_refused("fake.png", NULL, "does not start as a PNG");
    assert_refused("empty.raw", NULL, "empty");
    assert_refused("absent.png", NULL, "cannot open");
    assert_refused(".", NULL, "directory");
}

TEST(options_override_a_scenario_whose_files_are_beside_it) {
    assert_int_equal(mkdir("maps", 0700), 0);
    save_bytes("maps/ramp.r32", (const float[]){0, 8, 0, 8}, 16);
    save_text("maps/s.json", json("{'terrain': {'file': 'ramp.r32', 'cell': 4, 'origin': [100, 0]}}"));
    jn_map_options options = {.struct_size = sizeof options};
    assert_int_equal(jn_map_option_set(&options, "origin", "0, 0", NULL), JN_OK);
    jn_map *map = load("maps/s.json", &options);
    assert_near(height(map, 1, 0), 2, 1e-6);
    jn_map_destroy(map);
}

TEST(a_bad_option_changes_nothing) {
    static const char *const bad[][2] = {{"cell", "0"},     {"cell", "2,0"},    {"cell", "nan"},    {"cell", "2m"},
                                         {"cell", ""},      {"cell", "2,"},     {"size", "2.5,3"},  {"origin", "1"},
                                         {"file", "a.png"}, {"flip_rows", "1"}, {"diagonal", "up"}, {"origin", "1,2,3"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        jn_map_options options = {.struct_size = sizeof options};
        jn_error error;
        assert_int_equal(jn_map_option_set(&options, bad[i][0], bad[i][1], &error), JN_INVALID);
        assert_says(error.message, bad[i][0]);
        assert_true(options.given == 0 && options.cell[0] == 0 && options.origin[0] == 0);
    }
    jn_error error;
    assert_null(jn_map_load(NULL, JN_DEF(jn_map_options, .height_scale = NAN), &error));
    assert_says(error.message, "height_scale");
}

TEST(generate_is_the_cores_landscape) {
    float heights[9 * 5];
    const jn_landscape_def *def = JN_DEF(jn_landscape_def, .columns = 9, .rows = 5, .seed = 7, .cell = {3}, .relief = 20);
    assert_int_equal(jn_generate_landscape(def, heights, NULL), JN_OK);
    save_text("s.json", json("{'terrain': {'generate': {'seed': 7, 'size': [9, 5], 'relief': 20}, 'cell': 3}}"));
    jn_map *map = load("s.json", NULL);
    for (int j = 0; j < 5; j++)
        for (int i = 0; i < 9; i++)
            assert_near(height(map, 3 * i, 3 * j), heights[9 * j + i], 1e-5);
    jn_map_destroy(map);
}

TEST(a_comma_separates_in_any_locale) {
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) skip();
    jn_map_options options = {.struct_size = sizeof options};
    const jn_status status = jn_map_option_set(&options, "cell", "2,5", NULL);
    setlocale(LC_NUMERIC, "C");
    assert_true(status == JN_OK && options.cell[0] == 2 && options.cell[1] == 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(every_form_of_png_reads_as_stored),  IN_FOLDER(colour_is_refused_past_8_in_255),
        IN_FOLDER(a_png_cut_anywhere_is_refused),      IN_FOLDER(a_header_that_claims_too_much_is_refused),
        IN_FOLDER(raw_files_follow_their_options),     IN_FOLDER(floats_are_metres_and_their_voids_are_filled),
        IN_FOLDER(what_is_no_map_is_refused_by_cause), IN_FOLDER(options_override_a_scenario_whose_files_are_beside_it),
        IN_FOLDER(a_bad_option_changes_nothing),       IN_FOLDER(generate_is_the_cores_landscape),
        IN_FOLDER(a_comma_separates_in_any_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
