// What a large map, edits, and the order of adding cost.
#include "bench.h"
#include "scene.h"
#include "timing.h"

#include <stdio.h>

enum { SMALL = 1025, LARGE = 4097, SORTING_STEPS = 600, MILLION = 1000000 };
enum { ON_SMALL, ON_LARGE, EDITED, ADDED_SINGLY, SINCE_SORTED, WORLDS };

static jn_world *added_singly(const scene *hills, const jn_kind_def *kind, int steps) {
    jn_world *world = empty_world(hills, NULL);
    const jn_kind added = add_kind(world, kind);
    for (size_t i = 0; i < hills->units; i++)
        add_on_courses(world, added, &hills->courses[i], 1);
    start_driving(world, hills->courses, kind);
    for (int step = 0; step < steps; step++)
        step_world(world);
    return world;
}

/// Returns the large map's cost over the small one's.
static double measure_row(size_t units) {
    scene small = scene_create(SMALL, units), large = scene_create(LARGE, units);
    const jn_kind_def kind = four_wheeler(JN_RIDE_SPRUNG);
    const size_t count = units == MILLION ? WORLDS : ADDED_SINGLY;
    contender worlds[WORLDS];
    for (size_t i = 0; i < count; i++)
        worlds[i] =
            (contender){.step = step_world,
                        .context = i >= ADDED_SINGLY ? added_singly(&large, &kind, i == SINCE_SORTED ? SORTING_STEPS : 0)
                                                     : driven_world(i == ON_LARGE ? &large : &small, &kind, NULL)};
    jn_error error;
    require(jn_crater(worlds[EDITED].context, jn_point(100, 100, 0), 5, 0.5, &error) == JN_OK, error.message);
    race(worlds, count, steps_for(units));

    printf("| %7zu |", units);
    for (size_t i = 0; i < WORLDS; i++)
        i < count ? printf(" %13.1f |", median_ns(&worlds[i], units)) : printf(" %13s |", "");
    putchar('\n');
    for (size_t i = 0; i < count; i++)
        jn_world_destroy(worlds[i].context);
    scene_destroy(&small);
    scene_destroy(&large);
    return time_ratio(&worlds[ON_LARGE], &worlds[ON_SMALL]);
}

void section_maps(void) {
    printf("Nanoseconds a unit-step for sprung four-wheelers, created in random order; one thread. The last two columns "
           "are on "
           "%d x %d,\nwith a call for each unit: at once, and %d steps later.\n\n",
           LARGE, LARGE, SORTING_STEPS);
    puts("|   units |   1025 x 1025 |   4097 x 4097 |  1025, edited |  added singly |     and later |");
    puts("|--------:|--------------:|--------------:|--------------:|--------------:|--------------:|");
    const double few = measure_row(10000), many = measure_row(100000), million = measure_row(MILLION);
    putchar('\n');
    report_at_most("the large map's cost over the small one's, for a million", million, 2);
    report_at_most("for 100,000", many, 2);
    report_at_most("for 10,000", few, 2);
}
