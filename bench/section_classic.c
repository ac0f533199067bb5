// jounce against the loop that a game would write for itself, on one thread.
#include "bench.h"
#include "plain_loop.h"
#include "scene.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 1025, UNITS = 10000, STEPS_A_ROUND = 70, TARGET_RATIO = 7 };

// Floats against doubles stay well within these; a different ride or path does not.
static const double same_metres = 0.01, same_degrees = 0.1;

// Unlike fmax, it keeps a NaN.
static double worse(double so_far, double difference) {
    return isnan(difference) || fabs(difference) > so_far ? fabs(difference) : so_far;
}

// The ratio means something only if both did the same job.
static void require_same_poses(const plain_army *army, const jn_world *world) {
    vehicle_state *poses = allocate(UNITS, sizeof *poses);
    read_world(world, poses, UNITS);

    double metres = 0, degrees = 0;
    for (size_t i = 0; i < UNITS; i++) {
        const plain_unit *unit = &army->units[i];
        const vehicle_state plain = {.position = {unit->x, unit->y, unit->z},
                                     .angles = {unit->heading, unit->pitch, unit->roll}};
        for (int axis = 0; axis < 3; axis++) {
            metres = worse(metres, poses[i].position[axis] - plain.position[axis]);
            degrees = worse(degrees, JN_DEGREES(remainder(poses[i].angles[axis] - plain.angles[axis], 2 * JN_PI)));
        }
    }
    free(poses);
    printf("After %.0f s, no pose differs by more than %.2f mm or %.4f degrees.\n", describe_world(world).time,
           1000 * metres, degrees);
    require(metres <= same_metres && degrees <= same_degrees, "jounce and the plain loop disagree");
}

static void print_row(const char *name, const contender *timed, double bytes) {
    printf("| %-10s | %14.1f | %5.0f%% | %12.0f |\n", name, median_ns(timed, UNITS), 100 * spread(timed), bytes / UNITS);
}

void section_classic(void) {
    scene hills = scene_create(SAMPLES, UNITS);
    const jn_kind_def kind = four_wheeler(JN_RIDE_CLASSIC);
    plain_army army = plain_army_create(&hills, &kind);
    jn_world *world = cruising_world(&hills, &kind, NULL);
    printf("%d four-wheelers circling on %d x %d rolling hills at 60 Hz; one thread; jounce uses %s.\n\n", UNITS, SAMPLES,
           SAMPLES, jn_simd_name(describe_world(world).simd));

    contender rivals[] = {{.step = step_plain_army, .context = &army}, {.step = step_world, .context = world}};
    race(rivals, COUNT_OF(rivals), STEPS_A_ROUND);

    puts("|            | ns a unit-step | spread | bytes a unit |");
    puts("|------------|---------------:|-------:|-------------:|");
    print_row("plain loop", &rivals[0], UNITS * sizeof(plain_unit));
    print_row("jounce", &rivals[1], (double)describe_world(world).bytes);
    putchar('\n');
    require_same_poses(&army, world);
    report_at_least("jounce's speed over the plain loop's", time_ratio(&rivals[0], &rivals[1]), TARGET_RATIO);

    jn_world_destroy(world);
    plain_army_destroy(&army);
    scene_destroy(&hills);
}
