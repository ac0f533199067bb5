#include "game/actions.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// In metres, and metres a second.
static const double CRATER_RADIUS = 5, CRATER_DEPTH = 1.4, BLAST_REACH = 16, BLAST_SPEED = 9, RECOIL_SPEED = 0.6;

typedef struct located {
    jn_unit unit;
    double position[3];
    uint32_t team;
} located;

// Every unit on the field, for the caller to free. Returns NULL on failure.
static located *locate_all(session *game, size_t *count) {
    *count = jn_count(session_world(game), jn_all());
    located *all = calloc(*count + 1, sizeof *all);
    if (!all) {
        session_say(game, JN_NO_MEMORY, "out of memory");
        return NULL;
    }
    (void)jn_read(session_world(game), jn_all(),
                  JN_DEF(jn_readout, .capacity = *count, .unit = jn_to_u64s(&all->unit, sizeof *all),
                         .team = jn_to_u32s(&all->team, sizeof *all),
                         .position = jn_to_doubles(all->position, sizeof *all)),
                  NULL);
    return all;
}

static void start_effect(session *game, enum effect_type type, const double at[3], double heading) {
    game->now.effects[game->now.effect_count++ % MOST_EFFECTS] =
        (effect){type, session_describe(game).steps, {at[0], at[1], at[2]}, heading};
}

// Units of one name share their tuning, whether the scenario or the player placed them.
static jn_kind kind_of_preset(session *game, jn_preset_id preset) {
    const size_t count = session_describe(game).kinds;
    for (jn_kind kind = 1; kind <= count; kind++)
        if (strcmp(session_kind_name(game, kind), jn_preset_name(preset)) == 0) return kind;
    const jn_kind_def def = jn_preset(preset);
    const jn_kind kind = jn_add_kind(session_world(game), &def, &game->message);
    game->styles[kind] = preset;
    game->kind_is_new[kind] = true;
    return kind;
}

bool place_unit(session *game, jn_preset_id preset, const double at[3], double heading) {
    if (!session_takes_commands(game)) return false;
    const jn_units_def def = {.struct_size = sizeof def,
                              .kind = kind_of_preset(game, preset),
                              .count = 1,
                              .position = jn_doubles(at, 0),
                              .heading = jn_same(heading)};
    jn_unit unit = 0;
    return def.kind && jn_add_units(session_world(game), &def, &unit, &game->message) == JN_OK &&
           session_select(game, &unit, 1);
}

bool select_next(session *game) {
    size_t count = 0, next = 0;
    located *all = locate_all(game, &count);
    if (!all) return false;
    while (next < count && all[next].unit <= session_lead(game))
        next++;
    const bool done = count == 0 || session_select(game, &all[next % count].unit, 1);
    free(all);
    return done;
}

static bool lies_between(const ray corners[4], const double point[3]) {
    for (int side = 0; side < 4; side++) {
        const double *a = corners[side].direction, *b = corners[(side + 1) % 4].direction;
        double inward = 0;
        for (int i = 0; i < 3; i++)
            inward += (a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]) * (point[i] - corners->origin[i]);
        if (inward < 0) return false;
    }
    return true;
}

bool select_between(session *game, const ray corners[4]) {
    size_t count = 0, inside = 0, kept = 0, members[JN_MAX_TEAMS] = {0};
    located *all = locate_all(game, &count);
    jn_unit *units = calloc(count + 1, sizeof *units);
    uint32_t team = 0;
    for (size_t i = 0; all && i < count; i++) {
        if (!lies_between(corners, all[i].position)) continue;
        if (++members[all[i].team] > members[team]) team = all[i].team;
        all[inside++] = all[i];
    }
    for (size_t i = 0; units && i < inside; i++)
        if (all[i].team == team) units[kept++] = all[i].unit;
    const bool done = all && units ? session_select(game, units, kept) : session_say(game, JN_NO_MEMORY, "out of memory");
    free(all);
    free(units);
    return done;
}

