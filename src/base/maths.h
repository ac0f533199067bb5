// Small scalar helpers, and angles as whole numbers.
#ifndef JN_MATHS_H
#define JN_MATHS_H

#include "base/strict.h"
#include "jounce/base.h"

#include <math.h>

/// 2^32 to a turn: it wraps by itself, and is as precise after an hour of turning as at the start.
typedef uint32_t jn_angle;

#define JN_ANGLE_PER_RADIAN (2147483648.0 / JN_PI)
#define JN_RADIANS_PER_ANGLE (JN_PI / 2147483648.0)
/// The most radians that convert.
#define JN_MAX_ANGLE 1e9

static inline jn_angle jn_angle_of(double radians) {
    return (jn_angle)(int64_t)(radians * JN_ANGLE_PER_RADIAN + copysign(0.5, radians));
}

/// From -π to π.
static inline double jn_radians_of(jn_angle angle) {
    return (int32_t)angle * JN_RADIANS_PER_ANGLE;
}

// Not fmin and fmax, whose choice between 0 and -0 differs from one libm to another.
static inline double jn_min(double a, double b) {
    return a < b ? a : b;
}

static inline double jn_max(double a, double b) {
    return a > b ? a : b;
}

static inline double jn_clamp(double value, double low, double high) {
    return jn_min(jn_max(value, low), high);
}

static inline int jn_min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int jn_max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int jn_clamp_int(int value, int low, int high) {
    return jn_min_int(jn_max_int(value, low), high);
}

static inline size_t jn_min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline double jn_square(double value) {
    return value * value;
}

#endif
