#include "chunk.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
    SIDE = CHUNK_QUADS + 1,
    MOST_VERTICES = SIDE * SIDE + 4 * 2 * SIDE,
    MOST_INDICES = 6 * CHUNK_QUADS * (CHUNK_QUADS + 4),
    TEXELS_A_QUAD = 4,
    MOST_TEXELS = CHUNK_QUADS * TEXELS_A_QUAD + 2,
};

typedef struct ground_vertex {
    float position[3], normal[3];
    float bulge; ///< Positive on a ridge, and negative in a hollow.
} ground_vertex;

typedef struct ground_mesh {
    ground_vertex vertices[MOST_VERTICES];
    uint32_t indices[MOST_INDICES];
    size_t vertex_count, index_count;
} ground_mesh;

static float height_at(const jn_terrain *terrain, const jn_terrain_info *map, double column, double row) {
    return jn_terrain_height(terrain, map->origin[0] + column * map->cell[0], map->origin[1] + row * map->cell[1]);
}

chunk_extent chunk_measure(const jn_terrain *terrain, const jn_terrain_info *map, jn_rect cells, int skip) {
    enum { FINE = 2 * CHUNK_QUADS + 1 };
    float heights[FINE][FINE];
    chunk_extent extent = {FLT_MAX, -FLT_MAX, 0};
    for (int j = 0; j < FINE; j++)
        for (int i = 0; i < FINE; i++) {
            heights[j][i] = height_at(terrain, map, cells.column + i * skip / 2.0, cells.row + j * skip / 2.0);
            extent.low = glm_min(extent.low, heights[j][i]);
            extent.high = glm_max(extent.high, heights[j][i]);
        }
    for (int j = 0; j < FINE; j++)
        for (int i = 0; i < FINE; i++) {
            const float between = (heights[j - j % 2][i - i % 2] + heights[j + j % 2][i + i % 2]) / 2;
            extent.error = glm_max(extent.error, fabsf(heights[j][i] - between));
        }
    return extent;
}

float chunk_floor(const jn_terrain_info *map) {
    return (float)(map->min - 2 - 0.015 * fmax(map->columns * map->cell[0], map->rows * map->cell[1]));
}

static void find_bulges(ground_mesh *mesh, const jn_terrain *terrain, const jn_terrain_info *map, const double origin[3]) {
    const double reach = (CHUNK_REACH - 1) * fmin(map->cell[0], map->cell[1]);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        ground_vertex *vertex = &mesh->vertices[i];
        const double x = origin[0] + vertex->position[0], y = origin[1] + vertex->position[1];
        const float around = jn_terrain_height(terrain, x - reach, y) + jn_terrain_height(terrain, x + reach, y) +
                             jn_terrain_height(terrain, x, y - reach) + jn_terrain_height(terrain, x, y + reach);
        vertex->bulge = (float)((origin[2] + vertex->position[2] - around / 4) / reach);
    }
}

/// Hangs a wall from an edge, which runs anticlockwise. It hides cracks between levels or, with a normal, is the map's rim.
static void add_skirt(ground_mesh *mesh, int first, int step, int quads, float bottom, const float *normal) {
    for (int i = 0; i <= quads; i++) {
        const uint32_t top = (uint32_t)mesh->vertex_count;
        ground_vertex vertex = mesh->vertices[first + i * step];
        if (normal)
            vertex =
                (ground_vertex){{vertex.position[0], vertex.position[1], vertex.position[2]}, {normal[0], normal[1], 0}, 0};
        mesh->vertices[mesh->vertex_count++] = vertex;
        vertex.position[2] = glm_min(bottom, vertex.position[2]);
        mesh->vertices[mesh->vertex_count++] = vertex;
        if (i == 0) continue;
        const uint32_t quad[6] = {top - 2, top - 1, top + 1, top - 2, top + 1, top};
        memcpy(&mesh->indices[mesh->index_count], quad, sizeof quad);
        mesh->index_count += 6;
    }
}

