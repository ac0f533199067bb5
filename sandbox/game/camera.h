// The strategy camera and the chase camera. Both orbit a target, and neither goes under the ground or the water.
#ifndef SANDBOX_CAMERA_H
#define SANDBOX_CAMERA_H

#include "game/pick.h"
#include "render/render.h"

typedef struct camera {
    double target[3];
    double heading, pitch, distance; ///< Of the line from the eye to the target. Positive pitch looks down.
    jn_unit chased;                  ///< 0 for the strategy camera.
    double around;                   ///< In a chase, the heading that it makes for, less the unit's.
} camera;

void camera_look(camera *lens, const double eye[3], const double target[3]);
/// The first view of a scene: a built-in one's own, else of its first unit, else of the whole map.
void camera_frame(camera *lens, const session *game);

/// Starts a chase from behind.
void camera_chase(camera *lens, const session *game, jn_unit unit);
/// Keeps up with the chased unit over so much time. The chase ends when the unit is gone.
void camera_follow(camera *lens, const session *game, double seconds);

/// By shares of the distance. It ends a chase.
void camera_pan(camera *lens, const jn_terrain *terrain, double right, double forward);
void camera_orbit(camera *lens, double heading, double pitch);
/// Multiplies the distance. Outside a chase, the ground that `sight` meets keeps its place on the screen.
void camera_zoom(camera *lens, const jn_terrain *terrain, const ray *sight, double factor);

viewpoint camera_view(const camera *lens, const jn_terrain *terrain, int width, int height);
/// Through a point of the picture, in pixels from its top left corner.
ray ray_through(const viewpoint *view, double x, double y);

#endif
