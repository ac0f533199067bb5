// Snapshots and recordings, which go to numbered files in the current folder. Whatever returns false has set the message.
#ifndef SANDBOX_SAVES_H
#define SANDBOX_SAVES_H

#include "game/session.h"

JN_BEGIN_C

bool save_snapshot(session *game);
/// Opens the snapshot that was last saved or opened.
bool load_snapshot(session *game);

bool toggle_recording(session *game);
/// Completes the file, if there is a recording.
bool end_recording(session *game);
/// Opens the replay that was last recorded or opened, and plays it.
bool play_replay(session *game);

JN_END_C
#endif