bool fire(session *game) {
    if (!session_takes_commands(game)) return false;
    for (size_t i = 0; i < game->now.selected_count; i++) {
        const jn_unit unit = game->now.selected[i];
        unit_state gunner;
        if (!session_read(game, unit, &gunner)) continue;
        jn_world *world = session_world(game);
        if (jn_recoil(world, jn_one(unit), jn_same(gunner.angles[0]), jn_same(RECOIL_SPEED), &game->message) != JN_OK)
            return false;
        double muzzle[3] = {0};
        const jn_in on_hull = jn_point(0.6 * gunner.def.size[0], 0, 0.6 * gunner.def.size[2]);
        (void)jn_read(world, jn_one(unit),
                      JN_DEF(jn_readout, .capacity = 1, .body_point = on_hull, .world_point = jn_to_doubles(muzzle, 0)),
                      NULL);
        start_effect(game, EFFECT_SHOT, muzzle, gunner.angles[0]);
    }
    return true;
}

static bool throw_unit(session *game, const located *victim, const double from[3]) {
    const double east = victim->position[0] - from[0], north = victim->position[1] - from[1];
    const double across = hypot(east, north), distance = hypot(across, victim->position[2] - from[2]);
    if (distance >= BLAST_REACH) return true;
    const double upward = BLAST_SPEED * (1 - distance / BLAST_REACH), outward = 0.7 * upward / fmax(across, 1);
    return jn_impulse(session_world(game), jn_one(victim->unit), jn_point(east * outward, north * outward, upward),
                      &game->message) == JN_OK;
}

bool blast(session *game, const double at[3]) {
    if (!session_takes_commands(game)) return false;
    size_t count = 0;
    located *all = locate_all(game, &count);
    bool done = all && jn_crater(session_world(game), jn_point(at[0], at[1], 0), CRATER_RADIUS, CRATER_DEPTH,
                                 &game->message) == JN_OK;
    for (size_t i = 0; done && i < count; i++)
        done = throw_unit(game, &all[i], at);
    if (done) start_effect(game, EFFECT_BLAST, at, 0);
    free(all);
    return done;
}

bool single_step(session *game) {
    game->paused = true;
    game->now.rewind = 0;
    return session_step(game);
}

bool retune_kind(session *game, jn_kind kind, const jn_kind_def *def) {
    if (!session_takes_commands(game)) return false;
    if (jn_retune_kind(session_world(game), kind, def, &game->message) != JN_OK) return false;
    game->kind_is_new[kind] = true;
    game->message = (jn_error){0};
    return true;
}

bool save_kind(session *game, jn_kind kind, const char *file) {
    // A slip of the keys must not cost somebody's scenario.
    if (access(file, F_OK) == 0 && strcmp(file, game->last_saved) != 0)
        return session_say(game, JN_BAD_FILE, "%s exists already; choose another name", file);
    jn_error *error = &game->message;
    jn_kind_def def = {.struct_size = sizeof def};
    if (jn_get_kind(session_world(game), kind, &def, error) != JN_OK) return false;
    char *text = jn_kind_to_json(&def, session_kind_style(game, kind), session_kind_name(game, kind), error);
    jn_output *output = text ? jn_output_open(file, error) : NULL;
    bool saved = output;
    const char *const parts[] = {"{\"kinds\": ", text, "}\n"};
    for (size_t i = 0; saved && i < sizeof parts / sizeof *parts; i++)
        saved = jn_output_write(output, parts[i], strlen(parts[i]), error) == JN_OK;
    saved = saved && jn_output_commit(output, error) == JN_OK;
    jn_output_destroy(output);
    free(text);
    if (!saved) return false;
    (void)snprintf(game->last_saved, sizeof game->last_saved, "%s", file);
    return session_say(game, JN_OK, "saved %s in %s", session_kind_name(game, kind), file);
}
