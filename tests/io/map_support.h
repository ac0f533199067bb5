// What the tests of terrain files share.
#ifndef JOUNCE_TESTS_IO_MAP_SUPPORT_H
#define JOUNCE_TESTS_IO_MAP_SUPPORT_H

#include "support.h"

static inline jn_map *load(const char *file, const jn_map_options *options) {
    jn_error error;
    jn_map *map = jn_map_load(file, options, &error);
    if (!map) fail_msg("%s", error.message);
    return map;
}

static inline double height(const jn_map *map, double x, double y) {
    return jn_terrain_height(jn_map_terrain(map), x, y);
}

static inline void assert_refused(const char *file, const jn_map_options *options, const char *cause) {
    jn_error error;
    assert_null(jn_map_load(file, options, &error));
    assert_says(error.message, file);
    assert_says(error.message, cause);
}

static inline jn_terrain_info ground_of(const jn_map *map) {
    jn_terrain_info info = {.struct_size = sizeof info};
    assert_int_equal(jn_terrain_describe(jn_map_terrain(map), &info, NULL), JN_OK);
    return info;
}

static inline jn_map_info source_of(const jn_map *map) {
    jn_map_info info = {.struct_size = sizeof info};
    assert_int_equal(jn_map_describe(map, &info, NULL), JN_OK);
    return info;
}

// The row counts from the north.
static inline double sample(const jn_map *map, int column, int row) {
    const jn_terrain_info ground = ground_of(map);
    return height(map, column * ground.cell[0], (ground.rows - 1 - row) * ground.cell[1]);
}

static inline void assert_located(const jn_map *map, double x, double y, double longitude, double latitude) {
    double point[2] = {x, y};
    assert_int_equal(jn_map_to_lon_lat(map, point, point, NULL), JN_OK);
    assert_near(point[0], longitude, 1e-7);
    assert_near(point[1], latitude, 1e-7);
    assert_int_equal(jn_map_from_lon_lat(map, point, point, NULL), JN_OK);
    assert_near(point[0], x, 1e-3);
    assert_near(point[1], y, 1e-3);
}

#endif
