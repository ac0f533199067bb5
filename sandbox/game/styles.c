#include "game/styles.h"

#include <math.h>
#include <stdlib.h>

static double unlikeness(const jn_kind_def *def, const jn_kind_def *preset) {
    double sum = (def->steering != preset->steering) + (def->floats != preset->floats) +
                 abs(def->wheel_count - preset->wheel_count) / 2.0;
    for (int axis = 0; axis < 3; axis++)
        sum += fabs(log((double)def->size[axis] / (double)preset->size[axis]));
    return sum;
}

jn_preset_id nearest_preset(const jn_kind_def *def) {
    jn_preset_id nearest = JN_APC;
    double least = INFINITY;
    for (jn_preset_id id = JN_APC; jn_preset_name(id); id++) {
        const jn_kind_def preset = jn_preset(id);
        const double distance = unlikeness(def, &preset);
        if (distance >= least) continue;
        least = distance;
        nearest = id;
    }
    return nearest;
}
