#include "summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void add_step_time(step_times *times, double seconds) {
    times->total += seconds;
    if (seconds > times->max) times->max = seconds;
    if (times->count++ % (UINT64_C(1) << times->halvings) != 0) return;
    if (times->kept_count == MOST_STEP_TIMES) {
        times->kept_count /= 2;
        times->halvings++;
        for (size_t i = 0; i < times->kept_count; i++)
            times->kept[i] = times->kept[2 * i];
    }
    times->kept[times->kept_count++] = (float)seconds;
}

static int ascending(const void *first, const void *second) {
    const float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

static double median_of(step_times *times) {
    if (times->kept_count == 0) return 0;
    qsort(times->kept, times->kept_count, sizeof *times->kept, ascending);
    return ((double)times->kept[(times->kept_count - 1) / 2] + times->kept[times->kept_count / 2]) / 2;
}

// To the nanosecond, which is all that the clock has.
static double milliseconds(double seconds) {
    return round(seconds * 1e9) / 1e6;
}

static bool describe(const jn_world *world, jn_world_info *info) {
    jn_error error;
    *info = (jn_world_info){.struct_size = sizeof *info};
    return jn_world_describe(world, info, &error) == JN_OK || complain("%s", error.message);
}

bool print_json_summary(const jn_world *world, int threads, step_times *times) {
    jn_world_info info;
    if (!describe(world, &info)) return false;
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, jn_world_hash(world));
    return print_json(json_pack("{s:I, s:I, s:s, s:s, s:i, s:I, s:{s:f, s:f}}", "steps", (json_int_t)info.steps, "units",
                                (json_int_t)info.units, "hash", hash, "simd", jn_simd_name(info.simd), "threads", threads,
                                "bytes", (json_int_t)info.bytes, "step_ms", "median", milliseconds(median_of(times)), "max",
                                milliseconds(times->max)));
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

bool print_summary(FILE *stream, const jn_world *world, int threads, step_times *times) {
    jn_world_info info;
    if (!describe(world, &info)) return false;
    fprintf(stream, "%zu unit%s, %" PRIu64 " step%s (%.6g s), on %s with %d thread%s\n", info.units, plural(info.units),
            info.steps, plural(info.steps), info.time, jn_simd_name(info.simd), threads, plural((uint64_t)threads));
    if (times->total > 0 && info.units > 0) {
        // A resumed run has timed only some of the world's steps.
        const double simulated = info.time * (double)times->count / (double)info.steps;
        const double median = median_of(times), ratio = simulated / times->total;
        fprintf(stream, "speed    %.3f ms a step (worst %.3f), %.1f ns a unit, %.*f times real time\n", median * 1e3,
                times->max * 1e3, median * 1e9 / (double)info.units, ratio < 10 ? 2 : 0, ratio);
    }
    fprintf(stream, "memory   %.2f MB, terrain aside\nhash     %016" PRIx64 "\n", (double)info.bytes / 1e6,
            jn_world_hash(world));
    return true;
}
