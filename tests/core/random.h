// A seeded generator, so that a failing case can be run again.
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

static inline uint32_t random_bits(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

static inline double random_between(uint64_t *state, double low, double high) {
    return low + (high - low) * (random_bits(state) / 4294967296.0);
}

static inline int random_below(uint64_t *state, int end) {
    return (int)((uint64_t)random_bits(state) * (uint64_t)end >> 32);
}

#endif
