#include "game/session.h"

#include "game/saves.h"
#include "game/styles.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const double SLOW_MOTION = 0.2;
// A machine that cannot keep up plays slower, so that the window still answers.
static const double LONGEST_FRAME = 0.25, MOST_SECONDS_STEPPING = 0.05;
// Shares of full lock a second.
static const double STEER_IN = 2.5, STEER_OUT = 4;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool session_say(session *game, jn_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(game->message.message, sizeof game->message.message, format, values);
    va_end(values);
    game->message.status = status;
    return status == JN_OK;
}

session *session_create(jn_error *error) {
    session *game = calloc(1, sizeof *game);
    if (!game) {
        *error = (jn_error){JN_NO_MEMORY, "out of memory"};
        return NULL;
    }
    game->pool = jn_pool_create(0, NULL, error);
    if (game->pool) return game;
    free(game);
    return NULL;
}

// Takes the run over, which may be the present one.
static void begin_progress(session *game, run live) {
    if (live.world != session_world(game)) run_end(&game->now.live);
    free(game->now.selected);
    free(game->now.first_units);
    game->now = (progress){.live = live};
    game->world_is_new = true;
    if (!live.world || live.play) return;
    const size_t count = jn_count(live.world, jn_all());
    jn_unit *units = game->now.first_units = calloc(count + 1, sizeof *units);
    if (units &&
        jn_read(live.world, jn_all(), JN_DEF(jn_readout, .capacity = count, .unit = jn_to_u64s(units, 0)), NULL) == JN_OK)
        game->now.first_count = count;
}

void session_destroy(session *game) {
    if (!game) return;
    end_recording(game);
    begin_progress(game, (run){0});
    source_free(&game->from);
    jn_pool_destroy(game->pool);
    free(game);
}

// Picks a model for each kind that a snapshot or replay has brought or changed.
static void restyle_kinds(session *game) {
    const size_t count = session_describe(game).kinds;
    for (jn_kind kind = 1; kind <= count; kind++) {
        union {
            unsigned char bytes[sizeof(jn_kind_def)];
            jn_kind_def def;
        } now = {{0}};
        now.def.struct_size = sizeof now.def;
        (void)jn_get_kind(session_world(game), kind, &now.def, NULL);
        if (!game->world_is_new && memcmp(now.bytes, game->kinds_seen[kind], sizeof now.bytes) == 0) continue;
        memcpy(game->kinds_seen[kind], now.bytes, sizeof now.bytes);
        game->styles[kind] = nearest_preset(&now.def);
        game->kind_is_new[kind] = true;
    }
}

// The message then names the file that was recorded, if any.
static bool leave_world(session *game) {
    game->message = (jn_error){0};
    return end_recording(game);
}

static const char *greeting(const session *game) {
    const char *note = game->from.scenario ? jn_map_note(jn_scenario_map(game->from.scenario), 0) : NULL;
    if (note) return note;
    return session_describe(game).units || game->now.live.player ? "" : "The keys 1 to 7 place a unit at the cursor.";
}

// Takes the source over.
static bool open_source(session *game, world_source from, const jn_scene *scene, const char *title) {
    run live;
    if (!run_start(&live, &from, game->pool, &game->message) || !leave_world(game)) {
        run_end(&live);
        source_free(&from);
        return false;
    }
    begin_progress(game, live);
    source_free(&game->from);
    game->from = from;
    game->scene = scene;
    game->scene_is_new = true;
    game->rate = run_rate(&live, &from);
    restyle_kinds(game);
    (void)snprintf(game->title, sizeof game->title, "%s", title);
    return game->message.message[0] || session_say(game, JN_OK, "%s", greeting(game));
}

// False, with nothing changed, unless it is a snapshot of the open scenario.
static bool resume_scenario(session *game, const world_source *from) {
    const run live = game->now.live;
    if (from->type != SOURCE_SNAPSHOT || !live.play || jn_play_resume(live.play, from->bytes, from->size, NULL) != JN_OK)
        return false;
    begin_progress(game, live);
    restyle_kinds(game);
    return true;
}

