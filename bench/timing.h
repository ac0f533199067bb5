/// Times rivals side by side. They take turns, so that a change in the machine's load or clock falls on all alike.
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stddef.h>

enum { ROUNDS = 15 };

typedef struct contender {
    void (*step)(void *context);
    void *context;
    double rounds[ROUNDS];  ///< The seconds for one step, in each round;
    double seconds[ROUNDS]; ///< and the same from the fastest to the slowest.
} contender;

/// A clock that never goes back.
double clock_seconds(void);

/// The seconds that so many steps take in all.
double time_steps(const contender *timed, int steps);

/// From the shortest to the longest.
void sort_seconds(double *seconds, size_t count);

/// Each round times `steps` steps of each contender, after a quarter as many that refill the caches.
void race(contender *contenders, size_t count, int steps);

/// The median round's nanoseconds for each of the `items` that a step handles.
double median_ns(const contender *timed, size_t items);

/// How much slower the slowest round was than the fastest, as a share of the median.
double spread(const contender *timed);

/// The median, over the rounds, of one's time over the other's in the same round.
double time_ratio(const contender *timed, const contender *other);

/// Each prints a ratio with its target, and whether that is met.
void report_at_least(const char *what, double ratio, double least);
void report_at_most(const char *what, double ratio, double most);

#endif
