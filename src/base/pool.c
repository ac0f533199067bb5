// Each thread starts on its own share of the items, the same from step to step so that its cache stays warm, and then
// helps with the others'.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT: for sched_getaffinity.
#endif

#include "base/atomic.h"
#include "base/heap.h"
#include "base/maths.h"
#include "base/threads.h"
#include "jounce/jobs.h"

/// Some tens of microseconds: about what it costs to put a thread to sleep and wake it.
enum { SPINS = 2000, CHUNKS_A_SHARE = 32 };

typedef struct pool_worker {
    JN_ALIGNED int64_t next;
    int64_t end;
    jn_pool *pool;
    jn_thread thread;
} pool_worker;

struct jn_pool {
    jn_heap heap;
    pool_worker *workers; ///< The first is the calling thread.
    int threads;
    jn_lock turn, lock;
    jn_signal started, finished;
    jn_task *task; ///< NULL once it is too late to join.
    void *context;
    int64_t chunk;
    int64_t round, helping; ///< Changed under the lock, and watched without it.
    bool closing;
};

static void work(jn_pool *pool, jn_task *task, int own) {
    for (int k = 0; k < pool->threads; k++) {
        pool_worker *share = &pool->workers[(own + k) % pool->threads];
        for (int64_t begin = 0; (begin = jn_atomic_add(&share->next, pool->chunk)) < share->end;)
            task(pool->context, (size_t)begin, jn_min_size((size_t)(begin + pool->chunk), (size_t)share->end));
    }
}

static JN_THREAD_RESULT serve(void *argument) {
    pool_worker *worker = argument;
    jn_pool *pool = worker->pool;
    for (int64_t seen = 0;;) {
        for (int spin = 0; spin < SPINS && jn_atomic_get(&pool->round) == seen; spin++)
            jn_spin();
        jn_lock_take(&pool->lock);
        while (jn_atomic_get(&pool->round) == seen)
            jn_signal_wait(&pool->started, &pool->lock);
        seen = jn_atomic_get(&pool->round);
        jn_task *task = pool->task;
        const bool closing = pool->closing;
        if (task) jn_atomic_add(&pool->helping, 1);
        jn_lock_drop(&pool->lock);
        if (closing) return 0;
        if (!task) continue;

        work(pool, task, (int)(worker - pool->workers));
        jn_lock_take(&pool->lock);
        if (jn_atomic_add(&pool->helping, -1) == 1) jn_signal_all(&pool->finished);
        jn_lock_drop(&pool->lock);
    }
}

static void start_round(jn_pool *pool, jn_task *task) {
    jn_lock_take(&pool->lock);
    pool->task = task;
    pool->closing = !task;
    jn_atomic_add(&pool->round, 1);
    jn_lock_drop(&pool->lock);
    jn_signal_all(&pool->started);
}

static void parallel_for(void *user, jn_task *task, void *context, size_t count) {
    jn_pool *pool = user;
    jn_lock_take(&pool->turn);
    const int64_t items = (int64_t)count;
    for (int k = 0; k < pool->threads; k++) {
        pool->workers[k].next = items * k / pool->threads;
        pool->workers[k].end = items * (k + 1) / pool->threads;
    }
    pool->context = context;
    pool->chunk = 1 + items / pool->threads / CHUNKS_A_SHARE;
    start_round(pool, task);
    work(pool, task, 0);

    for (int spin = 0; spin < SPINS && jn_atomic_get(&pool->helping) > 0; spin++)
        jn_spin();
    jn_lock_take(&pool->lock);
    pool->task = NULL;
    while (jn_atomic_get(&pool->helping) > 0)
        jn_signal_wait(&pool->finished, &pool->lock);
    jn_lock_drop(&pool->lock);
    jn_lock_drop(&pool->turn);
}

jn_pool *jn_pool_create(int threads, const jn_allocator *allocator, jn_error *error) {
    jn_heap heap;
    if (jn_check_range("threads", threads, 0, JN_MAX_THREADS, error) || jn_heap_init(&heap, allocator, error)) return NULL;
#ifdef JN_NO_THREADS
    threads = 0;
#endif
    if (threads == 0) threads = jn_clamp_int(jn_core_count(), 1, JN_MAX_THREADS);
    pool_worker *workers = jn_allocate(&heap, (size_t)threads, sizeof *workers, error);
    jn_pool *pool = workers ? jn_allocate(&heap, 1, sizeof *pool, error) : NULL;
    if (!pool) {
        jn_release(&heap, workers);
        return NULL;
    }
    *pool = (jn_pool){.heap = heap, .workers = workers, .threads = 1};
    jn_lock_init(&pool->turn);
    jn_lock_init(&pool->lock);
    jn_signal_init(&pool->started);
    jn_signal_init(&pool->finished);
    for (; pool->threads < threads; pool->threads++) {
        pool_worker *worker = &workers[pool->threads];
        worker->pool = pool;
        if (jn_thread_start(&worker->thread, serve, worker)) continue;
        jn_report(error, JN_NO_MEMORY, "threads: the system would start only %d of %d", pool->threads, threads);
        jn_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void jn_pool_destroy(jn_pool *pool) {
    if (!pool) return;
    start_round(pool, NULL);
    for (int k = 1; k < pool->threads; k++)
        jn_thread_join(pool->workers[k].thread);
    jn_signal_end(&pool->finished);
    jn_signal_end(&pool->started);
    jn_lock_end(&pool->lock);
    jn_lock_end(&pool->turn);
    jn_release(&pool->heap, pool->workers);
    jn_release(&pool->heap, pool);
}

int jn_pool_threads(const jn_pool *pool) {
    return pool ? pool->threads : 1;
}

jn_jobs jn_pool_jobs(jn_pool *pool) {
    return jn_pool_threads(pool) > 1 ? (jn_jobs){parallel_for, pool} : (jn_jobs){NULL, NULL};
}
