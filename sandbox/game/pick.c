#include "game/pick.h"

#include <math.h>
#include <string.h>

// Rays beside the first stray by this angle, so that a far hull is still a few pixels wide.
static const double GRACE = 0.004;

double distance_to_ground(const jn_terrain *terrain, const ray *sight) {
    jn_hit hit;
    return jn_terrain_ray(terrain, sight->origin, sight->direction, INFINITY, &hit) ? hit.distance : INFINITY;
}

jn_unit pick_unit(const session *game, const ray *sight) {
    enum { RAYS = 7 };
    ray fan[RAYS];
    for (int i = 0; i < RAYS; i++) {
        fan[i] = *sight;
        if (i > 0) fan[i].direction[(i - 1) / 2] += i % 2 ? GRACE : -GRACE;
    }
    jn_unit units[RAYS] = {0};
    double distances[RAYS] = {0};
    (void)jn_find_on_rays(session_world(game),
                          JN_DEF(jn_unit_rays, .count = RAYS, .origin = jn_doubles(fan->origin, sizeof *fan),
                                 .direction = jn_doubles(fan->direction, sizeof *fan), .unit = jn_to_u64s(units, 0),
                                 .distance = jn_to_doubles(distances, 0)),
                          NULL);
    for (int i = 0; i < RAYS; i++)
        if (units[i] && distances[i] < distance_to_ground(session_terrain(game), &fan[i])) return units[i];
    return 0;
}

bool pick_ground(const jn_terrain *terrain, const ray *sight, double point[3]) {
    jn_hit hit;
    if (!jn_terrain_ray(terrain, sight->origin, sight->direction, INFINITY, &hit)) return false;
    memcpy(point, hit.point, sizeof hit.point);
    return true;
}
