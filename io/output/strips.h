// A terrain's mesh, a row at a time, so that a file of any size is written in little memory.
#ifndef JOUNCE_IO_STRIPS_H
#define JOUNCE_IO_STRIPS_H

#include "base/report.h"
#include "output/digits.h"

#include <jounce/io.h>

// The most that a format may write for one vertex, or for one quad's two triangles.
enum { MOST_BYTES_EACH = 8 * (LONGEST_NUMBER + 1) };

typedef struct vertex {
    double position[3];
    float normal[3];
} vertex;

typedef struct strips {
    const jn_terrain *terrain;
    jn_terrain_info ground;
    jn_mesh_file_def def;
    jn_output *output;
    size_t columns, rows; // Of vertices.
    size_t rows_written;
    double origin[3];  // Taken from every position.
    vertex *vertices;  // Room for two rows.
    uint32_t *indices; // Room for a row of quads.
    char *bytes;
} strips;

// Each returns the end of what it wrote.
typedef struct mesh_encoder {
    char *(*put_vertex)(char *bytes, const vertex *corner);
    char *(*put_triangle)(char *bytes, const uint32_t corners[3]);
} mesh_encoder;

// Fills in only the positions, unless `with_normals`. The row lasts until the next call.
jn_status jn_io_read_vertices(const strips *mesh, size_t row, bool with_normals, const vertex **vertices, jn_error *error);
// All the vertices, and then all the triangles.
jn_status jn_io_write_strips(strips *mesh, mesh_encoder encoder, jn_error *error);

jn_status jn_io_write_obj(strips *mesh, jn_error *error);
jn_status jn_io_write_glb(strips *mesh, jn_error *error);

#endif
