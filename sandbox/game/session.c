#include "game/session.h"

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

static void replace_play(session *game, jn_play *play) {
    jn_play_destroy(game->now.play);
    free(game->now.selected);
    game->now = (progress){.play = play};
    game->world_is_new = true;
    game->message = (jn_error){0};
}

void session_destroy(session *game) {
    if (!game) return;
    replace_play(game, NULL);
    jn_scenario_destroy(game->scenario);
    jn_pool_destroy(game->pool);
    free(game);
}

static jn_play *create_play(session *game, const jn_scenario *scenario) {
    return jn_play_create(scenario, JN_DEF(jn_world_def, .jobs = jn_pool_jobs(game->pool)), &game->message);
}

// Takes the scenario over.
static bool open_scenario(session *game, jn_scenario *scenario, const jn_scene *scene, const char *title) {
    jn_play *play = scenario ? create_play(game, scenario) : NULL;
    if (!play) {
        jn_scenario_destroy(scenario);
        return false;
    }
    replace_play(game, play);
    jn_scenario_destroy(game->scenario);
    game->scenario = scenario;
    game->scene = scene;
    game->scene_is_new = true;
    memset(game->placed_kinds, 0, sizeof game->placed_kinds);
    (void)snprintf(game->title, sizeof game->title, "%s", title);

    jn_scenario_info info = {.struct_size = sizeof info};
    (void)jn_scenario_describe(scenario, &info, NULL);
    game->rate = info.rate;
    const char *note = jn_map_note(jn_scenario_map(scenario), 0);
    return session_say(game, JN_OK, "%s", note ? note : info.units ? "" : "The keys 1 to 7 place a unit at the cursor.");
}

bool session_open_file(session *game, const char *file, const jn_map_options *options) {
    const char *slash = strrchr(file, '/');
    jn_scenario *scenario =
        jn_scenario_load(JN_DEF(jn_scenario_def, .file = file, .map_options = options, .accept_map = true), &game->message);
    return open_scenario(game, scenario, NULL, slash ? slash + 1 : file);
}

bool session_open_scene(session *game, const char *name) {
    jn_scenario *scenario = jn_scene_load(name, &game->message);
    for (size_t i = 0; jn_scene_at(i); i++)
        if (strcmp(jn_scene_at(i)->name, name) == 0)
            return open_scenario(game, scenario, jn_scene_at(i), jn_scene_at(i)->title);
    return false;
}

static bool copy_kinds(session *game, jn_world *to) {
    const size_t count = session_describe(game).kinds;
    for (jn_kind kind = 1; kind <= count; kind++) {
        jn_kind_def def = {.struct_size = sizeof def};
        (void)jn_get_kind(session_world(game), kind, &def, NULL);
        const bool copied = jn_scenario_kind_name(game->scenario, kind)
                                ? jn_retune_kind(to, kind, &def, &game->message) == JN_OK
                                : jn_add_kind(to, &def, &game->message) != 0;
        if (!copied) return false;
    }
    return true;
}

bool session_reset(session *game) {
    jn_play *play = create_play(game, game->scenario);
    if (!play || !copy_kinds(game, jn_play_world(play))) {
        jn_play_destroy(play);
        return false;
    }
    size_t index = 0;
    const bool lead_returns = jn_play_index(game->now.play, session_lead(game), &index);
    replace_play(game, play);
    const jn_unit lead = jn_play_unit(play, index);
    return !lead_returns || session_select(game, &lead, 1);
}

jn_selection session_selection(const session *game) {
    return jn_list(game->now.selected, game->now.selected_count);
}

// A key is all or nothing, so the wheel takes a moment to turn.
static bool drive(session *game) {
    progress *now = &game->now;
    const controls held = game->held;
    const bool was_driving = now->driving;
    now->driving = now->selected_count && (now->driving || held.throttle != 0 || held.steer != 0 || held.brake);
    if (!now->driving) return true;
    if (!was_driving && jn_play_release(now->play, session_selection(game), &game->message) != JN_OK) return false;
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

bool session_step(session *game) {
    const double start = seconds_now();
    const bool stepped = drive(game) && jn_play_step(game->now.play, &game->message) == JN_OK;
    const double took = seconds_now() - start, mean = game->now.step_seconds;
    game->now.step_seconds = mean > 0 ? mean + 0.05 * (took - mean) : took;
    forget_removed(game);
    if (stepped) record_ride(game);
    if (!stepped) game->paused = true;
    return stepped;
}

void session_advance(session *game, double seconds) {
    if (game->paused) return;
    const double deadline = seconds_now() + MOST_SECONDS_STEPPING;
    double *rewind = &game->now.rewind;
    *rewind -= fmin(seconds, LONGEST_FRAME) * (game->slow ? SLOW_MOTION : 1) * game->rate;
    while (*rewind < 0 && session_step(game)) {
        *rewind += 1;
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
    return jn_play_world(game->now.play);
}

const jn_terrain *session_terrain(const session *game) {
    return jn_world_terrain(session_world(game));
}

jn_world_info session_describe(const session *game) {
    jn_world_info info = {.struct_size = sizeof info};
    (void)jn_world_describe(session_world(game), &info, NULL);
    return info;
}

jn_preset_id session_kind_style(const session *game, jn_kind kind) {
    for (jn_preset_id preset = JN_APC; preset <= JN_INFANTRY; preset++)
        if (game->placed_kinds[preset] == kind) return preset;
    return jn_scenario_kind_base(game->scenario, kind);
}

const char *session_kind_name(const session *game, jn_kind kind) {
    const char *name = jn_scenario_kind_name(game->scenario, kind);
    return name ? name : jn_preset_name(session_kind_style(game, kind));
}
