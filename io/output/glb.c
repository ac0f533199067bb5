// Binary glTF 2.0: a chunk of JSON, then a chunk with the vertices and the indices. Its axes are x east, y up, z south.
#include "output/strips.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { GL_UNSIGNED_INT = 5125, GL_FLOAT = 5126, GL_ARRAY_BUFFER = 34962, GL_ELEMENT_ARRAY_BUFFER = 34963 };
enum { VECTOR_BYTES = 12, VERTEX_BYTES = 2 * VECTOR_BYTES, FILE_HEADER = 12, CHUNK_HEADER = 8, LONGEST_JSON = 2048 };

// This many cells from zero, a float still holds a place to a thousandth of a cell.
#define FARTHEST_CELLS 8192

static char *put_word(char *bytes, uint32_t word) {
    for (int k = 0; k < 4; k++)
        bytes[k] = (char)(word >> 8 * k & 0xFF);
    return bytes + 4;
}

static char *put_vector(char *bytes, float east, float north, float up) {
    const float turned[3] = {east, up, 0 - north};
    uint32_t words[3];
    memcpy(words, turned, sizeof words);
    return put_word(put_word(put_word(bytes, words[0]), words[1]), words[2]);
}

static char *put_vertex(char *bytes, const vertex *corner) {
    bytes = put_vector(bytes, (float)corner->position[0], (float)corner->position[1], (float)corner->position[2]);
    return put_vector(bytes, corner->normal[0], corner->normal[1], corner->normal[2]);
}

static char *put_triangle(char *bytes, const uint32_t corners[3]) {
    return put_word(put_word(put_word(bytes, corners[0]), corners[1]), corners[2]);
}

typedef struct layout {
    json_int_t vertices, indices, vertex_bytes, index_bytes;
    float low[3], high[3]; // In the world's axes.
} layout;

// The header must have the exact bounds, which edits and `skip` both change.
static jn_status find_bounds(const strips *mesh, layout *plan, jn_error *error) {
    for (size_t row = 0; row < mesh->rows; row++) {
        const vertex *vertices;
        TRY(jn_io_read_vertices(mesh, row, false, &vertices, error));
        for (size_t i = 0; i < mesh->columns; i++) {
            for (int k = 0; k < 3; k++) {
                const float value = (float)vertices[i].position[k];
                if (value < plan->low[k]) plan->low[k] = value;
                if (value > plan->high[k]) plan->high[k] = value;
            }
        }
    }
    return JN_OK;
}

static json_t *describe(const strips *mesh, const layout *plan) {
    const float *low = plan->low, *high = plan->high;
    // clang-format off
    json_t *accessors = json_pack(
        "[{s:i, s:i, s:s, s:I, s:[fff], s:[fff]}, {s:i, s:i, s:i, s:s, s:I}, {s:i, s:i, s:s, s:I}]",
        "bufferView", 0, "componentType", GL_FLOAT, "type", "VEC3", "count", plan->vertices,
            "min", (double)low[0], (double)low[2], 0.0 - high[1], "max", (double)high[0], (double)high[2], 0.0 - low[1],
        "bufferView", 0, "byteOffset", VECTOR_BYTES, "componentType", GL_FLOAT, "type", "VEC3", "count", plan->vertices,
        "bufferView", 1, "componentType", GL_UNSIGNED_INT, "type", "SCALAR", "count", plan->indices);
    json_t *views = json_pack(
        "[{s:i, s:I, s:i, s:i}, {s:i, s:I, s:I, s:i}]",
        "buffer", 0, "byteLength", plan->vertex_bytes, "byteStride", VERTEX_BYTES, "target", GL_ARRAY_BUFFER,
        "buffer", 0, "byteOffset", plan->vertex_bytes, "byteLength", plan->index_bytes, "target", GL_ELEMENT_ARRAY_BUFFER);
    return json_pack(
        "{s:{s:s, s:s}, s:i, s:[{s:[i]}], s:[{s:s, s:i, s:[fff]}], s:[{s:[{s:{s:i, s:i}, s:i, s:i}]}], s:[{s:{s:i}}],"
        " s:o, s:o, s:[{s:I}]}",
        "asset", "version", "2.0", "generator", "jounce " JN_VERSION,
        "scene", 0,
        "scenes", "nodes", 0,
        "nodes", "name", "terrain", "mesh", 0, "translation", mesh->origin[0], 0.0, 0 - mesh->origin[1],
        "meshes", "primitives", "attributes", "POSITION", 0, "NORMAL", 1, "indices", 2, "material", 0,
        "materials", "pbrMetallicRoughness", "metallicFactor", 0,
        "accessors", accessors,
        "bufferViews", views,
        "buffers", "byteLength", plan->vertex_bytes + plan->index_bytes);
    // clang-format on
}

static jn_status write_headers(const strips *mesh, const layout *plan, jn_error *error) {
    char bytes[FILE_HEADER + CHUNK_HEADER + LONGEST_JSON + CHUNK_HEADER], *text = bytes + FILE_HEADER + CHUNK_HEADER;
    memset(bytes, ' ', sizeof bytes);
    json_t *root = describe(mesh, plan);
    const uint32_t length = (uint32_t)(json_dumpb(root, text, LONGEST_JSON, JSON_COMPACT) + 3) / 4 * 4;
    json_decref(root);
    if (length == 0 || length > LONGEST_JSON) return OUT_OF_MEMORY(error, NULL);
    const uint32_t binary = (uint32_t)(plan->vertex_bytes + plan->index_bytes);
    const uint32_t headers = FILE_HEADER + CHUNK_HEADER + length + CHUNK_HEADER;
    const uint32_t gltf_mark = 0x46546C67, json_mark = 0x4E4F534A, bin_mark = 0x004E4942, version = 2;
    char *chunk = put_word(put_word(put_word(bytes, gltf_mark), version), headers + binary);
    put_word(put_word(chunk, length), json_mark);
    put_word(put_word(text + length, binary), bin_mark);
    return jn_output_write(mesh->output, bytes, headers, error);
}

jn_status jn_io_write_glb(strips *mesh, jn_error *error) {
    layout plan = {.vertices = (json_int_t)(mesh->columns * mesh->rows),
                   .indices = 6 * (json_int_t)((mesh->columns - 1) * (mesh->rows - 1)),
                   .low = {INFINITY, INFINITY, INFINITY},
                   .high = {-INFINITY, -INFINITY, -INFINITY}};
    plan.vertex_bytes = plan.vertices * VERTEX_BYTES;
    plan.index_bytes = plan.indices * 4;
    const json_int_t size = FILE_HEADER + 2 * CHUNK_HEADER + LONGEST_JSON + plan.vertex_bytes + plan.index_bytes;
    if (size > UINT32_MAX)
        return FAIL(error, JN_LIMIT, NULL,
                    "a mesh of %zu by %zu samples takes %.2f GiB, past glTF's limit of 4 GiB; set \"skip\" (--skip) to %d, "
                    "or write OBJ",
                    mesh->columns, mesh->rows, ldexp((double)size, -30), 2 * mesh->def.skip);
    for (int k = 0; k < 2; k++)
        if (fabs(mesh->ground.origin[k]) > FARTHEST_CELLS * mesh->ground.cell[k]) mesh->origin[k] = mesh->ground.origin[k];
    TRY(find_bounds(mesh, &plan, error));
    TRY(write_headers(mesh, &plan, error));
    return jn_io_write_strips(mesh, (mesh_encoder){put_vertex, put_triangle}, error);
}
