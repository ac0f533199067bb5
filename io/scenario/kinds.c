// A scenario's `kinds`.
#include "scenario/scenario.h"

#include <jounce/motion.h>
#include <stdlib.h>
#include <string.h>

static const char *const rides[] = {[JN_RIDE_SPRUNG] = "sprung",
                                    [JN_RIDE_CONFORM] = "conform",
                                    [JN_RIDE_CLASSIC] = "classic",
                                    [JN_RIDE_UPRIGHT] = "upright",
                                    NULL};
static const char *const steerings[] = {
    [JN_STEERING_WHEELED] = "wheeled", [JN_STEERING_TRACKED] = "tracked", [JN_STEERING_FOOT] = "foot", NULL};

static jn_status read_wheels(json_t *wheels, void *target, const place *at, jn_error *error) {
    static const field wheel = {.type = FIELD_FLOAT, .count = 2};
    jn_kind_def *def = target;
    if (!json_is_array(wheels)) return REFUSE_TYPE(error, at, "an array of [x, y]", wheels);
    const size_t count = json_array_size(wheels);
    if (count > JN_MAX_WHEELS) return FAIL(error, JN_LIMIT, at, "%zu are past the limit of %d", count, JN_MAX_WHEELS);
    memset(def->wheels, 0, sizeof def->wheels);
    def->wheel_count = (int)count;
    for (size_t i = 0; i < count; i++)
        TRY(jn_io_read_field(json_array_get(wheels, i), &wheel, def->wheels[i], AT_INDEX(at, i), error));
    return JN_OK;
}

static jn_status read_surface_speeds(json_t *speeds, void *target, const place *at, jn_error *error) {
    static const field factor = {.type = FIELD_FLOAT, .max = JN_MAX_SCALE};
    jn_kind_def *def = target;
    if (!json_is_object(speeds)) return REFUSE_TYPE(error, at, "an object such as {\"1\": 0.5}", speeds);
    const char *key;
    json_t *value;
    json_object_foreach(speeds, key, value) {
        // With no leading zeros, two keys cannot name one surface.
        const bool plain = key[0] && !key[strspn(key, "0123456789")] && (key[0] != '0' || !key[1]);
        const long surface = strtol(key, NULL, 10);
        if (!plain || surface >= JN_SURFACES)
            return REFUSE(error, at, "the key \"%.40s\" must be a surface's number, 0 to %d, with no leading zero", key,
                          JN_SURFACES - 1);
        TRY(jn_io_read_field(value, &factor, &def->surface_speed[surface], AT_KEY(at, key), error));
    }
    return JN_OK;
}

#define MEMBER(member, field_type) .key = #member, .type = (field_type), .offset = offsetof(jn_kind_def, member)

// The core checks the ranges, and names a member as the file does. Angles are checked here first, in the file's degrees:
// those of the turn rate round to the core's 0.001 and 1000 radians.
static const field kind_fields[] = {
    {.key = "base"},
    {MEMBER(ride, FIELD_WORD), .words = rides},
    {MEMBER(size, FIELD_FLOAT), .count = 3},
    {MEMBER(model_offset, FIELD_FLOAT), .count = 3},
    {.key = "wheels", .read = read_wheels},
    {MEMBER(wheel_radius, FIELD_FLOAT)},
    {MEMBER(ride_height, FIELD_FLOAT)},
    {MEMBER(frequency, FIELD_FLOAT)},
    {MEMBER(damping, FIELD_FLOAT)},
    {MEMBER(travel, FIELD_FLOAT)},
    {MEMBER(lean, FIELD_FLOAT)},
    {MEMBER(steering, FIELD_WORD), .words = steerings},
    {MEMBER(max_speed, FIELD_FLOAT)},
    {MEMBER(reverse_speed, FIELD_FLOAT)},
    {MEMBER(water_speed, FIELD_FLOAT)},
    {MEMBER(acceleration, FIELD_FLOAT)},
    {MEMBER(braking, FIELD_FLOAT)},
    {MEMBER(mass, FIELD_FLOAT)},
    {MEMBER(turn_radius, FIELD_FLOAT)},
    {"turn_rate_deg", FIELD_FLOAT, FIELD_DEGREES, offsetof(jn_kind_def, turn_rate), .min = 0.05729578, .max = 57295.78},
    {"max_slope_deg", FIELD_FLOAT, FIELD_DEGREES, offsetof(jn_kind_def, max_slope), .max = 90},
    {MEMBER(draft, FIELD_FLOAT)},
    {MEMBER(floats, FIELD_BOOL)},
    {.key = "surface_speed", .read = read_surface_speeds},
};

