// A bar on stderr, which appears only on a terminal and only once a run has proved long.
#ifndef JOUNCE_CLI_PROGRESS_H
#define JOUNCE_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    uint64_t total;
    double start, next_draw;
    bool enabled, drawn;
} progress;

// From a monotonic clock.
double seconds_now(void);

progress start_progress(uint64_t total);
void show_progress(progress *bar, uint64_t done);
void erase_progress(const progress *bar);

#endif
