// Two armies wheel past each other, each in files that circle its own corner of the built-in map.
#include "scenario/draft.h"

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

// Team 0 circles the south-east corner clockwise, and team 1 is its mirror image through the map's centre.
static void add_file(draft *scene, const corps *troops, int team, int file) {
    const double radius = troops->inner_radius + file * troops->file_gap;
    // The middle files pull ahead, into an arrowhead.
    const double from_middle = 2.0 * file / (troops->files - 1) - 1;
    const double speed = troops->speed * (1 - 0.3 * (from_middle < 0 ? -from_middle : from_middle));
    for (int rank = 0; rank < troops->ranks; rank++) {
        const double angle = (troops->start + rank * troops->rank_gap) / radius;
        const double x = MAP_SIDE - radius * jn_cos((float)angle), y = radius * jn_sin((float)angle);
        jn_io_draft_unit(scene, jn_preset_name(troops->preset), team, team ? MAP_SIDE - x : x, team ? MAP_SIDE - y : y,
                         90 - JN_DEGREES(angle) + 180 * team);
    }
    jn_io_draft_circling(scene, troops->preset, troops->ranks, speed, -radius);
}

void jn_io_draft_armies(draft *scene) {
    jn_io_draft_key(scene, "seconds", json_integer(60));
    for (int team = 0; team < 2; team++)
        for (const corps *troops = army; troops < army + COUNT_OF(army); troops++)
            for (int file = 0; file < troops->files; file++)
                add_file(scene, troops, team, file);
}
