// How far each ride is from a rigid body's, when it is placed along the path that the body took.
#include "bench.h"
#include "bullet.h"
#include "plot.h"
#include "ride_cases.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 1440, SETTLING_STEPS = 120, FIRST_PLOTTED = 480, PLOTTED = 481 };
enum { SPRUNG, NO_LEAN, CONFORM, CLASSIC, RIDES };

static const char *const ride_names[RIDES] = {"sprung", "sprung, lean 0", "conform", "classic"};

static const double speed = 8, weave_radians = JN_RADIANS(15), weave_seconds = 6;
// The curvature for each radian that the heading is off.
static const double steering_gain = 0.15;

typedef struct journey {
    vehicle_state after[STEPS];
} journey;

static void record_bullet(const scene *ground, const jn_kind_def *kind, bool weaving, journey *record) {
    bullet_fleet *fleet = bullet_fleet_create(ground, kind, BULLET_REFERENCE);
    vehicle_state state = bullet_read(fleet, 0);
    for (int step = 0; step < STEPS; step++) {
        const double swing = weaving ? weave_radians : 0, rate = 2 * JN_PI / weave_seconds,
                     phase = rate * step * STEP_SECONDS;
        const double heading = swing * sin(phase), curvature = swing * rate * cos(phase) / speed;
        bullet_drive(fleet, 0, speed, curvature + steering_gain * (heading - state.angles[0]));
        step_bullet_fleet(fleet);
        record->after[step] = state = bullet_read(fleet, 0);
        require(fabs(state.angles[2]) < JN_MAX_TILT, "Bullet's vehicle rolled over");
    }
    require(state.position[0] - ground->courses->position[0] > 0.75 * speed * STEPS * STEP_SECONDS,
            "Bullet's vehicle stalled");
    bullet_fleet_destroy(fleet);
}

static void record_jounce(const scene *ground, const jn_kind_def *kind, const journey *path, journey *record) {
    jn_world *world = parked_world(ground, kind, NULL);
    for (int step = 0; step < STEPS; step++) {
        const vehicle_state *to = &path->after[step];
        jn_error error;
        require(jn_place(world, jn_all(), jn_doubles(to->position, 0), jn_same(to->angles[0]), &error) == JN_OK,
                error.message);
        step_world(world);
        read_world(world, &record->after[step], 1);
    }
    jn_world_destroy(world);
}

static jn_kind_def on_ride(jn_kind_def kind, int ride) {
    if (ride == NO_LEAN) kind.lean = 0;
    if (ride == CONFORM) kind.ride = JN_RIDE_CONFORM;
    if (ride == CLASSIC) kind.ride = JN_RIDE_CLASSIC;
    return kind;
}

static void print_distance(const journey *ours, const journey *bullet) {
    double height = 0, pitch = 0, roll = 0;
    for (int step = SETTLING_STEPS; step < STEPS; step++) {
        const vehicle_state *a = &ours->after[step], *b = &bullet->after[step];
        height += pow(a->position[2] - b->position[2], 2);
        pitch += pow(a->angles[1] - b->angles[1], 2);
        roll += pow(a->angles[2] - b->angles[2], 2);
    }
    const double count = STEPS - SETTLING_STEPS;
    printf(" %5.1f / %4.2f / %4.2f |", 1000 * sqrt(height / count), JN_DEGREES(sqrt(pitch / count)),
           JN_DEGREES(sqrt(roll / count)));
}

typedef struct comparison {
    journey bullet, rides[RIDES];
} comparison;

static void compare(test_vehicle vehicle, test_ground ground, bool weaving, comparison *results) {
    scene place = test_scene(ground);
    const jn_kind_def kind = test_kind(vehicle);
    record_bullet(&place, &kind, weaving, &results->bullet);
    printf("| %-13s | %-9s | %-8s |", vehicle_names[vehicle], ground_names[ground], weaving ? "weaving" : "straight");
    for (int ride = 0; ride < RIDES; ride++) {
        if (ride == CLASSIC && kind.wheel_count != 4) {
            printf(" %19s |", "");
            continue;
        }
        const jn_kind_def riding = on_ride(kind, ride);
        record_jounce(&place, &riding, &results->bullet, &results->rides[ride]);
        print_distance(&results->rides[ride], &results->bullet);
    }
    putchar('\n');
    scene_destroy(&place);
}

static void plot_pitch(const comparison *results) {
    double seconds[PLOTTED], bullet[PLOTTED], sprung[PLOTTED], classic[PLOTTED];
    for (int i = 0; i < PLOTTED; i++) {
        const int step = FIRST_PLOTTED + i;
        seconds[i] = step * STEP_SECONDS;
        bullet[i] = JN_DEGREES(results->bullet.after[step - 1].angles[1]);
        sprung[i] = JN_DEGREES(results->rides[SPRUNG].after[step - 1].angles[1]);
        classic[i] = JN_DEGREES(results->rides[CLASSIC].after[step - 1].angles[1]);
    }
    const plot_line lines[] = {
        {"Bullet", "#c4c4c4", 6, PLOTTED, seconds, bullet},
        {"classic", "#d55e00", 1.5, PLOTTED, seconds, classic},
        {"sprung", "#0058a3", 1.5, PLOTTED, seconds, sprung},
    };
    const plot figure = {
        .title = "Pitch of a four-wheeled carrier on rough ground at 8 m/s",
        .x = {.label = "seconds"},
        .y = {.label = "degrees, nose down"},
        .count = COUNT_OF(lines),
        .lines = lines,
    };
    write_plot("pitch.svg", &figure);
}

static void print_header(void) {
    printf("RMS distance from Bullet %s at %.0f m/s: height in mm / pitch in degrees / roll in degrees.\n\n",
           BULLET_VERSION, speed);
    printf("| vehicle       | ground    | path     |");
    for (int ride = 0; ride < RIDES; ride++)
        printf(" %19s |", ride_names[ride]);
    printf("\n|---------------|-----------|----------|");
    for (int ride = 0; ride < RIDES; ride++)
        printf("--------------------:|");
    putchar('\n');
}

void section_ride(void) {
    comparison *results = allocate(1, sizeof *results), *plotted = allocate(1, sizeof *plotted);
    print_header();
    for (test_vehicle vehicle = 0; vehicle < TEST_VEHICLES; vehicle++)
        for (test_ground ground = 0; ground < TEST_GROUNDS; ground++) {
            compare(vehicle, ground, false, vehicle == CARRIER && ground == WAVES ? plotted : results);
            compare(vehicle, ground, true, results);
        }
    plot_pitch(plotted);
    free(results);
    free(plotted);
}
