#include "ui/window.h"

#include <epoxy/gl.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fail(jn_error *error, jn_status status, const char *what, const char *cause) {
    error->status = status;
    (void)snprintf(error->message, sizeof error->message, "%s: %s", what, cause);
    return false;
}

bool window_open(window *screen, int width, int height, bool hidden, jn_error *error) {
    *screen = (window){.hidden = hidden};
    // A click that also brings the focus still counts.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Only a window's loop reads the event that SDL makes of Ctrl+C.
    if (hidden) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
#ifdef __linux__
    // Probing for a display that is not there makes Wayland's library complain on stderr.
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY")) SDL_setenv("SDL_VIDEODRIVER", "offscreen", 0);
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(error, JN_UNSUPPORTED, "cannot open a display", SDL_GetError());
    if (!hidden && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        return fail(error, JN_UNSUPPORTED, "there is no display", "--screenshot FILE and jounce run work without one");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    const Uint32 style = hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    screen->handle = SDL_CreateWindow("jounce", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_OPENGL | style);
    screen->context = screen->handle ? SDL_GL_CreateContext(screen->handle) : NULL;
    if (!screen->context) return fail(error, JN_UNSUPPORTED, "cannot open a window with OpenGL 3.3", SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    // In software, smooth edges cost too much to drive with.
    screen->samples = !hidden && strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") ? 0 : 4;
    return true;
}

void window_close(window *screen) {
    if (screen->context) SDL_GL_DeleteContext(screen->context);
    if (screen->handle) SDL_DestroyWindow(screen->handle);
    SDL_Quit();
}

static void attach(const window *screen, GLuint *buffer, GLenum attachment, GLenum format, int samples) {
    if (!*buffer) glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, screen->width, screen->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

static bool fit_surface(const window *screen, surface *fitted, int samples, bool with_depth) {
    if (!fitted->framebuffer) glGenFramebuffers(1, &fitted->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, fitted->framebuffer);
    attach(screen, &fitted->colour, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    if (with_depth) attach(screen, &fitted->depth, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool window_begin_frame(window *screen, jn_error *error) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(screen->handle, &width, &height);
    if (width > 0 && height > 0 && (width != screen->width || height != screen->height)) {
        screen->width = width;
        screen->height = height;
        if (!fit_surface(screen, &screen->resolved, 0, false) ||
            !fit_surface(screen, &screen->drawn, screen->samples, true))
            return fail(error, JN_LIMIT, "cannot draw a frame", "OpenGL refuses one of this size");
    }
    glBindFramebuffer(GL_FRAMEBUFFER, screen->drawn.framebuffer);
    glViewport(0, 0, screen->width, screen->height);
    return true;
}

static void copy_frame(const window *screen, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, screen->width, screen->height, 0, 0, screen->width, screen->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

// Samples resolve only into the same format, which the window's own need not be.
static GLuint resolve(const window *screen) {
    if (!screen->samples) return screen->drawn.framebuffer;
    copy_frame(screen, screen->drawn.framebuffer, screen->resolved.framebuffer);
    return screen->resolved.framebuffer;
}

void window_show_frame(const window *screen) {
    copy_frame(screen, resolve(screen), 0);
    SDL_GL_SwapWindow(screen->handle);
}

bool window_save_frame(const window *screen, jn_output *output, jn_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)screen->width,
                       .height = (png_uint_32)screen->height,
                       .format = PNG_FORMAT_RGB};
    const size_t pixel_bytes = (size_t)screen->width * (size_t)screen->height * 3;
    png_alloc_size_t file_bytes = PNG_IMAGE_PNG_SIZE_MAX(image);
    unsigned char *pixels = malloc(pixel_bytes + file_bytes);
    if (!pixels) return fail(error, JN_NO_MEMORY, "cannot save the frame", "out of memory");
    unsigned char *file = pixels + pixel_bytes;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolve(screen));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, screen->width, screen->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    // The stride is negative because OpenGL's first row is the lowest.
    const bool saved = png_image_write_to_memory(&image, file, &file_bytes, 0, pixels, -3 * screen->width, NULL)
                           ? jn_output_write(output, file, file_bytes, error) == JN_OK
                           : fail(error, JN_BAD_FILE, "cannot save the frame", image.message);
    free(pixels);
    return saved;
}
