#include "progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define FIRST_DRAW_SECONDS 0.5
#define REDRAW_SECONDS 0.1

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress start_progress(uint64_t total) {
    const double now = seconds_now();
    return (progress){
        .total = total, .start = now, .next_draw = now + FIRST_DRAW_SECONDS, .enabled = isatty(STDERR_FILENO)};
}

void show_progress(progress *bar, uint64_t done) {
    static const char full[] = "##############################";
    if (!bar->enabled || done == 0) return;
    const double now = seconds_now();
    if (now < bar->next_draw) return;
    const double share = (double)done / (double)bar->total;
    const int width = (int)sizeof full - 1;
    fprintf(stderr, "\r[%-*.*s] %3d%%  %.0f s left\033[K", width, (int)(share * width), full, (int)(share * 100),
            (now - bar->start) * (1 - share) / share);
    bar->next_draw = now + REDRAW_SECONDS;
    bar->drawn = true;
}

void erase_progress(const progress *bar) {
    if (bar->drawn) fputs("\r\033[K", stderr);
}
