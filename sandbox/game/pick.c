#include "game/pick.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Hulls grow by this share of their distance, so that a far one is still a few pixels wide.
static const double GRACE = 0.005;

typedef struct hull {
    jn_unit unit;
    uint32_t kind;
    float centre[3], matrix[16]; // From the ray's origin.
} hull;

// How far along the ray it enters the hull's box; INFINITY for a miss.
static double distance_to(const hull *box, const float size[3], const double direction[3]) {
    const double grace = GRACE * hypotf(hypotf(box->centre[0], box->centre[1]), box->centre[2]);
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double centre = 0, pace = 0;
        for (int i = 0; i < 3; i++) {
            centre += (double)box->matrix[4 * axis + i] * box->centre[i];
            pace += box->matrix[4 * axis + i] * direction[i];
        }
        const double half = size[axis] / 2 + grace, first = (centre - half) / pace, second = (centre + half) / pace;
        enter = fmax(enter, fmin(first, second));
        leave = fmin(leave, fmax(first, second));
    }
    return enter <= leave ? enter : INFINITY;
}

jn_unit pick_unit(const session *game, const ray *sight) {
    const jn_world *world = session_world(game);
    const size_t count = jn_count(world, jn_all());
    hull *hulls = calloc(count + 1, sizeof *hulls);
    if (!hulls) return 0;
    jn_readout readout = {.struct_size = sizeof readout,
                          .capacity = count,
                          .rewind = game->now.rewind,
                          .unit = jn_to_u64s(&hulls->unit, sizeof *hulls),
                          .kind = jn_to_u32s(&hulls->kind, sizeof *hulls),
                          .position = jn_to_floats(hulls->centre, sizeof *hulls),
                          .matrix = jn_to_floats(hulls->matrix, sizeof *hulls)};
    memcpy(readout.origin, sight->origin, sizeof readout.origin);
    (void)jn_read(world, jn_all(), &readout, NULL);

    jn_hit ground;
    const bool hits_ground = jn_terrain_ray(session_terrain(game), sight->origin, sight->direction, INFINITY, &ground);
    double nearest = hits_ground ? ground.distance : INFINITY;
    jn_unit picked = 0;
    jn_kind_def def = {.struct_size = sizeof def};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || hulls[i].kind != hulls[i - 1].kind) (void)jn_get_kind(world, hulls[i].kind, &def, NULL);
        const double distance = distance_to(&hulls[i], def.size, sight->direction);
        if (distance >= nearest) continue;
        nearest = distance;
        picked = hulls[i].unit;
    }
    free(hulls);
    return picked;
}

bool pick_ground(const jn_terrain *terrain, const ray *sight, double point[3]) {
    jn_hit hit;
    if (!jn_terrain_ray(terrain, sight->origin, sight->direction, INFINITY, &hit)) return false;
    memcpy(point, hit.point, sizeof hit.point);
    return true;
}
