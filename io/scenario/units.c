// A scenario's `units`.
#include "scenario/scenario.h"

#include <stdlib.h>
#include <string.h>

jn_status jn_io_read_corners(json_t *area, double corners[2][2], const place *at, jn_error *error) {
    static const field corner = {.type = FIELD_DOUBLE, .count = 2, .min = -FARTHEST_PLACE, .max = FARTHEST_PLACE};
    if (json_array_size(area) != 2) return REFUSE_TYPE(error, at, "two corners, [[x0, y0], [x1, y1]]", area);
    double given[2][2] = {{0}};
    for (size_t i = 0; i < 2; i++)
        TRY(jn_io_read_field(json_array_get(area, i), &corner, given[i], AT_INDEX(at, i), error));
    for (size_t axis = 0; axis < 2; axis++) {
        const bool reversed = given[0][axis] > given[1][axis];
        corners[0][axis] = given[reversed][axis];
        corners[1][axis] = given[!reversed][axis];
    }
    return JN_OK;
}

static jn_status read_area(json_t *area, void *target, const place *at, jn_error *error) {
    return jn_io_read_corners(area, ((unit_group *)target)->area, at, error);
}

// A whole number, so that rounding cannot carry it past the core's limit.
#define MAX_TILT_DEG ((int)JN_DEGREES(JN_MAX_TILT))

static const field unit_fields[] = {
    {.key = "kind", .flags = FIELD_REQUIRED},
    {"team", FIELD_INT, .offset = offsetof(unit_group, team), .max = JN_MAX_TEAMS - 1},
    {"at", FIELD_DOUBLE, .offset = offsetof(unit_group, area), .count = 2},
    HEADING_FIELD(unit_group),
    {"count", FIELD_INT, .offset = offsetof(unit_group, count), .max = JN_MAX_UNITS},
    {.key = "area", .read = read_area},
    {"z", FIELD_DOUBLE, .offset = offsetof(unit_group, z), .min = -JN_MAX_HEIGHT, .max = JN_MAX_HEIGHT},
    {"pitch_deg", FIELD_DOUBLE, FIELD_DEGREES, offsetof(unit_group, pitch), .min = -MAX_TILT_DEG, .max = MAX_TILT_DEG},
    {"roll_deg", FIELD_DOUBLE, FIELD_DEGREES, offsetof(unit_group, roll), .min = -MAX_TILT_DEG, .max = MAX_TILT_DEG},
};

static jn_status read_group(json_t *entry, jn_scenario *scenario, unit_group *group, const place *at, jn_error *error) {
    group->count = 1;
    TRY(jn_io_read_object(entry, (field_table)TABLE_OF(unit_fields), group, at, error));
    TRY(jn_io_find_kind(json_object_get(entry, "kind"), scenario, &group->kind, AT_KEY(at, "kind"), error));

    const bool lone = json_object_get(entry, "at"), counted = json_object_get(entry, "count");
    const bool spread = json_object_get(entry, "area");
    if (lone == spread || counted != spread) return REFUSE(error, at, "needs either \"at\", or \"count\" with \"area\"");
    if (lone) memcpy(group->area[1], group->area[0], sizeof group->area[1]);
    for (size_t i = 0; i < 2; i++)
        TRY(jn_io_keep_on_map(scenario, group->area[i], AT_KEY(at, lone ? "at" : "area"), error));

    group->posed = json_object_get(entry, "z");
    if (!group->posed && (group->pitch != 0 || group->roll != 0))
        return REFUSE(error, AT_KEY(at, group->pitch != 0 ? "pitch_deg" : "roll_deg"),
                      "needs \"z\"; without it, the ground decides a unit's tilt");

    scenario->unit_count += (size_t)group->count;
    if (scenario->unit_count > JN_MAX_UNITS)
        return FAIL(error, JN_LIMIT, AT_KEY(at, "count"), "brings the units to %zu, past the limit of %d",
                    scenario->unit_count, JN_MAX_UNITS);
    return JN_OK;
}

jn_status jn_io_read_units(json_t *units, jn_scenario *scenario, const place *at, jn_error *error) {
    if (units && !json_is_array(units)) return REFUSE_TYPE(error, at, "an array", units);
    scenario->group_count = json_array_size(units);
    scenario->groups = calloc(scenario->group_count + 1, sizeof *scenario->groups);
    if (!scenario->groups) return OUT_OF_MEMORY(error, at);
    for (size_t i = 0; i < scenario->group_count; i++)
        TRY(read_group(json_array_get(units, i), scenario, &scenario->groups[i], AT_INDEX(at, i), error));
    return JN_OK;
}
