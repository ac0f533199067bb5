// What the player does to the world. Whatever returns false has set the session's message.
#ifndef SANDBOX_ACTIONS_H
#define SANDBOX_ACTIONS_H

#include "game/pick.h"

JN_BEGIN_C

/// Adds a unit and selects it.
bool place_unit(session *game, jn_preset_id preset, const double at[3], double heading);
/// Selects the unit after the lead, in handle order.
bool select_next(session *game);
/// Selects the units between four rays from one eye, which go clockwise: those of the team that has most there.
bool select_between(session *game, const ray corners[4]);
/// Each selected unit fires straight ahead.
bool fire(session *game);
/// Digs a crater, and throws the units near it.
bool blast(session *game, const double at[3]);
/// Pauses, and takes one step.
bool single_step(session *game);

bool retune_kind(session *game, jn_kind kind, const jn_kind_def *def);
/// Writes a scenario that holds only this kind. It replaces no file but the one that it last wrote.
bool save_kind(session *game, jn_kind kind, const char *file);

JN_END_C
#endif
