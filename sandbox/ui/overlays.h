// Lines and shapes over the world: contacts, springs, shots and blasts.
#ifndef SANDBOX_OVERLAYS_H
#define SANDBOX_OVERLAYS_H

#include "ui/app.h"

void add_overlays(renderer *drawing, const app *state);
void add_effects(renderer *drawing, const session *game);

#endif
