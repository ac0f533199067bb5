#include "world/kernels.h"

#define KERNELS jn_kernels_scalar
#include "simd/scalar.h"
#include "world/all_kernel.h"
