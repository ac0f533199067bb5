// The cost of a unit on each SIMD path, from a company to a million, on one thread and on two.
#include "bench.h"
#include "scene.h"
#include "timing.h"

#include <stdio.h>

enum { SAMPLES = 1025, MAX_COLUMNS = 16 };

static const size_t unit_counts[] = {1000, 10000, 100000, 1000000};

typedef struct columns {
    size_t count;
    jn_world_def defs[MAX_COLUMNS];
} columns;

static columns list_columns(jn_pool *two_threads) {
    columns table = {0};
    for (jn_simd simd = JN_SIMD_SCALAR; jn_simd_name(simd) && table.count < MAX_COLUMNS; simd++) {
        if (!jn_simd_available(simd)) continue;
        table.defs[table.count++] = *JN_DEF(jn_world_def, .simd = simd);
        table.defs[table.count++] = *JN_DEF(jn_world_def, .simd = simd, .jobs = jn_pool_jobs(two_threads));
    }
    return table;
}

static void print_header(const columns *table) {
    printf("|   units |");
    for (size_t i = 0; i < table->count; i++)
        printf(" %6s, %d |", jn_simd_name(table->defs[i].simd), table->defs[i].jobs.parallel_for ? 2 : 1);
    printf(" bytes a unit |\n|--------:|");
    for (size_t i = 0; i < table->count; i++)
        printf("----------:|");
    puts("-------------:|");
}

static void measure_row(const columns *table, size_t units) {
    scene hills = scene_create(SAMPLES, units);
    const jn_kind_def kind = four_wheeler(JN_RIDE_SPRUNG);
    contender worlds[MAX_COLUMNS] = {0};
    for (size_t i = 0; i < table->count; i++)
        worlds[i] = (contender){.step = step_world, .context = driven_world(&hills, &kind, &table->defs[i])};

    race(worlds, table->count, steps_for(units));

    const uint64_t hash = jn_world_hash(worlds[0].context);
    for (size_t i = 1; i < table->count; i++)
        require(jn_world_hash(worlds[i].context) == hash, "two paths or thread counts gave different hashes");

    printf("| %7zu |", units);
    for (size_t i = 0; i < table->count; i++)
        printf(" %9.1f |", median_ns(&worlds[i], units));
    printf(" %12.0f |\n", (double)describe_world(worlds[0].context).bytes / (double)units);

    for (size_t i = 0; i < table->count; i++)
        jn_world_destroy(worlds[i].context);
    scene_destroy(&hills);
}

void section_scaling(void) {
    jn_error error;
    jn_pool *two_threads = jn_pool_create(2, NULL, &error);
    require(two_threads != NULL, error.message);
    const columns table = list_columns(two_threads);

    printf("Nanoseconds a unit-step for sprung four-wheelers driving on %d x %d, by path and threads.\n\n", SAMPLES,
           SAMPLES);
    print_header(&table);
    for (size_t row = 0; row < COUNT_OF(unit_counts); row++)
        measure_row(&table, unit_counts[row]);
    puts("\nWithin each row, every world ended with the same hash.");
    jn_pool_destroy(two_threads);
}
