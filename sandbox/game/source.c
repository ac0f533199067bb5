#include "game/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const double USUAL_RATE = 60;

static source_type type_of(const char *file) {
    const char *dot = strrchr(file, '.');
    if (dot && strcasecmp(dot, ".jns") == 0) return SOURCE_SNAPSHOT;
    return dot && strcasecmp(dot, ".jnr") == 0 ? SOURCE_REPLAY : SOURCE_SCENARIO;
}

bool source_read(world_source *from, const char *file, const jn_map_options *options, jn_error *error) {
    *from = (world_source){.type = type_of(file)};
    if (from->type == SOURCE_SCENARIO)
        from->scenario =
            jn_scenario_load(JN_DEF(jn_scenario_def, .file = file, .map_options = options, .accept_map = true), error);
    else if (options && options->given)
        *error = (jn_error){JN_INVALID, "map flags cannot go with a snapshot or a replay, which holds its own map"};
    else
        from->bytes = jn_save_read(file, &from->size, error);
    return from->scenario || from->bytes;
}

void source_free(world_source *from) {
    jn_scenario_destroy(from->scenario);
    free(from->bytes);
    *from = (world_source){0};
}

static bool start_snapshot(run *live, const world_source *from, const jn_world_def *def, jn_error *error) {
    live->terrain = jn_snapshot_terrain(from->bytes, from->size, NULL, error);
    if (live->terrain) live->world = jn_world_create(live->terrain, def, error);
    return live->world && jn_restore(live->world, from->bytes, from->size, error) == JN_OK;
}

static bool start(run *live, const world_source *from, const jn_world_def *def, jn_error *error) {
    if (from->type == SOURCE_SNAPSHOT) return start_snapshot(live, from, def, error);
    if (from->type == SOURCE_REPLAY) {
        live->player = jn_player_create(from->bytes, from->size, def, error);
        if (live->player) live->world = jn_player_world(live->player);
    } else {
        live->play = jn_play_create(from->scenario, def, error);
        if (live->play) live->world = jn_play_world(live->play);
    }
    return live->world;
}

// A game may have saved it in a frame of its own.
static bool check_frame(const jn_world *world, jn_error *error) {
    jn_terrain_info map = {.struct_size = sizeof map};
    (void)jn_terrain_describe(jn_world_terrain(world), &map, NULL);
    const jn_frame frame = map.frame;
    if (frame.up == JN_AXIS_Z && frame.forward == JN_AXIS_X && !frame.left_handed && frame.units_per_metre == 1)
        return true;
    *error =
        (jn_error){JN_UNSUPPORTED, "the sandbox shows only the default frame: right-handed, z up, x forward, in metres"};
    return false;
}

bool run_start(run *live, const world_source *from, jn_pool *pool, jn_error *error) {
    *live = (run){0};
    if (start(live, from, JN_DEF(jn_world_def, .jobs = jn_pool_jobs(pool)), error) && check_frame(live->world, error))
        return true;
    run_end(live);
    return false;
}

void run_end(run *live) {
    if (live->terrain) jn_world_destroy(live->world);
    jn_terrain_destroy(live->terrain);
    jn_play_destroy(live->play);
    jn_player_destroy(live->player);
    *live = (run){0};
}

bool run_step(run *live, double dt, jn_error *error) {
    if (live->play) return jn_play_step(live->play, error) == JN_OK;
    if (live->player) return jn_player_step(live->player, error) == JN_OK;
    return jn_step(live->world, dt, error) == JN_OK;
}

jn_player_info run_describe_replay(const run *live) {
    jn_player_info info = {.struct_size = sizeof info};
    if (live->player) (void)jn_player_describe(live->player, &info, NULL);
    return info;
}

double run_rate(const run *live, const world_source *from) {
    if (live->play) {
        jn_scenario_info scenario = {.struct_size = sizeof scenario};
        (void)jn_scenario_describe(from->scenario, &scenario, NULL);
        return scenario.rate;
    }
    const double next_dt = run_describe_replay(live).next_dt;
    if (next_dt > 0) return 1 / next_dt;
    jn_world_info world = {.struct_size = sizeof world};
    (void)jn_world_describe(live->world, &world, NULL);
    if (world.steps == 0 || world.time <= 0) return USUAL_RATE;
    // Rounding takes out the error that summing the steps' lengths put in.
    const double rate = round(1000 * (double)world.steps / world.time) / 1000;
    return fmax(1 / JN_MAX_STEP, fmin(1 / JN_MIN_STEP, rate));
}
