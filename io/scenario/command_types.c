// Each `do` of a scenario: its keys, and the call that it becomes.
#include "scenario/scenario.h"

#include <math.h>
#include <string.h>

// clang-format off
#define COMMON_FIELDS {.key = "do"}, {.key = "units"}, {"time", FIELD_DOUBLE, .offset = offsetof(command, time), .max = 1e9}
#define AT_FIELD {"at", FIELD_DOUBLE, FIELD_REQUIRED, offsetof(command, at), .count = 2}
#define TURN_RATE_FIELD {"turn_rate_deg", FIELD_DOUBLE, FIELD_DEGREES, offsetof(command, turn_rate), \
                         .min = -MAX_TURN_RATE_DEG, .max = MAX_TURN_RATE_DEG}
// clang-format on

// A whole number, so that rounding cannot carry it past the core's limit.
#define MAX_TURN_RATE_DEG ((int)JN_DEGREES(JN_MAX_TURN_RATE))

static const field cruise_fields[] = {
    COMMON_FIELDS,
    {"speed", FIELD_DOUBLE, .offset = offsetof(command, speed), .min = -JN_MAX_SPEED, .max = JN_MAX_SPEED},
    TURN_RATE_FIELD,
};

static jn_status give_cruise(jn_world *world, jn_selection units, const command *given, jn_error *error) {
    return jn_cruise(world, units, jn_same(given->speed), jn_same(given->turn_rate), error);
}

static const field teleport_fields[] = {COMMON_FIELDS, AT_FIELD, HEADING_FIELD(command)};

static jn_status check_at(json_t *entry, const jn_scenario *scenario, command *read, const place *at, jn_error *error) {
    (void)entry;
    return jn_io_keep_on_map(scenario, read->at, AT_KEY(at, "at"), error);
}

static jn_status give_teleport(jn_world *world, jn_selection units, const command *given, jn_error *error) {
    return jn_teleport(world, units, jn_point(given->at[0], given->at[1], 0), jn_same(given->heading), error);
}

static const field place_fields[] = {
    COMMON_FIELDS,
    AT_FIELD,
    HEADING_FIELD(command),
    {"velocity", FIELD_DOUBLE, FIELD_LAST_OPTIONAL, offsetof(command, velocity), .count = 3, .min = -JN_MAX_SPEED,
     .max = JN_MAX_SPEED},
    TURN_RATE_FIELD,
};

static jn_status finish_place(json_t *entry, const jn_scenario *scenario, command *read, const place *at, jn_error *error) {
    read->coasts = json_object_get(entry, "velocity") || json_object_get(entry, "turn_rate_deg");
    const double speed = sqrt(read->velocity[0] * read->velocity[0] + read->velocity[1] * read->velocity[1]);
    if (speed > JN_MAX_SPEED)
        return FAIL(error, JN_LIMIT, AT_KEY(at, "velocity"), "%g m/s is past the limit of %g", speed, JN_MAX_SPEED);
    return check_at(entry, scenario, read, at, error);
}

static jn_status give_place(jn_world *world, jn_selection units, const command *given, jn_error *error) {
    const jn_in position = jn_point(given->at[0], given->at[1], 0), heading = jn_same(given->heading);
    if (!given->coasts) return jn_place(world, units, position, heading, error);
    return jn_place_moving(world, units, position, heading, jn_point(given->velocity[0], given->velocity[1], 0),
                           jn_same(given->turn_rate), error);
}

static const field plain_fields[] = {COMMON_FIELDS};

static jn_status give_remove(jn_world *world, jn_selection units, const command *given, jn_error *error) {
    (void)given;
    return jn_remove(world, units, error);
}

static const command_type command_types[] = {
    {"cruise", TABLE_OF(cruise_fields), .give = give_cruise},
    {"place", TABLE_OF(place_fields), .finish = finish_place, .give = give_place},
    {"teleport", TABLE_OF(teleport_fields), .finish = check_at, .give = give_teleport},
    {"remove", TABLE_OF(plain_fields), .give = give_remove, .removes_units = true},
};

static jn_status find_type(const json_t *name, const command_type **type, const place *at, jn_error *error) {
    if (!json_is_string(name)) return REFUSE_TYPE(error, at, "a command's name", name);
    for (*type = command_types; *type < command_types + COUNT_OF(command_types); ++*type)
        if (strcmp((*type)->name, json_string_value(name)) == 0) return JN_OK;
    choices known = {.typed = json_string_value(name)};
    for (size_t i = 0; i < COUNT_OF(command_types); i++)
        jn_io_offer(&known, command_types[i].name);
    return REFUSE_UNKNOWN(error, at, "command", &known);
}

// The likeliest cause is that `do` is misspelt, so the keys that the entry does have are named.
static jn_status refuse_without_do(json_t *entry, const place *at, jn_error *error) {
    choices present = {.typed = ""};
    const char *key;
    json_t *value;
    json_object_foreach(entry, key, value) {
        jn_io_offer(&present, key);
    }
    return REFUSE(error, at, "needs the key \"do\"%s%s", present.list[0] ? ", but has only " : "", present.list);
}

jn_status jn_io_read_command(json_t *entry, const jn_scenario *scenario, command *read, const place *at, jn_error *error) {
    if (!json_is_object(entry)) return REFUSE_TYPE(error, at, "an object", entry);
    const json_t *name = json_object_get(entry, "do");
    if (!name) return refuse_without_do(entry, at, error);
    TRY(find_type(name, &read->type, AT_KEY(at, "do"), error));
    TRY(jn_io_read_object(entry, read->type->keys, read, at, error));
    return read->type->finish ? read->type->finish(entry, scenario, read, at, error) : JN_OK;
}