bool session_open_file(session *game, const char *file, const jn_map_options *options) {
    const char *slash = strrchr(file, '/');
    world_source from;
    if (!source_read(&from, file, options, &game->message)) return false;
    const source_type type = from.type;
    if (resume_scenario(game, &from)) {
        source_free(&from);
        session_say(game, JN_OK, "resumed from %s", file);
    } else if (!open_source(game, from, NULL, slash ? slash + 1 : file)) {
        const jn_error cause = game->message;
        return type != SOURCE_SCENARIO && session_say(game, cause.status, "%s: %s", file, cause.message);
    }
    (void)snprintf(game->last_file[type], NAME_BYTES, "%s", file);
    return true;
}

bool session_open_scene(session *game, const char *name) {
    jn_scenario *scenario = jn_scene_load(name, &game->message);
    for (size_t i = 0; jn_scene_at(i); i++)
        if (scenario && strcmp(jn_scene_at(i)->name, name) == 0)
            return open_source(game, (world_source){.scenario = scenario}, jn_scene_at(i), jn_scene_at(i)->title);
    return false;
}

static bool copy_kinds(session *game, jn_world *to) {
    const size_t count = session_describe(game).kinds;
    for (jn_kind kind = 1; kind <= count; kind++) {
        jn_kind_def def = {.struct_size = sizeof def};
        (void)jn_get_kind(session_world(game), kind, &def, NULL);
        const bool copied = jn_scenario_kind_name(game->from.scenario, kind)
                                ? jn_retune_kind(to, kind, &def, &game->message) == JN_OK
                                : jn_add_kind(to, &def, &game->message) != 0;
        if (!copied) return false;
    }
    return true;
}

bool session_reset(session *game) {
    run live;
    if (!run_start(&live, &game->from, game->pool, &game->message)) return false;
    if ((live.play && !copy_kinds(game, live.world)) || !leave_world(game)) {
        run_end(&live);
        return false;
    }
    size_t index = 0;
    const bool lead_returns = live.play && jn_play_index(game->now.live.play, session_lead(game), &index);
    begin_progress(game, live);
    game->rate = run_rate(&live, &game->from);
    if (!live.play) restyle_kinds(game);
    const jn_unit lead = session_unit(game, index);
    return !lead_returns || session_select(game, &lead, 1);
}

bool session_takes_commands(session *game) {
    return !game->now.live.player ||
           session_say(game, JN_INVALID, "A replay can only be watched. To play on from here, save and then load.");
}

bool session_take_over(session *game) {
    jn_play *play = game->now.live.play;
    return session_takes_commands(game) &&
           (!play || jn_play_release(play, session_selection(game), &game->message) == JN_OK);
}

jn_unit session_unit(const session *game, size_t index) {
    if (game->now.live.play) return jn_play_unit(game->now.live.play, index);
    return index < game->now.first_count ? game->now.first_units[index] : 0;
}

jn_selection session_selection(const session *game) {
    return jn_list(game->now.selected, game->now.selected_count);
}

// A key is all or nothing, so the wheel takes a moment to turn.
static bool drive(session *game) {
    progress *now = &game->now;
    const controls held = game->held;
    const bool was_driving = now->driving;
    now->driving =
        !now->live.player && now->selected_count && (now->driving || held.throttle != 0 || held.steer != 0 || held.brake);
    if (!now->driving) return true;
    if (!was_driving && !session_take_over(game)) return false;
    const double change = held.steer - now->steer, most = (change * now->steer < 0 ? STEER_OUT : STEER_IN) / game->rate;
    now->steer += fmax(-most, fmin(most, change));
    return jn_drive(session_world(game), session_selection(game), jn_same(held.throttle), jn_same(now->steer),
                    jn_same(held.brake), &game->message) == JN_OK;
}

// A scenario's commands may remove units.
static void forget_removed(session *game) {
    progress *now = &game->now;
    size_t kept = 0;
    for (size_t i = 0; i < now->selected_count; i++)
        if (jn_exists(session_world(game), now->selected[i])) now->selected[kept++] = now->selected[i];
    now->selected_count = kept;
}

static void record_ride(session *game) {
    const jn_selection lead = jn_one(session_lead(game));
    const jn_world *world = session_world(game);
    float angles[3];
    if (jn_read(world, lead, JN_DEF(jn_readout, .capacity = 1, .angles = jn_to_floats(angles, 0)), NULL) != JN_OK) return;
    ride_sample *sample = &game->now.history[game->now.samples++ % HISTORY_STEPS];
    *sample = (ride_sample){.pitch = angles[1], .roll = angles[2]};
    (void)jn_read_wheels(
        world, lead,
        JN_DEF(jn_wheel_readout, .capacity = JN_MAX_WHEELS, .compression = jn_to_floats(sample->compression, 0)), NULL);
}

