// What a run says when it ends.
#ifndef JOUNCE_CLI_SUMMARY_H
#define JOUNCE_CLI_SUMMARY_H

#include "cli.h"

#include <stdio.h>

enum { MOST_STEP_TIMES = 16384 };

// Start from all zero. A long run keeps an even sample of its steps for the median.
typedef struct step_times {
    float kept[MOST_STEP_TIMES];
    size_t kept_count;
    unsigned halvings;
    uint64_t count;
    double total, max;
} step_times;

void add_step_time(step_times *times, double seconds);

// These sort the times, and print the message when they return false.
bool print_json_summary(const jn_world *world, int threads, step_times *times);
bool print_summary(FILE *stream, const jn_world *world, int threads, step_times *times);

#endif
