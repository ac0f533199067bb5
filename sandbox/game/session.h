// The scene that is open, its clock, and what the player has selected. Nothing in this folder needs a window.
#ifndef SANDBOX_SESSION_H
#define SANDBOX_SESSION_H

#include "game/source.h"

JN_BEGIN_C

enum { HISTORY_STEPS = 300, MOST_EFFECTS = 16, NAME_BYTES = 4096 };

/// The lead unit's ride in one step.
typedef struct ride_sample {
    float pitch, roll, compression[JN_MAX_WHEELS];
} ride_sample;

typedef struct effect {
    enum effect_type { EFFECT_NONE, EFFECT_BLAST, EFFECT_SHOT } type;
    uint64_t step; ///< When it began.
    double at[3], heading;
} effect;

/// What the keys ask of the selected units. Throttle and steer are -1, 0 or 1.
typedef struct controls {
    double throttle, steer;
    bool brake;
} controls;

/// What starts anew with each reset.
typedef struct progress {
    run live;
    jn_unit *first_units; ///< Those that a snapshot or replay began with, in handle order.
    size_t first_count;
    double rewind; ///< As in jn_readout.
    double step_seconds;

    jn_unit *selected; ///< The first is the lead, which the chase camera and the panel follow.
    size_t selected_count;
    bool driving; ///< Selected units keep their own commands until a driving key is pressed.
    double steer;

    ride_sample history[HISTORY_STEPS]; ///< A ring.
    size_t samples;
    effect effects[MOST_EFFECTS]; ///< Likewise.
    size_t effect_count;
} progress;

typedef struct session {
    jn_pool *pool;
    world_source from;
    const jn_scene *scene; ///< NULL for a file.
    char title[128];
    double rate;
    progress now;

    controls held;
    bool paused, slow;
    jn_formation formation; ///< For the next orders.

    /// The model of each kind that the scenario does not name.
    jn_preset_id styles[JN_MAX_KINDS + 1];
    /// Each kind's bytes as last seen, which show when a replay retunes it.
    unsigned char kinds_seen[JN_MAX_KINDS + 1][sizeof(jn_kind_def)];
    /// News for whoever draws it, who clears them.
    bool scene_is_new, world_is_new, kind_is_new[JN_MAX_KINDS + 1];

    jn_output *recording; ///< NULL if there is none.
    char recording_name[NAME_BYTES];
    char last_file[SOURCE_REPLAY + 1][NAME_BYTES]; ///< Of each type, written or opened.

    char last_saved[1024];
    jn_error message; ///< For the player. With the status JN_OK, it is only a note.
} session;

typedef struct unit_state {
    double position[3], angles[3], speed;
    uint32_t kind, team, contacts;
    jn_kind_def def;
} unit_state;

/// It has no scene until one is opened. Returns NULL on failure.
session *session_create(jn_error *error);
void session_destroy(session *game);

// Whatever returns false has set the message, and left the scene as it was.

/// A scenario, map, snapshot or replay. A snapshot of the open scenario resumes it. `options` may be NULL.
/// A recording goes on through that; any other opening, or a reset, ends it.
bool session_open_file(session *game, const char *file, const jn_map_options *options);
bool session_open_scene(session *game, const char *name);
/// Back to the start. A scenario keeps its kinds as they are tuned.
bool session_reset(session *game);

bool session_step(session *game);
/// Takes the fixed steps that fall due in so much real time.
void session_advance(session *game, double seconds);

/// False in a replay.
bool session_takes_commands(session *game);
/// The scenario's commands pass over the selected units from now on.
bool session_take_over(session *game);

/// The unit that the scenario counts as `index`; with no scenario, they count in handle order. 0 if there is none.
jn_unit session_unit(const session *game, size_t index);
bool session_select(session *game, const jn_unit *units, size_t count);
jn_selection session_selection(const session *game);
/// Drops the units that a scenario or a replay has removed or withdrawn.
void session_prune_selection(session *game);
/// The first selected unit, or 0.
jn_unit session_lead(const session *game);
/// Where a unit is drawn. False if there is no such unit.
bool session_read(const session *game, jn_unit unit, unit_state *state);

jn_world *session_world(const session *game);
const jn_terrain *session_terrain(const session *game);
jn_world_info session_describe(const session *game);
jn_preset_id session_kind_style(const session *game, jn_kind kind);
const char *session_kind_name(const session *game, jn_kind kind);

/// Sets the message. Returns whether the status is JN_OK.
__attribute__((format(printf, 3, 4))) bool session_say(session *game, jn_status status, const char *format, ...);

JN_END_C
#endif
