// Encodings, crops, voids, smoothing, surfaces, water and SRTM tiles: what needs no optional library.
#include "map_support.h"

#include <png.h>
#include <unistd.h>

static void save_picture(const char *name, unsigned columns, unsigned rows, unsigned format, const void *pixels,
                         const void *palette) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = columns,
                       .height = rows,
                       .format = format,
                       .colormap_entries = palette ? 3 : 0};
    assert_true(png_image_write_to_file(&image, name, 0, pixels, 0, palette));
}

static void save_zeros(const char *name, off_t bytes) {
    save_bytes(name, "\x01\x02\xff\xfe\x80", 5);
    assert_int_equal(truncate(name, bytes), 0);
}

TEST(colour_encodings_give_metres) {
    save_picture("tile.png", 2, 2, PNG_FORMAT_RGB, (const uint8_t[]){1, 134, 160, 1, 138, 136, 128, 0, 0, 129, 2, 64},
                 NULL);
    assert_refused("tile.png", NULL, "terrain-rgb or terrarium");
    jn_map *map = load("tile.png", JN_DEF(jn_map_options, .encoding = JN_ENCODING_TERRAIN_RGB));
    assert_near(sample(map, 0, 0), 0, 1e-4);
    assert_near(sample(map, 1, 0), 100, 1e-4);
    jn_map_destroy(map);
    map = load("tile.png", JN_DEF(jn_map_options, .encoding = JN_ENCODING_TERRARIUM));
    assert_near(sample(map, 1, 1), 258.25, 1e-4);
    jn_map_destroy(map);
    assert_refused("tile.png", JN_DEF(jn_map_options, .encoding = JN_ENCODING_TERRARIUM, .height_range = {0, 9}),
                   "height_range");
    save_picture("grey.png", 2, 2, PNG_FORMAT_GRAY, "abcd", NULL);
    assert_refused("grey.png", JN_DEF(jn_map_options, .encoding = JN_ENCODING_TERRARIUM), "8-bit colour");
}

