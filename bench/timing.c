#include "timing.h"

#include <stdlib.h>
#include <time.h>

double clock_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double time_steps(const contender *timed, int steps) {
    const double start = clock_seconds();
    for (int i = 0; i < steps; i++)
        timed->step(timed->context);
    return clock_seconds() - start;
}

static double time_round(const contender *timed, int steps) {
    timed->step(timed->context);
    return time_steps(timed, steps) / steps;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_seconds(double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, ascending);
}

void race(contender *contenders, size_t count, int steps) {
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            contenders[i].seconds[round] = time_round(&contenders[i], steps);
    for (size_t i = 0; i < count; i++)
        sort_seconds(contenders[i].seconds, ROUNDS);
}

double median_ns(const contender *timed, size_t items) {
    return 1e9 * timed->seconds[ROUNDS / 2] / (double)items;
}

double spread(const contender *timed) {
    return (timed->seconds[ROUNDS - 1] - timed->seconds[0]) / timed->seconds[ROUNDS / 2];
}
