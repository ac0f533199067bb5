// One square of the ground on the graphics card. Each has as many quads, so a coarser one covers more cells.
#ifndef SANDBOX_RENDER_CHUNK_H
#define SANDBOX_RENDER_CHUNK_H

#include "shader.h"

#include <jounce/jounce.h>

enum {
    CHUNK_QUADS = 32, ///< Along a side.
    CHUNK_REACH = 4,  ///< How many cells beyond its edge decide its shading.
};

/// The shape of a chunk.
typedef struct chunk_extent {
    float low, high;
    float error; ///< The most by which the next finer level differs in height.
} chunk_extent;

typedef struct chunk {
    GLuint inputs, vertices, indices, paint;
    GLsizei ground_indices, all_indices; ///< Without the skirts, and with them.
    bool painted;                        ///< Whether any cell has a surface.
    float paint_place[4];                ///< Scale and offset from metres to the texture.
} chunk;

chunk_extent chunk_measure(const jn_terrain *terrain, const jn_terrain_info *map, jn_rect cells, int skip);

/// Fills a new (zeroed) or used chunk. Positions are from its south-west corner, at the map's mean height.
void chunk_build(chunk *built, const jn_terrain *terrain, const jn_terrain_info *map, jn_rect cells, int skip,
                 chunk_extent extent);
void chunk_free(chunk *built);

/// The height down to which the map's rim is drawn.
float chunk_floor(const jn_terrain_info *map);

#endif
