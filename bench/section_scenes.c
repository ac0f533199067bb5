// The cost of a step in each built-in scene, on one thread and on two.
#include "bench.h"
#include "timing.h"

#include <jounce/io.h>
#include <stdio.h>

enum { STEPS_A_ROUND = 44 };

static void step_play(void *play) {
    jn_error error;
    require(jn_play_step(play, &error) == JN_OK, error.message);
}

static void measure_row(const char *name, jn_pool *two_threads) {
    jn_error error;
    jn_scenario *scenario = jn_scene_load(name, &error);
    jn_scenario_info info = {.struct_size = sizeof info};
    require(scenario && jn_scenario_describe(scenario, &info, &error) == JN_OK, error.message);
    contender plays[2] = {{.step = step_play}, {.step = step_play}};
    for (size_t i = 0; i < COUNT_OF(plays); i++) {
        plays[i].context =
            jn_play_create(scenario, i ? JN_DEF(jn_world_def, .jobs = jn_pool_jobs(two_threads)) : NULL, &error);
        require(plays[i].context != NULL, error.message);
    }
    race(plays, COUNT_OF(plays), STEPS_A_ROUND);
    require(jn_world_hash(jn_play_world(plays[0].context)) == jn_world_hash(jn_play_world(plays[1].context)),
            "two thread counts gave different hashes");
    printf("| %-14s | %6zu | %9.1f | %9.1f | %9.1f |\n", name, info.units, median_ns(&plays[0], 1) / 1000,
           median_ns(&plays[1], 1) / 1000, median_ns(&plays[0], info.units));
    for (size_t i = 0; i < COUNT_OF(plays); i++)
        jn_play_destroy(plays[i].context);
    jn_scenario_destroy(scenario);
}

void section_scenes(void) {
    jn_error error;
    jn_pool *two_threads = jn_pool_create(2, NULL, &error);
    require(two_threads != NULL, error.message);
    printf("Microseconds a step, and nanoseconds a unit-step on one thread: the median of %d rounds of %d steps.\n\n",
           ROUNDS, STEPS_A_ROUND);
    puts("| scene          |  units |  1 thread | 2 threads | ns a unit |");
    puts("|:---------------|-------:|----------:|----------:|----------:|");
    for (size_t i = 0; jn_scene_at(i); i++)
        measure_row(jn_scene_at(i)->name, two_threads);
    jn_pool_destroy(two_threads);
}
