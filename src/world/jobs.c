// Handing work to the game's threads.
#include "world/world.h"

/// Fewer items than this take less time than waking a thread.
enum { FEWEST_SHARED_ITEMS = 4 };

typedef struct strict_job {
    jn_task *task;
    void *context;
} strict_job;

static void run_strictly(void *context, size_t begin, size_t end) {
    const strict_job *job = context;
    const jn_fp_mode host = jn_fp_enter();
    job->task(job->context, begin, end);
    jn_fp_leave(host);
}

void jn_run_jobs(const jn_world *world, jn_fp_mode host, jn_task *task, void *context, size_t count) {
    if (!world->jobs.parallel_for || count < FEWEST_SHARED_ITEMS) {
        if (count > 0) task(context, 0, count);
        return;
    }
    strict_job job = {task, context};
    jn_fp_leave(host); // While it waits, the game may run jobs of its own on this thread.
    world->jobs.parallel_for(world->jobs.user, run_strictly, &job, count);
    (void)jn_fp_enter();
}
