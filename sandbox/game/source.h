// Where a world comes from: a scenario, a snapshot or a replay.
#ifndef SANDBOX_SOURCE_H
#define SANDBOX_SOURCE_H

#include <jounce/io.h>

JN_BEGIN_C

typedef enum source_type { SOURCE_SCENARIO, SOURCE_SNAPSHOT, SOURCE_REPLAY } source_type;

/// What a file held. It outlasts a reset.
typedef struct world_source {
    source_type type;
    jn_scenario *scenario;
    void *bytes; ///< Of a snapshot or replay.
    size_t size;
} world_source;

/// A source under way. It has a play, a terrain of its own, or a player.
typedef struct run {
    jn_world *world;
    jn_play *play;
    jn_terrain *terrain;
    jn_player *player;
} run;

/// Goes by the file's extension. `options` may be NULL.
bool source_read(world_source *from, const char *file, const jn_map_options *options, jn_error *error);
void source_free(world_source *from);

/// The source must outlive the run. After a failure there is nothing to end.
bool run_start(run *live, const world_source *from, jn_pool *pool, jn_error *error);
void run_end(run *live);
bool run_step(run *live, double dt, jn_error *error);

/// All zero but for a replay.
jn_player_info run_describe_replay(const run *live);
/// Steps a second. A snapshot goes on at the mean rate of its steps so far.
double run_rate(const run *live, const world_source *from);

JN_END_C
#endif
