// The built-in scenario: two armies wheel past each other, each in files that circle its own corner of the built-in map.
#include "scenario/scenario.h"

#define MAP_SIDE 1024.0

typedef struct corps {
    jn_preset_id preset;
    int files, ranks;
    double inner_radius, file_gap, rank_gap; // In metres.
    double start;                            // Of the last rank, in metres from the map's edge.
    double speed;
} corps;

// clang-format off
static const corps army[] = {
    //            files ranks inner  file  rank  start speed
    {JN_TANK,      5,   12,   650,   13,   18,   20,   9},
    {JN_APC8,      7,   14,   560,   12,   17,   10,   9},
    {JN_JEEP,      5,   16,   500,   11,   14,   20,   8.5},
    {JN_INFANTRY,  28,  36,   300,   6.5,  3.5,  60,   3},
    {JN_TRUCK,     5,   6,    230,   12,   19,   10,   4},
};
// clang-format on

// Wheels steer by curvature, so they keep to their circle however the hills slow them. Tracks and feet steer by turn rate
// and would stray into the next file, so they cruise.
static json_t *march(jn_preset_id preset, json_t *members, double speed, double radius) {
    const jn_kind_def kind = jn_preset(preset);
    if (kind.steering == JN_STEERING_WHEELED)
        return json_pack("{s:s, s:o, s:f, s:f}", "do", "drive", "units", members, "throttle", speed / kind.max_speed,
                         "steer", -kind.turn_radius / radius);
    return json_pack("{s:s, s:o, s:f, s:f}", "do", "cruise", "units", members, "speed", speed, "turn_rate_deg",
                     -JN_DEGREES(speed / radius));
}

// Team 0 circles the south-east corner clockwise, and team 1 is its mirror image through the map's centre.
static bool add_file(json_t *units, json_t *commands, const corps *troops, int team, int file) {
    const double radius = troops->inner_radius + file * troops->file_gap;
    // The middle files pull ahead, into an arrowhead.
    const double from_middle = 2.0 * file / (troops->files - 1) - 1;
    const double speed = troops->speed * (1 - 0.3 * (from_middle < 0 ? -from_middle : from_middle));
    json_t *members = json_array();
    bool whole = true;
    for (int rank = 0; rank < troops->ranks; rank++) {
        const double angle = (troops->start + rank * troops->rank_gap) / radius;
        const double x = MAP_SIDE - radius * jn_cos((float)angle), y = radius * jn_sin((float)angle);
        json_t *unit =
            json_pack("{s:s, s:i, s:[f,f], s:f}", "kind", jn_preset_name(troops->preset), "team", team, "at",
                      team ? MAP_SIDE - x : x, team ? MAP_SIDE - y : y, "heading_deg", 90 - JN_DEGREES(angle) + 180 * team);
        whole &= json_array_append_new(members, json_integer((json_int_t)json_array_size(units))) == 0;
        whole &= json_array_append_new(units, unit) == 0;
    }
    return json_array_append_new(commands, march(troops->preset, members, speed, radius)) == 0 && whole;
}

json_t *jn_io_built_in_scenario(void) {
    json_t *root = json_pack("{s:i, s:[], s:[]}", "seconds", 60, "units", "commands");
    bool whole = root != NULL;
    for (int team = 0; team < 2; team++)
        for (const corps *troops = army; troops < army + COUNT_OF(army); troops++)
            for (int file = 0; whole && file < troops->files; file++)
                whole = add_file(json_object_get(root, "units"), json_object_get(root, "commands"), troops, team, file);
    if (whole) return root;
    json_decref(root);
    return NULL;
}
