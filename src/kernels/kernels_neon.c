#include "kernels/kernels.h"

#ifdef JN_ARM64
#include <arm_neon.h>

#define KERNELS jn_kernels_neon
#include "simd/neon.h"

#include "kernels/all_kernel.h"
#endif
