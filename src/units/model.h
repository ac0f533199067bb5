// A kind, checked, with the constants that the kernels derive from it.
#ifndef JN_MODEL_H
#define JN_MODEL_H

#include "base/error.h"
#include "jounce/kind.h"

/// Weights that turn the wheels' gaps into a plane in the body's frame: its height at the origin, and its two slopes.
typedef struct jn_fit {
    float level[JN_MAX_WHEELS], ahead[JN_MAX_WHEELS], left[JN_MAX_WHEELS];
} jn_fit;

typedef struct jn_model {
    jn_kind_def def;
    uint64_t hash;
    jn_fit fit;
    float longest_substep;
} jn_model;

jn_status jn_model_init(jn_model *model, const jn_kind_def *def, jn_error *error);

#endif
