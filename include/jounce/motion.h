/// Moving units. A game picks its level for each unit: it places it, has it cruise, or drives it; each replaces the last.
/// Row i of each input belongs to unit i of the selection, and a number that is not given is 0.
#ifndef JOUNCE_MOTION_H
#define JOUNCE_MOTION_H

#include "units.h"

/// In metres, and in radians, a second.
#define JN_MAX_SPEED 1000.0
#define JN_MAX_TURN_RATE 20.0
#define JN_MAX_SCALE 100.0
/// The steepest plane to stand on, as its rise over its run.
#define JN_MAX_PLANE_GRADE 2.0

JN_BEGIN_C

/// From now on, exactly this planar speed and turn rate. Only the map's edge holds a cruising unit back.
JN_API jn_status jn_cruise(jn_world *world, jn_selection units, jn_in speed, jn_in turn_rate, jn_error *error);

/// For a game that moves its units itself: they are at `position` (3 numbers, kept on the map) when the next step ends,
/// and stay there. Their speed and lean come from the displacement over the time since the last place.
/// Without a `heading`, they keep theirs.
JN_API jn_status jn_place(jn_world *world, jn_selection units, jn_in position, jn_in heading, jn_error *error);

/// The same, but units coast on until the next place, with a `velocity` (3 numbers) that turns as they do.
JN_API jn_status jn_place_moving(jn_world *world, jn_selection units, jn_in position, jn_in heading, jn_in velocity,
                                 jn_in turn_rate, jn_error *error);

/// Units stand on an endless plane instead of the ground, such as a bridge's deck: through `point`, and facing `normal`
/// (3 numbers each; not given, it is level). It holds until jn_stand_on_ground(), a teleport or a withdrawal.
JN_API jn_status jn_stand_on_plane(jn_world *world, jn_selection units, jn_in point, jn_in normal, jn_error *error);
JN_API jn_status jn_stand_on_ground(jn_world *world, jn_selection units, jn_error *error);

/// Units drive within their kind's limits, and only while a wheel is on the ground.
/// - `throttle`, -1 to 1: it makes for this share of its top speed, which is less uphill. It sheds speed at half of its
///   braking, or at all of it to change direction.
/// - `steer`, -1 to 1: a share of its tightest curvature or, for tracks and feet, of its turn rate. Going forward, a
///   positive one raises the heading: it is to the left in a right-handed frame, and to the right in a left-handed one.
/// - `brake`, 0 to 1: cuts the throttle by this share, and sheds speed at no less than this share of its braking.
JN_API jn_status jn_drive(jn_world *world, jn_selection units, jn_in throttle, jn_in steer, jn_in brake, jn_error *error);

/// Units brake to rest, and park.
JN_API jn_status jn_stop(jn_world *world, jn_selection units, jn_error *error);

/// Multiplies each unit's top speeds and its turning under jn_drive(), for damage and upgrades: 0 to JN_MAX_SCALE.
/// One that is not given stays as it is. Both start at 1.
JN_API jn_status jn_set_scales(jn_world *world, jn_selection units, jn_in speed_scale, jn_in turn_scale, jn_error *error);

/// Adds `velocity` (3 numbers), as a blast does; friction then stops the slide. Only a sprung hull takes the upward part,
/// and a unit that cruises or is placed takes no other.
JN_API jn_status jn_impulse(jn_world *world, jn_selection units, jn_in velocity, jn_error *error);

/// Rocks sprung hulls as if a gun on the roof fired towards `heading`, which is in the world. The unit stays in place.
/// `speed` is the shot's momentum over the vehicle's mass: about 0.4 m/s for a tank's main gun.
JN_API jn_status jn_recoil(jn_world *world, jn_selection units, jn_in heading, jn_in speed, jn_error *error);

JN_END_C
#endif
