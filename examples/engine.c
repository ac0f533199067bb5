// An engine with its own axes, allocator and threads: y is up, z is forward, x is right, and lengths are in centimetres.
// Trucks cruise up a ramp, once on the calling thread and once on the engine's, with the same result.
#include <jounce/jounce.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORKERS = 3, TRUCKS = 2000, STEP_RATE = 60, SECONDS = 4 };

// jounce allocates only on the thread that called it, so the heap needs no lock.
typedef struct heap {
    size_t held, peak;
} heap;

static void *allocate(void *user, size_t bytes) {
    heap *h = user;
    void *memory = malloc(bytes);
    if (memory) h->held += bytes;
    if (h->held > h->peak) h->peak = h->held;
    return memory;
}

static void release(void *user, void *memory, size_t bytes) {
    heap *h = user;
    h->held -= bytes;
    free(memory);
}

// The engine's job system: workers sleep until there are items, and take them one at a time.
typedef struct scheduler {
    pthread_mutex_t lock;
    pthread_cond_t work_came, work_ended;
    pthread_t workers[WORKERS];
    jn_task *task;
    void *context;
    size_t next, count, unfinished, items_done;
    bool quit;
} scheduler;

static void *work(void *user) {
    scheduler *s = user;
    pthread_mutex_lock(&s->lock);
    while (!s->quit) {
        if (s->next == s->count) {
            pthread_cond_wait(&s->work_came, &s->lock);
            continue;
        }
        const size_t item = s->next++;
        pthread_mutex_unlock(&s->lock);
        s->task(s->context, item, item + 1);
        pthread_mutex_lock(&s->lock);
        s->items_done++;
        if (--s->unfinished == 0) pthread_cond_signal(&s->work_ended);
    }
    pthread_mutex_unlock(&s->lock);
    return NULL;
}

static void parallel_for(void *user, jn_task *task, void *context, size_t count) {
    scheduler *s = user;
    pthread_mutex_lock(&s->lock);
    s->task = task;
    s->context = context;
    s->next = 0;
    s->count = s->unfinished = count;
    pthread_cond_broadcast(&s->work_came);
    while (s->unfinished > 0)
        pthread_cond_wait(&s->work_ended, &s->lock);
    pthread_mutex_unlock(&s->lock);
}

static void start_workers(scheduler *s) {
    for (int i = 0; i < WORKERS; i++) {
        if (pthread_create(&s->workers[i], NULL, work, s) == 0) continue;
        fputs("cannot start a thread\n", stderr);
        exit(EXIT_FAILURE);
    }
}

static void stop_workers(scheduler *s) {
    pthread_mutex_lock(&s->lock);
    s->quit = true;
    pthread_cond_broadcast(&s->work_came);
    pthread_mutex_unlock(&s->lock);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(s->workers[i], NULL);
}

static jn_error error;

static void require(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

// Returns the world's hash at the end.
static uint64_t climb(const jn_terrain *terrain, jn_allocator allocator, jn_jobs jobs) {
    jn_world *world = jn_world_create(terrain, JN_DEF(jn_world_def, .allocator = allocator, .jobs = jobs), &error);
    require(world != NULL);
    const jn_kind_def truck = jn_preset(JN_TRUCK); // A kind is in metres, whatever the frame.
    const jn_kind kind = jn_add_kind(world, &truck, &error);
    require(kind != 0);

    static float starts[TRUCKS][3];
    static jn_unit trucks[TRUCKS];
    for (int i = 0; i < TRUCKS; i++) {
        starts[i][0] = (float)(1000 + 400 * i);
        starts[i][2] = 1000;
    }
    require(jn_add_units(world, JN_DEF(jn_units_def, .kind = kind, .count = TRUCKS, .position = jn_floats(*starts, 0)),
                         trucks, &error) == JN_OK);
    require(jn_cruise(world, jn_all(), jn_same(500), jn_same(0), &error) == JN_OK); // Heading 0 is along z.
    for (int step = 0; step < SECONDS * STEP_RATE; step++)
        require(jn_step(world, 1.0 / STEP_RATE, &error) == JN_OK);

    float matrix[4][4]; // The model's x, y and z axes, and its place.
    require(jn_read(world, jn_one(trucks[0]), JN_DEF(jn_readout, .capacity = 1, .matrix = jn_to_floats(*matrix, 0)),
                    &error) == JN_OK);
    printf("a truck is at %.0f, %.0f, %.0f cm, and its nose rises by %.2f\n", matrix[3][0], matrix[3][1], matrix[3][2],
           matrix[2][1] / matrix[2][2]);

    const uint64_t hash = jn_world_hash(world);
    jn_world_destroy(world);
    return hash;
}

int main(void) {
    heap memory = {0};
    const jn_allocator allocator = {.allocate = allocate, .release = release, .user = &memory};
    const jn_frame frame = {.up = JN_AXIS_Y, .forward = JN_AXIS_Z, .left_handed = true, .units_per_metre = 100};

    // Columns run along x and rows along z. The ramp is 10 km wide and 100 m long, and rises by one in ten.
    const float ramp[2][2] = {{0, 0}, {1000, 1000}};
    jn_terrain *terrain = jn_terrain_create(JN_DEF(jn_terrain_def, .heights = *ramp, .columns = 2, .rows = 2,
                                                   .cell = {1000000, 10000}, .frame = frame, .allocator = allocator),
                                            &error);
    require(terrain != NULL);

    static scheduler threads = {
        .lock = PTHREAD_MUTEX_INITIALIZER, .work_came = PTHREAD_COND_INITIALIZER, .work_ended = PTHREAD_COND_INITIALIZER};
    start_workers(&threads);
    const uint64_t alone = climb(terrain, allocator, (jn_jobs){0});
    const uint64_t shared = climb(terrain, allocator, (jn_jobs){.parallel_for = parallel_for, .user = &threads});
    stop_workers(&threads);
    jn_terrain_destroy(terrain);

    printf("the workers did %zu items, and the hashes %s\n", threads.items_done, alone == shared ? "agree" : "differ");
    printf("the heap lent up to %zu bytes, and is owed %zu\n", memory.peak, memory.held);
    return alone == shared && memory.held == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
