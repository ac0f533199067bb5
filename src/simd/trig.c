// The kernels' trigonometry, one value at a time.
#include "simd/trig.h"

#include "simd/scalar.h"

#include "simd/maths_kernel.h"

jn_direction jn_direction_of(jn_angle angle) {
    const lanes_pair direction = direction_of((int32_t)angle);
    return (jn_direction){direction.x, direction.y};
}

float jn_arctangent(float y, float x) { return lanes_atan2(y, x); }

static JN_NO_INLINE float sine_after(float radians, jn_angle offset) {
    if (!isfinite(radians)) return NAN;
    return jn_direction_of(jn_angle_of(fmod(radians, 2 * JN_PI)) + offset).y; // fmod is exact.
}

static JN_NO_INLINE float finite_arctangent(float y, float x) {
    return isfinite(x) && isfinite(y) ? lanes_atan2(y, x) : NAN;
}

float jn_sin(float radians) { JN_RETURN_STRICT(float, sine_after(radians, 0)); }

float jn_cos(float radians) { JN_RETURN_STRICT(float, sine_after(radians, 1U << 30)); }

float jn_atan2(float y, float x) { JN_RETURN_STRICT(float, finite_arctangent(y, x)); }
