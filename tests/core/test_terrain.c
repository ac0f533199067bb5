#include "support.h"

/// The plane through three corners of a cell, by barycentric weights.
static double triangle_height(const float *heights, int columns, int rows, jn_diagonal diagonal, double u, double v) {
    u = fmin(fmax(u, 0), columns - 1), v = fmin(fmax(v, 0), rows - 1);
    const int i = (int)fmin(u, columns - 2), j = (int)fmin(v, rows - 2);
    const float *sw = &heights[j * columns + i], *nw = sw + columns;
    u -= i, v -= j;
    if (diagonal == JN_DIAGONAL_SW_NE || (diagonal == JN_DIAGONAL_ALTERNATE && (i + j) % 2 == 0))
        return u > v ? (1 - u) * sw[0] + (u - v) * sw[1] + v * nw[1] : (1 - v) * sw[0] + (v - u) * nw[0] + u * nw[1];
    return u + v < 1 ? (1 - u - v) * sw[0] + u * sw[1] + v * nw[0]
                     : (u + v - 1) * nw[1] + (1 - v) * sw[1] + (1 - u) * nw[0];
}

static void check_surface(uint64_t *seed, int columns, int rows, jn_diagonal diagonal) {
    static float heights[70 * 70];
    for (int k = 0; k < columns * rows; k++)
        heights[k] = (float)random_between(seed, -10, 10);
    jn_terrain *terrain = jn_terrain_create(JN_DEF(jn_terrain_def, .heights = heights, .columns = columns, .rows = rows,
                                                   .cell = {2, 0.5}, .origin = {-7, 11}, .diagonal = diagonal),
                                            &error);
    scene s = scene_on(terrain, jn_preset(JN_INFANTRY));
    for (int n = 0; n < 300; n++) {
        double u = random_between(seed, -2, columns + 1), v = random_between(seed, -2, rows + 1);
        if (n % 3 == 0) u = round(u * 2) / 2, v = round(v * 2) / 2;
        const double x = -7 + 2 * u, y = 11 + v / 2, want = triangle_height(heights, columns, rows, diagonal, u, v);
        NEAR(jn_terrain_height(terrain, x, y), want, 1e-5);
        float height = 0, normal[3] = {0}, single[3] = {0};
        OK(jn_terrain_probe(
            terrain, jn_point(x, y, NAN), 1,
            JN_DEF(jn_ground_readout, .height = jn_to_floats(&height, 0), .normal = jn_to_floats(normal, 0)), &error));
        jn_terrain_normal(terrain, x, y, single);
        NEAR(height, want, 1e-5);
        assert_memory_equal(normal, single, sizeof normal);
        if (u < 0 || v < 0 || u > columns - 1 || v > rows - 1) continue;

        NEAR(pose_of(&s, add_unit(&s, x, y, 0)).z, want + s.def.ride_height, 1e-4); // The kernels see the same surface.
        if (n % 3 == 0) continue;
        const double east = (triangle_height(heights, columns, rows, diagonal, u + 1e-7, v) - want) / 2e-7;
        const double north = (triangle_height(heights, columns, rows, diagonal, u, v + 1e-7) - want) / 0.5e-7;
        const double length = sqrt(east * east + north * north + 1);
        NEAR(normal[0], -east / length, 1e-5), NEAR(normal[1], -north / length, 1e-5), NEAR(normal[2], 1 / length, 1e-5);
    }
    end_scene(&s);
}

TEST(the_surface_is_two_triangles_a_cell) {
    const int sizes[][2] = {{2, 2}, {5, 9}, {33, 32}, {34, 65}, {70, 2}};
    uint64_t seed = 1;
    for (size_t k = 0; k < COUNT_OF(sizes); k++)
        for (jn_diagonal diagonal = 0; diagonal <= JN_DIAGONAL_ALTERNATE; diagonal++)
            check_surface(&seed, sizes[k][0], sizes[k][1], diagonal);
}

TEST(the_longest_map_works_to_its_end) {
    scene s = scene_on(terrain_of(plane, JN_MAX_SAMPLES, 2, 1), jn_preset(JN_INFANTRY));
    const jn_unit unit = add_unit(&s, 16380, 1, 0);
    OK(jn_cruise(s.world, jn_all(), jn_same(1000), jn_same(0), &error));
    run(&s, 2, 1);
    NEAR(pose_of(&s, unit).x, 16384, 0);
    NEAR(pose_of(&s, unit).z, plane(16384, 1) + s.def.ride_height, 1e-3);
    end_scene(&s);
}

