// Four lanes on ARM64. scalar.h says what each operation means.
#define LANES 4
typedef float32x4_t lanes;
typedef int32x4_t ints;
typedef uint32x4_t mask;

JN_INLINE lanes lanes_of(float value) { return vdupq_n_f32(value); }
JN_INLINE lanes lanes_load(const float *from) { return vld1q_f32(from); }
JN_INLINE void lanes_store(float *to, lanes a) { vst1q_f32(to, a); }
JN_INLINE lanes lanes_add(lanes a, lanes b) { return vaddq_f32(a, b); }
JN_INLINE lanes lanes_sub(lanes a, lanes b) { return vsubq_f32(a, b); }
JN_INLINE lanes lanes_mul(lanes a, lanes b) { return vmulq_f32(a, b); }
JN_INLINE lanes lanes_div(lanes a, lanes b) { return vdivq_f32(a, b); }
JN_INLINE lanes lanes_sqrt(lanes a) { return vsqrtq_f32(a); }
// The native minimum and maximum differ from x86's on signed zeros.
JN_INLINE lanes lanes_min(lanes a, lanes b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
JN_INLINE lanes lanes_max(lanes a, lanes b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
JN_INLINE mask lanes_less(lanes a, lanes b) { return vcltq_f32(a, b); }
JN_INLINE mask lanes_equal(lanes a, lanes b) { return vceqq_f32(a, b); }
JN_INLINE lanes lanes_select(mask m, lanes yes, lanes no) { return vbslq_f32(m, yes, no); }
JN_INLINE lanes lanes_keep(mask m, lanes a) { return vreinterpretq_f32_u32(vandq_u32(m, vreinterpretq_u32_f32(a))); }

JN_INLINE ints lanes_truncate(lanes a) { return vcvtq_s32_f32(a); }
JN_INLINE ints lanes_floor(lanes a) { return vcvtmq_s32_f32(a); }
JN_INLINE lanes lanes_from(ints a) { return vcvtq_f32_s32(a); }
JN_INLINE ints lanes_bits(lanes a) { return vreinterpretq_s32_f32(a); }
JN_INLINE lanes lanes_of_bits(ints bits) { return vreinterpretq_f32_s32(bits); }

// gcc treats the signed operations as C's, whose overflow is undefined.
JN_INLINE uint32x4_t unsigned_of(ints a) { return vreinterpretq_u32_s32(a); }

JN_INLINE ints ints_of(int32_t value) { return vdupq_n_s32(value); }
JN_INLINE ints ints_load(const int32_t *from) { return vld1q_s32(from); }
JN_INLINE void ints_store(int32_t *to, ints a) { vst1q_s32(to, a); }
JN_INLINE ints ints_add(ints a, ints b) { return vreinterpretq_s32_u32(vaddq_u32(unsigned_of(a), unsigned_of(b))); }
JN_INLINE ints ints_sub(ints a, ints b) { return vreinterpretq_s32_u32(vsubq_u32(unsigned_of(a), unsigned_of(b))); }
JN_INLINE ints ints_mul_short(ints a, ints b) { return vmulq_s32(a, b); }
JN_INLINE ints ints_and(ints a, ints b) { return vandq_s32(a, b); }
JN_INLINE ints ints_or(ints a, ints b) { return vorrq_s32(a, b); }
JN_INLINE ints ints_xor(ints a, ints b) { return veorq_s32(a, b); }
JN_INLINE ints ints_left(ints a, int count) { return vreinterpretq_s32_u32(vshlq_u32(unsigned_of(a), vdupq_n_s32(count))); }
JN_INLINE ints ints_right(ints a, int count) { return ints_left(a, -count); }
JN_INLINE mask ints_less(ints a, ints b) { return vcltq_s32(a, b); }
JN_INLINE mask ints_equal(ints a, ints b) { return vceqq_s32(a, b); }

JN_INLINE mask mask_and(mask a, mask b) { return vandq_u32(a, b); }
JN_INLINE mask mask_or(mask a, mask b) { return vorrq_u32(a, b); }
JN_INLINE mask mask_but(mask a, mask b) { return vbicq_u32(a, b); }

JN_INLINE unsigned mask_bits(mask m) {
    const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(m, vld1q_u32(weights)));
}

JN_INLINE lanes quads_from(const float *const *quads) { return vld1q_f32(quads[0]); }
JN_INLINE void quads_to(char *const *rows, size_t offset, lanes a) {
    vst1q_u8((uint8_t *)rows[0] + offset, vreinterpretq_u8_f32(a));
}

JN_INLINE void transpose(lanes a, lanes b, lanes c, lanes d, lanes out[4]) {
    const lanes ac_low = vzip1q_f32(a, c), ac_high = vzip2q_f32(a, c), bd_low = vzip1q_f32(b, d),
                bd_high = vzip2q_f32(b, d);
    out[0] = vzip1q_f32(ac_low, bd_low);
    out[1] = vzip2q_f32(ac_low, bd_low);
    out[2] = vzip1q_f32(ac_high, bd_high);
    out[3] = vzip2q_f32(ac_high, bd_high);
}

#include "simd/quads_kernel.h"
