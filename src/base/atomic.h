// A counter that threads share. Not stdatomic.h, which MSVC has only as an experiment.
#ifndef JN_ATOMIC_H
#define JN_ATOMIC_H

#include "base/strict.h"

// Adding returns the value before.
// clang-format off
#ifdef _MSC_VER
#include <intrin.h>

static inline int64_t jn_atomic_add(int64_t *value, int64_t amount) { return _InterlockedExchangeAdd64(value, amount); }
static inline int64_t jn_atomic_get(int64_t *value) { return _InterlockedOr64(value, 0); }
#else
static inline int64_t jn_atomic_add(int64_t *value, int64_t amount) { return __atomic_fetch_add(value, amount, __ATOMIC_ACQ_REL); }
static inline int64_t jn_atomic_get(const int64_t *value) { return __atomic_load_n(value, __ATOMIC_ACQUIRE); }
#endif
// clang-format on

#endif
