// Parallel lanes that run east over the same obstacles. Lengths are metres.
#include "scenario/draft.h"

#include <math.h>

enum { GRASS, ROAD, MUD, SAND };
enum { COLUMNS = 721, ROWS = 281, SECONDS = 576 };

#define CELL 0.5
#define LEVEL 2.0
#define WATER_LEVEL 0.5
#define FORD_DEPTH 0.4
#define FIRST_LANE 34.0
#define LANE_PITCH 9.0
#define LANE_HALF_WIDTH 3.0
#define START 20.0
#define SPEED 11.0

// Where each obstacle begins.
#define WASHBOARD 50.0
#define BUMPS 94.0
#define JUMP 144.0
#define SIDE_SLOPE 186.0
#define FORD 250.0

typedef struct lane {
    jn_preset_id preset;
    int lap;          // In seconds.
    const char *ride; // Also the name of its kind; NULL for the preset as it is.
} lane;

static const lane lanes[] = {
    {JN_APC, 32, "sprung"}, {JN_APC, 32, "conform"},   {JN_APC, 32, "classic"},
    {JN_APC8, 32, NULL},    {JN_JEEP, 32, NULL},       {JN_TRUCK, 32, NULL},
    {JN_TANK, 32, NULL},    {JN_HOVERCRAFT, 32, NULL}, {JN_INFANTRY, 96, NULL},
};

static double lane_y(size_t index) {
    return FIRST_LANE + LANE_PITCH * (double)index;
}

// From the nearest lane's middle, northwards.
static double across_lane(double y) {
    return y - FIRST_LANE - LANE_PITCH * floor((y - FIRST_LANE) / LANE_PITCH + 0.5);
}

// From the outer lanes' middles; negative between them.
static double outside_lanes(double y) {
    return fmax(FIRST_LANE - y, y - lane_y(COUNT_OF(lanes) - 1));
}

// `count` humps from 0 to 1.
static double humps(double x, double from, double wavelength, int count) {
    const double turns = (x - from) / wavelength;
    return turns > 0 && turns < count ? 0.5 - 0.5 * jn_cos((float)JN_RADIANS(360 * turns)) : 0;
}

// The hovercraft, which climbs least, can drive over them all.
static double obstacles(double x, double across) {
    const double washboard = 0.14 * humps(x, WASHBOARD, 3, 10);
    const double on_left = ease(across, 0, 0.75) - ease(across, 2.5, 1);
    const double bumps = 0.28 * humps(x, BUMPS, 10, 4) * on_left;
    const double jump = fmax(0, 1.32 - 0.22 * fabs(x - JUMP - 6));
    const double verge = LANE_PITCH / 2 - LANE_HALF_WIDTH;
    const double tilt = fabs(across) <= LANE_HALF_WIDTH
                            ? across
                            : copysign(LANE_HALF_WIDTH * (LANE_PITCH / 2 - fabs(across)) / verge, across);
    const double side_slope = 0.23 * tilt * (ease(x, SIDE_SLOPE, 12) - ease(x, SIDE_SLOPE + 38, 12));
    return washboard + bumps + jump + side_slope;
}

// The stream winds only where it has left the lanes.
static double along_ford(double x, double y) {
    return x - FORD - 6 * ease(outside_lanes(y), 5, 25) * jn_sin((float)(y / 14));
}

static json_t *height_at(double x, double y) {
    const double outside = outside_lanes(y), ford = along_ford(x, y);
    const double hills =
        ease(outside, 8, 26) * (3 + 1.5 * jn_sin((float)(x / 19 + y / 23)) + jn_sin((float)(x / 8.3 - y / 11)));
    const double land = LEVEL + hills + (1 - ease(outside, LANE_HALF_WIDTH, 2.5)) * obstacles(x, across_lane(y));
    const double in_stream = ease(ford, 0, 14) - ease(ford, 26, 14);
    return json_real(land + in_stream * (WATER_LEVEL - FORD_DEPTH - land));
}

static json_t *surface_at(double west, double south) {
    const double x = west + CELL / 2, y = south + CELL / 2, ford = along_ford(x, y);
    if (ford > 5 && ford < 35) return json_integer(MUD);
    if (outside_lanes(y) > LANE_HALF_WIDTH || fabs(across_lane(y)) > LANE_HALF_WIDTH) return json_integer(GRASS);
    return json_integer(x > JUMP + 12 && x < JUMP + 34 ? SAND : ROAD);
}

static void add_laps(draft *scene, size_t index) {
    const double throttle = fmin(1, SPEED / jn_preset(lanes[index].preset).max_speed);
    for (int time = 0; time < SECONDS; time += lanes[index].lap) {
        if (time > 0)
            jn_io_draft_append(scene, scene->commands,
                               json_pack("{s:i, s:s, s:[i], s:[f,f]}", "time", time, "do", "teleport", "units", (int)index,
                                         "at", START, lane_y(index)));
        jn_io_draft_append(
            scene, scene->commands,
            json_pack("{s:i, s:s, s:[i], s:f}", "time", time, "do", "drive", "units", (int)index, "throttle", throttle));
    }
}

void jn_io_draft_proving_ground(draft *scene) {
    jn_io_draft_key(scene, "seconds", json_integer(SECONDS));
    jn_io_draft_key(scene, "terrain",
                    json_pack("{s:o, s:o, s:f, s:f}", "heights", jn_io_draft_rows(scene, height_at, COLUMNS, ROWS, CELL),
                              "surfaces", jn_io_draft_rows(scene, surface_at, COLUMNS - 1, ROWS - 1, CELL), "cell", CELL,
                              "water_level", WATER_LEVEL));
    json_t *kinds = json_object();
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        const char *preset = jn_preset_name(lanes[i].preset), *ride = lanes[i].ride;
        if (ride)
            scene->failed |= json_object_set_new(kinds, ride, json_pack("{s:s, s:s}", "base", preset, "ride", ride)) != 0;
        jn_io_draft_unit(scene, ride ? ride : preset, ride ? (int)i : 0, START, lane_y(i), 0);
        add_laps(scene, i);
    }
    jn_io_draft_key(scene, "kinds", kinds);
}
