// The built-in scenario: two armies wheel past each other, each in files that circle its own corner of the built-in map.
#include "scenario/scenario.h"

#define MAP_SIDE 1024.0

typedef struct corps {
    const char *kind;
    int files, ranks;
    double inner_radius, file_gap, rank_gap; // In metres.
    double start;                            // Of the last rank, in metres from the map's edge.
    double speed;
} corps;

static const corps army[] = {
    {"apc", .files = 24, .ranks = 22, .inner_radius = 450, .file_gap = 11, .rank_gap = 10, .start = 8, .speed = 8},
    {"infantry", .files = 30, .ranks = 32, .inner_radius = 230, .file_gap = 6.5, .rank_gap = 3.5, .start = 60, .speed = 3},
};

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
            json_pack("{s:s, s:i, s:[f,f], s:f}", "kind", troops->kind, "team", team, "at", team ? MAP_SIDE - x : x,
                      team ? MAP_SIDE - y : y, "heading_deg", 90 - JN_DEGREES(angle) + 180 * team);
        whole &= json_array_append_new(members, json_integer((json_int_t)json_array_size(units))) == 0;
        whole &= json_array_append_new(units, unit) == 0;
    }
    json_t *cruise = json_pack("{s:s, s:o, s:f, s:f}", "do", "cruise", "units", members, "speed", speed, "turn_rate_deg",
                               -JN_DEGREES(speed / radius));
    return json_array_append_new(commands, cruise) == 0 && whole;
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
