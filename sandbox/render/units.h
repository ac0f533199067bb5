// Draws the units and their shadows, in one call for each kind and shape.
#ifndef SANDBOX_RENDER_UNITS_H
#define SANDBOX_RENDER_UNITS_H

#include "army.h"
#include "shader.h"

typedef struct unit_painter {
    army army;
    GLuint lit, caster, dot, blob;
    GLuint shape_inputs, dot_inputs, blob_inputs;
    GLuint stream, compressions, compression_texture;
} unit_painter;

bool unit_painter_create(unit_painter *painter, jn_error *error);
void unit_painter_destroy(unit_painter *painter);

void unit_painter_forget_kinds(unit_painter *painter);
bool unit_painter_set_kind(unit_painter *painter, jn_kind number, jn_preset_id style, const jn_kind_def *def,
                           jn_error *error);

/// Finds what the three calls below will draw.
void unit_painter_prepare(unit_painter *painter, frame *now);
void unit_painter_cast(const unit_painter *painter);
void unit_painter_draw(const unit_painter *painter, frame *now);
void unit_painter_draw_blobs(const unit_painter *painter, frame *now);

#endif
