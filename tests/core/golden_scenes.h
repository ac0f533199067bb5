// Scenes whose final hash must be the same on every machine. They use nothing from libm.
#ifndef TESTS_GOLDEN_SCENES_H
#define TESTS_GOLDEN_SCENES_H

#include <jounce/jounce.h>

typedef struct golden_scene {
    const char *name;
    uint64_t (*play)(const jn_world_def *def);
    uint64_t hash;
} golden_scene;

/// Ends with a scene that has no name.
extern const golden_scene golden_scenes[];

#endif
