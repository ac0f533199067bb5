// The panel, the list of keys and the message, in Dear ImGui.
#ifndef SANDBOX_PANEL_H
#define SANDBOX_PANEL_H

#include "ui/app.h"

#include <SDL.h>

JN_BEGIN_C

/// Needs a current OpenGL context.
bool panel_open(jn_error *error);
void panel_close(void);

/// Returns whether the event was meant for the panel alone.
bool panel_take_event(const app *state, const SDL_Event *event);
bool panel_is_typing(void);

/// Lays the panel out, and does what the player asks through it. A frame is `scale` pixels to the mouse's unit.
void panel_update(app *state, float scale);
void panel_draw(void);

JN_END_C
#endif
