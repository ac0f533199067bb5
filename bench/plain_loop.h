/// The classic ride as a game would write it: one unit at a time, in doubles, with libm. It calls nothing of jounce.
#ifndef BENCH_PLAIN_LOOP_H
#define BENCH_PLAIN_LOOP_H

#include "scene.h"

typedef struct plain_unit {
    double x, y, z, heading, pitch, roll;
    double ahead, aside, turn; ///< A step's move, in the axes that the unit has after it.
    double rates[4];
} plain_unit;

typedef struct plain_army {
    const scene *hills;
    const jn_kind_def *kind; ///< Four wheels, one in each quadrant.
    plain_unit *units;       ///< One for each of the scene's courses.
} plain_army;

plain_army plain_army_create(const scene *hills, const jn_kind_def *kind);
void plain_army_destroy(plain_army *army);

/// One step of a plain_army, for a contender.
void step_plain_army(void *context);

#endif
