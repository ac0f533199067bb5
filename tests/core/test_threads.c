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
