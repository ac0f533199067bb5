#include "game/camera.h"

#include <math.h>
#include <string.h>

static const double FIELD_OF_VIEW = JN_RADIANS(45), LOWEST_PITCH = JN_RADIANS(-10), HIGHEST_PITCH = JN_RADIANS(89);
// In metres.
static const double CLEARANCE = 0.8, NEAREST = 2;
// The seconds by which a chase lags. Without a lag in height, the ground would seem to bounce instead of the hull.
static const double TURN_LAG = 0.45, HEIGHT_LAG = 0.3;

static double clamp(double value, double low, double high) {
    return fmax(low, fmin(high, value));
}

static jn_terrain_info describe(const jn_terrain *terrain) {
    jn_terrain_info map = {.struct_size = sizeof map};
    (void)jn_terrain_describe(terrain, &map, NULL);
    return map;
}

static double extent(const jn_terrain_info *map, int axis) {
    return map->cell[axis] * ((axis ? map->rows : map->columns) - 1);
}

static ray line_of_sight(const camera *lens) {
    const double level = cos(lens->pitch);
    ray sight = {.direction = {level * cos(lens->heading), level * sin(lens->heading), -sin(lens->pitch)}};
    for (int i = 0; i < 3; i++)
        sight.origin[i] = lens->target[i] - lens->distance * sight.direction[i];
    return sight;
}

void camera_look(camera *lens, const double eye[3], const double target[3]) {
    const double east = target[0] - eye[0], north = target[1] - eye[1], down = eye[2] - target[2];
    const double across = hypot(east, north);
    *lens = (camera){.target = {target[0], target[1], target[2]},
                     .heading = across > 0 ? atan2(north, east) : JN_PI / 2,
                     .pitch = clamp(atan2(down, across), -HIGHEST_PITCH, HIGHEST_PITCH),
                     .distance = fmax(hypot(across, down), NEAREST)};
}

void camera_frame(camera *lens, const session *game) {
    if (game->scene) {
        camera_look(lens, game->scene->eye, game->scene->target);
        return;
    }
    *lens = (camera){.heading = JN_PI / 2, .pitch = JN_RADIANS(30), .distance = 70};
    unit_state first;
    if (session_read(game, session_unit(game, 0), &first)) {
        memcpy(lens->target, first.position, sizeof lens->target);
        return;
    }
    const jn_terrain_info map = describe(session_terrain(game));
    for (int axis = 0; axis < 2; axis++)
        lens->target[axis] = map.origin[axis] + extent(&map, axis) / 2;
    lens->target[2] = jn_terrain_height(session_terrain(game), lens->target[0], lens->target[1]);
    lens->distance = fmax(NEAREST, fmax(extent(&map, 0), extent(&map, 1)));
}

void camera_chase(camera *lens, const session *game, jn_unit unit) {
    unit_state quarry;
    if (!session_read(game, unit, &quarry)) return;
    *lens = (camera){.pitch = JN_RADIANS(17), .distance = 5 + 1.8 * quarry.def.size[0], .chased = unit};
    camera_follow(lens, game, INFINITY);
}

void camera_follow(camera *lens, const session *game, double seconds) {
    unit_state quarry;
    if (!session_read(game, lens->chased, &quarry)) {
        lens->chased = 0;
        return;
    }
    lens->target[0] = quarry.position[0];
    lens->target[1] = quarry.position[1];
    lens->target[2] -= (quarry.position[2] + 0.3 * quarry.def.size[2] - lens->target[2]) * expm1(-seconds / HEIGHT_LAG);
    lens->heading -= remainder(quarry.angles[0] + lens->around - lens->heading, 2 * JN_PI) * expm1(-seconds / TURN_LAG);
}