TEST(rows_may_be_stored_backwards_and_padded) {
    const float heights[] = {1, 2, NAN, 3, 8, NAN};
    jn_terrain *terrain = jn_terrain_create(
        JN_DEF(jn_terrain_def, .heights = heights + 3, .columns = 2, .rows = 2, .row_stride = -12), &error);
    NEAR(jn_terrain_height(terrain, 1, 0), 8, 0);
    NEAR(jn_terrain_height(terrain, 0, 1), 1, 0);
    jn_terrain_info info = {.struct_size = sizeof info};
    OK(jn_terrain_describe(terrain, &info, &error));
    NEAR(info.min, 1, 0), NEAR(info.max, 8, 0), NEAR(info.mean, 3.5, 0), NEAR(info.cell[1], 1, 0);
    jn_terrain_destroy(terrain);
}

TEST(bad_terrain_is_refused_by_name) {
    const float flat[4] = {0}, holed[4] = {0, 0, NAN, 0}, endless[4] = {INFINITY};
#define TERRAIN(...) jn_terrain_create(JN_DEF(jn_terrain_def, .rows = 2, __VA_ARGS__), &error)
    REFUSED(JN_INVALID, "heights", TERRAIN(.columns = 2));
    REFUSED(JN_INVALID, "column 0, row 1", TERRAIN(.columns = 2, .heights = holed));
    REFUSED(JN_INVALID, "heights", TERRAIN(.columns = 2, .heights = endless));
    REFUSED(JN_INVALID, "columns", TERRAIN(.columns = 1, .heights = flat));
    REFUSED(JN_LIMIT, "limit", TERRAIN(.columns = JN_MAX_SAMPLES + 1, .heights = flat));
    REFUSED(JN_INVALID, "cell", TERRAIN(.columns = 2, .heights = flat, .cell = {1, -1}));
    REFUSED(JN_INVALID, "origin", TERRAIN(.columns = 2, .heights = flat, .origin = {NAN}));
    REFUSED(JN_INVALID, "row_stride", TERRAIN(.columns = 2, .heights = flat, .row_stride = 2));
    REFUSED(JN_INVALID, "frame.forward", TERRAIN(.columns = 2, .heights = flat, .frame.up = JN_AXIS_X));
    REFUSED(JN_INVALID, "struct_size", jn_terrain_create(&(jn_terrain_def){.heights = flat}, &error));
    jn_terrain *terrain = TERRAIN(.columns = 2, .heights = flat);
    assert_true(isnan(jn_terrain_height(terrain, INFINITY, 0)));
    REFUSED(JN_INVALID, "points",
            jn_terrain_probe(terrain, jn_point(0, NAN, 0), 1, JN_DEF(jn_ground_readout, .height = {0}), &error));
    jn_terrain_destroy(terrain);
}

TEST(a_landscape_has_relief_and_is_mostly_drivable) {
    enum { SIDE = 257 };
    static float heights[2][SIDE * SIDE];
    for (uint32_t seed = 0; seed < 2; seed++) {
        OK(jn_generate_landscape(JN_DEF(jn_landscape_def, .columns = SIDE, .rows = SIDE, .cell = {4}, .seed = seed),
                                 heights[seed], &error));
        float low = INFINITY, high = -INFINITY;
        int gentle = 0;
        for (const float *h = heights[seed]; h < heights[seed] + (ptrdiff_t)SIDE * (SIDE - 1); h++) {
            low = fminf(low, *h), high = fmaxf(high, *h);
            gentle += hypotf(h[1] - *h, h[SIDE] - *h) / 4 < tan(JN_RADIANS(30));
        }
        BETWEEN(high - low, 40, 80);
        BETWEEN(gentle / (double)(SIDE * (SIDE - 1)), 0.9, 1);
    }
    assert_memory_not_equal(heights[0], heights[1], sizeof heights[0]);
}

TEST(trigonometry_agrees_with_libm) {
    uint64_t seed = 2;
    for (int n = 0; n < 100000; n++) {
        const float a = (float)random_between(&seed, -7, 7) * (n % 9 ? 1.0F : 1e5F),
                    b = (float)random_between(&seed, -7, 7);
        NEAR(jn_sin(a), sin((double)a), 4e-7);
        NEAR(jn_cos(a), cos((double)a), 4e-7);
        NEAR(jn_atan2(a, b), atan2((double)a, (double)b), 4e-7);
    }
    NEAR(jn_atan2(0, 0), 0, 0), NEAR(jn_sin(0), 0, 0), NEAR(jn_cos(0), 1, 0);
    assert_true(isnan(jn_sin(INFINITY)) && isnan(jn_atan2(NAN, 1)));
}
