#include "steer/groups.h"
#include "steer/planner.h"

const jn_profile *jn_variant_of(const jn_nav *nav, uint32_t slot, const jn_profile *of_kind) {
    const jn_rig *rig = jn_rig_of(&nav->rigs, slot);
    if (rig) return rig->slots[0] == slot ? &rig->profile : of_kind;
    return of_kind->teams ? &of_kind->teams[nav->handles->slots[slot].team] : of_kind;
}

jn_articulation jn_articulation_now(const jn_nav *nav, uint32_t slot) {
    const jn_rig *rig = jn_rig_of(&nav->rigs, slot);
    jn_articulation articulation = {{0}};
    for (int part = 1; rig && part < rig->count; part++)
        articulation.bends[part - 1] =
            jn_turn_between(nav->bodies[rig->slots[part]].direction, nav->bodies[rig->slots[part - 1]].direction);
    return articulation;
}

jn_status jn_nav_reserve(jn_nav *nav, bool bodies, bool agents, bool *emptied, jn_error *error) {
    const size_t count = nav->handles->capacity ? nav->handles->capacity : 1;
    if (nav->rigs.numbers) JN_TRY(jn_grow(nav->heap, &nav->rigs.numbers, count, sizeof *nav->rigs.numbers, error));
    if (nav->crushing.victims) JN_TRY(jn_reserve_crushing(&nav->crushing, nav->heap, count, error));
    if (agents || nav->agents) {
        jn_unit_set *const sets[] = {&nav->busy,     &nav->requesting,  &nav->overrunning,
                                     &nav->pleading, &nav->penetrating, &nav->colliding};
        for (size_t k = 0; k < JN_COUNT_OF(sets); k++)
            JN_TRY(jn_grow(nav->heap, &sets[k]->bits, jn_words_for(count), sizeof(uint64_t), error));
        JN_TRY(jn_grow(nav->heap, &nav->decisions, count, sizeof *nav->decisions, error));
        JN_TRY(jn_grow(nav->heap, &nav->orders.queues, count, sizeof *nav->orders.queues, error));
        JN_TRY(jn_spatial_reserve(&nav->envelopes, nav->heap, count, emptied, error));
        JN_TRY(jn_grow(nav->heap, &nav->orders.rests, count, sizeof *nav->orders.rests, error));
    }
    if (bodies || agents || nav->crowd.capacity) {
        JN_TRY(jn_grow(nav->heap, &nav->bodies, count, sizeof *nav->bodies, error));
        JN_TRY(jn_spatial_reserve(&nav->crowd, nav->heap, count, emptied, error));
    }
    if (!agents && !nav->agents) return JN_OK;
    JN_TRY(jn_grow(nav->heap, &nav->agents, count, sizeof *nav->agents, error));
    nav->agent_count = (uint32_t)count;
    return JN_OK;
}

static void free_plan(jn_nav *nav, jn_plan *plan) {
    jn_release(nav->heap, plan->corners);
    jn_release(nav->heap, plan->pieces);
    jn_release(nav->heap, plan->closures);
    *plan = (jn_plan){0};
}

void jn_nav_free(jn_nav *nav) {
    for (uint32_t slot = 0; nav->agents && slot < nav->agent_count; slot++)
        free_plan(nav, &nav->agents[slot].plan);
    void *const owned[] = {nav->profiles,         nav->bodies,          nav->agents,           nav->decisions,
                           nav->busy.bits,        nav->requesting.bits, nav->overrunning.bits, nav->pleading.bits,
                           nav->penetrating.bits, nav->colliding.bits,  nav->ledger.pages};
    for (size_t k = 0; k < JN_COUNT_OF(owned); k++)
        jn_release(nav->heap, owned[k]);
    jn_free_crushing(&nav->crushing, nav->heap);
    jn_free_rigs(&nav->rigs, nav->heap);
    jn_free_orders(&nav->orders, nav->heap);
    jn_spatial_free(&nav->crowd, nav->heap);
    jn_spatial_free(&nav->envelopes, nav->heap);
    jn_free_decks(&nav->decks, nav->heap);
    jn_free_shapes(&nav->obstacles, nav->heap);
    jn_free_shapes(&nav->blockers, nav->heap);
    jn_clear_cost_grid(&nav->grid);
    jn_free_planner(nav->planner, nav->heap);
}

