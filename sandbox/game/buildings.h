// The world's obstacles, as boxes that stand on the ground.
#ifndef SANDBOX_BUILDINGS_H
#define SANDBOX_BUILDINGS_H

#include "game/pick.h"

typedef struct building {
    jn_obstacle obstacle;
    double centre[3], half[3], axes[3][3];
} building;

/// All of them, for the caller to free. There are none if memory runs out.
building *list_buildings(const session *game, size_t *count);
/// The nearest that the ray meets before the ground, or 0.
jn_obstacle pick_building(const session *game, const ray *sight);
/// Removes the building that the ray meets, or else puts one up on the ground there. False has set the message.
bool toggle_building(session *game, const ray *sight, double heading);

#endif
