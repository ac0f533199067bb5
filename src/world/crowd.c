// The part of a step that orders take. Each unit thinks ten times a second, in its own turn.
#include "world/crowd.h"

#include "steer/planner.h"
#include "steer/walking.h"
#include "traffic/right_of_way.h"

enum { TICKS_A_SECOND = 1280, TICKS_A_THOUGHT = TICKS_A_SECOND / JN_THOUGHTS_A_SECOND, THOUGHTS_AN_ITEM = 16 };
/// The loops over thinkers prefetch memory so many turns before they read it.
enum { FETCH_AHEAD = 8 };
enum { SPOT_COUNTS = 4096 };
#define TICK_ALLOWANCE 0.01

typedef struct thinking {
    const jn_world *world;
    size_t count;
} thinking;

/// A sum of steps can fall just short of a tick. Without the allowance, a unit would then miss the thought that it expects.
static uint64_t ticks_at(double time) {
    return (uint64_t)(time * TICKS_A_SECOND + TICK_ALLOWANCE);
}

/// The number of the period in which a unit's thoughts are at that time. Each eight slots have their own phase.
static uint64_t period_at(double time, uint32_t slot) {
    return (ticks_at(time) + (uint64_t)(slot / 8) * 79 % TICKS_A_THOUGHT) / TICKS_A_THOUGHT;
}

/// The seconds until a unit's next turn, if the steps stay as long as this one.
static float time_to_next_thought(double time, double dt, uint32_t slot) {
    const uint64_t next = (period_at(time + dt, slot) + 1) * TICKS_A_THOUGHT - (uint64_t)(slot / 8) * 79 % TICKS_A_THOUGHT;
    const double steps = ceil((((double)next - TICK_ALLOWANCE) / TICKS_A_SECOND - time) / dt) - 1;
    return (float)(jn_max(steps, 1) * dt);
}

/// A unit that stands with no trajectory reads no tile, so a step with many new orders builds none for them.
static bool reads_tiles(const jn_nav *nav, uint32_t slot) {
    const jn_agent *agent = &nav->agents[slot];
    return jn_spatial_has(&nav->envelopes, slot) || agent->plan.piece < agent->plan.piece_count ||
           jn_bit(nav->planner->answered, slot) ||
           (jn_kind_profile_of(nav, slot)->walks && (nav->bodies[slot].speed != 0 || agent->walker.asker));
}

/// How many thinkers may be on each spot. Many spots share a count, so it is an upper bound that rules out nearly all
/// piles.
typedef struct spot_counts {
    uint8_t counts[SPOT_COUNTS];
} spot_counts;

static uint64_t spot_of(const jn_nav *nav, uint32_t slot) {
    const jn_body *body = &nav->bodies[slot];
    const jn_vec cell = jn_times(body->place, 1 / (JN_PILE_WIDTHS * jn_kind_profile_of(nav, slot)->half.y));
    return jn_hash((uint64_t)cell.x << 32 | (uint64_t)cell.y, (uint64_t)body->storey << 32 | body->kind);
}

static uint8_t *count_at(spot_counts *spots, uint64_t spot) {
    return &spots->counts[(spot >> 32) % SPOT_COUNTS];
}

/// Returns one more than the slot of the last thinker on the same spot, if the unit is deep in a pile of them; or else 0.
/// Only the game can make such a pile. If each of its units looked at all the others, that would take quadratic time.
static uint32_t find_place_in_pile(jn_nav *nav, uint32_t slot, spot_counts *spots) {
    const uint64_t key = spot_of(nav, slot);
    if (*count_at(spots, key) <= JN_HEEDED_PILE_DEPTH) return 0;
    const uint32_t last = jn_table_value(&nav->planner->cells, key), depth = last >> JN_ITEM_BITS;
    const bool is_deep = depth == JN_HEEDED_PILE_DEPTH;
    nav->grid.failed |=
        !jn_set_table_value(&nav->planner->cells, nav->heap, key, (depth + !is_deep) << JN_ITEM_BITS | (slot + 1));
    return is_deep ? last & JN_ITEM_MASK : 0;
}

