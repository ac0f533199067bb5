// The ground under a point.
#include "base/columns.h"
#include "simd/trig.h"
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

jn_facet jn_facet_under(const jn_terrain *terrain, double x, double y) {
    return jn_facet_at(&terrain->grid, jn_to_cells(terrain, 0, x), jn_to_cells(terrain, 1, y));
}

void jn_normal_of(const jn_terrain *terrain, jn_facet facet, double normal[3]) {
    const double scale = terrain->axes.scale;
    const double ours[3] = {-facet.rise[0] * scale / terrain->cell[0], -facet.rise[1] * scale / terrain->cell[1], 1};
    jn_vector_out(&terrain->axes, ours, 1 / sqrt(ours[0] * ours[0] + ours[1] * ours[1] + 1), normal);
}

uint8_t jn_surface_under(const jn_terrain *terrain, double x, double y) {
    const jn_grid *grid = &terrain->grid;
    return jn_surface_of(grid, (int)jn_clamp(jn_to_cells(terrain, 0, x), 0, grid->last[0]),
                         (int)jn_clamp(jn_to_cells(terrain, 1, y), 0, grid->last[1]));
}

JN_INLINE void write_probe(const jn_terrain *terrain, double x, double y, const jn_ground_readout *out, size_t row) {
    const double scale = terrain->axes.scale;
    const jn_facet facet = jn_facet_under(terrain, x, y);
    jn_put_number(&out->height, row, facet.height * scale);
    jn_put_number(&out->water_depth, row,
                  terrain->grid.has_water ? jn_max(terrain->grid.water - facet.height, 0) * scale : 0);
    if (out->surface.type) jn_put_integer(&out->surface, row, jn_surface_under(terrain, x, y));
    if (out->slope.type) {
        const double grade =
            sqrt(jn_square(facet.rise[0] / terrain->cell[0]) + jn_square(facet.rise[1] / terrain->cell[1])) * scale;
        jn_put_number(&out->slope, row, jn_arctangent((float)grade, 1));
    }
    if (!out->normal.type) return;
    double normal[3] = {0};
    jn_normal_of(terrain, facet, normal);
    jn_put(&out->normal, row, normal, 3);
}

/// Leaves the outputs as they are if the point is not finite.
JN_INLINE void probe_one(const jn_terrain *terrain, double first, double second, const jn_ground_readout *out) {
    if (!terrain || !isfinite(first) || !isfinite(second)) return;
    const jn_fp_mode host = jn_fp_enter();
    write_probe(terrain, terrain->axes.first ? second : first, terrain->axes.first ? first : second, out, 0);
    jn_fp_leave(host);
}

float jn_terrain_height(const jn_terrain *terrain, double x, double y) {
    float height = NAN;
    probe_one(terrain, x, y, &(jn_ground_readout){.height = jn_to_floats(&height, 0)});
    return height;
}

void jn_terrain_normal(const jn_terrain *terrain, double x, double y, float normal[3]) {
    if (!normal) return;
    normal[0] = normal[1] = normal[2] = NAN;
    probe_one(terrain, x, y, &(jn_ground_readout){.normal = jn_to_floats(normal, 0)});
}

float jn_terrain_slope(const jn_terrain *terrain, double x, double y) {
    float slope = NAN;
    probe_one(terrain, x, y, &(jn_ground_readout){.slope = jn_to_floats(&slope, 0)});
    return slope;
}

uint8_t jn_terrain_surface(const jn_terrain *terrain, double x, double y) {
    uint32_t surface = 0;
    probe_one(terrain, x, y, &(jn_ground_readout){.surface = jn_to_u32s(&surface, 0)});
    return (uint8_t)surface;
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
    JN_TRY(jn_open_out("slope", &out.slope, JN_OUT_REAL, 1, error));
    JN_TRY(jn_open_out("surface", &out.surface, JN_OUT_INTEGER, 1, error));
    JN_TRY(jn_open_out("water_depth", &out.water_depth, JN_OUT_REAL, 1, error));
    for (size_t row = 0; row < count; row++)
        write_probe(terrain, jn_get_along(&points, row, axes, 0), jn_get_along(&points, row, axes, 1), &out, row);
    return JN_OK;
}

jn_status jn_terrain_probe(const jn_terrain *terrain, jn_in points, size_t count, const jn_ground_readout *readout,
                           jn_error *error) {
    JN_RETURN_STRICT(jn_status, probe_many(terrain, points, count, readout, error));
}
