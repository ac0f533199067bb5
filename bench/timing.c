#include "timing.h"

#include <stdio.h>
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
    (void)time_steps(timed, 1 + steps / 4);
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
            contenders[i].seconds[round] = contenders[i].rounds[round] = time_round(&contenders[i], steps);
    for (size_t i = 0; i < count; i++)
        sort_seconds(contenders[i].seconds, ROUNDS);
}

double median_ns(const contender *timed, size_t items) {
    return 1e9 * timed->seconds[ROUNDS / 2] / (double)items;
}

double spread(const contender *timed) {
    return (timed->seconds[ROUNDS - 1] - timed->seconds[0]) / timed->seconds[ROUNDS / 2];
}

double time_ratio(const contender *timed, const contender *other) {
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        ratios[round] = timed->rounds[round] / other->rounds[round];
    sort_seconds(ratios, ROUNDS);
    return ratios[ROUNDS / 2];
}

void report_at_least(const char *what, double ratio, double least) {
    printf("- %s: %.3g (target: at least %g, %s)\n", what, ratio, least, ratio >= least ? "met" : "missed");
}

void report_at_most(const char *what, double ratio, double most) {
    printf("- %s: %.3g (target: at most %g, %s)\n", what, ratio, most, ratio <= most ? "met" : "missed");
}
