// Each `do` that gives orders: its keys, and the call that it becomes.
#include "scenario/command.h"

#include <jounce/motion.h>
#include <stdlib.h>

static const char *const formation_words[] = {"none", "line", "column", "wedge", "box", NULL};

// clang-format off
#define ORDER_FIELDS UNIT_FIELDS, \
    {"speed", FIELD_DOUBLE, .offset = offsetof(command, order.def.speed), .min = 0.001, .max = JN_MAX_SPEED}, \
    {"queue", FIELD_BOOL, .offset = offsetof(command, order.def.queue)}, \
    {"reverse", FIELD_BOOL, .offset = offsetof(command, order.def.reverse)}, \
    {"facing_deg", FIELD_DOUBLE, FIELD_DEGREES | FIELD_WRAPS, .offset = offsetof(command, order.def.facing)}
// clang-format on

static const field move_fields[] = {
    ORDER_FIELDS,
    {"to", FIELD_DOUBLE, .offset = offsetof(command, order.def.to), .count = 2},
    {"target", FIELD_UINT32, .offset = offsetof(command, order.target), .max = JN_MAX_UNITS - 1},
    {"within", FIELD_DOUBLE, .offset = offsetof(command, order.def.within), .max = JN_MAX_PATH_EXTENT},
    {"formation", FIELD_WORD, .offset = offsetof(command, order.def.formation), .words = formation_words},
};

static void finish_order(const json_t *entry, command *read) {
    read->order.def.struct_size = sizeof read->order.def;
    read->order.def.has_facing = json_object_get(entry, "facing_deg");
}

static jn_status finish_move(json_t *entry, jn_scenario *scenario, command *read, const place *at, jn_error *error) {
    finish_order(entry, read);
    read->chases = json_object_get(entry, "target");
    if (read->chases == (json_object_get(entry, "to") != NULL))
        return REFUSE(error, at, "needs either \"to\" or \"target\"");
    return read->chases ? jn_io_check_unit(scenario, read->order.target, AT_KEY(at, "target"), error) : JN_OK;
}

static jn_status give_move(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    jn_order_def def = given->order.def;
    def.tag = given->index;
    def.target = given->chases ? jn_play_unit(play, given->order.target) : 0;
    return given->chases && !def.target ? JN_OK : jn_move(play->world, units, &def, error);
}

static jn_status read_points(json_t *points, void *target, const place *at, jn_error *error) {
    static const field point = {.type = FIELD_DOUBLE, .count = 2};
    command *read = target;
    if (!json_is_array(points)) return REFUSE_TYPE(error, at, "an array of [x, y] points", points);
    read->point_count = json_array_size(points);
    if (read->point_count == 0) return REFUSE(error, at, "needs at least one point");
    if (read->point_count > JN_MAX_FOLLOW_POINTS)
        return FAIL(error, JN_LIMIT, at, "has %zu points, past the limit of %d", read->point_count, JN_MAX_FOLLOW_POINTS);
    read->points = calloc(read->point_count, sizeof *read->points);
    if (!read->points) return OUT_OF_MEMORY(error, at);
    for (size_t i = 0; i < read->point_count; i++)
        TRY(jn_io_read_field(json_array_get(points, i), &point, read->points[i], AT_INDEX(at, i), error));
    return JN_OK;
}

static const field follow_fields[] = {ORDER_FIELDS, {"points", .flags = FIELD_REQUIRED, .read = read_points}};

static jn_status finish_follow(json_t *entry, jn_scenario *scenario, command *read, const place *at, jn_error *error) {
    (void)scenario, (void)at, (void)error;
    finish_order(entry, read);
    return JN_OK;
}

static jn_status give_follow(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    jn_order_def def = given->order.def;
    def.tag = given->index;
    return jn_follow(play->world, units, jn_doubles(given->points[0], sizeof *given->points), given->point_count, &def,
                     error);
}

static const field plain_fields[] = {UNIT_FIELDS};

static const command_type order_types[] = {
    {"move", TABLE_OF(move_fields), .finish = finish_move, .give = give_move},
    {"follow", TABLE_OF(follow_fields), .finish = finish_follow, .give = give_follow},
    {"pause", TABLE_OF(plain_fields), .plain_call = jn_pause},
    {"resume", TABLE_OF(plain_fields), .plain_call = jn_resume},
    {"hold", TABLE_OF(plain_fields), .plain_call = jn_hold},
};

command_table jn_io_order_types(void) {
    return (command_table){order_types, COUNT_OF(order_types)};
}
