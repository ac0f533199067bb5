// The window and its OpenGL context. Frames are drawn off the screen, and then shown or saved.
#ifndef SANDBOX_WINDOW_H
#define SANDBOX_WINDOW_H

#include <SDL.h>
#include <jounce/io.h>

typedef struct surface {
    unsigned framebuffer, colour, depth;
} surface;

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    int width, height; ///< Of a frame, in pixels.
    int samples;
    bool hidden;
    surface drawn, resolved;
} window;

/// Close it after a failure too.
bool window_open(window *screen, int width, int height, bool hidden, jn_error *error);
void window_close(window *screen);

/// Binds a framebuffer of the window's present size.
bool window_begin_frame(window *screen, jn_error *error);
void window_show_frame(const window *screen);
/// Writes the frame as a PNG.
bool window_save_frame(const window *screen, jn_output *output, jn_error *error);

#endif
