/// Snapshots and replays as files, each complete in itself with its map.
#ifndef JOUNCE_IO_SAVES_H
#define JOUNCE_IO_SAVES_H

#include "../replay.h"
#include "../snapshot.h"
#include "output.h"

/// The largest snapshot or replay file that is read or written (2 GiB).
#define JN_MAX_SAVE_BYTES 2147483648U

JN_BEGIN_C

/// Writes a snapshot with its map. The caller commits the output.
JN_API jn_status jn_snapshot_write(const jn_world *world, jn_output *output, jn_error *error);

/// Records the world from now on, with a hash at every step. The output must live until jn_replay_finish.
JN_API jn_status jn_replay_begin(jn_world *world, jn_output *output, jn_error *error);
/// Stops the recording, and reports any write that failed. The caller commits the output.
JN_API jn_status jn_replay_finish(jn_world *world, jn_output *output, jn_error *error);

/// The bytes of a snapshot or replay file, unchecked, with their number in `size`. The caller frees them with free().
/// Returns NULL on failure, with the file and the cause.
JN_API void *jn_save_read(const char *file, size_t *size, jn_error *error);

/// Puts the play where a snapshot of its scenario was taken, earlier or later; the commands from that step on are still to
/// come. Units that were released stay so. A snapshot of another map or scenario is refused, and the play stays as it was.
/// The scenario is known by the user words that a play gives its units, so leave those alone. They stand for its rate,
/// kinds and units: its commands and its length may have changed.
JN_API jn_status jn_play_resume(jn_play *play, const void *snapshot, size_t size, jn_error *error);

JN_END_C
#endif
