#include "kernels/kernels.h"

#ifdef JN_X86
#include <immintrin.h>

JN_BEGIN_TARGET("sse2")
#define KERNELS jn_kernels_sse2
#include "simd/sse2.h"

#include "kernels/all_kernel.h"
JN_END_TARGET
#endif
