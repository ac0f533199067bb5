// Snapshots and replays, to and from files.
#include "output/output.h"

#include <jounce/io/saves.h>
#include <stdlib.h>

static const size_limit save_limit = {JN_MAX_SAVE_BYTES, "a snapshot or a replay"};

jn_status jn_snapshot_write(const jn_world *world, jn_output *output, jn_error *error) {
    size_t size = 0;
    TRY(jn_save(world, JN_WITH_MAP, NULL, 0, &size, error));
    void *bytes = malloc(size);
    if (!bytes) return OUT_OF_MEMORY(error, NULL);
    jn_status status = jn_save(world, JN_WITH_MAP, bytes, size, &size, error);
    if (status == JN_OK) status = jn_io_write_within(output, save_limit, bytes, size, error);
    free(bytes);
    return status;
}

static bool take_replay(void *output, const void *bytes, size_t count) {
    return jn_io_write_within(output, save_limit, bytes, count, NULL) == JN_OK;
}

// The core knows only that a write failed. The output knows the file and the cause, and gives them again.
static jn_status explain(jn_status status, jn_output *output, jn_error *error) {
    TRY(jn_output_write(output, NULL, 0, error));
    return status;
}

jn_status jn_replay_begin(jn_world *world, jn_output *output, jn_error *error) {
    if (!output) return REFUSE(error, NULL, "output is NULL");
    return explain(jn_start_recording(world, JN_DEF(jn_recording_def, .write = take_replay, .user = output), error), output,
                   error);
}

jn_status jn_replay_finish(jn_world *world, jn_output *output, jn_error *error) {
    return explain(jn_stop_recording(world, error), output, error);
}

void *jn_save_read(const char *file, size_t *size, jn_error *error) {
    if (!file || !size) {
        (void)REFUSE(error, NULL, "%s is NULL", file ? "size" : "file");
        return NULL;
    }
    char *bytes = NULL;
    if (jn_io_read_file(IN_FILE(NULL, file), save_limit, &bytes, size, error) == JN_OK) return bytes;
    free(bytes);
    return NULL;
}
