// Draws the panel's flat triangles with OpenGL. Its objects go with the context.
#ifndef SANDBOX_PAINTER_H
#define SANDBOX_PAINTER_H

#include <jounce/base.h>

JN_BEGIN_C

typedef struct painter {
    unsigned program, layout, vertices, indices, font;
} painter;

typedef struct flat_vertex {
    float position[2], texel[2];
    uint8_t colour[4];
} flat_vertex;

/// `font` is RGBA.
bool painter_create(painter *brush, const unsigned char *font, int width, int height, jn_error *error);
/// Positions run from the top left corner to (`width`, `height`).
void painter_begin(const painter *brush, float width, float height);
void painter_load(const flat_vertex *vertices, size_t vertex_count, const uint16_t *indices, size_t index_count);
/// `clip` is x, y, width and height in pixels, from the bottom left corner.
void painter_draw(const int clip[4], size_t first_index, int index_count);
void painter_end(void);

JN_END_C
#endif
