// The step: shares the awake units among the threads, then attends to those that the kernels point out.
#include "base/bits.h"
#include "units/map_order.h"
#include "world/crowd.h"

enum { UNITS_AN_ITEM = 16 * JN_BLOCK };

typedef struct step_job {
    const jn_world *world;
    float dt;
} step_job;

static const jn_troop *troop_with_item(const jn_world *world, size_t item) {
    const jn_troop *first = world->troops;
    for (size_t count = world->kind_count; count > 1; count -= count / 2)
        if (first[count / 2].first_item <= item) first += count / 2;
    return first;
}

static void step_items(void *context, size_t begin, size_t end) {
    const step_job *job = context;
    const jn_world *world = job->world;
    while (begin < end) {
        const jn_troop *troop = troop_with_item(world, begin);
        const jn_store *store = &troop->store;
        const size_t first = (begin - troop->first_item) * UNITS_AN_ITEM, block = first / JN_BLOCK;
        const size_t count = jn_min_size((end - begin) * UNITS_AN_ITEM, store->awake - first);
        const jn_run run = jn_run_of(world, troop, store->blocks + block * store->block_bytes, count);
        world->kernels->step(&run, job->dt, store->news + block);
        begin += (count + UNITS_AN_ITEM - 1) / UNITS_AN_ITEM;
    }
}

static void attend_to(jn_world *world, jn_block *unit) {
    const uint32_t slot = (uint32_t)*unit->slot;
    if (!(*unit->flags & JN_AIRBORNE) != !(*unit->flags & JN_KNOWN_AIRBORNE)) {
        *unit->flags ^= JN_KNOWN_AIRBORNE;
        jn_set_bit(world->roster.flight_news, slot);
        world->any_flight_news = true;
    }
    if (*unit->flags >> JN_QUIET_SHIFT >= JN_SLEEP_TICKS) jn_put_to_sleep(world, slot);
}

/// From the last unit to the first, because the last one fills the gap that a sleeper leaves.
static void attend_to_news(jn_world *world, const jn_store *store) {
    for (uint32_t block = (store->awake + JN_BLOCK - 1) / JN_BLOCK; block-- > 0;) {
        const unsigned news = store->news[block];
        for (uint32_t lane = JN_BLOCK; news && lane-- > 0;) {
            const uint32_t place = block * JN_BLOCK + lane;
            if (news >> lane & 1 && place < store->awake) attend_to(world, jn_store_at(store, place));
        }
    }
}

static JN_NO_INLINE jn_status step_world(jn_world *world, double dt, jn_fp_mode host, jn_error *error) {
    JN_NEED(world, error);
    if ((float)dt != (float)JN_MIN_STEP) JN_TRY(jn_check_range("dt", dt, JN_MIN_STEP, JN_MAX_STEP, error));
    step_job job = {world, (float)dt};
    JN_TRY(jn_steer_crowd(world, dt, host, error));
    jn_feel_edits(world);
    size_t items = 0;
    for (uint32_t k = 0; k < world->kind_count; k++) {
        world->troops[k].first_item = items;
        items += (world->troops[k].store.awake + UNITS_AN_ITEM - 1) / UNITS_AN_ITEM;
    }
    jn_run_jobs(world, host, step_items, &job, items);
    jn_guard_walls(world);
    jn_report_closings(&world->nav);
    world->nav.bodies_fresh = false;
    if (world->any_flight_news) memset(world->roster.flight_news, 0, jn_words_for(world->roster.used) * sizeof(uint64_t));
    world->any_flight_news = false;
    world->steps++;
    world->time += dt;
    world->last_step = job.dt;
    for (uint32_t k = 0; k < world->kind_count; k++) {
        attend_to_news(world, &world->troops[k].store);
        jn_comb_store(&world->troops[k].store, &world->roster, &world->terrain->grid);
    }
    return JN_OK;
}

jn_status jn_step(jn_world *world, double dt, jn_error *error) {
    JN_RETURN_RECORDED(step_world(world, dt, host_mode, error), JN_DO_STEP, .numbers = {dt});
}
