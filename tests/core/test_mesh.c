#include "support.h"

enum { COLUMNS = 40, ROWS = 35, VERTICES = COLUMNS * ROWS, INDICES = 6 * VERTICES };

static float heights[ROWS][COLUMNS];
static uint8_t surfaces[ROWS - 1][COLUMNS - 1];

typedef struct mesh {
    size_t vertex_count, index_count;
    double positions[VERTICES][3], normals[VERTICES][3];
    uint32_t surfaces[VERTICES], indices[INDICES];
} mesh;

static jn_terrain *rough_terrain(jn_frame frame, jn_diagonal diagonal, double roughness) {
    uint64_t seed = 4;
    for (int k = 0; k < VERTICES; k++) {
        const int column = k % COLUMNS, row = k / COLUMNS;
        heights[row][column] = (float)(plane(2 * column, 3 * row) + roughness * random_below(&seed, 100));
        if (column < COLUMNS - 1 && row < ROWS - 1) surfaces[row][column] = (uint8_t)random_below(&seed, 256);
    }
    return jn_terrain_create(JN_DEF(jn_terrain_def, .heights = *heights, .columns = COLUMNS, .rows = ROWS, .cell = {2, 3},
                                    .origin = {5, -7}, .diagonal = diagonal, .frame = frame, .surfaces = *surfaces),
                             &error);
}

static void fill(mesh *made, const jn_terrain *terrain, jn_mesh_def *def) {
    OK(jn_terrain_mesh_size(terrain, def, &made->vertex_count, &made->index_count, &error));
    def->vertex_capacity = made->vertex_count, def->index_capacity = made->index_count;
    def->position = jn_to_doubles(*made->positions, 0), def->normal = jn_to_doubles(*made->normals, 0);
    def->surface = jn_to_u32s(made->surfaces, 0), def->index = jn_to_u32s(made->indices, 0);
    OK(jn_terrain_mesh(terrain, def, &error));
}

/// Each frame has a number: its `up` from x to minus z, and then the same again but left-handed.
typedef struct view {
    jn_frame frame;
    int up, first, second;
    double rise;
} view;

static view view_of(int number) {
    const int up = number % 3;
    return (view){{(jn_axis)(JN_AXIS_X + number % 6), up ? JN_AXIS_X : JN_AXIS_Y, number >= 6, number % 2 ? 100 : 1},
                  up,
                  up == 0,
                  up == 2 ? 1 : 2,
                  number % 6 < 3 ? 1 : -1};
}

TEST(triangles_are_the_surface_and_face_up_in_every_frame) {
    static mesh m;
    for (int n = 0; n < 12 * 3 * 2; n++) {
        const view v = view_of(n % 12);
        const bool clockwise = n >= 36;
        jn_terrain *terrain = rough_terrain(v.frame, (jn_diagonal)(n / 12 % 3), 0.05);
        fill(&m, terrain, JN_DEF(jn_mesh_def, .cells = {29, 28, 10, 6}, .clockwise = clockwise));
        assert_true(m.vertex_count == 77 && m.index_count == 360);
        for (const uint32_t *index = m.indices; index < m.indices + m.index_count; index += 3) {
            const double *a = m.positions[index[0]], *b = m.positions[index[1]], *c = m.positions[index[2]];
            double centre[3];
            for (int k = 0; k < 3; k++)
                centre[k] = (a[k] + b[k] + c[k]) / 3;
            NEAR(centre[v.up] * v.rise, jn_terrain_height(terrain, centre[v.first], centre[v.second]), 1e-4);
            const int p = (v.up + 1) % 3, q = (v.up + 2) % 3;
            const double cross = (b[p] - a[p]) * (c[q] - a[q]) - (b[q] - a[q]) * (c[p] - a[p]);
            NEAR(cross * v.rise, v.frame.left_handed == clockwise ? 2 * 3 : -2 * 3, 1e-9);
        }
        NEAR(m.positions[12][v.first], 5 + 2 * 30, 0), NEAR(m.positions[12][v.second], -7 + 3 * 29, 0);
        assert_true(m.surfaces[12] == surfaces[29][30] && m.surfaces[76] == surfaces[ROWS - 2][COLUMNS - 2]);
        jn_terrain_destroy(terrain);
    }
}