void jn_outdate_caches(jn_nav *nav, uint32_t kind_count, jn_bounds box) {
    for (uint32_t k = 0; k < kind_count; k++)
        jn_outdate_tiles(&nav->grid, &nav->profiles[k], box);
    for (uint32_t k = 0; k < nav->grid.variant_count; k++)
        jn_outdate_tiles(&nav->grid, &nav->grid.variants[k], box);
    jn_outdate_long_search(nav->planner, &box);
}

void jn_nav_changed(jn_nav *nav, uint32_t kind_count, jn_bounds box) {
    const float *cells_per_metre = nav->grid.terrain->grid.cells_per_metre;
    jn_outdate_caches(nav, kind_count, box);
    // Strikes roughly the tiles that the change outdates. The match need not be exact, since it only decides what is
    // charged.
    nav->grid.revision += jn_strike_tiles(&nav->ledger, box, 3 / jn_minf(cells_per_metre[0], cells_per_metre[1]),
                                          (JN_APRON + 4.0F) / JN_TILE_NODES);
    if (nav->schedule.turn.credit > 0 && jn_bounds_meet(nav->schedule.turn.read, box)) nav->schedule.turn.query = 0;
    if (nav->busy.count == 0) return;
    const jn_vec low = jn_onto_map(&nav->grid, box.low);
    const size_t i = (size_t)(JN_SECTORS_A_SIDE * low.x / nav->grid.extent.x),
                 j = (size_t)(JN_SECTORS_A_SIDE * low.y / nav->grid.extent.y);
    const size_t sector = jn_min_size(j, JN_SECTORS_A_SIDE - 1) * JN_SECTORS_A_SIDE + jn_min_size(i, JN_SECTORS_A_SIDE - 1);
    const jn_bounds before = nav->changed_sectors >> sector & 1 ? nav->changed[sector] : JN_NO_BOUNDS;
    nav->changed[sector] = jn_including(jn_including(before, box.low), box.high);
    nav->changed_sectors |= 1U << sector;
}

void jn_outline_changed(jn_nav *nav, uint32_t kind_count, const jn_rectangle *outline) {
    jn_nav_changed(nav, kind_count, jn_bounds_around(outline->centre, jn_rectangle_extent(outline)));
    nav->changes++;
}

void jn_forget_signature(jn_nav *nav, uint64_t signature, const jn_profile *profiles, uint32_t kind_count) {
    for (uint32_t k = 0; k < kind_count; k++)
        if (profiles[k].signature == signature) return;
    jn_drop_tiles(&nav->grid, signature);
    jn_outdate_long_search(nav->planner, NULL);
}

void jn_update_sets(jn_nav *nav, uint32_t slot) {
    const jn_agent *agent = &nav->agents[slot];
    jn_mark(&nav->busy, slot, jn_has_order(nav, slot) || agent->yielding > 0);
    const jn_planner_need need = jn_need_of(agent);
    jn_mark(&nav->requesting, slot, need == JN_NEEDS_SHORT_TURN);
    jn_mark(&nav->overrunning, slot, need == JN_NEEDS_LONG_TURN);
    jn_mark(&nav->pleading, slot, need == JN_NEEDS_ANSWER);
}

void jn_start_order(jn_nav *nav, uint32_t slot) {
    jn_agent *agent = &nav->agents[slot];
    const jn_order *order = jn_order_of(nav, slot);
    if (!order) free_plan(nav, &agent->plan);
    const jn_plan old = agent->plan;
    const jn_envelope claim = agent->envelope;
    const jn_manners manners = {.lane_age = JN_SECONDS_BETWEEN_LANES, .two_way = agent->manners.two_way};
    const uint32_t manoeuvre = order ? agent->manoeuvre : JN_WAITING;
    *agent = (jn_agent){agent->blocker, agent->holds, manoeuvre, .exit = agent->exit, .escaping = agent->escaping};
    if (order) {
        agent->plan = (jn_plan){JN_PLAN_FROM_HERE,
                                .needs_check = old.needs_check,
                                .is_blocked = old.is_blocked,
                                .corner_count = order->params.point_count,
                                .piece = old.piece,
                                .piece_count = old.piece_count,
                                .bounds = old.bounds,
                                .articulation = old.articulation,
                                .corners = old.corners,
                                .pieces = old.pieces,
                                .closures = old.closures};
        for (uint32_t k = 0; k < old.piece_count; k++)
            old.pieces[k].corner = 0;
        agent->progress.rebases = true;
        agent->manners = manners;
        jn_fall_into_column(nav, slot);
    }
    if (agent->plan.piece_count > 0)
        agent->envelope = (jn_envelope){claim.box, claim.length, claim.piece, claim.backs, .keeps_room = 0};
    jn_publish_envelope(nav, slot);
    if (nav->schedule.turn.slot == slot + 1) nav->schedule.turn = (jn_long_turn){0};
    jn_mark(&nav->colliding, slot, false);
    jn_update_sets(nav, slot);
}

