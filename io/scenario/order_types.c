// Each `do` that gives orders, or puts up a building: its keys, and the call that it becomes.
#include "scenario/play.h"

#include <jounce/motion.h>
#include <jounce/orders.h>
#include <stdlib.h>

static const char *const formation_words[] = {"none", "line", "column", "wedge", "box", NULL};

// clang-format off
#define ORDER_FIELDS TIMED_FIELDS, {.key = "units"}, \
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
    if (read->chases && read->order.target >= scenario->unit_count)
        return REFUSE(error, AT_KEY(at, "target"), "there is no unit %u: the scenario has %zu, counted from 0",
                      read->order.target, scenario->unit_count);
    return JN_OK;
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

static const field plain_fields[] = {TIMED_FIELDS, {.key = "units"}};

static jn_status give_pause(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    (void)given;
    return jn_pause(play->world, units, error);
}

static jn_status give_resume(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    (void)given;
    return jn_resume(play->world, units, error);
}

static jn_status give_hold(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    (void)given;
    return jn_hold(play->world, units, error);
}

static jn_status read_stops(json_t *stops, void *target, const place *at, jn_error *error) {
    static const char *const words[] = {"wheeled", "tracked", "foot", NULL}; // In the order of their categories' bits.
    static const field steering = {.type = FIELD_WORD, .words = words};
    command *read = target;
    if (json_array_size(stops) == 0) return REFUSE_TYPE(error, at, "an array of one or more steerings", stops);
    for (size_t i = 0; i < json_array_size(stops); i++) {
        jn_steering stopped = JN_STEERING_WHEELED;
        TRY(jn_io_read_field(json_array_get(stops, i), &steering, &stopped, AT_INDEX(at, i), error));
        read->edit.stops |= 1U << stopped;
    }
    return JN_OK;
}

static const field block_fields[] = {TIMED_FIELDS,
                                     {"area", .flags = FIELD_REQUIRED, .read = jn_io_read_area},
                                     HEADING_FIELD(command),
                                     {"stops", .read = read_stops}};

static uint32_t stops_of(const command *given) {
    return given->edit.stops ? given->edit.stops : JN_EVERYONE;
}

static jn_status give_block(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    (void)units;
    return jn_add_obstacle(play->world, jn_io_area_of(given), stops_of(given), error) ? JN_OK : error->status;
}

static jn_obstacle_info block_of(const command *given) {
    return (jn_obstacle_info){.area = jn_io_area_of(given), .stops = stops_of(given)};
}

// Corners are in order since they were read.
static int compare_blocks(const jn_obstacle_info *a, const jn_obstacle_info *b) {
    for (int k = 0; k < 4; k++) {
        const double first = a->area.corners[k / 2][k % 2], second = b->area.corners[k / 2][k % 2];
        if (first != second) return first < second ? -1 : 1;
    }
    if (a->area.heading != b->area.heading) return a->area.heading < b->area.heading ? -1 : 1;
    return (a->stops > b->stops) - (a->stops < b->stops);
}

static jn_status give_unblock(jn_play *play, jn_selection units, const command *given, jn_error *error) {
    (void)units;
    const size_t count = jn_get_obstacles(play->world, NULL, 0);
    jn_obstacle_info *obstacles = calloc(count + 1, sizeof *obstacles);
    if (!obstacles) return OUT_OF_MEMORY(error, NULL);
    (void)jn_get_obstacles(play->world, obstacles, count);
    const jn_obstacle_info wanted = block_of(given);
    jn_obstacle found = 0;
    for (size_t i = 0; i < count && !found; i++)
        if (compare_blocks(&obstacles[i], &wanted) == 0) found = obstacles[i].obstacle;
    free(obstacles);
    return found ? jn_remove_obstacle(play->world, found, error)
                 : REFUSE(error, NULL, "unblock finds no block with the same area, heading_deg and stops");
}

typedef struct block_use {
    jn_obstacle_info block;
    const command *given;
} block_use;

static int by_block_then_time(const void *first, const void *second) {
    const block_use *a = first, *b = second;
    const int order = compare_blocks(&a->block, &b->block);
    return order ? order : (a->given > b->given) - (a->given < b->given);
}

jn_status jn_io_check_unblocks(const jn_scenario *scenario, const place *at, jn_error *error) {
    block_use *uses = calloc(scenario->command_count + 1, sizeof *uses);
    if (!uses) return OUT_OF_MEMORY(error, at);
    size_t count = 0, standing = 0;
    for (const command *given = scenario->commands; given < scenario->commands + scenario->command_count; given++)
        if (given->type->keys.fields == block_fields) uses[count++] = (block_use){block_of(given), given};
    qsort(uses, count, sizeof *uses, by_block_then_time);
    const command *stray = NULL;
    for (size_t i = 0; i < count && !stray; i++) {
        if (i > 0 && compare_blocks(&uses[i - 1].block, &uses[i].block) != 0) standing = 0;
        if (uses[i].given->type->give == give_block)
            standing++;
        else if (standing > 0)
            standing--;
        else
            stray = uses[i].given;
    }
    free(uses);
    if (!stray) return JN_OK;
    return REFUSE(error, AT_INDEX(at, stray->index),
                  "no block with the same area, heading_deg and stops stands at that time");
}

static const command_type order_types[] = {
    {"move", TABLE_OF(move_fields), .finish = finish_move, .give = give_move},
    {"follow", TABLE_OF(follow_fields), .finish = finish_follow, .give = give_follow},
    {"pause", TABLE_OF(plain_fields), .give = give_pause},
    {"resume", TABLE_OF(plain_fields), .give = give_resume},
    {"hold", TABLE_OF(plain_fields), .give = give_hold},
    {"block", TABLE_OF(block_fields), .give = give_block},
    {"unblock", TABLE_OF(block_fields), .give = give_unblock},
};

command_table jn_io_order_types(void) {
    return (command_table){order_types, COUNT_OF(order_types)};
}
