// Selecting with the left button, and ordering with the right.
#ifndef SANDBOX_MOUSE_H
#define SANDBOX_MOUSE_H

#include "ui/app.h"

#include <SDL.h>

ray cursor_ray(const app *state);
void mouse_press(app *state, Uint8 button);
void mouse_release(app *state, Uint8 button);
/// Draws the box or the facing that is being dragged.
void add_gesture(renderer *drawing, const app *state);

#endif
