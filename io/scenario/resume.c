// Going on from a snapshot, which is known for a scenario's own by the mark in its units' user words.
#include "scenario/command.h"

#include <jounce/io/saves.h>
#include <jounce/read.h>
#include <stdlib.h>
#include <string.h>

// Every mark starts with these bits, which tell another scenario's units from those that a game has added.
enum { MARK_PREFIX = 0x4A4E53, DIGEST_BITS = 40 };

static void stir(uint64_t *digest, uint64_t value) {
    *digest = (*digest ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    *digest ^= *digest >> 32;
}

static void stir_text(uint64_t *digest, const char *text) {
    for (size_t i = 0; i == 0 || text[i - 1]; i++)
        stir(digest, (unsigned char)text[i]);
}

static void stir_number(uint64_t *digest, double number) {
    uint64_t bits;
    if (number == 0) number = 0; // -0 is the same place.
    memcpy(&bits, &number, sizeof bits);
    stir(digest, bits);
}

// By value and in any order of keys: the text that Jansson writes for a number differs between its releases.
// NOLINTNEXTLINE(misc-no-recursion): the kinds have been checked, so they are four levels deep at most.
static uint64_t digest_of(json_t *value) {
    uint64_t digest = 1, members = 0;
    const char *key;
    json_t *member;
    stir_number(&digest, json_is_true(value) ? 1 : json_number_value(value));
    if (json_is_string(value)) stir_text(&digest, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        stir(&digest, digest_of(json_array_get(value, i)));
    json_object_foreach(value, key, member) {
        uint64_t pair = digest_of(member);
        stir_text(&pair, key);
        members += pair;
    }
    stir(&digest, members);
    return digest;
}

// The kinds count as they were typed, so that a change to a preset leaves older snapshots usable.
uint64_t jn_io_mark_of(json_t *kinds, const jn_scenario *scenario) {
    uint64_t digest = digest_of(kinds);
    stir_number(&digest, scenario->rate);
    for (size_t i = 0; i < scenario->kind_count; i++)
        stir_text(&digest, scenario->kinds[i].name);
    for (size_t i = 0; i < scenario->group_count; i++) {
        const unit_group *group = &scenario->groups[i];
        const double numbers[] = {group->kind,       group->count,      group->team,       group->area[0][0],
                                  group->area[0][1], group->area[1][0], group->area[1][1], group->heading,
                                  group->posed,      group->z,          group->pitch,      group->roll};
        for (size_t k = 0; k < COUNT_OF(numbers); k++)
            stir_number(&digest, numbers[k]);
    }
    return (uint64_t)MARK_PREFIX << DIGEST_BITS | digest >> (64 - DIGEST_BITS);
}

static jn_status refuse_stranger(jn_error *error) {
    return REFUSE(error, NULL, "the snapshot is of another scenario: the rate, the kinds or the units differ");
}

static jn_status check_marks(const jn_play *play, const jn_world *saved, jn_selection units, jn_error *error) {
    const size_t count = jn_count(saved, units);
    struct {
        uint64_t unit, user;
    } *rows = calloc(count + 1, sizeof *rows);
    if (!rows) return OUT_OF_MEMORY(error, NULL);
    jn_status status = jn_read(saved, units,
                               JN_DEF(jn_readout, .capacity = count, .unit = jn_to_u64s(&rows->unit, sizeof *rows),
                                      .user = jn_to_u64s(&rows->user, sizeof *rows)),
                               error);
    for (size_t i = 0; i < count && status == JN_OK; i++)
        if (jn_play_index(play, rows[i].unit, NULL) ? rows[i].user != play->scenario->mark
                                                    : rows[i].user >> DIGEST_BITS == MARK_PREFIX)
            status = refuse_stranger(error);
    free(rows);
    return status;
}

static jn_status try_out(const jn_play *play, jn_world *trial, const void *snapshot, size_t size, jn_error *error) {
    jn_world_info info = {.struct_size = sizeof info};
    TRY(jn_restore(trial, snapshot, size, error));
    TRY(jn_world_describe(trial, &info, error));
    if (info.kinds < play->scenario->kind_count) return refuse_stranger(error);
    TRY(check_marks(play, trial, jn_all(), error));
    return check_marks(play, trial, jn_withdrawn(), error);
}

jn_status jn_play_resume(jn_play *play, const void *snapshot, size_t size, jn_error *error) {
    if (!play) return REFUSE(error, NULL, "play is NULL");
    const jn_scenario *scenario = play->scenario;
    jn_snapshot_info info = {.struct_size = sizeof info};
    TRY(jn_snapshot_describe(snapshot, size, &info, error));
    jn_world *trial = jn_world_create(jn_map_terrain(scenario->map), NULL, error);
    if (!trial) return JN_NO_MEMORY;
    const jn_status status = try_out(play, trial, snapshot, size, error);
    jn_world_destroy(trial);
    TRY(status);
    TRY(jn_restore(play->world, snapshot, size, error));
    play->steps = info.steps;
    play->next_command = 0;
    while (play->next_command < scenario->command_count && scenario->commands[play->next_command].step < play->steps)
        play->next_command++;
    return JN_OK;
}
