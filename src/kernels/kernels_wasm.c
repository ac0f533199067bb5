#include "kernels/kernels.h"

#ifdef JN_WASM_SIMD
#include <wasm_simd128.h>

#define KERNELS jn_kernels_wasm
#include "simd/wasm.h"

#include "kernels/all_kernel.h"
#endif