void camera_pan(camera *lens, const jn_terrain *terrain, double right, double forward) {
    const jn_terrain_info map = describe(terrain);
    const double sine = sin(lens->heading), cosine = cos(lens->heading);
    const double move[2] = {forward * cosine + right * sine, forward * sine - right * cosine};
    for (int axis = 0; axis < 2; axis++) {
        const double low = fmin(map.origin[axis], lens->target[axis]);
        const double high = fmax(map.origin[axis] + extent(&map, axis), lens->target[axis]);
        lens->target[axis] = clamp(lens->target[axis] + move[axis] * lens->distance, low, high);
    }
    // It eases to the ground's height, or every bump would shake the view.
    const double ground = jn_terrain_height(terrain, lens->target[0], lens->target[1]);
    lens->target[2] -= (ground - lens->target[2]) * expm1(-3 * hypot(right, forward));
    lens->chased = 0;
}

void camera_orbit(camera *lens, double heading, double pitch) {
    lens->heading += heading;
    lens->around += heading;
    lens->pitch = clamp(lens->pitch + pitch, fmin(LOWEST_PITCH, lens->pitch), HIGHEST_PITCH);
}

void camera_zoom(camera *lens, const jn_terrain *terrain, const ray *sight, double factor) {
    const jn_terrain_info map = describe(terrain);
    const double farthest = fmax(lens->distance, 200 + 2 * fmax(extent(&map, 0), extent(&map, 1)));
    factor = clamp(factor, NEAREST / lens->distance, farthest / lens->distance);
    lens->distance *= factor;
    double pivot[3];
    if (lens->chased || !pick_ground(terrain, sight, pivot)) return;
    for (int i = 0; i < 3; i++)
        lens->target[i] = pivot[i] + (lens->target[i] - pivot[i]) * factor;
    // Sliding the target along the line of sight changes no pixel, and makes the next orbit turn about the ground.
    const ray centre = line_of_sight(lens);
    jn_hit hit;
    if (!jn_terrain_ray(terrain, centre.origin, centre.direction, 2 * lens->distance, &hit) || hit.distance < NEAREST)
        return;
    memcpy(lens->target, hit.point, sizeof lens->target);
    lens->distance = hit.distance;
}

// The lowest height from which the eye sees its target over the ground between them.
static double height_for_clear_sight(const viewpoint *view, const jn_terrain *terrain) {
    enum { SAMPLES = 24, FIRST = 4 }; // Ground nearer than the first lies under the unit itself.
    const double *from = view->target, *to = view->eye;
    double height = -INFINITY;
    for (int i = FIRST; i < SAMPLES; i++) {
        const double share = (double)i / SAMPLES;
        const double ground =
            jn_terrain_height(terrain, from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1]));
        height = fmax(height, from[2] + (ground + CLEARANCE - from[2]) / share);
    }
    return height;
}

viewpoint camera_view(const camera *lens, const jn_terrain *terrain, int width, int height) {
    const jn_terrain_info map = describe(terrain);
    viewpoint view = {.field_of_view = (float)FIELD_OF_VIEW, .width = width, .height = height};
    memcpy(view.eye, line_of_sight(lens).origin, sizeof view.eye);
    memcpy(view.target, lens->target, sizeof view.target);
    const double ground = jn_terrain_height(terrain, view.eye[0], view.eye[1]);
    view.eye[2] = fmax(view.eye[2], (map.has_water ? fmax(ground, map.water_level) : ground) + CLEARANCE);
    if (lens->chased) view.eye[2] = fmax(view.eye[2], height_for_clear_sight(&view, terrain));
    return view;
}

ray ray_through(const viewpoint *view, double x, double y) {
    const double east = view->target[0] - view->eye[0], north = view->target[1] - view->eye[1];
    const double heading = atan2(north, east), pitch = atan2(view->eye[2] - view->target[2], hypot(east, north));
    const double pixel = 2 * tan(view->field_of_view / 2.0) / view->height;
    const double right = (x - view->width / 2.0) * pixel, up = (view->height / 2.0 - y) * pixel;
    const double length = sqrt(1 + right * right + up * up), ahead = cos(pitch) + up * sin(pitch);
    return (ray){{view->eye[0], view->eye[1], view->eye[2]},
                 {(ahead * cos(heading) + right * sin(heading)) / length,
                  (ahead * sin(heading) - right * cos(heading)) / length, (up * cos(pitch) - sin(pitch)) / length}};
}
