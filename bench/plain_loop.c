#include "plain_loop.h"

#include "bench.h"

#include <math.h>
#include <stdlib.h>

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static inline double ground_height(const scene *hills, double x, double y) {
    const double last = hills->samples - 1.000001;
    x = clamp(x, 0, last);
    y = clamp(y, 0, last);
    const int column = (int)x, row = (int)y;
    const double u = x - column, v = y - row;
    const float *south = &hills->heights[row * hills->samples + column], *north = south + hills->samples;
    if (u >= v) return south[0] + u * (south[1] - south[0]) + v * (north[1] - south[1]);
    return south[0] + v * (north[0] - south[0]) + u * (north[1] - north[0]);
}

static void step_unit(plain_unit *unit, const scene *hills, const jn_kind_def *kind) {
    unit->heading += unit->turn;
    const double sin_heading = sin(unit->heading), cos_heading = cos(unit->heading);
    unit->x += unit->ahead * cos_heading - unit->aside * sin_heading;
    unit->y += unit->ahead * sin_heading + unit->aside * cos_heading;

    const double sin_pitch = sin(unit->pitch), cos_pitch = cos(unit->pitch);
    const double sin_roll = sin(unit->roll), cos_roll = cos(unit->roll);
    double gaps = 0, left_less_right = 0, rear_less_front = 0;
    for (int i = 0; i < 4; i++) {
        const double wheel_x = kind->wheels[i][0], wheel_y = kind->wheels[i][1], wheel_z = -kind->ride_height;
        const double left = wheel_y * cos_roll - wheel_z * sin_roll, rolled_z = wheel_y * sin_roll + wheel_z * cos_roll;
        const double forward = wheel_x * cos_pitch + rolled_z * sin_pitch, up = rolled_z * cos_pitch - wheel_x * sin_pitch;
        const double x = unit->x + forward * cos_heading - left * sin_heading;
        const double y = unit->y + forward * sin_heading + left * cos_heading;
        const double gap = ground_height(hills, x, y) - (unit->z + up);
        const double rate = unit->rates[i] = 0.95 * (unit->rates[i] + gap / 2);
        gaps += gap;
        left_less_right += wheel_y > 0 ? rate : -rate;
        rear_less_front += wheel_x < 0 ? rate : -rate;
    }
    unit->roll += JN_RADIANS(left_less_right / 8);
    unit->pitch += JN_RADIANS(rear_less_front / 8);
    unit->z += gaps / 4;
}

void step_plain_army(void *context) {
    const plain_army *army = context;
    for (size_t i = 0; i < army->hills->units; i++)
        step_unit(&army->units[i], army->hills, army->kind);
}

plain_army plain_army_create(const scene *hills, const jn_kind_def *kind) {
    const plain_army army = {hills, kind, allocate(hills->units, sizeof(plain_unit))};
    for (size_t i = 0; i < hills->units; i++) {
        const course *path = &hills->courses[i];
        const double turn = path->turn_rate * STEP_SECONDS, radius = path->speed / path->turn_rate;
        army.units[i] = (plain_unit){
            .x = path->position[0],
            .y = path->position[1],
            .z = ground_height(hills, path->position[0], path->position[1]) + kind->ride_height,
            .heading = path->heading,
            .ahead = radius * sin(turn),
            .aside = radius * (cos(turn) - 1),
            .turn = turn,
        };
    }
    return army;
}

void plain_army_destroy(plain_army *army) {
    free(army->units);
}
