#include "game/saves.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Takes the first number that is free, so that no file is replaced.
static jn_output *open_numbered(session *game, const char *extension, char name[NAME_BYTES]) {
    unsigned number = 0;
    do {
        (void)snprintf(name, NAME_BYTES, "sandbox-%03u.%s", ++number, extension);
    } while (access(name, F_OK) == 0);
    return jn_output_open(name, &game->message);
}

bool save_snapshot(session *game) {
    char name[NAME_BYTES];
    jn_output *output = open_numbered(game, "jns", name);
    const bool saved = output && jn_snapshot_write(session_world(game), output, &game->message) == JN_OK &&
                       jn_output_commit(output, &game->message) == JN_OK;
    jn_output_destroy(output);
    if (!saved) return false;
    memcpy(game->last_file[SOURCE_SNAPSHOT], name, sizeof name);
    return session_say(game, JN_OK, "saved %s", name);
}

static bool open_last(session *game, source_type type, const char *if_none) {
    char name[NAME_BYTES];
    memcpy(name, game->last_file[type], sizeof name);
    return name[0] ? session_open_file(game, name, NULL) : session_say(game, JN_INVALID, "%s", if_none);
}

bool load_snapshot(session *game) {
    return open_last(game, SOURCE_SNAPSHOT, "There is no snapshot yet: save one, or open a .jns file.");
}

bool toggle_recording(session *game) {
    if (game->recording) return end_recording(game);
    if (!session_takes_commands(game)) return false;
    jn_output *output = open_numbered(game, "jnr", game->recording_name);
    if (!output || jn_replay_begin(session_world(game), output, &game->message) != JN_OK) {
        jn_output_destroy(output);
        return false;
    }
    game->recording = output;
    return session_say(game, JN_OK, "recording %s", game->recording_name);
}

bool end_recording(session *game) {
    if (!game->recording) return true;
    const bool saved = jn_replay_finish(session_world(game), game->recording, &game->message) == JN_OK &&
                       jn_output_commit(game->recording, &game->message) == JN_OK;
    jn_output_destroy(game->recording);
    game->recording = NULL;
    if (!saved) return false;
    memcpy(game->last_file[SOURCE_REPLAY], game->recording_name, NAME_BYTES);
    return session_say(game, JN_OK, "recorded %s", game->recording_name);
}

bool play_replay(session *game) {
    if (!end_recording(game) || !open_last(game, SOURCE_REPLAY, "There is no replay yet: record one, or open a .jnr file."))
        return false;
    game->paused = false;
    return true;
}
