/// Bullet's btRaycastVehicle, with the springs, dampers and inertia of a jounce kind; and its heightfield's rays.
#ifndef BENCH_BULLET_H
#define BENCH_BULLET_H

#include "scene.h"

/// Bullet's default, as a kind's `lean`. At 1 the fastest circles would roll its vehicles over; the cost is the same.
#define BULLET_ROLL_INFLUENCE 0.1F

JN_BEGIN_C

typedef enum bullet_mode {
    BULLET_STOCK,     ///< A dynamics world, with all that the scene does not need turned off.
    BULLET_BAREST,    ///< No world: rays go straight to the heightfield, and bodies are integrated by hand.
    BULLET_REFERENCE, ///< A dynamics world at its truest: eight sub-steps, and gyroscopic torque.
} bullet_mode;

typedef struct bullet_fleet bullet_fleet;

/// A vehicle on each of the scene's courses, already at its speed. The kind's left and right must mirror each other.
bullet_fleet *bullet_fleet_create(const scene *hills, const jn_kind_def *kind, bullet_mode mode);
void bullet_fleet_destroy(bullet_fleet *fleet);

/// One step of a bullet_fleet, for a contender.
void step_bullet_fleet(void *context);

/// The speed that a vehicle's engine makes for, and the curvature that its wheels are steered to.
void bullet_drive(bullet_fleet *fleet, size_t index, double speed, double curvature);

vehicle_state bullet_read(const bullet_fleet *fleet, size_t index);

/// What the vehicles add to Bullet's heap. The terrain and an empty world's pools are left out.
size_t bullet_bytes(const bullet_fleet *fleet);

typedef struct bullet_ground bullet_ground;

/// The scene's heightfield, with an accelerator of that chunk size; with none for 0.
bullet_ground *bullet_ground_create(const scene *hills, int chunk);
void bullet_ground_destroy(bullet_ground *ground);

/// Whether a ray from one point to the other hits it.
bool bullet_blocks(const bullet_ground *ground, const double from[3], const double to[3]);

JN_END_C
#endif
