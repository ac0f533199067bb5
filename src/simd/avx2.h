// Eight lanes. scalar.h says what each operation means.
#define LANES 8
typedef __m256 lanes;
typedef __m256i ints;
typedef __m256 mask;

JN_INLINE lanes lanes_of(float value) { return _mm256_set1_ps(value); }
JN_INLINE lanes lanes_load(const float *from) { return _mm256_loadu_ps(from); }
JN_INLINE void lanes_store(float *to, lanes a) { _mm256_storeu_ps(to, a); }
JN_INLINE lanes lanes_add(lanes a, lanes b) { return _mm256_add_ps(a, b); }
JN_INLINE lanes lanes_sub(lanes a, lanes b) { return _mm256_sub_ps(a, b); }
JN_INLINE lanes lanes_mul(lanes a, lanes b) { return _mm256_mul_ps(a, b); }
JN_INLINE lanes lanes_div(lanes a, lanes b) { return _mm256_div_ps(a, b); }
JN_INLINE lanes lanes_sqrt(lanes a) { return _mm256_sqrt_ps(a); }
JN_INLINE lanes lanes_min(lanes a, lanes b) { return _mm256_min_ps(a, b); }
JN_INLINE lanes lanes_max(lanes a, lanes b) { return _mm256_max_ps(a, b); }
JN_INLINE mask lanes_less(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
JN_INLINE mask lanes_equal(lanes a, lanes b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
JN_INLINE lanes lanes_select(mask m, lanes yes, lanes no) { return _mm256_blendv_ps(no, yes, m); }
JN_INLINE lanes lanes_keep(mask m, lanes a) { return _mm256_and_ps(m, a); }

JN_INLINE ints lanes_truncate(lanes a) { return _mm256_cvttps_epi32(a); }
JN_INLINE ints lanes_floor(lanes a) { return _mm256_cvttps_epi32(_mm256_floor_ps(a)); }
JN_INLINE lanes lanes_from(ints a) { return _mm256_cvtepi32_ps(a); }
JN_INLINE ints lanes_bits(lanes a) { return _mm256_castps_si256(a); }
JN_INLINE lanes lanes_of_bits(ints bits) { return _mm256_castsi256_ps(bits); }

JN_INLINE ints ints_of(int32_t value) { return _mm256_set1_epi32(value); }
JN_INLINE ints ints_load(const int32_t *from) { return _mm256_loadu_si256((const void *)from); }
JN_INLINE void ints_store(int32_t *to, ints a) { _mm256_storeu_si256((void *)to, a); }
JN_INLINE ints ints_add(ints a, ints b) { return _mm256_add_epi32(a, b); }
JN_INLINE ints ints_sub(ints a, ints b) { return _mm256_sub_epi32(a, b); }
JN_INLINE ints ints_mul_short(ints a, ints b) { return _mm256_madd_epi16(a, b); }
JN_INLINE ints ints_and(ints a, ints b) { return _mm256_and_si256(a, b); }
JN_INLINE ints ints_or(ints a, ints b) { return _mm256_or_si256(a, b); }
JN_INLINE ints ints_xor(ints a, ints b) { return _mm256_xor_si256(a, b); }
JN_INLINE ints ints_left(ints a, int count) { return _mm256_slli_epi32(a, count); }
JN_INLINE ints ints_right(ints a, int count) { return _mm256_srli_epi32(a, count); }
JN_INLINE mask ints_less(ints a, ints b) { return _mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a)); }
JN_INLINE mask ints_equal(ints a, ints b) { return _mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b)); }

JN_INLINE mask mask_and(mask a, mask b) { return _mm256_and_ps(a, b); }
JN_INLINE mask mask_or(mask a, mask b) { return _mm256_or_ps(a, b); }
JN_INLINE mask mask_but(mask a, mask b) { return _mm256_andnot_ps(b, a); }
JN_INLINE unsigned mask_bits(mask m) { return (unsigned)_mm256_movemask_ps(m); }

JN_INLINE lanes quads_from(const float *const *quads) {
    const lanes low = _mm256_castps128_ps256(_mm_loadu_ps(quads[0]));
    return _mm256_insertf128_ps(low, _mm_loadu_ps(quads[4]), 1);
}

JN_INLINE void quads_to(char *const *rows, size_t offset, lanes a) {
    _mm_storeu_ps((float *)(rows[0] + offset), _mm256_castps256_ps128(a));
    _mm_storeu_ps((float *)(rows[4] + offset), _mm256_extractf128_ps(a, 1));
}

/// Within each four lanes.
JN_INLINE void transpose(lanes a, lanes b, lanes c, lanes d, lanes out[4]) {
    const lanes ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    const lanes cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    out[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    out[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xEE);
    out[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    out[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xEE);
}

#include "simd/quads_kernel.h"