void jn_end_order(jn_nav *nav, uint32_t slot, jn_event event) {
    jn_order *order = jn_order_of(nav, slot);
    const uint32_t place = nav->agents[slot].formation_slot;
    if (place && event.type != JN_EVENT_CANCELLED && !jn_next_order(&nav->orders, slot))
        order->slots[place - 1].taken = true;
    if (event.type == JN_EVENT_ARRIVED) jn_note_rest(nav, order, slot);
    event.unit = jn_handle_of(nav->handles, slot);
    event.user = nav->handles->users[slot];
    jn_dequeue_order(&nav->orders, nav->heap, slot, event);
}

#ifdef JN_DEBUG
static const char *validate_agent(const jn_nav *nav, uint32_t slot) {
    const jn_agent *agent = &nav->agents[slot];
    const jn_plan *plan = &agent->plan;
    const jn_slot *entry = &nav->handles->slots[slot];
    const jn_order *order = jn_order_of(nav, slot);
    JN_EXPECT((entry->kind && !entry->withdrawn) ||
              !(agent->blocker || jn_is_in(&nav->busy, slot) || jn_is_in(&nav->penetrating, slot)));
    JN_EXPECT(jn_is_in(&nav->busy, slot) == (order || agent->yielding > 0));
    JN_EXPECT(jn_is_in(&nav->requesting, slot) == (jn_need_of(agent) == JN_NEEDS_SHORT_TURN));
    JN_EXPECT(jn_is_in(&nav->overrunning, slot) == (jn_need_of(agent) == JN_NEEDS_LONG_TURN));
    JN_EXPECT(jn_is_in(&nav->pleading, slot) == (jn_need_of(agent) == JN_NEEDS_ANSWER));
    JN_EXPECT(jn_spatial_has(&nav->envelopes, slot) == (agent->envelope.length > 0));
    JN_EXPECT(agent->envelope.length == 0 || jn_is_in(&nav->busy, slot));
    JN_EXPECT(!agent->holds || (agent->blocker && !order));
    JN_EXPECT(!agent->blocker || nav->blockers.items[agent->blocker - 1].owner == slot);
    JN_EXPECT(jn_is_possible_plan(plan, order));
    JN_EXPECT(agent->formation_slot <= (order ? order->layout.slot_count : 0));
    for (uint32_t k = 0; k < plan->piece_count; k++)
        JN_EXPECT(isfinite(plan->pieces[k].start.place.x + plan->pieces[k].motion.length + plan->pieces[k].motion.turn));
    return NULL;
}

const char *jn_validate_nav(const jn_nav *nav) {
    uint32_t busy = 0, requesting = 0, penetrating = 0, blockers = 0, holders = 0;
    JN_EXPECT_VALID(jn_validate_orders(&nav->orders, nav->handles));
    JN_EXPECT(jn_is_possible_ledger(&nav->ledger) && !nav->grid.bill);
    for (uint32_t slot = 0; nav->agents && slot < nav->handles->used; slot++) {
        JN_EXPECT_VALID(validate_agent(nav, slot));
        busy += jn_is_in(&nav->busy, slot);
        requesting += jn_need_of(&nav->agents[slot]) != JN_NEEDS_NOTHING;
        penetrating += jn_is_in(&nav->penetrating, slot);
        blockers += nav->agents[slot].blocker != 0;
        holders += nav->agents[slot].holds;
    }
    JN_EXPECT(busy == nav->busy.count && requesting == jn_backlog_of(nav) + nav->pleading.count &&
              penetrating == nav->penetrating.count);
    JN_EXPECT(blockers == nav->blockers.count && blockers - holders == nav->obstruction_count);
    return NULL;
}
#endif

bool jn_is_possible_plan(const jn_plan *plan, const jn_order *order) {
    if (!order)
        return plan->request == JN_NO_REQUEST && plan->corner_count == 0 && plan->closure_count == 0 &&
               plan->piece <= plan->piece_count;
    if (order->params.point_count && plan->corner_count != order->params.point_count) return false;
    return (plan->corner == 0 || plan->corner < plan->corner_count) && plan->piece <= plan->piece_count &&
           (plan->request != JN_PLAN_FROM_END || plan->piece_count > 0);
}
