// Trigonometry for scalar code that is already in the strict floating-point mode.
#ifndef JN_TRIG_H
#define JN_TRIG_H

#include "base/maths.h"

typedef struct jn_direction {
    float x, y;
} jn_direction;

jn_direction jn_direction_of(jn_angle angle);
float jn_arctangent(float y, float x);

#endif
