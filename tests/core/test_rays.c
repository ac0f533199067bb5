#include "support.h"

typedef struct field {
    int columns, rows;
    double cell[2];
    jn_diagonal diagonal;
    float heights[600 * 70];
} field;

static void cross(const double a[3], const double b[3], double out[3]) {
    for (int k = 0; k < 3; k++)
        out[k] = a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// By Cramer's rule; INFINITY for a miss.
static double meets_triangle(const field *f, const int corners[3][2], const double origin[3], const double direction[3]) {
    double points[3][3], a[3], b[3], to[3], p[3], q[3];
    for (int n = 0; n < 3; n++) {
        points[n][0] = corners[n][0] * f->cell[0], points[n][1] = corners[n][1] * f->cell[1];
        points[n][2] = f->heights[corners[n][1] * f->columns + corners[n][0]];
    }
    for (int k = 0; k < 3; k++)
        a[k] = points[1][k] - points[0][k], b[k] = points[2][k] - points[0][k], to[k] = origin[k] - points[0][k];
    cross(direction, b, p), cross(to, a, q);
    const double scale = dot(a, p), u = dot(to, p) / scale, v = dot(direction, q) / scale, t = dot(b, q) / scale;
    return u >= -1e-11 && v >= -1e-11 && u + v <= 1 + 1e-11 && t >= 0 ? t : INFINITY;
}

static double meets_any_triangle(const field *f, const double origin[3], const double direction[3]) {
    double nearest = INFINITY;
    for (int j = 0; j < f->rows - 1; j++)
        for (int i = 0; i < f->columns - 1; i++) {
            const bool rising =
                f->diagonal == JN_DIAGONAL_SW_NE || (f->diagonal == JN_DIAGONAL_ALTERNATE && (i + j) % 2 == 0);
            nearest = fmin(
                nearest, meets_triangle(f, (const int[3][2]){{i, j}, {i + 1, j}, {i + rising, j + 1}}, origin, direction));
            nearest = fmin(nearest, meets_triangle(f, (const int[3][2]){{i, j + 1}, {i + 1, j + 1}, {i + !rising, j}},
                                                   origin, direction));
        }
    return nearest * sqrt(dot(direction, direction));
}

static void check_rays(const field *f, const jn_terrain *terrain, uint64_t *seed, int count) {
    int hits = 0;
    for (int n = 0; n < count; n++) {
        double ends[2][3], direction[3];
        for (int k = 0; k < 4; k++) { // Every other one runs between grid points, so along lines and through corners.
            const double cells = random_between(seed, -2, (k % 2 ? f->rows : f->columns) + 1);
            ends[k / 2][k % 2] = (n % 2 ? round(cells) : cells) * f->cell[k % 2];
        }
        if (n % 5 == 0) ends[1][0] = ends[0][0];
        if (n % 3 == 0) ends[1][1] = ends[0][1];
        for (int k = 0; k < 2; k++)
            ends[k][2] = jn_terrain_height(terrain, ends[k][0], ends[k][1]) + random_between(seed, -1, 6);
        for (int k = 0; k < 3; k++)
            direction[k] = ends[1][k] - ends[0][k];
        const double want = meets_any_triangle(f, ends[0], direction), length = sqrt(dot(direction, direction));
        jn_hit hit = {0};
        assert_int_equal(jn_terrain_ray(terrain, ends[0], direction, INFINITY, &hit), isfinite(want) != 0);
        if (isfinite(want))
            NEAR(hit.distance, want, 1e-6),
                NEAR(hit.point[2], jn_terrain_height(terrain, hit.point[0], hit.point[1]), 1e-5), hits++;
        assert_int_equal(jn_terrain_ray(terrain, ends[0], direction, length, NULL), want <= length);

        const bool inside = ends[0][0] >= 0 && ends[0][0] <= (f->columns - 1) * f->cell[0] && ends[0][1] >= 0 &&
                            ends[0][1] <= (f->rows - 1) * f->cell[1];
        ends[0][2] -= 1e-3, ends[1][2] -= 1e-3; // Less the grace.
        if (inside)
            assert_int_equal(jn_terrain_sight(terrain, ends[0], ends[1]),
                             want > length && ends[0][2] + 1e-3 > jn_terrain_height(terrain, ends[0][0], ends[0][1]));
    }
    assert_in_range(hits, count / 50, count - count / 20);
}

TEST(rays_meet_the_first_triangle_also_after_edits) {
    static field f;
    const int sizes[][3] = {{2, 2, 300}, {9, 34, 600}, {65, 65, 200}, {600, 5, 200}};
    uint64_t seed = 8;
    for (int k = 0; k < 12; k++) {
        f.columns = sizes[k / 3][0], f.rows = sizes[k / 3][1], f.cell[0] = 2, f.cell[1] = 1.5, f.diagonal = k % 3;
        for (int n = 0; n < f.columns * f.rows; n++)
            f.heights[n] =
                (float)(bumpy(n % f.columns * 2, floor((double)n / f.columns)) + random_between(&seed, 0, k % 2 ? 2 : 0.1));
        scene s = scene_on(jn_terrain_create(JN_DEF(jn_terrain_def, .heights = f.heights, .columns = f.columns,
                                                    .rows = f.rows, .cell = {2, 1.5}, .diagonal = f.diagonal),
                                             &error),
                           rig(JN_RIDE_SPRUNG));
        check_rays(&f, s.terrain, &seed, sizes[k / 3][2]);
        for (int n = 0; n < f.columns * f.rows; n++)
            f.heights[n] += n % f.columns % 40 > 30 ? 20 : 0;
        OK(jn_set_heights(s.world, (jn_rect){0, 0, f.columns, f.rows}, f.heights, &error));
        check_rays(&f, jn_world_terrain(s.world), &seed, sizes[k / 3][2]);
        end_scene(&s);
    }
}

TEST(a_touch_is_a_hit_and_points_on_the_ground_see_each_other) {
    const float peak[9] = {0, 0, 0, 0, 5, 0, 0, 0, 0};
    jn_terrain *terrain =
        jn_terrain_create(JN_DEF(jn_terrain_def, .heights = peak, .columns = 3, .rows = 3, .cell = {0.3}), &error);
    jn_hit hit = {0};
    assert_true(jn_terrain_ray(terrain, (double[]){-2.7, -3.7, 5}, (double[]){3e-200, 4e-200, 0}, INFINITY, &hit));
    NEAR(hit.distance, 5, 1e-9);
    assert_false(jn_terrain_ray(terrain, (double[]){-2.7, -3.7, 5.000001}, (double[]){3, 4, 0}, INFINITY, &hit));
    assert_true(jn_terrain_ray(terrain, (double[]){0.6, 0.6, 1e9}, (double[]){0, 0, -1}, INFINITY, &hit));
    NEAR(hit.point[2], 0, 1e-6);
    assert_true(jn_terrain_sight(terrain, (double[]){0, 0, 0}, (double[]){0.6, 0, 0}) &&
                jn_terrain_sight(terrain, (double[]){0, 0, 0}, (double[]){0.3, 0.3, 5}));
    assert_false(jn_terrain_sight(terrain, (double[]){0, 0, 0}, (double[]){0.6, 0.6, 9}) ||
                 jn_terrain_sight(terrain, (double[]){0, 0, 9}, (double[]){NAN, 0, 9}));

    uint32_t hits[2] = {0};
    float distances[2] = {0};
    const jn_in from = jn_floats((float[]){0.3F, 0.3F, 9, 7, 7, 9}, 0);
    OK(jn_terrain_rays(terrain, from, jn_point(0, 0, -3), jn_none(), 2,
                       JN_DEF(jn_ray_readout, .hit = jn_to_u32s(hits, 0), .distance = jn_to_floats(distances, 0)), &error));
    assert_true(hits[0] == 1 && hits[1] == 0), NEAR(distances[0], 4, 1e-5);
    OK(jn_terrain_sights(terrain, from, jn_point(0.1, 0.1, 1.7), 2, jn_to_u32s(hits, 0), &error));
    assert_true(hits[0] == 1 && hits[1] == 0);
    REFUSED(JN_INVALID, "directions",
            jn_terrain_rays(terrain, from, jn_same(0), jn_none(), 2, JN_DEF(jn_ray_readout, .hit = {0}), &error));
    NEAR(jn_terrain_slope(terrain, 0.2, 0.1), atan(5 / 0.3), 1e-6);
    jn_terrain_destroy(terrain);
}
