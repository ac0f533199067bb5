// What lies under the cursor.
#ifndef SANDBOX_PICK_H
#define SANDBOX_PICK_H

#include "game/session.h"

typedef struct ray {
    double origin[3], direction[3]; ///< The direction has length 1.
} ray;

/// The nearest unit whose hull the ray meets before the ground, or 0.
jn_unit pick_unit(const session *game, const ray *sight);
/// INFINITY if the ray meets none.
double distance_to_ground(const jn_terrain *terrain, const ray *sight);
bool pick_ground(const jn_terrain *terrain, const ray *sight, double point[3]);

#endif
