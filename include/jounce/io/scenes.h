/// Built-in scenes, which the sandbox, the tests and the benchmarks share.
#ifndef JOUNCE_IO_SCENES_H
#define JOUNCE_IO_SCENES_H

#include "scenario.h"

JN_BEGIN_C

typedef struct jn_scene {
    const char *name; ///< Such as "proving-ground".
    const char *title;
    double eye[3], target[3]; ///< A good first view.
} jn_scene;

/// NULL past the last, so that a loop can list them.
JN_API const jn_scene *jn_scene_at(size_t index);

/// For jn_scenario_destroy(). Returns NULL on failure; the message for an unknown name offers the right ones.
JN_API jn_scenario *jn_scene_load(const char *name, jn_error *error);

JN_END_C
#endif
