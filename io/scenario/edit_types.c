// The commands that reshape or paint the ground.
#include "scenario/command.h"

#include <jounce/edits.h>

jn_status jn_io_read_area(json_t *area, void *target, const place *at, jn_error *error) {
    return jn_io_read_corners(area, ((command *)target)->edit.corners, at, error);
}

// clang-format off
#define METRES_FIELD(key) {key, FIELD_DOUBLE, FIELD_REQUIRED, offsetof(command, edit.metres), \
                           .min = -JN_MAX_HEIGHT, .max = JN_MAX_HEIGHT}
// clang-format on

jn_area jn_io_area_of(const command *given) {
    const double(*corners)[2] = given->edit.corners;
    return (jn_area){{{corners[0][0], corners[0][1]}, {corners[1][0], corners[1][1]}}, given->heading};
}

static const field crater_fields[] = {
    TIMED_FIELDS,
    {"at", FIELD_DOUBLE, FIELD_REQUIRED, offsetof(command, at), .count = 2, .min = -FARTHEST_PLACE, .max = FARTHEST_PLACE},
    {"radius", FIELD_DOUBLE, FIELD_REQUIRED, offsetof(command, edit.reach), .min = JN_MIN_CELL, .max = JN_MAX_ORIGIN},
    METRES_FIELD("depth"),
};

static jn_status give_crater(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    (void)units;
    return jn_crater(play->world, jn_point(given->at[0], given->at[1], 0), given->edit.reach, given->edit.metres, error);
}

static const field raise_fields[] = {AREA_FIELDS, METRES_FIELD("by")};

static jn_status give_raise(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    (void)units;
    return jn_raise(play->world, jn_io_area_of(given), given->edit.metres, error);
}

static const field flatten_fields[] = {
    AREA_FIELDS,
    METRES_FIELD("height"),
    {"margin", FIELD_DOUBLE, .offset = offsetof(command, edit.reach), .max = JN_MAX_ORIGIN},
};

static jn_status give_flatten(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    (void)units;
    return jn_flatten(play->world, jn_io_area_of(given), given->edit.metres, given->edit.reach, error);
}

static const field paint_fields[] = {
    AREA_FIELDS,
    {"surface", FIELD_INT, FIELD_REQUIRED, offsetof(command, edit.surface), .max = JN_SURFACES - 1},
};

static jn_status finish_paint(json_t *entry, jn_scenario *scenario, command *read, const place *at, jn_error *error) {
    (void)entry, (void)read, (void)at, (void)error;
    scenario->has_surfaces = true;
    return JN_OK;
}

static jn_status give_paint(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    (void)units;
    return jn_paint(play->world, jn_io_area_of(given), (uint8_t)given->edit.surface, error);
}

static const command_type edit_types[] = {
    {"crater", TABLE_OF(crater_fields), .give = give_crater},
    {"raise", TABLE_OF(raise_fields), .give = give_raise},
    {"flatten", TABLE_OF(flatten_fields), .give = give_flatten},
    {"paint", TABLE_OF(paint_fields), .finish = finish_paint, .give = give_paint},
};

command_table jn_io_edit_types(void) {
    return (command_table){edit_types, COUNT_OF(edit_types)};
}