static void follow_replay(session *game) {
    const jn_player_info replay = run_describe_replay(&game->now.live);
    restyle_kinds(game);
    if (replay.next_dt > 0) game->rate = 1 / replay.next_dt;
    if (replay.ended) game->paused = true;
    if (replay.differs)
        session_say(game, JN_BAD_FILE, "The replay differs from what was recorded, first at step %" PRIu64 ".",
                    replay.first_differing_step);
    else if (replay.ended && replay.verifies)
        session_say(game, JN_OK, "The replay has ended, and all %" PRIu64 " of its hashes agree.", replay.hashes_checked);
    else if (replay.ended)
        session_say(game, JN_OK, "The replay has ended. Another simulation version recorded it, so it was not verified.");
}

bool session_step(session *game) {
    const double start = seconds_now();
    const bool stepped = drive(game) && run_step(&game->now.live, 1 / game->rate, &game->message);
    const double took = seconds_now() - start, mean = game->now.step_seconds;
    game->now.step_seconds = mean > 0 ? mean + 0.05 * (took - mean) : took;
    forget_removed(game);
    if (stepped) record_ride(game);
    if (stepped && game->now.live.player) follow_replay(game);
    if (!stepped) game->paused = true;
    return stepped;
}

void session_advance(session *game, double seconds) {
    if (game->paused) return;
    const double deadline = seconds_now() + MOST_SECONDS_STEPPING;
    double *rewind = &game->now.rewind;
    *rewind -= fmin(seconds, LONGEST_FRAME) * (game->slow ? SLOW_MOTION : 1) * game->rate;
    while (*rewind < 0 && session_step(game)) {
        *rewind = game->paused ? 0 : *rewind + 1;
        if (seconds_now() > deadline) break;
    }
    *rewind = fmax(*rewind, 0);
}

bool session_select(session *game, const jn_unit *units, size_t count) {
    progress *now = &game->now;
    jn_unit *copy = calloc(count + 1, sizeof *copy);
    if (!copy) return session_say(game, JN_NO_MEMORY, "out of memory");
    if (count) memcpy(copy, units, count * sizeof *copy);
    if (now->driving) (void)jn_stop(session_world(game), session_selection(game), NULL);
    if (copy[0] != session_lead(game)) now->samples = 0;
    free(now->selected);
    now->selected = copy;
    now->selected_count = count;
    now->driving = false;
    now->steer = 0;
    return true;
}

jn_unit session_lead(const session *game) {
    return game->now.selected_count ? game->now.selected[0] : 0;
}

bool session_read(const session *game, jn_unit unit, unit_state *state) {
    const jn_readout readout = {.struct_size = sizeof readout,
                                .capacity = 1,
                                .rewind = game->now.rewind,
                                .position = jn_to_doubles(state->position, 0),
                                .angles = jn_to_doubles(state->angles, 0),
                                .speed = jn_to_doubles(&state->speed, 0),
                                .kind = jn_to_u32s(&state->kind, 0),
                                .team = jn_to_u32s(&state->team, 0),
                                .contacts = jn_to_u32s(&state->contacts, 0)};
    *state = (unit_state){.def.struct_size = sizeof state->def};
    return jn_read(session_world(game), jn_one(unit), &readout, NULL) == JN_OK &&
           jn_get_kind(session_world(game), state->kind, &state->def, NULL) == JN_OK;
}

jn_world *session_world(const session *game) {
    return game->now.live.world;
}

const jn_terrain *session_terrain(const session *game) {
    return jn_world_terrain(session_world(game));
}

jn_world_info session_describe(const session *game) {
    jn_world_info info = {.struct_size = sizeof info};
    (void)jn_world_describe(session_world(game), &info, NULL);
    return info;
}

static const char *name_in_scenario(const session *game, jn_kind kind) {
    return game->from.scenario ? jn_scenario_kind_name(game->from.scenario, kind) : NULL;
}

jn_preset_id session_kind_style(const session *game, jn_kind kind) {
    return name_in_scenario(game, kind) ? jn_scenario_kind_base(game->from.scenario, kind) : game->styles[kind];
}

const char *session_kind_name(const session *game, jn_kind kind) {
    const char *name = name_in_scenario(game, kind);
    return name ? name : jn_preset_name(session_kind_style(game, kind));
}
