// The CSV that --watch prints.
#ifndef SANDBOX_WATCH_H
#define SANDBOX_WATCH_H

#include "game/session.h"

/// Frame 0 starts with the header.
void print_state(const session *game, uint64_t frame);

#endif
