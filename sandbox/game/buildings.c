#include "game/buildings.h"

#include <math.h>
#include <stdlib.h>

// In metres. What lets some units through is drawn low, like wire.
static const double DEPTH = 10, WIDTH = 16, HEIGHT = 5, BARRIER_HEIGHT = 0.8, FOOTING = 1;

static building shape_of(const jn_terrain *terrain, const jn_obstacle_info *info) {
    const double cosine = cos(info->area.heading), sine = sin(info->area.heading);
    building box = {.obstacle = info->obstacle, .axes = {{cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, 1}}};
    for (int i = 0; i < 2; i++) {
        box.centre[i] = (info->area.corners[0][i] + info->area.corners[1][i]) / 2;
        box.half[i] = fabs(info->area.corners[0][i] - info->area.corners[1][i]) / 2;
    }
    double low = INFINITY, high = -INFINITY;
    for (int i = -1; i <= 1; i++) {
        for (int j = -1; j <= 1; j++) {
            const double along = i * box.half[0], across = j * box.half[1];
            const double ground = jn_terrain_height(terrain, box.centre[0] + along * cosine - across * sine,
                                                    box.centre[1] + along * sine + across * cosine);
            low = fmin(low, ground - FOOTING);
            high = fmax(high, ground + (info->stops == JN_EVERYONE ? HEIGHT : BARRIER_HEIGHT));
        }
    }
    box.centre[2] = (low + high) / 2;
    box.half[2] = (high - low) / 2;
    return box;
}

building *list_buildings(const session *game, size_t *count) {
    *count = jn_get_obstacles(session_world(game), NULL, 0);
    jn_obstacle_info *obstacles = calloc(*count + 1, sizeof *obstacles);
    building *all = calloc(*count + 1, sizeof *all);
    if (!obstacles || !all) *count = 0;
    (void)jn_get_obstacles(session_world(game), obstacles, *count);
    for (size_t i = 0; i < *count; i++)
        all[i] = shape_of(session_terrain(game), &obstacles[i]);
    free(obstacles);
    return all;
}

// How far along the ray it enters the box; INFINITY for a miss.
static double distance_to(const building *box, const ray *sight) {
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double centre = 0, pace = 0;
        for (int i = 0; i < 3; i++) {
            centre += box->axes[axis][i] * (box->centre[i] - sight->origin[i]);
            pace += box->axes[axis][i] * sight->direction[i];
        }
        const double first = (centre - box->half[axis]) / pace, second = (centre + box->half[axis]) / pace;
        enter = fmax(enter, fmin(first, second));
        leave = fmin(leave, fmax(first, second));
    }
    return enter <= leave ? enter : INFINITY;
}

jn_obstacle pick_building(const session *game, const ray *sight) {
    size_t count = 0;
    building *all = list_buildings(game, &count);
    double nearest = distance_to_ground(session_terrain(game), sight);
    jn_obstacle picked = 0;
    for (size_t i = 0; i < count; i++) {
        const double distance = distance_to(&all[i], sight);
        if (distance >= nearest) continue;
        nearest = distance;
        picked = all[i].obstacle;
    }
    free(all);
    return picked;
}

bool toggle_building(session *game, const ray *sight, double heading) {
    if (!session_takes_commands(game)) return false;
    const jn_obstacle standing = pick_building(game, sight);
    if (standing) return jn_remove_obstacle(session_world(game), standing, &game->message) == JN_OK;
    double at[3];
    if (!pick_ground(session_terrain(game), sight, at)) return true;
    const jn_area area = {{{at[0] - DEPTH / 2, at[1] - WIDTH / 2}, {at[0] + DEPTH / 2, at[1] + WIDTH / 2}}, heading};
    return jn_add_obstacle(session_world(game), area, JN_EVERYONE, &game->message) != 0;
}
