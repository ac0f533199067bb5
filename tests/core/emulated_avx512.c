// The AVX-512 kernels over SIMDe's portable intrinsics, so that machines without AVX-512 test them too.
#include "kernels/kernels.h"

#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>

// What older SIMDe lacks, from its 128-bit forms.
#define BY_QUARTERS(type, name, parameters, expression)                    \
    static inline type name parameters {                                   \
        type result;                                                       \
        for (int k = 0; k < 4; k++) {                                      \
            const __m128 a = quarter_of(&wide, k);                         \
            const __typeof__(expression) part = (expression);              \
            memcpy((char *)&result + k * sizeof part, &part, sizeof part); \
        }                                                                  \
        return result;                                                     \
    }

static inline __m128 quarter_of(const void *wide, int k) {
    return _mm_loadu_ps((const float *)wide + (ptrdiff_t)4 * k);
}

BY_QUARTERS(__m512i, truncated, (__m512 wide), _mm_cvttps_epi32(a))
BY_QUARTERS(__m512i, floored, (__m512 wide), _mm_cvttps_epi32(_mm_floor_ps(a)))
BY_QUARTERS(__m512, converted, (__m512i wide), _mm_cvtepi32_ps(_mm_castps_si128(a)))
BY_QUARTERS(__m512, shuffled_0x44, (__m512 wide, __m512 other), _mm_shuffle_ps(a, quarter_of(&other, k), 0x44))
BY_QUARTERS(__m512, shuffled_0xEE, (__m512 wide, __m512 other), _mm_shuffle_ps(a, quarter_of(&other, k), 0xEE))

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the names are the compiler's and the linker's.
#undef _mm512_cvttps_epi32
#undef _mm512_cvt_roundps_epi32
#undef _mm512_cvtepi32_ps
#undef _mm512_shuffle_ps
#define _mm512_cvttps_epi32 truncated
#define _mm512_cvt_roundps_epi32(a, towards_minus_infinity) floored(a)
#define _mm512_cvtepi32_ps converted
#define _mm512_shuffle_ps(a, b, order) shuffled_##order(a, b)
#define __mmask16 simde__mmask16

bool __wrap_jn_simd_available(jn_simd simd) {
    return simd == JN_SIMD_BEST || simd == JN_SIMD_AVX512;
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

#define KERNELS jn_kernels_avx512
#include "simd/avx512.h"

#include "kernels/all_kernel.h"
