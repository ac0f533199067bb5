// Checking, reading and writing the caller's arrays. Rows may be unaligned, so every access is a memcpy.
#ifndef JN_COLUMNS_H
#define JN_COLUMNS_H

#include "base/axes.h"
#include "jounce/arrays.h"

#include <string.h>

/// Each of these checks an array's description and fills in its stride; those with a `count` also check its values.
jn_status jn_open_in(const char *name, jn_in *in, int width, jn_error *error);
jn_status jn_open_numbers(const char *name, jn_in *in, size_t count, double low, double high, jn_error *error);
jn_status jn_open_integers(const char *name, jn_in *in, size_t count, uint64_t high, jn_error *error);
/// Vectors that must be given. Only our first `used` axes are checked, against ±`bound`.
jn_status jn_open_vectors(const char *name, jn_in *in, size_t count, const jn_axes *axes, int used, double bound,
                          jn_error *error);

typedef enum jn_out_kind { JN_OUT_REAL, JN_OUT_INTEGER, JN_OUT_WORD } jn_out_kind;
jn_status jn_open_out(const char *name, jn_out *out, jn_out_kind kind, int width, jn_error *error);

/// NULL unless it is an array.
static inline const char *jn_rows_of(const jn_in *in) {
    return in->type == JN_NONE || in->type == JN_SAME ? NULL : in->data;
}

JN_INLINE uint64_t jn_get_integer_at(const jn_in *in, size_t row, size_t component) {
    const char *at = (const char *)in->data + row * in->stride;
    uint64_t wide = 0;
    uint32_t narrow = 0;
    if (in->type == JN_U64)
        memcpy(&wide, at + component * sizeof wide, sizeof wide);
    else
        memcpy(&narrow, at + component * sizeof narrow, sizeof narrow);
    return wide | narrow;
}

JN_INLINE double jn_get(const jn_in *in, size_t row, int component) {
    if (in->type == JN_FLOAT) {
        float value = 0;
        memcpy(&value, (const char *)in->data + row * in->stride + (size_t)component * sizeof value, sizeof value);
        return value;
    }
    if (in->type == JN_DOUBLE) {
        double value = 0;
        memcpy(&value, (const char *)in->data + row * in->stride + (size_t)component * sizeof value, sizeof value);
        return value;
    }
    if (in->type == JN_SAME) return in->same[component];
    return in->type == JN_NONE ? 0 : (double)jn_get_integer_at(in, row, (size_t)component);
}

static inline uint64_t jn_get_integer(const jn_in *in, size_t row) {
    return in->type == JN_U32 || in->type == JN_U64 ? jn_get_integer_at(in, row, 0) : (uint64_t)jn_get(in, row, 0);
}

/// The component along one of our axes, still in the game's units.
JN_INLINE double jn_get_along(const jn_in *in, size_t row, const jn_axes *axes, int axis) {
    return jn_get(in, row, axes->axis[axis]) * axes->sign[axis];
}

JN_INLINE void jn_put(const jn_out *out, size_t row, const double *values, int width) {
    if (out->type == JN_NONE) return;
    char *at = (char *)out->data + row * out->stride;
    if (out->type == JN_DOUBLE) {
        memcpy(at, values, (size_t)width * sizeof *values);
        return;
    }
    for (int k = 0; k < width; k++) {
        const float value = (float)values[k];
        memcpy(at + (size_t)k * sizeof value, &value, sizeof value);
    }
}

JN_INLINE void jn_put_number(const jn_out *out, size_t row, double value) {
    jn_put(out, row, &value, 1);
}

JN_INLINE void jn_put_integer(const jn_out *out, size_t row, uint64_t value) {
    if (out->type == JN_NONE) return;
    char *at = (char *)out->data + row * out->stride;
    const uint32_t narrow = (uint32_t)value;
    if (out->type == JN_U64)
        memcpy(at, &value, sizeof value);
    else
        memcpy(at, &narrow, sizeof narrow);
}

#endif
