#include "base/columns.h"

static size_t packed_stride(jn_type type, int width) {
    return (size_t)width * (type == JN_DOUBLE || type == JN_U64 ? 8 : 4);
}

jn_status jn_open_in(const char *name, jn_in *in, int width, jn_error *error) {
    if ((unsigned)in->type > JN_U64) return JN_FAIL(error, JN_INVALID, "%s has an unknown type", name);
    if (in->type == JN_NONE || in->type == JN_SAME) return JN_OK;
    if (!in->data) return JN_FAIL(error, JN_INVALID, "%s is a NULL array", name);
    if (in->stride == 0) in->stride = packed_stride(in->type, width);
    if (in->stride < packed_stride(in->type, 1))
        return JN_FAIL(error, JN_INVALID, "%s has a stride of %zu: strides are in bytes", name, in->stride);
    return JN_OK;
}

static size_t distinct_rows(const jn_in *in, size_t count) {
    return in->type == JN_NONE || in->type == JN_SAME ? jn_min_size(count, 1) : count;
}

static jn_status check_component(const char *name, const jn_in *in, size_t count, int component, double low, double high,
                                 jn_error *error) {
    const size_t rows = distinct_rows(in, count);
    for (size_t row = 0; row < rows; row++) {
        const double value = jn_get(in, row, component);
        if (value >= low && value <= high) continue;
        if (rows == 1) return jn_check_range(name, value, low, high, error);
        return JN_FAIL(error, JN_INVALID, "%s is %g in row %zu, but must be from %g to %g", name, value, row, low, high);
    }
    return JN_OK;
}

jn_status jn_open_numbers(const char *name, jn_in *in, size_t count, double low, double high, jn_error *error) {
    if (count == 0) return JN_OK;
    JN_TRY(jn_open_in(name, in, 1, error));
    return check_component(name, in, count, 0, low, high, error);
}

jn_status jn_open_integers(const char *name, jn_in *in, size_t count, uint64_t high, jn_error *error) {
    const bool exact = in->type == JN_U32 || in->type == JN_U64;
    const double largest_exact = 9007199254740992.0;
    JN_TRY(jn_open_numbers(name, in, count, 0, exact ? (double)high : jn_min((double)high, largest_exact), error));
    for (size_t row = 0; !exact && row < distinct_rows(in, count); row++) {
        const double value = jn_get(in, row, 0);
        if (value != floor(value)) return JN_FAIL(error, JN_INVALID, "%s is %g, but must be a whole number", name, value);
    }
    return JN_OK;
}

jn_status jn_open_vectors(const char *name, jn_in *in, size_t count, const jn_axes *axes, int used, double bound,
                          jn_error *error) {
    if (count == 0) return JN_OK;
    if (in->type == JN_NONE) return JN_FAIL(error, JN_INVALID, "%s is not given", name);
    JN_TRY(jn_open_in(name, in, 3, error));
    bool all_within = true; // One pass over the rows, unless something is wrong.
    for (size_t row = 0, rows = distinct_rows(in, count); row < rows; row++)
        for (int k = 0; k < used; k++)
            all_within &= fabs(jn_get(in, row, axes->axis[k])) <= bound;
    for (int k = 0; !all_within && k < used; k++)
        JN_TRY(check_component(name, in, count, axes->axis[k], -bound, bound, error));
    return JN_OK;
}

jn_status jn_open_out(const char *name, jn_out *out, jn_out_kind kind, int width, jn_error *error) {
    static const char *const needs[] = {"floats or doubles", "integers", "64-bit integers"};
    const jn_type type = out->type;
    if (type == JN_NONE) return JN_OK;
    const bool fits = kind == JN_OUT_REAL ? type == JN_FLOAT || type == JN_DOUBLE
                                          : type == JN_U64 || (type == JN_U32 && kind == JN_OUT_INTEGER);
    if (!fits) return JN_FAIL(error, JN_INVALID, "%s needs an array of %s", name, needs[kind]);
    if (!out->data) return JN_FAIL(error, JN_INVALID, "%s is a NULL array", name);
    const size_t packed = packed_stride(type, width);
    if (out->stride == 0) out->stride = packed;
    if (out->stride < packed)
        return JN_FAIL(error, JN_INVALID, "%s has a stride of %zu, but a row takes %zu bytes", name, out->stride, packed);
    return JN_OK;
}
