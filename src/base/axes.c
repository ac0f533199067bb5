#include "base/axes.h"

static int component_of(jn_axis axis) {
    return ((int)axis - JN_AXIS_X) % 3;
}

static double sign_of(jn_axis axis) {
    return axis >= JN_AXIS_MINUS_X ? -1 : 1;
}

jn_status jn_axes_init(jn_axes *axes, jn_frame frame, jn_error *error) {
    if (frame.up == JN_AXIS_DEFAULT) frame.up = JN_AXIS_Z;
    if (frame.forward == JN_AXIS_DEFAULT) frame.forward = JN_AXIS_X;
    if (frame.units_per_metre == 0) frame.units_per_metre = 1;
    JN_TRY(jn_check_range("frame.up", frame.up, JN_AXIS_X, JN_AXIS_MINUS_Z, error));
    JN_TRY(jn_check_range("frame.forward", frame.forward, JN_AXIS_X, JN_AXIS_MINUS_Z, error));
    JN_TRY(jn_check_range("frame.units_per_metre", frame.units_per_metre, 1e-6, 1e6, error));
    const int up = component_of(frame.up), forward = component_of(frame.forward);
    if (up == forward) return JN_FAIL(error, JN_INVALID, "frame.forward lies along frame.up");

    const double hand = frame.left_handed ? -1 : 1, rise = sign_of(frame.up), ahead = sign_of(frame.forward);
    const int x = (up + (hand == rise ? 1 : 2)) % 3, y = 3 - up - x;
    const int quarter_turns = (forward == y ? 1 : 0) + (ahead < 0 ? 2 : 0);
    *axes = (jn_axes){
        .frame = frame,
        .axis = {x, y, up},
        .sign = {1, 1, rise},
        .body_axis = {forward, 3 - up - forward, up},
        .body_sign = {ahead, forward == x ? ahead : -ahead, rise},
        .first = x < y ? 0 : 1,
        .hand = hand,
        .scale = frame.units_per_metre,
        .forward = (jn_angle)quarter_turns << 30,
    };
    return JN_OK;
}