/// Gives a thinker the tiles that it will read. `spots` is NULL if there can be no pile.
static void brief_thinker(jn_nav *nav, jn_decision *decision, spot_counts *spots) {
    static const jn_cost_tile nothing = {.open_around = true};
    const uint32_t slot = decision->slot;
    jn_space space = jn_space_of(&nav->grid, jn_profile_of(nav, slot));
    const bool reads = reads_tiles(nav, slot),
               may_move = reads ? !nav->orders.queues[slot].paused : nav->bodies[slot].speed != 0;
    decision->window = reads ? jn_surround(&space, nav->bodies[slot].place) : &nothing;
    decision->piled_on = may_move && spots ? find_place_in_pile(nav, slot, spots) : 0;
}

/// Lists the units whose turn it is to think, and those with a new plan.
static jn_status list_thinkers(jn_world *world, double dt, size_t *count, jn_error *error) {
    jn_nav *nav = &world->nav;
    spot_counts spots = {{0}};
    bool may_have_pile = false;
    for (uint32_t first = 0; first < nav->handles->used; first += 8) {
        uint64_t bits = nav->busy.bits[first / 64] >> first % 64 & 0xFF;
        if (bits && period_at(world->time, first) == period_at(world->time + dt, first))
            bits &= nav->planner->answered[first / 64] >> first % 64;
        const float period = bits ? time_to_next_thought(world->time, dt, first) : 0;
        for (; bits; bits &= bits - 1) {
            jn_decision *decision = &nav->decisions[(*count)++];
            decision->slot = first + jn_lowest_bit(bits);
            decision->period = period;
            uint8_t *on_spot = count_at(&spots, spot_of(nav, decision->slot));
            if (*on_spot < UINT8_MAX) ++*on_spot;
            may_have_pile |= *on_spot > JN_HEEDED_PILE_DEPTH;
        }
    }
    jn_clear_table(&nav->planner->cells);
    for (size_t k = 0; k < *count; k++) {
        if (k + FETCH_AHEAD < *count) {
            const uint32_t slot = nav->decisions[k + FETCH_AHEAD].slot;
            JN_PREFETCH(&nav->agents[slot].plan.piece);
            JN_PREFETCH(&nav->orders.queues[slot]);
            if (slot < nav->envelopes.capacity) JN_PREFETCH(&nav->envelopes.entries[slot]);
        }
        brief_thinker(nav, &nav->decisions[k], may_have_pile ? &spots : NULL);
    }
    return nav->grid.failed ? JN_FAIL(error, JN_NO_MEMORY, "out of memory for paths") : JN_OK;
}

static void fetch_traction(const jn_world *world, uint32_t slot) {
    const jn_block *unit = jn_unit_in(world, slot);
    const void *const lines[] = {unit->flags, unit->depth, unit->drag, unit->grade_ahead, unit->speed_scale};
    for (size_t k = 0; k < JN_COUNT_OF(lines); k++)
        JN_PREFETCH(lines[k]);
}

/// A unit's traction, by the same formulas as the drive's kernels.
static jn_traction traction_of(const jn_world *world, uint32_t slot) {
    const jn_block *unit = jn_unit_in(world, slot);
    const jn_model *model = &jn_archetype_of(world, slot)->model;
    const jn_kind_def *def = &model->def;
    const bool driven = *unit->flags & JN_DRIVEN;
    const float depth = driven ? *unit->depth : 0, drag = driven ? *unit->drag : 0, onset = JN_WADING_ONSET * def->draft;
    const float wet = jn_clampf((depth - onset) / (def->draft - onset + 0.001F), 0, 1);
    jn_traction traction = {.airborne = *unit->flags & JN_AIRBORNE};
    for (int reverse = 0; reverse < 2; reverse++) {
        const float top = reverse ? def->reverse_speed : def->max_speed, dry = top * (drag == 1 ? JN_CRAWL : 1 - drag);
        const float swimming = top < def->max_speed ? jn_minf(top, def->water_speed) : def->water_speed;
        const float uphill = !driven ? 0 : reverse ? -*unit->grade_ahead : *unit->grade_ahead;
        const float power = jn_clampf(1 - uphill * model->slowing_by_grade, JN_LEAST_POWER, 1);
        traction.top[reverse] =
            (dry + ((def->floats ? swimming : JN_CRAWL * dry) - dry) * wet) * *unit->speed_scale * power;
        traction.acceleration[reverse] = power * def->acceleration;
    }
    return traction;
}

