// The ground as data: rectangles of samples and surfaces, and triangle meshes. Columns and rows here are the game's.
#include "jounce/mesh.h"

#include "base/columns.h"
#include "terrain/terrain.h"

static float sample_at(const jn_terrain *terrain, int column, int row) {
    return (terrain->axes.first ? jn_corners(&terrain->grid, row, column) : jn_corners(&terrain->grid, column, row))[JN_SW];
}

static uint8_t surface_at(const jn_terrain *terrain, int column, int row) {
    const int at[2] = {column, row}, first = terrain->axes.first;
    return jn_surface_of(&terrain->grid, at[first], at[1 - first]);
}

/// `spare` is 1 for samples and 0 for cells.
static jn_status check_rect(const jn_terrain *terrain, const char *name, jn_rect rect, int spare, jn_error *error) {
    const int columns = terrain->grid.last[terrain->axes.first] + spare,
              rows = terrain->grid.last[1 - terrain->axes.first] + spare;
    if (rect.column >= 0 && rect.columns >= 0 && rect.columns <= columns - rect.column && rect.row >= 0 && rect.rows >= 0 &&
        rect.rows <= rows - rect.row)
        return JN_OK;
    return JN_FAIL(error, JN_INVALID, "%s is %d by %d from column %d, row %d, but the map has %d by %d", name, rect.columns,
                   rect.rows, rect.column, rect.row, columns, rows);
}

static JN_NO_INLINE jn_status copy_heights(const jn_terrain *terrain, jn_rect samples, float *heights, jn_error *error) {
    JN_NEED(terrain, error);
    JN_NEED(heights, error);
    JN_TRY(check_rect(terrain, "samples", samples, 1, error));
    for (int row = samples.row; row < samples.row + samples.rows; row++)
        for (int column = samples.column; column < samples.column + samples.columns; column++)
            *heights++ = (float)(sample_at(terrain, column, row) * terrain->axes.scale);
    return JN_OK;
}

jn_status jn_terrain_get_heights(const jn_terrain *terrain, jn_rect samples, float *heights, jn_error *error) {
    JN_RETURN_STRICT(jn_status, copy_heights(terrain, samples, heights, error));
}

jn_status jn_terrain_get_surfaces(const jn_terrain *terrain, jn_rect cells, uint8_t *surfaces, jn_error *error) {
    JN_NEED(terrain, error);
    JN_NEED(surfaces, error);
    JN_TRY(check_rect(terrain, "cells", cells, 0, error));
    for (int row = cells.row; row < cells.row + cells.rows; row++)
        for (int column = cells.column; column < cells.column + cells.columns; column++)
            *surfaces++ = surface_at(terrain, column, row);
    return JN_OK;
}

typedef struct mesh_plan {
    jn_mesh_def def;
    int across, up; ///< Quads, each of two triangles.
    size_t vertices, indices;
} mesh_plan;

static jn_status plan_mesh(const jn_terrain *terrain, const jn_mesh_def *given, mesh_plan *plan, jn_error *error) {
    JN_NEED(terrain, error);
    jn_mesh_def *def = &plan->def;
    JN_TRY(jn_take_def("def", given, def, sizeof *def, error));
    jn_rect *cells = &def->cells;
    if (!cells->column && !cells->row && !cells->columns && !cells->rows)
        *cells = (jn_rect){0, 0, terrain->grid.last[terrain->axes.first], terrain->grid.last[1 - terrain->axes.first]};
    JN_TRY(check_rect(terrain, "cells", *cells, 0, error));
    if (!cells->columns || !cells->rows)
        return JN_FAIL(error, JN_INVALID, "cells is %d by %d, but a mesh needs a cell", cells->columns, cells->rows);
    if (def->skip == 0) def->skip = 1;
    JN_TRY(jn_check_range("skip", def->skip, 1, JN_MAX_SAMPLES, error));
    plan->across = (cells->columns - 1) / def->skip + 1;
    plan->up = (cells->rows - 1) / def->skip + 1;
    plan->vertices = (size_t)(plan->across + 1) * (size_t)(plan->up + 1);
    plan->indices = 6 * (size_t)plan->across * (size_t)plan->up;
    return JN_OK;
}

jn_status jn_terrain_mesh_size(const jn_terrain *terrain, const jn_mesh_def *def, size_t *vertices, size_t *indices,
                               jn_error *error) {
    mesh_plan plan = {0};
    JN_TRY(plan_mesh(terrain, def, &plan, error));
    if (vertices) *vertices = plan.vertices;
    if (indices) *indices = plan.indices;
    return JN_OK;
}

