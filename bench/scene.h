/// The scene that jounce and its rivals share: vehicles circling on rolling hills, created in random order.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include <jounce/jounce.h>

#define STEP_SECONDS (1.0 / 60)

/// A circle that stays on the map.
typedef struct course {
    double position[3], heading, speed, turn_rate;
} course;

typedef struct scene {
    int samples;    ///< Along each side, 1 m apart.
    float *heights; ///< From the southern row up. Cells are split from south-west to north-east.
    jn_terrain *terrain;
    size_t units;
    course *courses;
} scene;

scene scene_create(int samples, size_t units);
void scene_destroy(scene *hills);

/// The APC, on that ride.
jn_kind_def four_wheeler(jn_ride ride);

/// A world in which each course has a cruising unit. `def` may be NULL.
jn_world *scene_world(const scene *hills, const jn_kind_def *kind, const jn_world_def *def);

/// One step of a jn_world, for a contender.
void step_world(void *world);

jn_world_info describe_world(const jn_world *world);

#endif
