#include "kernels/kernels.h"

#define KERNELS jn_kernels_scalar
#include "simd/scalar.h"

#include "kernels/all_kernel.h"
