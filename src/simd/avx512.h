// Sixteen lanes, with AVX-512F alone. scalar.h says what each operation means.
#define LANES 16
typedef __m512 lanes;
typedef __m512i ints;
typedef __mmask16 mask;

JN_INLINE lanes lanes_of(float value) { return _mm512_set1_ps(value); }
JN_INLINE lanes lanes_load(const float *from) { return _mm512_loadu_ps(from); }
JN_INLINE void lanes_store(float *to, lanes a) { _mm512_storeu_ps(to, a); }
JN_INLINE lanes lanes_add(lanes a, lanes b) { return _mm512_add_ps(a, b); }
JN_INLINE lanes lanes_sub(lanes a, lanes b) { return _mm512_sub_ps(a, b); }
JN_INLINE lanes lanes_mul(lanes a, lanes b) { return _mm512_mul_ps(a, b); }
JN_INLINE lanes lanes_div(lanes a, lanes b) { return _mm512_div_ps(a, b); }
JN_INLINE lanes lanes_sqrt(lanes a) { return _mm512_sqrt_ps(a); }
JN_INLINE lanes lanes_min(lanes a, lanes b) { return _mm512_min_ps(a, b); }
JN_INLINE lanes lanes_max(lanes a, lanes b) { return _mm512_max_ps(a, b); }
JN_INLINE mask lanes_less(lanes a, lanes b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
JN_INLINE mask lanes_equal(lanes a, lanes b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
JN_INLINE lanes lanes_select(mask m, lanes yes, lanes no) { return _mm512_mask_blend_ps(m, no, yes); }
JN_INLINE lanes lanes_keep(mask m, lanes a) { return _mm512_maskz_mov_ps(m, a); }

JN_INLINE ints lanes_truncate(lanes a) { return _mm512_cvttps_epi32(a); }
JN_INLINE ints lanes_floor(lanes a) { return _mm512_cvt_roundps_epi32(a, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC); }
JN_INLINE lanes lanes_from(ints a) { return _mm512_cvtepi32_ps(a); }
JN_INLINE ints lanes_bits(lanes a) { return _mm512_castps_si512(a); }
JN_INLINE lanes lanes_of_bits(ints bits) { return _mm512_castsi512_ps(bits); }

JN_INLINE ints ints_of(int32_t value) { return _mm512_set1_epi32(value); }
JN_INLINE ints ints_load(const int32_t *from) { return _mm512_loadu_si512((const void *)from); }
JN_INLINE void ints_store(int32_t *to, ints a) { _mm512_storeu_si512((void *)to, a); }
JN_INLINE ints ints_add(ints a, ints b) { return _mm512_add_epi32(a, b); }
JN_INLINE ints ints_sub(ints a, ints b) { return _mm512_sub_epi32(a, b); }
JN_INLINE ints ints_mul_short(ints a, ints b) { return _mm512_mullo_epi32(a, b); }
JN_INLINE ints ints_and(ints a, ints b) { return _mm512_and_si512(a, b); }
JN_INLINE ints ints_or(ints a, ints b) { return _mm512_or_si512(a, b); }
JN_INLINE ints ints_xor(ints a, ints b) { return _mm512_xor_si512(a, b); }
JN_INLINE ints ints_left(ints a, int count) { return _mm512_sll_epi32(a, _mm_cvtsi32_si128(count)); }
JN_INLINE ints ints_right(ints a, int count) { return _mm512_srl_epi32(a, _mm_cvtsi32_si128(count)); }
JN_INLINE mask ints_less(ints a, ints b) { return _mm512_cmpgt_epi32_mask(b, a); }
JN_INLINE mask ints_equal(ints a, ints b) { return _mm512_cmpeq_epi32_mask(a, b); }

JN_INLINE mask mask_and(mask a, mask b) { return (mask)(a & b); }
JN_INLINE mask mask_or(mask a, mask b) { return (mask)(a | b); }
JN_INLINE mask mask_but(mask a, mask b) { return (mask)(a & ~b); }
JN_INLINE unsigned mask_bits(mask m) { return m; }

JN_INLINE lanes quads_from(const float *const *quads) {
    lanes all = _mm512_castps128_ps512(_mm_loadu_ps(quads[0]));
    all = _mm512_insertf32x4(all, _mm_loadu_ps(quads[4]), 1);
    all = _mm512_insertf32x4(all, _mm_loadu_ps(quads[8]), 2);
    return _mm512_insertf32x4(all, _mm_loadu_ps(quads[12]), 3);
}

JN_INLINE void quads_to(char *const *rows, size_t offset, lanes a) {
    _mm_storeu_ps((float *)(rows[0] + offset), _mm512_castps512_ps128(a));
    _mm_storeu_ps((float *)(rows[4] + offset), _mm512_extractf32x4_ps(a, 1));
    _mm_storeu_ps((float *)(rows[8] + offset), _mm512_extractf32x4_ps(a, 2));
    _mm_storeu_ps((float *)(rows[12] + offset), _mm512_extractf32x4_ps(a, 3));
}

/// Within each four lanes.
JN_INLINE void transpose(lanes a, lanes b, lanes c, lanes d, lanes out[4]) {
    const lanes ab_low = _mm512_unpacklo_ps(a, b), ab_high = _mm512_unpackhi_ps(a, b);
    const lanes cd_low = _mm512_unpacklo_ps(c, d), cd_high = _mm512_unpackhi_ps(c, d);
    out[0] = _mm512_shuffle_ps(ab_low, cd_low, 0x44);
    out[1] = _mm512_shuffle_ps(ab_low, cd_low, 0xEE);
    out[2] = _mm512_shuffle_ps(ab_high, cd_high, 0x44);
    out[3] = _mm512_shuffle_ps(ab_high, cd_high, 0xEE);
}

#include "simd/quads_kernel.h"