/// From the sample's neighbours on the map, whatever the mesh, so that seams match. `at` is in our axes.
static jn_facet smooth_facet(const jn_grid *grid, const int at[2]) {
    jn_facet facet = {0};
    for (int k = 0; k < 2; k++) {
        int low[2] = {at[0], at[1]}, high[2] = {at[0], at[1]};
        low[k] -= at[k] > 0;
        high[k] += at[k] < grid->last[k];
        const double rise = (double)jn_corners(grid, high[0], high[1])[JN_SW] - jn_corners(grid, low[0], low[1])[JN_SW];
        facet.rise[k] = rise / (high[k] - low[k]);
    }
    return facet;
}

static void write_vertex(const jn_terrain *terrain, const jn_mesh_def *def, int column, int row, size_t vertex) {
    const jn_axes *axes = &terrain->axes;
    const int at[2] = {axes->first ? row : column, axes->first ? column : row};
    const double ours[3] = {terrain->origin[0] + at[0] * terrain->cell[0], terrain->origin[1] + at[1] * terrain->cell[1],
                            sample_at(terrain, column, row) * axes->scale};
    double theirs[3] = {0};
    jn_vector_out(axes, ours, 1, theirs);
    for (int k = 0; k < 3; k++)
        theirs[k] -= def->origin[k];
    jn_put(&def->position, vertex, theirs, 3);
    if (def->surface.type) jn_put_integer(&def->surface, vertex, surface_at(terrain, column, row));
    if (!def->normal.type) return;
    jn_normal_of(terrain, smooth_facet(&terrain->grid, at), theirs);
    jn_put(&def->normal, vertex, theirs, 3);
}

static void write_vertices(const jn_terrain *terrain, const mesh_plan *plan) {
    const jn_mesh_def *def = &plan->def;
    size_t vertex = 0;
    for (int j = 0; j <= plan->up; j++)
        for (int i = 0; i <= plan->across; i++)
            write_vertex(terrain, def, def->cells.column + jn_min_int(i * def->skip, def->cells.columns),
                         def->cells.row + jn_min_int(j * def->skip, def->cells.rows), vertex++);
}

static void write_indices(const jn_terrain *terrain, const mesh_plan *plan) {
    const jn_mesh_def *def = &plan->def;
    // Where the ground axes are swapped, the turn from columns to rows is clockwise.
    const bool reversed = def->clockwise != (terrain->axes.first == 1);
    const size_t width = (size_t)plan->across + 1, sw = 0, se = 1, nw = width, ne = width + 1;
    const size_t splits[2][6] = {{sw, se, nw, se, ne, nw}, {sw, se, ne, sw, ne, nw}};
    size_t index = 0;
    for (int j = 0; j < plan->up; j++)
        for (int i = 0; i < plan->across; i++) {
            const size_t *corners =
                splits[jn_splits_sw_ne(&terrain->grid, def->cells.column / def->skip + i, def->cells.row / def->skip + j)];
            for (int k = 0; k < 6; k++)
                jn_put_integer(&def->index, index++, (size_t)j * width + (size_t)i + corners[reversed ? 5 - k : k]);
        }
}

static jn_status check_room(const char *name, size_t capacity, size_t needed, jn_error *error) {
    if (capacity >= needed) return JN_OK;
    return JN_FAIL(error, JN_NO_ROOM, "%s is %zu, but the mesh needs %zu", name, capacity, needed);
}

static JN_NO_INLINE jn_status write_mesh(const jn_terrain *terrain, const jn_mesh_def *given, jn_error *error) {
    mesh_plan plan = {0};
    JN_TRY(plan_mesh(terrain, given, &plan, error));
    jn_mesh_def *def = &plan.def;
    for (int k = 0; k < 3; k++)
        JN_TRY(jn_check_range("origin", def->origin[k], -FLT_MAX / 2, FLT_MAX / 2, error));
    JN_TRY(jn_open_out("position", &def->position, JN_OUT_REAL, 3, error));
    JN_TRY(jn_open_out("normal", &def->normal, JN_OUT_REAL, 3, error));
    JN_TRY(jn_open_out("surface", &def->surface, JN_OUT_INTEGER, 1, error));
    JN_TRY(jn_open_out("index", &def->index, JN_OUT_INTEGER, 1, error));
    const bool wants_vertices = def->position.type || def->normal.type || def->surface.type;
    if (wants_vertices) JN_TRY(check_room("vertex_capacity", def->vertex_capacity, plan.vertices, error));
    if (def->index.type) JN_TRY(check_room("index_capacity", def->index_capacity, plan.indices, error));
    if (wants_vertices) write_vertices(terrain, &plan);
    if (def->index.type) write_indices(terrain, &plan);
    return JN_OK;
}

jn_status jn_terrain_mesh(const jn_terrain *terrain, const jn_mesh_def *def, jn_error *error) {
    JN_RETURN_STRICT(jn_status, write_mesh(terrain, def, error));
}
