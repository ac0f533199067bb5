#include "golden_modes.h"

#if defined(__wasm__)
bool set_mode(host_mode mode) {
    return mode == MODE_DEFAULT;
}
#else
#include <fenv.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>

static bool set_flush(bool flush) {
    const unsigned results_and_operands = 0x8040;
    _mm_setcsr((_mm_getcsr() & ~results_and_operands) | (flush ? results_and_operands : 0));
    return true;
}
#elif defined(__aarch64__)
static bool set_flush(bool flush) {
    __asm__ volatile("msr fpcr, %0" : : "r"((unsigned long long)flush << 24));
    return true;
}
#else
static bool set_flush(bool flush) {
    return !flush;
}
#endif

bool set_mode(host_mode mode) {
    static const int roundings[MODE_COUNT] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    return set_flush(false) && fesetround(roundings[mode]) == 0 && (mode != MODE_FLUSH || set_flush(true));
}
#endif

host_mode present_mode(void) {
    static volatile const float one = 1, most_of_a_bit = 0x1.8p-24F, smallest_normal = 0x1p-126F;
    const bool rises = one + most_of_a_bit > 1, falls = -one - most_of_a_bit < -1;
    if (smallest_normal / 2 == 0) return rises && falls ? MODE_FLUSH : MODE_COUNT;
    if (rises) return falls ? MODE_DEFAULT : MODE_UPWARD;
    return falls ? MODE_DOWNWARD : MODE_TO_ZERO;
}
