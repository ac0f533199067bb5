// What the window's parts share.
#ifndef SANDBOX_APP_H
#define SANDBOX_APP_H

#include "game/session.h"

JN_BEGIN_C
#include "game/camera.h"

typedef struct layers {
    bool panel, contacts, springs, wireframe;
} layers;

typedef struct app {
    session *game;
    camera lens;
    layers shown;
    int width, height; ///< Of the window, in the mouse's units.
    int cursor[2];
    double frame_seconds;
    render_counts drawn;
    bool quitting;
} app;

JN_END_C
#endif
