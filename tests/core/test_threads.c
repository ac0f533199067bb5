#include "support.h"

#include <pthread.h>

static void mark(void *context, size_t begin, size_t end) {
    while (begin < end)
        ((int *)context)[begin++]++;
}

static void *run_rounds(void *pool) {
    const jn_jobs jobs = jn_pool_jobs(pool);
    uint64_t seed = 4;
    for (int round = 0; round < 300; round++) {
        int marks[500] = {0};
        const int count = random_below(&seed, round % 2 ? 500 : 6);
        jobs.parallel_for(jobs.user, mark, marks, (size_t)count);
        for (int k = 0; k < 500; k++)
            if (marks[k] != (k < count)) return NULL;
    }
    return pool;
}

TEST(the_pool_does_each_item_once_also_for_two_callers) {
    jn_pool *pool = jn_pool_create(4, NULL, &error);
    pthread_t other = 0;
    void *result = NULL;
    assert_int_equal(pthread_create(&other, NULL, run_rounds, pool), 0);
    assert_non_null(run_rounds(pool));
    assert_int_equal(pthread_join(other, &result), 0);
    assert_non_null(result);
    assert_int_equal(jn_pool_threads(pool), 4);
    jn_pool_destroy(pool);
    REFUSED(JN_INVALID, "threads", jn_pool_create(-1, NULL, &error));
}

enum { READ_UNITS = 300 };

/// The units stand in a row.
static void *read_often(void *shared) {
    const scene *s = shared;
    for (int round = 0; round < 200; round++) {
        float matrices[READ_UNITS][16];
        if (jn_read(s->world, jn_all(), JN_DEF(jn_readout, .capacity = READ_UNITS, .matrix = jn_to_floats(*matrices, 0)),
                    NULL))
            return NULL;
        for (int k = 0; k < READ_UNITS; k++)
            if (fabsf(matrices[k][12] - (float)(k + 1)) > 1e-3F) return NULL;
    }
    return shared;
}

TEST(two_threads_may_read_one_world) {
    scene s = scene_of(level, READ_UNITS + 2, jn_preset(JN_INFANTRY));
    const jn_unit first = add_unit(&s, 0, 5, 0);
    for (int k = 1; k <= READ_UNITS; k++)
        add_unit(&s, k, 5, 0);
    OK(jn_remove(s.world, jn_one(first), &error)); // So that rows are not slots.
    pthread_t other = 0;
    void *result = NULL;
    assert_int_equal(pthread_create(&other, NULL, read_often, &s), 0);
    assert_non_null(read_often(&s));
    assert_int_equal(pthread_join(other, &result), 0);
    assert_non_null(result);
    end_scene(&s);
}
