#include "base/error.h"
#include "jounce/kind.h"

#define DEGREES(degrees) ((float)JN_RADIANS(degrees))

typedef struct named_kind {
    const char *name;
    jn_kind_def def;
} named_kind;

// clang-format off
static const named_kind presets[] = {
    [JN_APC] = {"apc", {
        .ride = JN_RIDE_CLASSIC, .steering = JN_STEERING_WHEELED, .size = {5.8F, 2.5F, 1.7F}, .mass = 10000,
        .wheel_count = 4, .wheels = {{1.6F, 1.05F}, {1.6F, -1.05F}, {-1.6F, 1.05F}, {-1.6F, -1.05F}},
        .wheel_radius = 0.58F, .ride_height = 1.2F, .frequency = 1.3F, .damping = 0.35F, .travel = 0.3F, .lean = 1,
        .max_speed = 16, .reverse_speed = 5, .water_speed = 2.5F, .acceleration = 2.5F, .braking = 6,
        .turn_radius = 7.5F, .turn_rate = DEGREES(50), .max_slope = DEGREES(31), .draft = 1.4F, .floats = true}},
    [JN_INFANTRY] = {"infantry", {
        .ride = JN_RIDE_UPRIGHT, .steering = JN_STEERING_FOOT, .size = {0.6F, 0.6F, 1.8F}, .mass = 100,
        .wheel_radius = 0.25F, .ride_height = 0.9F, .frequency = 2, .damping = 0.7F, .travel = 0.3F, .lean = 0,
        .max_speed = 3, .reverse_speed = 1.2F, .water_speed = 0.6F, .acceleration = 5, .braking = 8,
        .turn_radius = 0.5F, .turn_rate = DEGREES(360), .max_slope = DEGREES(42), .draft = 1.2F}},
};
// clang-format on

const char *jn_preset_name(jn_preset_id preset) {
    return (size_t)preset < JN_COUNT_OF(presets) ? presets[preset].name : NULL;
}

jn_status jn_preset_fill(jn_preset_id preset, jn_kind_def *def, jn_error *error) {
    if (!jn_preset_name(preset)) return JN_FAIL(error, JN_INVALID, "preset %d does not exist", (int)preset);
    return jn_give_def("def", def, &presets[preset].def, sizeof *def, error);
}