TEST(a_plane_has_its_normal_everywhere_and_samples_come_back) {
    static mesh m;
    for (int n = 0; n < 12; n++) {
        const view v = view_of(n);
        jn_terrain *terrain = rough_terrain(v.frame, JN_DIAGONAL_SW_NE, 0);
        fill(&m, terrain, JN_DEF(jn_mesh_def, .skip = 1));
        assert_int_equal(m.vertex_count, VERTICES);
        for (int k = 0; k < VERTICES; k++) {
            NEAR(m.normals[k][v.first], -0.2 / sqrt(1.05), 1e-5), NEAR(m.normals[k][v.second], -0.1 / sqrt(1.05), 1e-5);
            NEAR(m.normals[k][v.up], v.rise / sqrt(1.05), 1e-5);
        }
        float got[2][3];
        uint8_t coats[2][3];
        OK(jn_terrain_get_heights(terrain, (jn_rect){37, 33, 3, 2}, *got, &error));
        OK(jn_terrain_get_surfaces(terrain, (jn_rect){30, 31, 3, 2}, *coats, &error));
        for (int k = 0; k < 6; k++) {
            NEAR(got[k / 3][k % 3], heights[33 + k / 3][37 + k % 3], 1e-5);
            assert_int_equal(coats[k / 3][k % 3], surfaces[31 + k / 3][30 + k % 3]);
        }
        jn_terrain_destroy(terrain);
    }
}

TEST(a_thinned_mesh_keeps_its_far_edges_and_meets_its_neighbour) {
    static mesh west, east;
    jn_terrain *terrain = rough_terrain((jn_frame){0}, JN_DIAGONAL_ALTERNATE, 0.05);
    fill(&west, terrain, JN_DEF(jn_mesh_def, .cells = {0, 0, 10, 5}, .skip = 4, .origin = {25, 8, 1}));
    fill(&east, terrain, JN_DEF(jn_mesh_def, .cells = {10, 5, 1, 1}));
    assert_true(west.vertex_count == 12 && west.index_count == 36);
    NEAR(west.positions[11][0], 0, 0), NEAR(west.positions[11][1], 0, 0),
        NEAR(west.positions[11][2], heights[5][10] - 1.0, 0);
    assert_memory_equal(west.normals[11], east.normals[0], sizeof east.normals[0]);
    jn_terrain_destroy(terrain);
}

TEST(bad_requests_are_refused_before_anything_is_written) {
    jn_terrain *terrain = rough_terrain((jn_frame){0}, JN_DIAGONAL_SW_NE, 0);
    float out[12] = {0};
    uint32_t indices[6];
    const jn_rect off[] = {{-1, 0, 2, 2}, {0, 0, COLUMNS, 1}, {1, 1, 1, INT32_MAX}, {INT32_MAX, 0, 1, 1}, {3, 3, 0, 1}};
    for (size_t k = 0; k < COUNT_OF(off); k++)
        REFUSED(JN_INVALID, "cells", jn_terrain_mesh(terrain, JN_DEF(jn_mesh_def, .cells = off[k]), &error));
    REFUSED(JN_INVALID, "skip", jn_terrain_mesh_size(terrain, JN_DEF(jn_mesh_def, .skip = -1), NULL, NULL, &error));
    REFUSED(JN_INVALID, "samples", jn_terrain_get_heights(terrain, (jn_rect){COLUMNS, 0, 1, 1}, out, &error));
    jn_mesh_def *def = JN_DEF(jn_mesh_def, .cells = {0, 0, 1, 1}, .vertex_capacity = 3, .index_capacity = 5,
                              .position = jn_to_floats(out, 0), .index = jn_to_u32s(indices, 0));
    REFUSED(JN_NO_ROOM, "vertex_capacity", jn_terrain_mesh(terrain, def, &error));
    def->vertex_capacity = 4;
    REFUSED(JN_NO_ROOM, "index_capacity", jn_terrain_mesh(terrain, def, &error));
    NEAR(out[0], 0, 0);
    jn_terrain_destroy(terrain);
}
