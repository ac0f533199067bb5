// What parked units, and many kinds, add to a step.
#include "bench.h"
#include "scene.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 1025, UNITS = 10000, KINDS = 20, STEPS_TO_SLEEP = 900 };

/// Every `stride`th unit drives, and the others brake to rest.
static jn_world *partly_parked(const scene *hills, const jn_kind_def *kind, size_t stride) {
    jn_world *world = driven_world(hills, kind, NULL);
    jn_unit *units = list_units(world);
    jn_error error;
    for (size_t i = 0; i < hills->units; i++)
        if (!stride || i % stride) require(jn_stop(world, jn_one(units[i]), &error) == JN_OK, error.message);
    free(units);
    for (int step = 0; step < STEPS_TO_SLEEP; step++)
        step_world(world);
    return world;
}

static void measure_parked(void) {
    enum { MOVING, PARKED, MIXED, WORLDS };
    static const char *const names[WORLDS] = {"10,000 moving", "10,000 parked", "10,000 of each, mixed"};
    scene few = scene_create(SAMPLES, UNITS), twice = scene_create(SAMPLES, (size_t)2 * UNITS);
    const jn_kind_def kind = four_wheeler(JN_RIDE_SPRUNG);
    contender worlds[WORLDS] = {{.step = step_world, .context = partly_parked(&few, &kind, 1)},
                                {.step = step_world, .context = partly_parked(&few, &kind, 0)},
                                {.step = step_world, .context = partly_parked(&twice, &kind, 2)}};
    race(worlds, WORLDS, steps_for(UNITS));
    puts("| units                 | microseconds a step | awake |");
    puts("|-----------------------|--------------------:|------:|");
    for (int i = 0; i < WORLDS; i++) {
        printf("| %-21s | %19.2f | %5zu |\n", names[i], median_ns(&worlds[i], 1000),
               describe_world(worlds[i].context).awake);
        jn_world_destroy(worlds[i].context);
    }
    putchar('\n');
    report_at_most("a parked unit's cost over a moving one's", time_ratio(&worlds[PARKED], &worlds[MOVING]), 0.1);
    report_at_most("the same, when they are mixed", time_ratio(&worlds[MIXED], &worlds[MOVING]) - 1, 0.1);
    scene_destroy(&few);
    scene_destroy(&twice);
}

/// The presets in turn, each time a little stiffer.
static jn_kind_def nth_kind(int n) {
    jn_kind_def kind = jn_preset((jn_preset_id)(n % (JN_INFANTRY + 1)));
    kind.frequency *= 1 + 0.002F * (float)n;
    return kind;
}

static jn_world *cruising_kinds(const scene *hills, int first, int count) {
    jn_world *world = empty_world(hills, NULL);
    for (int n = first; n < first + count; n++) {
        const jn_kind_def kind = nth_kind(n);
        (void)add_kind(world, &kind);
    }
    for (size_t i = 0; i < UNITS; i++)
        add_on_courses(world, (jn_kind)(1 + i % count), &hills->courses[i], 1);
    start_cruising(world, hills->courses);
    return world;
}

static void measure_kinds(void) {
    scene hills = scene_create(SAMPLES, UNITS);
    contender worlds[KINDS + 1], parts = {0};
    for (int n = 0; n <= KINDS; n++)
        worlds[n] = (contender){.step = step_world,
                                .context = n < KINDS ? cruising_kinds(&hills, n, 1) : cruising_kinds(&hills, 0, KINDS)};
    race(worlds, KINDS + 1, steps_for(UNITS));
    for (int n = 0; n < KINDS; n++)
        for (int round = 0; round < ROUNDS; round++)
            parts.rounds[round] += worlds[n].rounds[round] / KINDS;
    printf("\n%d cruising units of one kind, and of %d kinds in turn.\n\n", UNITS, KINDS);
    puts("| kind       | ns a unit-step |");
    puts("|------------|---------------:|");
    for (int n = 0; n <= KINDS; n++) {
        if (n <= JN_INFANTRY || n == KINDS)
            printf("| %-10s | %14.1f |\n", n < KINDS ? jn_preset_name((jn_preset_id)n) : "all twenty",
                   median_ns(&worlds[n], UNITS));
        jn_world_destroy(worlds[n].context);
    }
    putchar('\n');
    report_at_most("the mix's cost over the mean of its kinds' own", time_ratio(&worlds[KINDS], &parts), 1.2);
    scene_destroy(&hills);
}

void section_mixes(void) {
    measure_parked();
    measure_kinds();
}
