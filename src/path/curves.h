// The curves that a hull can drive: arcs, straight lines and turns on the spot, and the short ways between two poses.
#ifndef JN_CURVES_H
#define JN_CURVES_H

#include "path/storeys.h"

typedef struct jn_motion {
    float length; ///< In metres: negative in reverse, and 0 for a turn on the spot.
    float turn;   ///< The change of heading, in radians.
} jn_motion;

/// The pose after a share of a motion.
jn_pose jn_pose_along(jn_pose start, jn_motion motion, float share);

typedef struct jn_curve {
    int count;
    jn_motion motions[3];
} jn_curve;

/// An arc, a straight line and an arc (Dubins, 1957), all in one `gear`, 1 or -1. Each side is 1 for left or -1 for right,
/// as seen in the direction of travel. With a last side of 0 the heading at the end is free. A radius of 0 turns on the
/// spot. Returns false if there is no such curve.
bool jn_arc_line_arc(jn_pose from, jn_pose to, float radius, float gear, const float sides[2], jn_curve *curve);

/// A straight line, an arc and a straight line: the corner between two poses' lines, rounded.
bool jn_rounded_corner(jn_pose from, jn_pose to, float radius, float gear, jn_curve *curve);

/// Two arcs in one `gear` with chords of the same length, which is a biarc. Returns false if the poses are one place, or
/// one faces away from the other.
bool jn_biarc(jn_pose from, jn_pose to, float gear, jn_curve *curve);

/// What limits one unit's motion.
typedef struct jn_limits {
    float radius;    ///< The tightest that is planned; 0 if it turns on the spot.
    float turn_rate; ///< The fastest that is planned.
    float top[2];    ///< Forward, and in reverse; 0 for a gear that it does not have.
    float braking;   ///< As planned.
    float gear;      ///< The gear that it prefers.
    bool leans;      ///< It slows for the sideways acceleration in bends.
} jn_limits;

/// `cap` is a limit on its speed.
jn_limits jn_limits_of(const jn_profile *profile, float speed_scale, float turn_scale, float cap, bool reverse);

/// The fastest on a circle.
static inline float jn_speed_on_circle(const jn_limits *limits, float radius) {
    const float turning = limits->turn_rate * radius;
    return limits->leans ? jn_minf(turning, sqrtf(JN_CORNERING * radius)) : turning;
}

/// The tightest circle that a unit can drive at a speed.
static inline float jn_radius_at_speed(const jn_limits *limits, float speed) {
    return jn_maxf(jn_maxf(speed * speed / JN_CORNERING, speed / limits->turn_rate), limits->radius);
}

/// JN_FAR for a straight line.
static inline float jn_radius_of(jn_motion motion) {
    return motion.turn == 0 ? JN_FAR : fabsf(motion.length / motion.turn);
}

/// The fastest on a motion; 0 for a turn on the spot.
static inline float jn_speed_on(const jn_limits *limits, jn_motion motion) {
    const float top = limits->top[motion.length < 0];
    return motion.turn == 0 ? top : jn_minf(top, jn_speed_on_circle(limits, fabsf(motion.length / motion.turn)));
}

/// 1, -1, or 0 for a turn on the spot.
static inline float jn_gear_of(jn_motion motion) {
    return motion.length == 0 ? 0 : jn_signf(motion.length);
}

enum {
    JN_PIECE_IS_NARROW = 1,   ///< Two hulls of the unit's width cannot pass each other on it.
    JN_PIECE_IS_CONFINED = 2, ///< It is narrow, or two such hulls can pass only if both keep to their sides.
    JN_PIECE_IS_PART = 4,     ///< It was cut from a longer piece, whose `corner` it has.
};

/// A part of a trajectory. It turns by a quarter of a circle at most.
typedef struct jn_piece {
    jn_pose start;
    jn_motion motion;
    float after;     ///< The metres from its end to the end of the route.
    uint32_t corner; ///< The route's next corner, at its end.
    uint32_t flags;
    jn_storey storey; ///< At its start.
    float bend;       ///< For a rig in reverse: its leader's heading less its trailer's, at the start.
} jn_piece;

/// The part between two shares of a piece.
jn_piece jn_part_of_piece(const jn_piece *piece, float first, float last);

/// How far a place is along a piece, even outside its ends; 0 for a turn on the spot.
float jn_metres_into(const jn_piece *piece, jn_vec place);

#endif
