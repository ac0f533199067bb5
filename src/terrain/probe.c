// The ground under a point.
#include "base/columns.h"
#include "terrain/terrain.h"

jn_facet jn_facet_at(const jn_grid *grid, double u, double v) {
    u = jn_clamp(u, 0, grid->last[0]);
    v = jn_clamp(v, 0, grid->last[1]);
    const int column = jn_min_int((int)u, grid->last[0] - 1), row = jn_min_int((int)v, grid->last[1] - 1);
    const float *corners = jn_corners(grid, column, row);
    const double sw = corners[JN_SW], se = corners[JN_SE], nw = corners[JN_NW], ne = corners[JN_NE];
    u -= column;
    v -= row;
    const bool rising = jn_splits_sw_ne(grid, column, row);
    const bool south = rising ? u >= v : u + v <= 1, east = rising == south;
    const double along = south ? se - sw : ne - nw, up = east ? ne - se : nw - sw;
    const double right_angle = corners[(east ? JN_SE : JN_SW) + (south ? 0 : 1)];
    return (jn_facet){right_angle + (u - east) * along + (v - !south) * up, {along, up}};
}

static jn_facet facet_under(const jn_terrain *terrain, double x, double y) {
    return jn_facet_at(&terrain->grid, jn_to_cells(terrain, 0, x), jn_to_cells(terrain, 1, y));
}

static void normal_of(const jn_terrain *terrain, jn_facet facet, double normal[3]) {
    const double scale = terrain->axes.scale;
    const double ours[3] = {-facet.rise[0] * scale / terrain->cell[0], -facet.rise[1] * scale / terrain->cell[1], 1};
    jn_vector_out(&terrain->axes, ours, 1 / sqrt(ours[0] * ours[0] + ours[1] * ours[1] + 1), normal);
}

/// `normal` may be NULL.
static JN_NO_INLINE float probe_one(const jn_terrain *terrain, double first, double second, float *normal) {
    double exact[3] = {NAN, NAN, NAN}, height = NAN;
    if (terrain && isfinite(first) && isfinite(second)) {
        const jn_facet facet =
            terrain->axes.first ? facet_under(terrain, second, first) : facet_under(terrain, first, second);
        height = facet.height * terrain->axes.scale;
        if (normal) normal_of(terrain, facet, exact);
    }
    for (int k = 0; normal && k < 3; k++)
        normal[k] = (float)exact[k];
    return (float)height;
}

float jn_terrain_height(const jn_terrain *terrain, double x, double y) {
    JN_RETURN_STRICT(float, probe_one(terrain, x, y, NULL));
}

void jn_terrain_normal(const jn_terrain *terrain, double x, double y, float normal[3]) {
    const jn_fp_mode host = jn_fp_enter();
    (void)probe_one(terrain, x, y, normal);
    jn_fp_leave(host);
}

static JN_NO_INLINE jn_status probe_many(const jn_terrain *terrain, jn_in points, size_t count,
                                         const jn_ground_readout *readout, jn_error *error) {
    JN_NEED(terrain, error);
    const jn_axes *axes = &terrain->axes;
    jn_ground_readout out = {0};
    JN_TRY(jn_take_def("readout", readout, &out, sizeof out, error));
    if (count == 0) return JN_OK;
    JN_TRY(jn_open_vectors("points", &points, count, axes, 2, DBL_MAX, error));
    JN_TRY(jn_open_out("height", &out.height, JN_OUT_REAL, 1, error));
    JN_TRY(jn_open_out("normal", &out.normal, JN_OUT_REAL, 3, error));
    for (size_t row = 0; row < count; row++) {
        const jn_facet facet =
            facet_under(terrain, jn_get_along(&points, row, axes, 0), jn_get_along(&points, row, axes, 1));
        jn_put_number(&out.height, row, facet.height * axes->scale);
        if (out.normal.type == JN_NONE) continue;
        double normal[3] = {0};
        normal_of(terrain, facet, normal);
        jn_put(&out.normal, row, normal, 3);
    }
    return JN_OK;
}

jn_status jn_terrain_probe(const jn_terrain *terrain, jn_in points, size_t count, const jn_ground_readout *readout,
                           jn_error *error) {
    JN_RETURN_STRICT(jn_status, probe_many(terrain, points, count, readout, error));
}
