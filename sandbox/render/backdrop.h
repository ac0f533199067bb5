// The sky, the water's surface, and the noise that textures both water and ground.
#ifndef SANDBOX_RENDER_BACKDROP_H
#define SANDBOX_RENDER_BACKDROP_H

#include "frame.h"
#include "shader.h"

typedef struct backdrop {
    GLuint sky, water, no_inputs, grain;
} backdrop;

bool backdrop_create(backdrop *scenery, jn_error *error);
void backdrop_destroy(backdrop *scenery);

/// Fills what nothing solid has covered.
void backdrop_draw_sky(const backdrop *scenery);
/// Only ripples and reflection: what lies below tints itself by its depth.
void backdrop_draw_water(const backdrop *scenery);

#endif
