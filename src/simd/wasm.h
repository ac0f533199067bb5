// Four lanes in WebAssembly, with none of the relaxed operations. scalar.h says what each operation means.
#define LANES 4
typedef v128_t lanes;
typedef v128_t ints;
typedef v128_t mask;

JN_INLINE lanes lanes_of(float value) { return wasm_f32x4_splat(value); }
JN_INLINE lanes lanes_load(const float *from) { return wasm_v128_load(from); }
JN_INLINE void lanes_store(float *to, lanes a) { wasm_v128_store(to, a); }
JN_INLINE lanes lanes_add(lanes a, lanes b) { return wasm_f32x4_add(a, b); }
JN_INLINE lanes lanes_sub(lanes a, lanes b) { return wasm_f32x4_sub(a, b); }
JN_INLINE lanes lanes_mul(lanes a, lanes b) { return wasm_f32x4_mul(a, b); }
JN_INLINE lanes lanes_div(lanes a, lanes b) { return wasm_f32x4_div(a, b); }
JN_INLINE lanes lanes_sqrt(lanes a) { return wasm_f32x4_sqrt(a); }
// These two give their first operand on a tie or a NaN.
JN_INLINE lanes lanes_min(lanes a, lanes b) { return wasm_f32x4_pmin(b, a); }
JN_INLINE lanes lanes_max(lanes a, lanes b) { return wasm_f32x4_pmax(b, a); }
JN_INLINE mask lanes_less(lanes a, lanes b) { return wasm_f32x4_lt(a, b); }
JN_INLINE mask lanes_equal(lanes a, lanes b) { return wasm_f32x4_eq(a, b); }
JN_INLINE lanes lanes_select(mask m, lanes yes, lanes no) { return wasm_v128_bitselect(yes, no, m); }
JN_INLINE lanes lanes_keep(mask m, lanes a) { return wasm_v128_and(m, a); }

JN_INLINE ints lanes_truncate(lanes a) { return wasm_i32x4_trunc_sat_f32x4(a); }
JN_INLINE ints lanes_floor(lanes a) { return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_floor(a)); }
JN_INLINE lanes lanes_from(ints a) { return wasm_f32x4_convert_i32x4(a); }
JN_INLINE ints lanes_bits(lanes a) { return a; }
JN_INLINE lanes lanes_of_bits(ints bits) { return bits; }

JN_INLINE ints ints_of(int32_t value) { return wasm_i32x4_splat(value); }
JN_INLINE ints ints_load(const int32_t *from) { return wasm_v128_load(from); }
JN_INLINE void ints_store(int32_t *to, ints a) { wasm_v128_store(to, a); }
JN_INLINE ints ints_add(ints a, ints b) { return wasm_i32x4_add(a, b); }
JN_INLINE ints ints_sub(ints a, ints b) { return wasm_i32x4_sub(a, b); }
JN_INLINE ints ints_mul_short(ints a, ints b) { return wasm_i32x4_mul(a, b); }
JN_INLINE ints ints_and(ints a, ints b) { return wasm_v128_and(a, b); }
JN_INLINE ints ints_or(ints a, ints b) { return wasm_v128_or(a, b); }
JN_INLINE ints ints_xor(ints a, ints b) { return wasm_v128_xor(a, b); }
JN_INLINE ints ints_left(ints a, int count) { return wasm_i32x4_shl(a, count); }
JN_INLINE ints ints_right(ints a, int count) { return wasm_u32x4_shr(a, count); }
JN_INLINE mask ints_less(ints a, ints b) { return wasm_i32x4_lt(a, b); }
JN_INLINE mask ints_equal(ints a, ints b) { return wasm_i32x4_eq(a, b); }

JN_INLINE mask mask_and(mask a, mask b) { return wasm_v128_and(a, b); }
JN_INLINE mask mask_or(mask a, mask b) { return wasm_v128_or(a, b); }
JN_INLINE mask mask_but(mask a, mask b) { return wasm_v128_andnot(a, b); }
JN_INLINE unsigned mask_bits(mask m) { return (unsigned)wasm_i32x4_bitmask(m); }

JN_INLINE lanes quads_from(const float *const *quads) { return wasm_v128_load(quads[0]); }
JN_INLINE void quads_to(char *const *rows, size_t offset, lanes a) { wasm_v128_store(rows[0] + offset, a); }

JN_INLINE void transpose(lanes a, lanes b, lanes c, lanes d, lanes out[4]) {
    const lanes ab_low = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5), ab_high = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    const lanes cd_low = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5), cd_high = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    out[0] = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
    out[1] = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
    out[2] = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
    out[3] = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}

#include "simd/quads_kernel.h"