TEST(a_crop_keeps_the_same_window_of_every_source) {
    save_picture("a.png", 4, 4, PNG_FORMAT_GRAY, (const uint8_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                 NULL);
    save_bytes("a.r32", (const float[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, 64);
    const char *const names[] = {"a.png", "a.r32"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        jn_map *map = load(names[n], JN_DEF(jn_map_options, .crop = {2, 1, 2, 3}, .height_range = {0, n ? 0 : 255}));
        assert_near(sample(map, 0, 0), 6, 1e-5);
        assert_near(sample(map, 1, 2), 15, 1e-5);
        jn_map_destroy(map);
        assert_refused(names[n], JN_DEF(jn_map_options, .crop = {3, 0, 2, 2}), "only 4 x 4");
    }
    save_text("a.csv", "9,7,5\n3,8,2\n6,4,1\n");
    jn_map *map = load("a.csv", JN_DEF(jn_map_options, .crop = {1, 1, 2, 2}));
    assert_near(sample(map, 0, 0), 8, 0);
    assert_near(sample(map, 1, 1), 1, 0);
    jn_map_destroy(map);

    save_zeros("wide.r16", 2 * 20000 * 3);
    assert_refused("wide.r16", JN_DEF(jn_map_options, .size = {20000, 3}), "crop");
    jn_map_destroy(load("wide.r16", JN_DEF(jn_map_options, .size = {20000, 3}, .crop = {19000, 0, 1000, 3})));
}

TEST(a_wide_void_in_a_plane_becomes_that_plane) {
    enum { SIDE = 120 };
    static float plane[SIDE][SIDE];
    for (int j = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++)
            plane[j][i] = i < 10 || i >= 110 || j < 10 || j >= 110 ? (float)(i + 3 * j)
                          : i < 40                                 ? NAN
                          : i < 80                                 ? -32768.0F
                                                                   : -7.0F;
    save_bytes("hole.r32", plane, sizeof plane);
    jn_map *map = load("hole.r32", JN_DEF(jn_map_options, .no_data = -7));
    assert_int_equal(source_of(map).filled, 100 * 100);
    for (int n = 0; n < SIDE * SIDE; n += 7)
        assert_near(sample(map, n % SIDE, n / SIDE), plane[0][n % SIDE] + plane[n / SIDE][0], 1e-3);
    jn_map_destroy(map);

    save_bytes("lone.r32", (const float[]){NAN, NAN, NAN, NAN, 5, NAN, NAN, NAN, NAN}, 36);
    map = load("lone.r32", NULL);
    assert_true(ground_of(map).min == 5 && ground_of(map).max == 5);
    jn_map_destroy(map);
}

TEST(smoothing_brings_back_a_ramp_and_keeps_a_cliff) {
    uint8_t steps[4][100];
    for (int n = 0; n < 400; n++)
        steps[n / 100][n % 100] = (uint8_t)((n % 100 + 2) / 5 + (n % 100 >= 80 ? 100 : 0));
    save_picture("steps.png", 100, 4, PNG_FORMAT_GRAY, steps, NULL);
    jn_map *map = load("steps.png", JN_DEF(jn_map_options, .height_range = {0, 255}));
    assert_true(source_of(map).terraced);
    assert_near(source_of(map).height_step, 1, 1e-5);
    jn_map_destroy(map);
    map = load("steps.png", JN_DEF(jn_map_options, .height_range = {0, 255}, .smooth = true));
    assert_false(source_of(map).terraced);
    for (int i = 0; i < 100; i++)
        assert_near(sample(map, i, 1), steps[1][i], 0.501);
    for (int i = 10; i < 60; i++)
        assert_near(sample(map, i, 1), i / 5.0, 0.03);
    jn_map_destroy(map);
}

static void save_with_surfaces(const char *surfaces) {
    char text[200];
    snprintf(text, sizeof text, "{'terrain': {'heights': [[0,0,0],[0,0,0],[0,0,0]], 'water_level': 0, 'surfaces': %s}}",
             surfaces);
    save_text("s.json", json(text));
}

TEST(surfaces_come_from_rows_values_or_indices) {
    save_picture("cells.png", 2, 2, PNG_FORMAT_GRAY, (const uint8_t[]){1, 0, 0, 2}, NULL);
    save_picture("samples.png", 3, 3, PNG_FORMAT_RGB_COLORMAP, (const uint8_t[]){1, 0, 1, 0, 2, 1, 1, 1, 1}, "redmudtar");
    const char *const sources[] = {"[[1,0],[0,2]]", "[[1,0,9],[0,2,9],[9,9,9]]", "'cells.png'", "'samples.png'"};
    for (size_t n = 0; n < COUNT_OF(sources); n++) {
        save_with_surfaces(sources[n]);
        jn_map *map = load("s.json", NULL);
        assert_int_equal(jn_terrain_surface(jn_map_terrain(map), 0.5, 1.5), 1);
        assert_int_equal(jn_terrain_surface(jn_map_terrain(map), 1.5, 0.5), 2);
        assert_int_equal(jn_terrain_surface(jn_map_terrain(map), 0.5, 0.5), 0);
        assert_true(ground_of(map).has_water && ground_of(map).water_level == 0);
        jn_map_destroy(map);
    }
    const char *const bad[][2] = {{"[[1,2]]", "2 x 2 cells"},
                                  {"[[1,256],[0,0]]", "surfaces[0][1]"},
                                  {"[[1,2],[3]]", "first row"},
                                  {"'none.png'", "cannot open"},
                                  {"7", "array of rows"}};
    for (size_t n = 0; n < COUNT_OF(bad); n++) {
        save_with_surfaces(bad[n][0]);
        assert_refused("s.json", NULL, bad[n][1]);
    }
}

TEST(an_srtm_tile_is_placed_by_its_name) {
    save_zeros("copy of s46e179 (1).HGT", 2 * 1201 * 1201);
    jn_map *map = load("copy of s46e179 (1).HGT", NULL);
    const jn_terrain_info ground = ground_of(map);
    // Three seconds of arc at 45.5 degrees.
    assert_near(ground.cell[0], 65.13, 0.02);
    assert_near(ground.cell[1], 92.62, 0.02);
    assert_near(sample(map, 0, 0), 258, 1e-2);
    assert_near(sample(map, 1, 0), -2, 1e-2);
    assert_int_equal(source_of(map).filled, 1);
    assert_located(map, 600 * ground.cell[0], 1200 * ground.cell[1], 179.5, -45);
    assert_located(map, 1500 * ground.cell[0], 0, -179.75, -46);
    jn_map_destroy(map);

    save_zeros("alps.hgt", 2 * 1201 * 1201);
    assert_refused("alps.hgt", NULL, "cell");
    map = load("alps.hgt", JN_DEF(jn_map_options, .cell = {60, 90}));
    double point[2] = {0, 0};
    assert_int_equal(jn_map_to_lon_lat(map, point, point, NULL), JN_INVALID);
    jn_map_destroy(map);
    save_zeros("N00E000.hgt", 2 * 1200 * 1200);
    assert_refused("N00E000.hgt", NULL, "truncated");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(colour_encodings_give_metres),
        IN_FOLDER(a_crop_keeps_the_same_window_of_every_source),
        IN_FOLDER(a_wide_void_in_a_plane_becomes_that_plane),
        IN_FOLDER(smoothing_brings_back_a_ramp_and_keeps_a_cliff),
        IN_FOLDER(surfaces_come_from_rows_values_or_indices),
        IN_FOLDER(an_srtm_tile_is_placed_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