static void think_items(void *context, size_t begin, size_t end) {
    const thinking *job = context;
    const jn_nav *nav = &job->world->nav;
    end = jn_min_size(end * THOUGHTS_AN_ITEM, job->count);
    for (size_t k = begin * THOUGHTS_AN_ITEM; k < end; k++) {
        if (k + 2 < end) {
            jn_fetch_for_thought(nav, nav->decisions[k + 1].slot, nav->decisions[k + 2].slot);
            fetch_traction(job->world, nav->decisions[k + 2].slot);
        }
        const jn_traction traction = traction_of(job->world, nav->decisions[k].slot);
        jn_think(nav, &nav->decisions[k], &traction);
    }
}

/// An idle unit that blocks the way, and stays, is treated as a wreck until it next moves by itself.
static void note_obstruction(jn_world *world, uint32_t slot) {
    jn_nav *nav = &world->nav;
    slot = jn_leader_of(&nav->rigs, slot);
    if (jn_is_in(&nav->busy, slot) || nav->agents[slot].blocker || !nav->bodies[slot].coasting ||
        nav->bodies[slot].speed != 0)
        return;
    if (nav->obstruction_count + jn_profile_of(nav, slot)->trailer_count < JN_MOST_OBSTRUCTIONS)
        jn_add_blockers(world, slot, false);
}

static void end_order(jn_nav *nav, const jn_decision *decision) {
    jn_event event = {.type = decision->outcome};
    if (event.type == JN_EVENT_STUCK || event.type == JN_EVENT_UNREACHABLE) jn_name_cause(nav, decision, &event);
    jn_end_order(nav, decision->slot, event);
    jn_start_order(nav, decision->slot);
}

static void ask_walker(jn_nav *nav, const jn_decision *decision) {
    const uint32_t walker = decision->asks - 1;
    const bool is_under_way = jn_has_order(nav, walker) && !nav->orders.queues[walker].paused;
    if (is_under_way && nav->agents[walker].manners.deferring > 0) return; // It is on a footpath.
    jn_ask_walker(nav, walker, decision->slot, decision->lane_direction);
    if (!decision->insists || !is_under_way) return;
    jn_ask_for_footpath(&nav->agents[walker]);
    jn_update_sets(nav, walker);
}

static void fetch_for_decision(const jn_world *world, uint32_t slot) {
    const jn_agent *agent = &world->nav.agents[slot];
    const jn_order *order = jn_order_of(&world->nav, slot);
    const jn_block *unit = jn_unit_in(world, slot);
    const void *const lines[] = {&agent->intent, &agent->envelope, &agent->walker.veer, &agent->plan.request,
                                 unit->throttle, unit->steer,      unit->brake,         unit->flags};
    for (size_t k = 0; k < JN_COUNT_OF(lines); k++)
        JN_PREFETCH(lines[k]);
    if (!order) return;
    JN_PREFETCH(&order->regrouped);
    JN_PREFETCH(&order->params.sequence);
}

