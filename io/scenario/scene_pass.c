// Two armies change sides through the one gap in a ridge. The map and the armies are their own mirror image through the
// map's centre. Lengths are metres.
#include "scenario/draft.h"

#include <math.h>

enum { COLUMNS = 281, ROWS = 181, SECONDS = 240 };

#define CELL 2.0
#define MIDDLE_X (CELL * (COLUMNS - 1) / 2)
#define MIDDLE_Y (CELL * (ROWS - 1) / 2)
#define HALF_GAP 30.0
#define RIDGE_HEIGHT 30.0

// Places are team 0's, from the map's centre.
typedef struct company {
    jn_preset_id preset;
    int files, ranks;
    double gap, front[2], goal[2];
    const char *formation;
} company;

// clang-format off
static const company army[] = {
    //           files ranks gap  front         goal
    {JN_JEEP,     4,   3,    9,  {-110, -70},  {215, -75}, "none"},
    {JN_TANK,     5,   3,    12, {-100, 0},    {215, 0},   "wedge"},
    {JN_APC8,     4,   4,    12, {-120, 70},   {200, 75},  "none"},
    {JN_TRUCK,    2,   4,    13, {-190, 0},    {140, 50},  "column"},
    {JN_INFANTRY, 10,  6,    3,  {-70, -35},   {110, -40}, "box"},
};
// clang-format on

static json_t *height_at(double east, double north) {
    const double x = east - MIDDLE_X, y = north - MIDDLE_Y;
    const double swell = 1.2 * jn_cos((float)(x / 31 + y / 47)) + 0.6 * jn_cos((float)(x / 17 - y / 13));
    const double from_crest = fabs(x - 14 * jn_sin((float)(y / 45))) + 3 * jn_cos((float)(y / 9));
    const double crags = 1 + 0.2 * jn_cos((float)(y / 19 + x / 23)) + 0.08 * jn_cos((float)(y / 5 - x / 7));
    return json_real(4 + swell + RIDGE_HEIGHT * crags * (1 - ease(from_crest, 8, 30)) * ease(fabs(y), HALF_GAP, 26));
}

static void add_company(draft *scene, const company *troops, int team) {
    const double side = team ? -1 : 1;
    json_t *members = json_array();
    for (int rank = 0; rank < troops->ranks; rank++) {
        for (int file = 0; file < troops->files; file++) {
            const double x = troops->front[0] - rank * troops->gap;
            const double y = troops->front[1] + (file - (troops->files - 1) / 2.0) * troops->gap;
            jn_io_draft_append(scene, members, json_integer((json_int_t)json_array_size(scene->units)));
            jn_io_draft_unit(scene, jn_preset_name(troops->preset), team, MIDDLE_X + side * x, MIDDLE_Y + side * y,
                             180 * team);
        }
    }
    jn_io_draft_append(scene, scene->commands,
                       json_pack("{s:s, s:o, s:[f,f], s:s}", "do", "move", "units", members, "to",
                                 MIDDLE_X + side * troops->goal[0], MIDDLE_Y + side * troops->goal[1], "formation",
                                 troops->formation));
}

void jn_io_draft_pass(draft *scene) {
    jn_io_draft_key(scene, "seconds", json_integer(SECONDS));
    jn_io_draft_key(
        scene, "terrain",
        json_pack("{s:o, s:f}", "heights", jn_io_draft_rows(scene, height_at, COLUMNS, ROWS, CELL), "cell", CELL));
    for (int team = 0; team < 2; team++) {
        const double x = MIDDLE_X + (team ? 66 : -66), y = MIDDLE_Y + (team ? -42 : 42);
        jn_io_draft_append(scene, scene->commands,
                           json_pack("{s:s, s:[[f,f],[f,f]]}", "do", "block", "area", x - 7, y - 5, x + 7, y + 5));
        for (const company *troops = army; troops < army + COUNT_OF(army); troops++)
            add_company(scene, troops, team);
    }
}