static void add_skirts(ground_mesh *mesh, const jn_terrain_info *map, jn_rect cells, int skip, chunk_extent extent) {
    static const float outward[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const int across = (cells.columns - 1) / skip + 1, up = (cells.rows - 1) / skip + 1, width = across + 1;
    const int firsts[4] = {0, across, up * width + across, up * width}, steps[4] = {1, width, -1, -width};
    const bool rims[4] = {cells.row == 0, cells.column + cells.columns == map->columns - 1,
                          cells.row + cells.rows == map->rows - 1, cells.column == 0};
    for (int side = 0; side < 4; side++) {
        const double bottom = rims[side] ? chunk_floor(map) : extent.low - extent.error - 0.25 * skip * map->cell[0];
        add_skirt(mesh, firsts[side], steps[side], side % 2 ? up : across, (float)(bottom - map->mean),
                  rims[side] ? outward[side] : NULL);
    }
}

/// Red, green, blue and cover.
static const uint8_t *surface_colour(uint8_t surface) {
    static const uint8_t named[4][4] = {{0, 0, 0, 0}, {132, 126, 114, 255}, {98, 72, 48, 255}, {208, 184, 130, 255}};
    static const uint8_t others[6][4] = {{184, 180, 168, 255}, {164, 96, 66, 255},  {206, 220, 228, 255},
                                         {52, 88, 56, 255},    {186, 160, 70, 255}, {120, 96, 128, 255}};
    return surface < 4 ? named[surface] : others[(surface - 4) % 6];
}

/// A texture finer than the mesh keeps distant roads whole. It has a border of one texel, for filtering across seams.
static void paint_surfaces(chunk *built, const jn_terrain *terrain, const jn_terrain_info *map, jn_rect cells, int skip) {
    uint8_t texels[MOST_TEXELS * MOST_TEXELS][4];
    const int step = skip > TEXELS_A_QUAD ? skip / TEXELS_A_QUAD : 1, size = CHUNK_QUADS * skip / step + 2;
    built->painted = false;
    if (!map->has_surfaces) return;
    for (int j = 0; j < size; j++)
        for (int i = 0; i < size; i++) {
            const uint8_t surface =
                jn_terrain_surface(terrain, map->origin[0] + (cells.column + (i - 0.5) * step) * map->cell[0],
                                   map->origin[1] + (cells.row + (j - 0.5) * step) * map->cell[1]);
            built->painted |= surface != 0;
            memcpy(texels[j * size + i], surface_colour(surface), 4);
        }
    if (!built->painted) return;
    shader_sampling(built->paint, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    for (int k = 0; k < 2; k++) {
        built->paint_place[k] = (float)(1 / (map->cell[k] * step * size));
        built->paint_place[k + 2] = 1 / (float)size;
    }
}

static void upload(chunk *built, const ground_mesh *mesh) {
    if (!built->inputs) {
        glGenVertexArrays(1, &built->inputs);
        glGenBuffers(1, &built->vertices);
        glGenBuffers(1, &built->indices);
        glGenTextures(1, &built->paint);
    }
    glBindVertexArray(built->inputs);
    glBindBuffer(GL_ARRAY_BUFFER, built->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof(ground_vertex)), mesh->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, built->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof(uint32_t)), mesh->indices,
                 GL_STATIC_DRAW);
    shader_input(0, 3, GL_FLOAT, sizeof(ground_vertex), offsetof(ground_vertex, position), 0);
    shader_input(1, 4, GL_FLOAT, sizeof(ground_vertex), offsetof(ground_vertex, normal), 0);
    built->all_indices = (GLsizei)mesh->index_count;
}

void chunk_build(chunk *built, const jn_terrain *terrain, const jn_terrain_info *map, jn_rect cells, int skip,
                 chunk_extent extent) {
    ground_mesh mesh;
    const jn_mesh_def def = {
        .struct_size = sizeof def,
        .cells = cells,
        .skip = skip,
        .origin = {map->origin[0] + cells.column * map->cell[0], map->origin[1] + cells.row * map->cell[1], map->mean},
        .vertex_capacity = MOST_VERTICES,
        .index_capacity = MOST_INDICES,
        .position = jn_to_floats(mesh.vertices[0].position, sizeof(ground_vertex)),
        .normal = jn_to_floats(mesh.vertices[0].normal, sizeof(ground_vertex)),
        .index = jn_to_u32s(mesh.indices, 0),
    };
    built->ground_indices = built->all_indices = 0;
    if (jn_terrain_mesh_size(terrain, &def, &mesh.vertex_count, &mesh.index_count, NULL) != JN_OK ||
        jn_terrain_mesh(terrain, &def, NULL) != JN_OK)
        return;
    built->ground_indices = (GLsizei)mesh.index_count;
    find_bulges(&mesh, terrain, map, def.origin);
    add_skirts(&mesh, map, cells, skip, extent);
    upload(built, &mesh);
    paint_surfaces(built, terrain, map, cells, skip);
}

void chunk_free(chunk *built) {
    glDeleteVertexArrays(1, &built->inputs);
    glDeleteBuffers(1, &built->vertices);
    glDeleteBuffers(1, &built->indices);
    glDeleteTextures(1, &built->paint);
    *built = (chunk){0};
}
