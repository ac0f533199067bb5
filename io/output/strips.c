#include "output/strips.h"

#include "base/structs.h"

#include <stdlib.h>

// The cells between a row of vertices and the next.
static jn_mesh_def strip_def(const strips *mesh, size_t row) {
    const int skip = mesh->def.skip, first = (int)row * skip, left = mesh->ground.rows - 1 - first;
    return (jn_mesh_def){.struct_size = sizeof(jn_mesh_def),
                         .cells = {0, first, mesh->ground.columns - 1, left < skip ? left : skip},
                         .skip = skip,
                         .origin = {mesh->origin[0], mesh->origin[1], mesh->origin[2]},
                         .vertex_capacity = 2 * mesh->columns,
                         .index_capacity = 6 * mesh->columns};
}

jn_status jn_io_read_vertices(const strips *mesh, size_t row, bool with_normals, const vertex **vertices, jn_error *error) {
    const size_t strip = row + 1 < mesh->rows ? row : row - 1;
    jn_mesh_def def = strip_def(mesh, strip);
    def.position = jn_to_doubles(mesh->vertices->position, sizeof(vertex));
    if (with_normals) def.normal = jn_to_floats(mesh->vertices->normal, sizeof(vertex));
    *vertices = mesh->vertices + (row - strip) * mesh->columns;
    return jn_terrain_mesh(mesh->terrain, &def, error);
}

static jn_status write_row(strips *mesh, const char *end, jn_error *error) {
    const double share = (double)mesh->rows_written++ / (double)(2 * mesh->rows - 1);
    if (mesh->def.keep_going && !mesh->def.keep_going(mesh->def.user, share))
        return FAIL(error, JN_BAD_FILE, NULL, "the mesh was stopped before its end");
    return jn_output_write(mesh->output, mesh->bytes, (size_t)(end - mesh->bytes), error);
}

jn_status jn_io_write_strips(strips *mesh, mesh_encoder encoder, jn_error *error) {
    for (size_t row = 0; row < mesh->rows; row++) {
        const vertex *vertices;
        TRY(jn_io_read_vertices(mesh, row, true, &vertices, error));
        char *end = mesh->bytes;
        for (size_t i = 0; i < mesh->columns; i++)
            end = encoder.put_vertex(end, &vertices[i]);
        TRY(write_row(mesh, end, error));
    }
    for (size_t row = 0; row + 1 < mesh->rows; row++) {
        jn_mesh_def def = strip_def(mesh, row);
        def.index = jn_to_u32s(mesh->indices, 0);
        TRY(jn_terrain_mesh(mesh->terrain, &def, error));
        const uint32_t first = (uint32_t)(row * mesh->columns);
        char *end = mesh->bytes;
        for (const uint32_t *own = mesh->indices; own < mesh->indices + 6 * (mesh->columns - 1); own += 3)
            end = encoder.put_triangle(end, (const uint32_t[]){first + own[0], first + own[1], first + own[2]});
        TRY(write_row(mesh, end, error));
    }
    return JN_OK;
}

static jn_status measure(strips *mesh, const jn_mesh_file_def *given, jn_error *error) {
    jn_mesh_file_def *def = &mesh->def;
    TRY(jn_io_take_struct(def, sizeof *def, given, error));
    TRY(jn_terrain_describe(mesh->terrain, &mesh->ground, error));
    const jn_frame *frame = &mesh->ground.frame;
    if (frame->up != JN_AXIS_Z || frame->left_handed || frame->units_per_metre != 1)
        return REFUSE(error, NULL, "the terrain's frame must be right-handed, with z up, in metres");
    if (def->format != JN_MESH_OBJ && def->format != JN_MESH_GLB)
        return REFUSE(error, NULL, "format %d does not exist", (int)def->format);
    if (def->skip == 0) def->skip = 1;
    TRY(jn_terrain_mesh_size(mesh->terrain, JN_DEF(jn_mesh_def, .skip = def->skip), NULL, NULL, error));
    mesh->columns = (size_t)((mesh->ground.columns - 2) / def->skip) + 2;
    mesh->rows = (size_t)((mesh->ground.rows - 2) / def->skip) + 2;
    return JN_OK;
}

jn_status jn_mesh_write(const jn_terrain *terrain, const jn_mesh_file_def *def, jn_output *output, jn_error *error) {
    strips mesh = {.terrain = terrain, .ground.struct_size = sizeof mesh.ground, .output = output};
    TRY(measure(&mesh, def, error));
    mesh.vertices = calloc(2 * mesh.columns, sizeof *mesh.vertices);
    mesh.indices = calloc(6 * mesh.columns, sizeof *mesh.indices);
    mesh.bytes = calloc(mesh.columns, MOST_BYTES_EACH);
    const jn_status status = !mesh.vertices || !mesh.indices || !mesh.bytes ? OUT_OF_MEMORY(error, NULL)
                             : mesh.def.format == JN_MESH_GLB               ? jn_io_write_glb(&mesh, error)
                                                                            : jn_io_write_obj(&mesh, error);
    free(mesh.vertices);
    free(mesh.indices);
    free(mesh.bytes);
    return status;
}
