// Scenes whose final hash must be the same on every machine. They use nothing from libm.
#ifndef TESTS_GOLDEN_SCENES_H
#define TESTS_GOLDEN_SCENES_H

#include <jounce/jounce.h>

typedef struct golden_scene {
    const char *name;
    uint64_t (*play)(const jn_world_def *def);
    uint64_t hash;
} golden_scene;

static inline uint64_t golden_mix(uint64_t hash, uint64_t value) {
    return hash * 1099511628211U + value;
}

/// Ends with a scene that has no name.
extern const golden_scene golden_scenes[];

#endif