field_table jn_io_kind_fields(void) {
    return (field_table)TABLE_OF(kind_fields);
}

static bool find_preset(choices *known, jn_preset_id *preset) {
    for (*preset = 0; jn_preset_name(*preset); ++*preset) {
        if (strcmp(jn_preset_name(*preset), known->typed) == 0) return true;
        jn_io_offer(known, jn_preset_name(*preset));
    }
    return false;
}

static jn_status add_kind(jn_scenario *scenario, const char *name, jn_preset_id base, const place *at, jn_error *error) {
    if (scenario->kind_count == JN_MAX_KINDS)
        return FAIL(error, JN_LIMIT, at, "is past the limit of %d kinds", JN_MAX_KINDS);
    scenario_kind *kind = &scenario->kinds[scenario->kind_count++];
    *kind = (scenario_kind){jn_preset(base), base, strdup(name)};
    if (!kind->name || json_object_set_new(scenario->kind_numbers, name, json_integer((json_int_t)scenario->kind_count)))
        return OUT_OF_MEMORY(error, at);
    return JN_OK;
}

static jn_status read_kind(const char *name, json_t *entry, jn_scenario *scenario, const place *at, jn_error *error) {
    const json_t *base_name = json_object_get(entry, "base");
    jn_preset_id base = JN_APC;
    if (base_name) {
        if (!json_is_string(base_name)) return REFUSE_TYPE(error, AT_KEY(at, "base"), "a preset's name", base_name);
        choices known = {.typed = json_string_value(base_name)};
        if (!find_preset(&known, &base)) return REFUSE_UNKNOWN(error, AT_KEY(at, "base"), "preset", &known);
    }
    TRY(add_kind(scenario, name, base, at, error));
    jn_kind_def *def = &scenario->kinds[scenario->kind_count - 1].def;
    TRY(jn_io_read_object(entry, jn_io_kind_fields(), def, at, error));
    jn_error cause;
    return jn_kind_check(def, &cause) == JN_OK ? JN_OK : PASS_ON(error, at, cause);
}

jn_status jn_io_read_kinds(json_t *kinds, jn_scenario *scenario, const place *at, jn_error *error) {
    if (kinds && !json_is_object(kinds)) return REFUSE_TYPE(error, at, "an object with a key for each kind", kinds);
    scenario->kinds = calloc(JN_MAX_KINDS, sizeof *scenario->kinds);
    scenario->kind_numbers = json_object();
    if (!scenario->kinds || !scenario->kind_numbers) return OUT_OF_MEMORY(error, at);
    const char *name;
    json_t *entry;
    json_object_foreach(kinds, name, entry) {
        TRY(read_kind(name, entry, scenario, AT_KEY(at, name), error));
    }
    return JN_OK;
}

jn_status jn_io_find_kind(const json_t *name, jn_scenario *scenario, jn_kind *kind, const place *at, jn_error *error) {
    if (!json_is_string(name)) return REFUSE_TYPE(error, at, "a kind's name", name);
    const json_t *number = json_object_get(scenario->kind_numbers, json_string_value(name));
    if (number) {
        *kind = (jn_kind)json_integer_value(number);
        return JN_OK;
    }
    choices known = {.typed = json_string_value(name)};
    jn_preset_id preset;
    if (!find_preset(&known, &preset)) {
        for (const scenario_kind *own = scenario->kinds; own < scenario->kinds + scenario->kind_count; own++)
            if (strcmp(own->name, jn_preset_name(own->base)) != 0) jn_io_offer(&known, own->name);
        return REFUSE_UNKNOWN(error, at, "kind", &known);
    }
    *kind = (jn_kind)scenario->kind_count + 1;
    return add_kind(scenario, known.typed, preset, at, error);
}
