// Holds every SIMD path, way of threading and floating-point mode to the stored hashes. It needs only libc, so it runs
// on every platform.
#include "golden_modes.h"
#include "golden_scenes.h"
#include "random.h"

#include <stdio.h>

// Unoptimised or emulated kernels are many times slower, so those builds try two modes and one pool, and play the battles
// once.
#if (defined(__GNUC__) && !defined(__OPTIMIZE__)) || defined(EMULATED)
enum { FIRST_MODE = MODE_TO_ZERO, FEWEST_THREADS = 8, REPEATED_BATTLES = 0 };
#else
enum { FIRST_MODE = MODE_DEFAULT, FEWEST_THREADS = 2, REPEATED_BATTLES = 2 };
#endif
enum { MOST_THREADS = 8, MOST_RANGES = 16 };

/// The digest of the stored hashes under each simulation version. A released version's line never changes.
static const uint64_t digests[] = {
    [1] = 0xAC9492870DBC3235U, [2] = 0x528FAD731E87C540U, [3] = 0x784BABF5AFCDBD41U, [4] = 0xD9FEA07CC5CC3C8EU,
    [5] = 0x218572E60EF2D11AU, [6] = 0x9228201EE5E13B55U, [7] = 0x67701C80C32E312CU,
};

static int passed, failed;

static bool holds(bool condition) {
    *(condition ? &passed : &failed) += 1;
    return condition;
}

/// A job system that takes the items one at a time, from the last to the first.
static void run_backwards(void *user, jn_task *task, void *context, size_t count) {
    (void)user;
    while (count-- > 0)
        task(context, count, count + 1);
}

typedef struct shuffler {
    uint64_t seed;
    host_mode mode;
    int ranges, in_wrong_mode;
} shuffler;

/// A job system that cuts the items at random, runs the pieces in a random order, and watches its own mode.
static void run_shuffled(void *user, jn_task *task, void *context, size_t count) {
    shuffler *s = user;
    size_t cuts[MOST_RANGES + 1] = {0};
    int waiting[MOST_RANGES], left = 0;
    for (; cuts[left] < count; left++) {
        const int rest = (int)(count - cuts[left]);
        cuts[left + 1] = left == MOST_RANGES - 1 ? count : cuts[left] + 1 + random_below(&s->seed, (rest + 1) / 2);
        waiting[left] = left;
    }
    s->in_wrong_mode += present_mode() != s->mode;
    while (left > 0) {
        int *range = &waiting[random_below(&s->seed, left)];
        task(context, cuts[*range], cuts[*range + 1]);
        *range = waiting[--left];
        s->ranges++;
        s->in_wrong_mode += present_mode() != s->mode;
    }
}

/// The last three scenes are battles. Their searches are slow, and run on one thread in any case, so some checks leave them
/// out.
static void check(jn_simd simd, jn_jobs jobs, const char *how, int number, int battles) {
    for (const golden_scene *scene = golden_scenes; scene[3 - battles].name; scene++) {
        const unsigned long long hash = scene->play(JN_DEF(jn_world_def, .simd = simd, .jobs = jobs));
        if (holds(hash == scene->hash)) continue;
        printf("FAIL %s, %s, %s %d: 0x%016llXU\n", scene->name, jn_simd_name(simd), how, number, hash);
    }
}

/// A call that lost the mode would leave the default for all later ones, so one look at the end finds it.
static void check_mode(host_mode mode) {
    if (!set_mode(mode)) return;
    shuffler s = {.seed = mode, .mode = mode};
    check(JN_SIMD_BEST, (jn_jobs){run_shuffled, &s}, "shuffled in mode", (int)mode, REPEATED_BATTLES);
    if (!holds(present_mode() == mode)) printf("FAIL mode %d came back as %d\n", (int)mode, (int)present_mode());
    if (!holds(s.ranges > 0 && s.in_wrong_mode == 0))
        printf("FAIL the hook lacked mode %d %d times in %d ranges\n", (int)mode, s.in_wrong_mode, s.ranges);
    (void)set_mode(MODE_DEFAULT);
}

static void check_pool(int threads) {
    (void)set_mode((host_mode)(threads % MODE_COUNT)); // On POSIX systems the workers inherit it.
    jn_pool *pool = jn_pool_create(threads, NULL, NULL);
    (void)set_mode(MODE_DEFAULT);
#ifdef __wasm__
    const int expected = 1;
#else
    const int expected = threads;
#endif
    if (!holds(pool && jn_pool_threads(pool) == expected)) printf("FAIL no pool of %d\n", threads);
    if (expected > 1)
        check(JN_SIMD_BEST, jn_pool_jobs(pool), "threads", threads, (threads == FEWEST_THREADS) + (threads == 2));
    jn_pool_destroy(pool);
}

static void check_version(void) {
    unsigned long long digest = 0;
    for (const golden_scene *scene = golden_scenes; scene->name; scene++)
        digest = golden_mix(digest, scene->hash);
    const unsigned version = jn_simulation_version();
    if (holds(version == sizeof digests / sizeof *digests - 1 && digests[version] == digest)) return;
    printf("FAIL new hashes need a new jn_simulation_version(), and its line in golden.c: [%u] = 0x%016llXU,\n", version,
           digest);
}

int main(void) {
    check_version();
    for (jn_simd simd = JN_SIMD_SCALAR; jn_simd_name(simd); simd++) {
        if (!jn_simd_available(simd)) continue;
        printf("%s\n", jn_simd_name(simd));
        check(simd, (jn_jobs){0}, "threads", 1, simd == JN_SIMD_SCALAR ? 3 : REPEATED_BATTLES);
    }
    check(JN_SIMD_BEST, (jn_jobs){run_backwards, NULL}, "backwards on threads", 1, REPEATED_BATTLES);
    for (host_mode mode = (host_mode)FIRST_MODE; mode < MODE_COUNT; mode++)
        check_mode(mode);
    for (int threads = FEWEST_THREADS; threads <= MOST_THREADS; threads++)
        check_pool(threads);
    printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
