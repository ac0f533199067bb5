// How the cost of a unit changes with their number, in jounce and in Bullet, and what a second thread gives.
#include "bench.h"
#include "bullet.h"
#include "plot.h"
#include "timing.h"

#include <stdio.h>

enum { SAMPLES = 1025, SIZES = 5, BULLET_SIZES = 4 };
enum { ONE_THREAD, TWO_THREADS, BAREST, STOCK, RIVALS };

static const double unit_counts[SIZES] = {100, 1000, 10000, 100000, 1000000};

// Bullet is slow enough to need no more than a few steps.
static void time_bullet(const scene *hills, double ns[RIVALS][SIZES], int size) {
    jn_kind_def kind = four_wheeler(JN_RIDE_SPRUNG);
    kind.lean = BULLET_ROLL_INFLUENCE;
    for (int rival = BAREST; rival <= STOCK; rival++) {
        contender fleet = {.step = step_bullet_fleet,
                           .context = bullet_fleet_create(hills, &kind, rival == STOCK ? BULLET_STOCK : BULLET_BAREST)};
        const int steps = steps_for(hills->units) / 2;
        (void)time_steps(&fleet, 1);
        ns[rival][size] = 1e9 * time_steps(&fleet, steps) / steps / (double)hills->units;
        bullet_fleet_destroy(fleet.context);
    }
}

static void plot_growth(double ns[RIVALS][SIZES]) {
    const plot_line lines[] = {{"Bullet, stock", "#999", 2, BULLET_SIZES, unit_counts, ns[STOCK]},
                               {"Bullet, barest", "#444", 2, BULLET_SIZES, unit_counts, ns[BAREST]},
                               {"jounce", "#1565c0", 3, SIZES, unit_counts, ns[ONE_THREAD]},
                               {"jounce, 2 threads", "#e07b00", 3, SIZES, unit_counts, ns[TWO_THREADS]}};
    write_plot("growth.svg", &(plot){"The cost of a sprung four-wheeler",
                                     {"units", true},
                                     {"nanoseconds a unit-step", true},
                                     COUNT_OF(lines),
                                     lines});
}

void section_growth(void) {
    jn_error error;
    jn_pool *pool = jn_pool_create(2, NULL, &error);
    require(pool != NULL, error.message);
    const jn_kind_def kind = four_wheeler(JN_RIDE_SPRUNG);
    printf("Nanoseconds a unit-step for sprung four-wheelers driving on %d x %d.\n\n", SAMPLES, SAMPLES);
    puts("|   units |   jounce | 2 threads | Bullet, barest | Bullet, stock |");
    puts("|--------:|---------:|----------:|---------------:|--------------:|");
    double ns[RIVALS][SIZES] = {{0}}, speed_up[SIZES];
    for (int size = 0; size < SIZES; size++) {
        scene hills = scene_create(SAMPLES, (size_t)unit_counts[size]);
        contender worlds[] = {
            {.step = step_world, .context = driven_world(&hills, &kind, NULL)},
            {.step = step_world, .context = driven_world(&hills, &kind, JN_DEF(jn_world_def, .jobs = jn_pool_jobs(pool)))}};
        race(worlds, COUNT_OF(worlds), steps_for(hills.units));
        speed_up[size] = time_ratio(&worlds[ONE_THREAD], &worlds[TWO_THREADS]);
        for (size_t i = 0; i < COUNT_OF(worlds); i++) {
            ns[i][size] = median_ns(&worlds[i], hills.units);
            jn_world_destroy(worlds[i].context);
        }
        printf("| %7zu | %8.1f | %9.1f |", hills.units, ns[ONE_THREAD][size], ns[TWO_THREADS][size]);
        if (size < BULLET_SIZES) {
            time_bullet(&hills, ns, size);
            printf(" %14.0f | %13.0f |\n", ns[BAREST][size], ns[STOCK][size]);
        } else {
            printf(" %14s | %13s |\n", "", "");
        }
        scene_destroy(&hills);
    }
    const int million = SIZES - 1;
    printf("\nA million take %.1f ms on one thread, and %.1f ms on two. Bullet is not run with so many.\n\n",
           ns[ONE_THREAD][million], ns[TWO_THREADS][million]);
    report_at_most("a unit's cost among a million over that among 100,000",
                   ns[ONE_THREAD][million] / ns[ONE_THREAD][million - 1], 1.6);
    report_at_least("two threads' speed over one's, for a million", speed_up[million], 1.7);
    report_at_least("for 100 units, within 2%", speed_up[0], 0.98);
    plot_growth(ns);
    jn_pool_destroy(pool);
}
