/// The ground as data: its samples, and the very triangles that wheels touch.
#ifndef JOUNCE_MESH_H
#define JOUNCE_MESH_H

#include "terrain.h"

JN_BEGIN_C

/// Copy a rectangle of samples, or of cells, row after row with no gaps. It must lie on the map.
JN_API jn_status jn_terrain_get_heights(const jn_terrain *terrain, jn_rect samples, float *heights, jn_error *error);
JN_API jn_status jn_terrain_get_surfaces(const jn_terrain *terrain, jn_rect cells, uint8_t *surfaces, jn_error *error);

/// A mesh has a vertex for each corner of its cells, row after row, and two triangles for each cell.
typedef struct jn_mesh_def {
    size_t struct_size;
    jn_rect cells; ///< On the map. Default: all of it.
    /// For distant ground, keeps only every nth sample from the rectangle's corner, and its far edges. The mesh is then no
    /// longer exact. Default: 1.
    int skip;
    double origin[3]; ///< Taken from every position.
    bool clockwise;   ///< The triangles' order of corners, seen from above. Default: anticlockwise.

    size_t vertex_capacity, index_capacity; ///< A mesh that needs more of what is wanted is refused.
    jn_out position;                        ///< 3 numbers a vertex.
    jn_out normal;                          ///< 3 numbers: smooth, and the same on both sides of a seam between meshes.
    jn_out surface;                         ///< An integer: that of the cell with the vertex's column and row, or the last.
    jn_out index;                           ///< An integer, three for each triangle.
} jn_mesh_def;

/// How many vertices and indices the mesh has. Either pointer may be NULL.
JN_API jn_status jn_terrain_mesh_size(const jn_terrain *terrain, const jn_mesh_def *def, size_t *vertices, size_t *indices,
                                      jn_error *error);
JN_API jn_status jn_terrain_mesh(const jn_terrain *terrain, const jn_mesh_def *def, jn_error *error);

JN_END_C
#endif
