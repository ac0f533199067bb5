// Holds every SIMD path and way of threading to the stored hashes. It needs only libc, so it runs on every platform.
#include "golden_scenes.h"

#include <stdio.h>

static int passed, failed;

/// A job system that takes the items one at a time, from the last to the first.
static void run_backwards(void *user, jn_task *task, void *context, size_t count) {
    (void)user;
    while (count-- > 0)
        task(context, count, count + 1);
}

static void check(jn_simd simd, jn_jobs jobs, const char *how) {
    for (const golden_scene *scene = golden_scenes; scene->name; scene++) {
        const unsigned long long hash = scene->play(JN_DEF(jn_world_def, .simd = simd, .jobs = jobs));
        *(hash == scene->hash ? &passed : &failed) += 1;
        if (hash != scene->hash) printf("FAIL %s, %s, %s: 0x%016llXU\n", scene->name, jn_simd_name(simd), how, hash);
    }
}

int main(void) {
    for (jn_simd simd = JN_SIMD_SCALAR; jn_simd_name(simd); simd++) {
        if (!jn_simd_available(simd)) continue;
        printf("%s\n", jn_simd_name(simd));
        check(simd, (jn_jobs){0}, "one thread");
    }
    check(JN_SIMD_BEST, (jn_jobs){run_backwards, NULL}, "backwards");
    for (int threads = 2; threads <= 8; threads += 3) {
        jn_pool *pool = jn_pool_create(threads, NULL, NULL);
        failed += !pool;
        check(JN_SIMD_BEST, jn_pool_jobs(pool), "the pool");
        jn_pool_destroy(pool);
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
