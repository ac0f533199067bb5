// Snapshots and replays hold kinds without names, so each is drawn as the preset that it is most like.
#ifndef SANDBOX_STYLES_H
#define SANDBOX_STYLES_H

#include "game/session.h"

/// Picks a model for each kind that a snapshot or replay has brought or changed.
void restyle_kinds(session *game);

#endif
