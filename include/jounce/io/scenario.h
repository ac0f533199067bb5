/// Scenarios: a map, kinds, units and timed commands, read from JSON and played in a world.
#ifndef JOUNCE_IO_SCENARIO_H
#define JOUNCE_IO_SCENARIO_H

#include "../units.h"
#include "map.h"

/// The largest scenario (128 MiB), and its longest run.
#define JN_MAX_SCENARIO_BYTES 134217728
#define JN_MAX_SCENARIO_STEPS 100000000

JN_BEGIN_C

/// It never changes once loaded, so any number of plays may share it.
typedef struct jn_scenario jn_scenario;

/// With neither `file` nor `text`, the built-in scene "armies".
typedef struct jn_scenario_def {
    size_t struct_size;
    const char *file; ///< The scenario's file names are relative to it. Beside `text` it is not read, and only names it.
    const char *text; ///< JSON in UTF-8, ended by a zero.
    const jn_map_options *map_options; ///< They override the scenario's terrain keys. May be NULL.
    bool accept_map;                   ///< `file` may also be a terrain file, which gives a scenario with no units.
} jn_scenario_def;

/// Checks all of it and loads its map. `def` may be NULL. Returns NULL on failure, with the file, the key and the cause.
JN_API jn_scenario *jn_scenario_load(const jn_scenario_def *def, jn_error *error);
/// Destroy its plays first. NULL is ignored.
JN_API void jn_scenario_destroy(jn_scenario *scenario);

/// It lives as long as the scenario.
JN_API const jn_map *jn_scenario_map(const jn_scenario *scenario);

typedef struct jn_scenario_info {
    size_t struct_size; ///< Set by the caller.
    double rate;        ///< Steps a second.
    uint64_t steps;     ///< Where it ends.
    size_t kinds, units, commands;
} jn_scenario_info;

JN_API jn_status jn_scenario_describe(const jn_scenario *scenario, jn_scenario_info *info, jn_error *error);

/// Kinds count from 1, and have the same numbers in a play's world: first those that the scenario defines, then the presets
/// that its units and commands name. The name is NULL for any other number.
JN_API const char *jn_scenario_kind_name(const jn_scenario *scenario, jn_kind kind);
/// The preset that the kind started as, such as for choosing its model. JN_APC for a number that is no kind.
JN_API jn_preset_id jn_scenario_kind_base(const jn_scenario *scenario, jn_kind kind);

/// The text of a value for a scenario's `kinds`, {"NAME": {"base": ...}}, which loads as the same kind. It lists every
/// key, so a later change to the preset leaves it alone. The caller frees it with free(). Returns NULL on failure.
JN_API char *jn_kind_to_json(const jn_kind_def *def, jn_preset_id base, const char *name, jn_error *error);

/// A scenario under way in a world of its own.
typedef struct jn_play jn_play;

/// Makes the world, with the units at step 0. Their user words are the play's own: see jn_play_resume().
/// `def` may be NULL for the defaults. Returns NULL on failure.
JN_API jn_play *jn_play_create(const jn_scenario *scenario, const jn_world_def *def, jn_error *error);
/// Destroys its world too. NULL is ignored.
JN_API void jn_play_destroy(jn_play *play);

/// Gives the commands that are due, and takes one step; also past the scenario's end.
/// After a failure, the commands before the one that failed stay given.
JN_API jn_status jn_play_step(jn_play *play, jn_error *error);
/// How many steps were taken.
JN_API uint64_t jn_play_steps(const jn_play *play);

/// The caller may read and command it between steps. The scenario's commands pass over units that the caller has removed,
/// and those for "all" reach the ones that it has added.
JN_API jn_world *jn_play_world(const jn_play *play);

/// The scenario's commands pass over these units from now on, also those for "all". The units carry on as they are.
JN_API jn_status jn_play_release(jn_play *play, jn_selection units, jn_error *error);

/// The handle of the unit that the scenario counts as `index`, from 0. It is 0 if that unit is removed, or there is none.
JN_API jn_unit jn_play_unit(const jn_play *play, size_t index);
/// The other way round, also for a unit that is removed. Returns false for a handle that is none of the scenario's.
JN_API bool jn_play_index(const jn_play *play, jn_unit unit, size_t *index);

JN_END_C
#endif
