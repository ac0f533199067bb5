#include "timing.h"

#include <stdlib.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double time_round(const contender *timed, int steps) {
    timed->step(timed->context);
    const double start = now();
    for (int i = 0; i < steps; i++)
        timed->step(timed->context);
    return (now() - start) / steps;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void race(contender *contenders, size_t count, int steps) {
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            contenders[i].seconds[round] = time_round(&contenders[i], steps);
    for (size_t i = 0; i < count; i++)
        qsort(contenders[i].seconds, ROUNDS, sizeof(double), ascending);
}

double median_ns(const contender *timed, size_t items) {
    return 1e9 * timed->seconds[ROUNDS / 2] / (double)items;
}

double spread(const contender *timed) {
    return (timed->seconds[ROUNDS - 1] - timed->seconds[0]) / timed->seconds[ROUNDS / 2];
}