static void carry_out(jn_world *world, const jn_decision *decision, uint64_t thought) {
    jn_nav *nav = &world->nav;
    const uint32_t slot = decision->slot;
    jn_agent *agent = &nav->agents[slot];
    jn_order *order = jn_order_of(nav, slot);
    if (order && order->regrouped != thought / JN_THOUGHTS_A_REGROUP &&
        thought % JN_THOUGHTS_A_REGROUP >= order->params.sequence % JN_THOUGHTS_A_REGROUP) {
        order->regrouped = thought / JN_THOUGHTS_A_REGROUP;
        jn_regroup(nav, order);
    }
    agent->intent = decision->intent;
    agent->walker.veer = decision->veer;
    jn_take_envelope(nav, decision);
    agent->waits_for = decision->waits_for;
    agent->shown_fruitless = agent->progress.fruitless;
    jn_mark(&nav->colliding, slot, decision->about_to_collide);
    if (decision->avoids) note_obstruction(world, decision->avoids - 1);
    if (decision->asks && !nav->agents[decision->asks - 1].holds) jn_drop_blocker(world, decision->asks - 1);
    if (decision->asks && jn_profile_of(nav, decision->asks - 1)->walks) ask_walker(nav, decision);
    if (decision->ends) end_order(nav, decision);
    if (!order && agent->yielding == 0) jn_start_order(nav, slot);
    jn_update_sets(nav, slot);
    if (decision->ends && jn_has_order(nav, slot)) return; // It rolls on into its next order.
    // It thinks no more once it has made way, so these controls stay.
    const bool rests = !order && agent->yielding == 0;
    jn_set_controls(world, slot,
                    rests ? (jn_controls){0, 0, 1} : (jn_controls){decision->throttle, decision->steer, decision->brake});
}

/// Steering can come too late, when two swerve into the same gap. They then stop dead, instead of driving through.
static void stop_rammers(jn_world *world, float dt) {
    const jn_nav *nav = &world->nav;
    for (size_t word = 0; nav->colliding.count > 0 && word < jn_words_for(world->handles.used); word++)
        for (uint64_t bits = nav->colliding.bits[word]; bits; bits &= bits - 1) {
            const uint32_t slot = (uint32_t)word * 64 + jn_lowest_bit(bits);
            const jn_parts parts = jn_parts_with(&nav->rigs, slot);
            for (int part = 0; part < parts.count; part++)
                if (jn_would_ram(nav, parts.slots[part], *jn_unit_in(world, parts.slots[part])->turn, dt))
                    *jn_unit_in(world, slot)->speed = *jn_unit_in(world, slot)->slide = *jn_unit_in(world, slot)->turn = 0;
        }
}

jn_status jn_steer_crowd(jn_world *world, double dt, jn_fp_mode host, jn_error *error) {
    jn_nav *nav = &world->nav;
    if (nav->busy.count == 0 && nav->penetrating.count == 0) {
        nav->schedule = (jn_schedule){0};
        nav->changed_sectors = 0;
        return JN_OK;
    }
    jn_evict_tiles(&nav->grid, nav->busy.count);
    jn_note_bodies_on_threads(world, host);
    jn_note_longest_lane(world);
    thinking job = {world, 0};
    if (jn_find_plans(nav, dt, error) || list_thinkers(world, dt, &job.count, error)) {
        jn_abandon_plans(nav);
        return JN_NO_MEMORY;
    }
    jn_apply_plans(nav);
    jn_run_jobs(world, host, think_items, &job, (job.count + THOUGHTS_AN_ITEM - 1) / THOUGHTS_AN_ITEM);
    for (size_t k = 0; k < job.count; k++) {
        if (k + FETCH_AHEAD < job.count) fetch_for_decision(world, nav->decisions[k + FETCH_AHEAD].slot);
        jn_doubt_unreachable(world, &nav->decisions[k]);
        carry_out(world, &nav->decisions[k], period_at(world->time + dt, 0));
        if (nav->decisions[k].jostles) jn_jostle(world, &nav->decisions[k], (float)dt);
    }
    stop_rammers(world, (float)dt);
    jn_escape_obstacles(world, (float)dt);
    return JN_OK;
}
