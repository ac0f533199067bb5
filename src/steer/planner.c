#include "steer/planner.h"

#include "steer/groups.h"

jn_planner *jn_open_planner(jn_nav *nav, jn_error *error) {
    if (!nav->planner) nav->planner = jn_allocate(nav->heap, 1, sizeof *nav->planner, error);
    nav->grid.failed = false;
    return nav->planner;
}

void jn_free_planner(jn_planner *planner, jn_heap *heap) {
    if (!planner) return;
    jn_free_search(&planner->quick, heap);
    jn_free_search(&planner->lasting, heap);
    jn_free_footpath_search(&planner->footpath, heap);
    jn_free_lane_search(&planner->lanes, heap);
    jn_free_refuge_search(&planner->refuge, heap);
    for (uint32_t k = 0; k < planner->component_count; k++)
        jn_free_components(&planner->components[k], heap);
    void *const owned[] = {planner->components,
                           planner->cells.entries,
                           planner->log.charges,
                           planner->log.seen.entries,
                           planner->bill.charges,
                           planner->results,
                           planner->points.points,
                           planner->pieces.items,
                           planner->spare_pieces.items,
                           planner->answered,
                           planner};
    for (size_t k = 0; k < JN_COUNT_OF(owned); k++)
        jn_release(heap, owned[k]);
}

void jn_outdate_long_search(jn_planner *planner, const jn_bounds *box) {
    if (planner && planner->lasting_query && (!box || jn_has_read(&planner->lasting.space, *box)))
        planner->lasting_query = 0;
}

static uint32_t keep_points(jn_planner *planner, jn_space *space, const jn_vec *points, uint32_t count) {
    const uint32_t first = planner->points.count;
    if (count == 0 || !jn_make_room(space, &planner->points.points, first + count, sizeof *points)) return first;
    memcpy(planner->points.points + first, points, count * sizeof *points);
    planner->points.count += count;
    return first;
}

static void keep_pieces(jn_planner *planner, jn_search *search, uint32_t first_corner, jn_result *result) {
    result->first_piece = planner->pieces.count;
    result->piece_count = search->pieces.count;
    if (!jn_make_room(&search->space, &planner->pieces.items, result->first_piece + result->piece_count, sizeof(jn_piece)))
        return;
    for (uint32_t k = 0; k < result->piece_count; k++) {
        jn_piece *piece = &planner->pieces.items[planner->pieces.count++];
        *piece = search->pieces.items[k];
        piece->corner += first_corner;
    }
}

/// Slots round a target are laid out only once the target stands.
static bool is_ready_for_slots(const jn_nav *nav, const jn_order *order) {
    return jn_wants_slots(&order->params) && order->layout.slot_count == 0 &&
           (!order->params.target || jn_stands(nav, jn_unit_index(order->params.target)));
}

static int64_t lay_out_group(jn_nav *nav, jn_order *order, const jn_profile *profile, jn_result *result) {
    const jn_polyline route = {nav->planner->points.points + result->first_corner, result->corner_count};
    result->lays_out = true;
    result->layout = (jn_layout){.anchor = result->end,
                                 .outcome = result->route_outcome,
                                 .changes = result->changes,
                                 .signature = profile->signature};
    return jn_lay_out_group(nav, order, result->start, route, &result->layout);
}

static void add_result(jn_nav *nav, const jn_result *result) {
    jn_planner *planner = nav->planner;
    nav->grid.failed |=
        jn_grow_spare(nav->heap, &planner->results, planner->result_count + 1, sizeof *result, NULL) != JN_OK;
    if (nav->grid.failed) return;
    planner->results[planner->result_count++] = *result;
    jn_set_bit(planner->answered, result->slot);
    nav->grid.failed |= !jn_reserve_result(nav, result);
}

/// A member whose slot has shifted may be in the middle of a bend, from where no new curve suits its speed. It had better
/// drive on for a little, and plan from there.
static bool would_shunt_needlessly(const jn_nav *nav, uint32_t slot, const jn_pieces *pieces) {
    const jn_agent *agent = &nav->agents[slot];
    const float speed = nav->bodies[slot].speed;
    const bool is_under_way = fabsf(speed) > JN_JAM_SPEED && agent->manoeuvre == JN_TRACKING && !agent->plan.is_blocked;
    return agent->formation_slot && agent->plan.request == JN_PLAN_FROM_HERE && is_under_way && pieces->count > 1 &&
           pieces->items[0].motion.turn == 0 && pieces->items[1].motion.length * speed <= 0 &&
           !jn_profile_of(nav, slot)->walks;
}

/// Returns the work that it took.
static int64_t keep_result(jn_nav *nav, uint32_t slot, const jn_unit_query *own, jn_search *search, bool overran) {
    jn_planner *planner = nav->planner;
    jn_order *order = jn_order_of(nav, slot);
    jn_result result = {slot,
                        own->query.is_check,
                        overran,
                        !overran && search->failed,
                        .seeks_goal = own->seeks_goal,
                        .start = own->query.drive.start.place,
                        .goal = own->goal,
                        .changes = own->changes,
                        .reviews_route = own->reviews_route,
                        .is_plea = !own->query.is_check && nav->agents[slot].plan.request == JN_NO_REQUEST};
    const bool is_new = search->has_new_route;
    jn_space space = jn_space_in(&nav->grid, search->space.profile, search->space.layer);
    if (!result.is_check && !overran && !result.failed) {
        keep_pieces(planner, search, is_new ? 0 : own->first_corner, &result);
        result.failed = !is_new && would_shunt_needlessly(nav, slot, &search->pieces);
        if (!nav->grid.failed && !result.failed)
            (space.profile->walks ? jn_give_storeys : jn_fit_into_traffic)(nav, &space, &result);
    }
    int64_t work = space.work;
    if (!result.is_check && !overran && !result.failed) {
        result.ends = search->ends;
        result.end = search->end;
        result.route_outcome = search->route_outcome;
        result.outcome = search->outcome;
        result.corner_count = is_new ? search->route.corners.count : own->borrows_route ? own->query.corner_count : 0;
        result.renews_route = !is_new && nav->agents[slot].plan.corner_count > 0;
        result.first_corner = keep_points(planner, &search->space,
                                          is_new ? search->route.corners.points : own->query.corners, result.corner_count);
        result.closure_count = search->query.closures.count;
        result.first_closure = keep_points(planner, &search->space, search->query.closures.centres, result.closure_count);
        result.origin = is_new ? result.start : own->query.origin;
        result.own_corners = !is_new               ? own->query.own_corners
                             : search->is_detour   ? search->own_corners
                             : own->query.has_slot ? result.corner_count
                                                   : 0;
        if (is_new && !search->is_detour) result.changes = nav->changes;
        result.shares_route = is_new && !result.is_plea && !search->is_detour && order->routes &&
                              order->searched != planner->round &&
                              (own->seeks_goal || (own->query.has_slot && !result.route_outcome.falls_short));
        if (result.shares_route && !nav->grid.failed && own->seeks_goal && is_ready_for_slots(nav, order))
            work += lay_out_group(nav, order, search->space.profile, &result);
    }
    if (result.shares_route || (overran && !own->query.corner_count)) order->searched = planner->round;
    // Its thoughts will read these tiles, and paying for them now keeps that within the budget.
    if (result.piece_count > 0) (void)jn_surround(&space, nav->bodies[slot].place);
    add_result(nav, &result);
    return work;
}

/// Returns what the tiles that were read since the last call have cost.
static int64_t settle_bill(jn_planner *planner) {
    const int64_t owed = planner->bill.owed;
    planner->bill.owed = 0;
    return owed;
}

static void advance_one_piece(jn_nav *nav, jn_search *search) {
    jn_advance_search(search);
    jn_evict_tiles(&nav->grid, nav->busy.count);
}

static bool has_long_request(const jn_nav *nav, uint32_t slot) {
    return jn_is_in(&nav->overrunning, slot);
}

/// A group's members wait for the route that one of them is searching for, and then join it.
static bool waits_for_pioneer(const jn_nav *nav, const jn_order *order, uint32_t slot) {
    const uint32_t guide = order->route_count == 0 && order->guide != slot + 1 ? order->guide : 0;
    if (guide && jn_order_of(nav, guide - 1) == order && nav->agents[guide - 1].plan.request != JN_NO_REQUEST &&
        nav->agents[guide - 1].plan.corner_count == 0 && jn_is_ready_for_plan(nav, guide - 1))
        return true;
    const uint32_t pioneer = order->pioneer;
    const bool is_searching = pioneer && jn_order_of(nav, pioneer - 1) == order && has_long_request(nav, pioneer - 1) &&
                              jn_is_ready_for_plan(nav, pioneer - 1);
    return is_searching || order->searched == nav->planner->round;
}

/// A vehicle in a column can follow the one ahead only once that one has its new trajectory.
static bool waits_for_lead(const jn_nav *nav, uint32_t slot) {
    const uint32_t lead = jn_lead_in_column(nav, slot);
    return lead && nav->agents[slot].plan.request != JN_NO_REQUEST && !nav->agents[slot].plan.needs_check &&
           nav->agents[lead - 1].plan.request != JN_NO_REQUEST && jn_is_ready_for_plan(nav, lead - 1);
}

/// Returns the work that it took.
static int64_t take_short_turn(jn_nav *nav, uint32_t slot, int64_t most) {
    jn_search *search = &nav->planner->quick;
    const jn_order *order = jn_order_of(nav, slot);
    if (waits_for_lead(nav, slot)) return JN_WAITING_WORK;
    jn_unit_query own = jn_query_of(nav, slot);
    if (!own.query.is_check && own.query.corner_count == 0 && order->routes && !nav->agents[slot].squares_up &&
        waits_for_pioneer(nav, order, slot))
        return JN_WAITING_WORK;
    const int64_t work = JN_REQUEST_WORK + jn_weigh_queues(nav, slot, &own);
    jn_start_search(search, &nav->grid, jn_profile_of(nav, slot), &own.query);
    if (own.query.delays) most *= JN_BUSY_TURNS;
    while (search->stage != JN_SEARCH_DONE && search->space.work + nav->planner->bill.owed < most && !nav->grid.failed)
        advance_one_piece(nav, search);
    if (nav->grid.failed) return 0;
    if (own.cost_to_beat > 0 && search->stage == JN_SEARCH_DONE)
        search->failed |= !jn_is_better_route(nav, slot, &own, search);
    return work + search->space.work + keep_result(nav, slot, &own, search, search->stage != JN_SEARCH_DONE);
}

/// Returns the work that it took.
static int64_t clear_way(jn_nav *nav, uint32_t slot) {
    jn_result result;
    const bool walks = nav->agents[slot].manners.plea == JN_PLEA_FOR_FOOTPATH;
    const int64_t work = (walks ? jn_answer_walker : jn_find_yielder)(nav, slot, &result);
    if (walks || result.yields_to) add_result(nav, &result);
    if (!jn_bit(nav->planner->answered, slot))
        add_result(nav, &(jn_result){slot, .failed = result.failed, .is_plea = true});
    return work;
}

/// The first of a set from `slot` on, or the end.
static uint32_t next_in_set(const jn_nav *nav, const jn_unit_set *set, uint32_t slot) {
    while (slot < nav->handles->used) {
        const uint64_t bits = set->bits[slot / 64] >> slot % 64;
        if (bits) return slot + jn_lowest_bit(bits);
        slot = (slot / 64 + 1) * 64;
    }
    return nav->handles->used;
}

/// Goes once round a set at most, from where the last step stopped, until the debt has reached `limit`. A turn may take
/// `most`.
static void take_short_turns(jn_nav *nav, const jn_unit_set *set, uint32_t *next, int64_t *debt, int64_t limit,
                             int64_t most) {
    for (uint32_t left = set->count; left > 0 && *debt < limit && !nav->grid.failed; left--) {
        uint32_t slot = next_in_set(nav, set, *next);
        if (slot == nav->handles->used) slot = next_in_set(nav, set, 0);
        *next = slot + 1;
        if (jn_bit(nav->planner->answered, slot)) continue;
        if (set == &nav->pleading && nav->agents[slot].manners.plea >= JN_PLEA_FOR_WAY)
            *debt += clear_way(nav, slot);
        else if (jn_is_ready_for_plan(nav, slot))
            *debt += take_short_turn(nav, slot, most);
        *debt += settle_bill(nav->planner);
    }
}

/// Returns what it paid.
static int64_t pay_off(int64_t *debt, int64_t most) {
    const int64_t paid = *debt < most ? *debt : most;
    *debt -= paid;
    return paid;
}

/// Serves requests and then pleas, and returns the work that they took of `share`. Pleas only improve on what a unit does
/// anyway, so they hold up no request, and their part of the budget grows less with the army.
static int64_t serve_short_turns(jn_nav *nav, int64_t share, int64_t plea_share) {
    jn_schedule *schedule = &nav->planner->schedule;
    const int64_t part = nav->planner->budget / JN_SHORT_TURNS_A_STEP,
                  most = part > JN_SHORT_TURN_WORK ? part : JN_SHORT_TURN_WORK;
    if (plea_share > share) plea_share = share;
    const int64_t open = nav->pleading.count > 0 || schedule->plea_debt > 0 ? share - plea_share / 2 : share;
    take_short_turns(nav, &nav->requesting, &schedule->next_request, &schedule->debt, open, most);
    const int64_t spent = pay_off(&schedule->debt, open), left = share - spent < plea_share ? share - spent : plea_share;
    take_short_turns(nav, &nav->pleading, &schedule->next_plea, &schedule->plea_debt, left, JN_SHORT_TURN_WORK);
    return spent + pay_off(&schedule->plea_debt, left);
}

/// The long request that has overrun the least often, as one more than its slot; or 0. Counts them all.
static uint32_t next_long_request(const jn_nav *nav, uint32_t *count) {
    const jn_unit_set *set = &nav->overrunning;
    uint32_t best = 0;
    for (uint32_t slot = 0; set->count > 0 && (slot = next_in_set(nav, set, slot)) < nav->handles->used; slot++) {
        if (!jn_is_ready_for_plan(nav, slot)) continue;
        ++*count;
        if (!best || nav->agents[slot].plan.overruns < nav->agents[best - 1].plan.overruns) best = slot + 1;
    }
    return best;
}

/// Pays for the tiles of the long search's log that fall due before `limit`, from `*next` on. Each payment lowers the
/// limit.
static void pay_from_log(jn_nav *nav, uint32_t *next, int64_t *limit) {
    jn_planner *planner = nav->planner;
    jn_long_turn *turn = &planner->schedule.turn;
    for (; *next < planner->log.count && planner->log.charges[*next].due < *limit; ++*next) {
        const jn_tile_charge charge = planner->log.charges[*next];
        if (charge.due < turn->credit) continue;
        nav->grid.failed |= !jn_charge_tile(&planner->bill, nav->heap, charge);
        const int64_t left = *limit - settle_bill(planner);
        *limit = left > charge.due ? left : charge.due + 1;
        const jn_vec corner = jn_times((jn_vec){(float)charge.at.i, (float)charge.at.j}, charge.side);
        turn->read = jn_including(jn_including(turn->read, jn_add(corner, jn_times((jn_vec){1, 1}, -charge.side / 2))),
                                  jn_add(corner, jn_times((jn_vec){1, 1}, 1.5F * charge.side)));
    }
}

/// Advances the long search by `work`, which includes building its tiles. Returns whether it is done.
static bool run_long_search(jn_nav *nav, int64_t work) {
    jn_planner *planner = nav->planner;
    jn_search *search = &planner->lasting;
    int64_t limit = planner->schedule.turn.credit + work;
    uint32_t next = planner->log.count;
    while (next > 0 && planner->log.charges[next - 1].due >= planner->schedule.turn.credit)
        next--;
    for (pay_from_log(nav, &next, &limit);
         search->stage != JN_SEARCH_DONE && search->space.work < limit && !nav->grid.failed;) {
        planner->lasting_work = planner->log.due = search->space.work;
        planner->bill.log = &planner->log;
        advance_one_piece(nav, search);
        planner->bill.log = NULL;
        pay_from_log(nav, &next, &limit);
    }
    planner->schedule.turn.credit = limit;
    // After a rollback the cached search may be ahead of its credit.
    return search->stage == JN_SEARCH_DONE && planner->lasting_work < limit;
}

/// A long search gives way to the others once it has had several times the work of its last turn. It then starts anew.
static void take_long_turn(jn_nav *nav, int64_t work, bool others_wait) {
    enum { MOST_DOUBLINGS = 20 };
    jn_planner *planner = nav->planner;
    jn_long_turn *turn = &planner->schedule.turn;
    jn_search *search = &planner->lasting;
    const uint32_t slot = turn->slot - 1;
    const jn_unit_query own = jn_query_of(nav, slot);
    const uint64_t hash = jn_hash_query(&own.query, jn_profile_of(nav, slot));
    if (hash != turn->query) *turn = (jn_long_turn){turn->slot, turn->restarts + (turn->credit > 0), hash, 0, JN_NO_BOUNDS};
    if (hash != planner->lasting_query) {
        planner->lasting_profile = *jn_profile_of(nav, slot);
        jn_start_search(search, &nav->grid, &planner->lasting_profile, &own.query);
        jn_clear_table(&planner->log.seen);
        planner->lasting_work = planner->log.count = 0;
    }
    search->query.corners = own.query.corners; // The same points, but they may have moved in memory.
    const bool done = run_long_search(nav, work << jn_min_size(turn->restarts / JN_RESTARTS_A_DOUBLING, MOST_DOUBLINGS));
    planner->lasting_query = nav->grid.failed ? 0 : hash;
    const size_t doublings = jn_min_size((size_t)JN_TURN_DOUBLINGS * (nav->agents[slot].plan.overruns + 1), MOST_DOUBLINGS);
    if (nav->grid.failed || !(done || (others_wait && turn->credit >= (int64_t)JN_SHORT_TURN_WORK << doublings))) return;
    planner->schedule.debt += keep_result(nav, slot, &own, search, !done);
    planner->schedule.debt += settle_bill(planner);
    *turn = (jn_long_turn){0};
}

jn_status jn_find_plans(jn_nav *nav, double dt, jn_error *error) {
    jn_planner *planner = jn_open_planner(nav, error);
    if (!planner) return JN_NO_MEMORY;
    for (uint32_t k = 0; k < planner->result_count; k++)
        jn_clear_bit(planner->answered, planner->results[k].slot);
    planner->result_count = planner->points.count = planner->pieces.count = 0;
    JN_TRY(jn_grow(nav->heap, &planner->answered, jn_words_for(nav->handles->capacity), sizeof(uint64_t), error));
    planner->round++;
    planner->bill = (jn_bill){&nav->ledger, .charges = planner->bill.charges};
    nav->grid.bill = &planner->bill;
    jn_schedule *schedule = &planner->schedule;
    *schedule = nav->schedule;
    const double seconds = jn_min(dt, JN_LONGEST_BUDGETED_STEP), units = nav->busy.count;
    const int64_t budget = planner->budget = 4 + (int64_t)(seconds * (JN_WORK_A_SECOND + JN_WORK_A_UNIT_SECOND * units));
    const int64_t plea_share = 4 + (int64_t)(seconds * (JN_WORK_A_SECOND + JN_PLEA_WORK_A_UNIT_SECOND * units));
    uint32_t long_count = 0;
    const uint32_t next_long = next_long_request(nav, &long_count), present = schedule->turn.slot;
    if (!present || !has_long_request(nav, present - 1) || !jn_is_ready_for_plan(nav, present - 1))
        schedule->turn = (jn_long_turn){.slot = next_long};
    const int64_t spent = serve_short_turns(nav, long_count ? budget / 2 : budget, plea_share);
    if (long_count && !nav->grid.failed) take_long_turn(nav, budget - spent, long_count > 1);
    return nav->grid.failed ? JN_FAIL(error, JN_NO_MEMORY, "out of memory for paths") : JN_OK;
}

void jn_abandon_plans(jn_nav *nav) {
    if (nav->grid.bill) jn_refund_bill(nav->grid.bill);
    nav->grid.bill = NULL;
    nav->grid.revision++;
}

/// Has the trajectories that run near a change checked.
static void note_changes(jn_nav *nav) {
    for (size_t word = 0; nav->changed_sectors > 0 && word < jn_words_for(nav->handles->used); word++)
        for (uint64_t bits = nav->busy.bits[word]; bits; bits &= bits - 1) {
            const uint32_t slot = (uint32_t)word * 64 + jn_lowest_bit(bits);
            jn_plan *plan = &nav->agents[slot].plan;
            for (uint32_t left = nav->changed_sectors; left && plan->piece < plan->piece_count && !plan->is_blocked;
                 left &= left - 1)
                plan->needs_check |= jn_bounds_meet(plan->bounds, nav->changed[jn_lowest_bit(left)]);
            jn_update_sets(nav, slot);
        }
    nav->changed_sectors = 0;
}

void jn_apply_plans(jn_nav *nav) {
    // What is still owed is for the tiles that thoughts read. They cannot wait, and must not starve the searches.
    const int64_t owed = settle_bill(nav->planner), most = nav->planner->budget / 2;
    nav->schedule = nav->planner->schedule;
    nav->schedule.debt += owed < most ? owed : most;
    nav->grid.bill = NULL;
    if (nav->ledger.page_count > JN_MOST_LEDGER_PAGES + nav->busy.count) {
        nav->ledger.page_count = 0;
        nav->grid.revision++;
    }
    note_changes(nav);
    for (uint32_t k = 0; k < nav->planner->result_count; k++) {
        jn_apply_result(nav, &nav->planner->results[k]);
        jn_renew_envelope(nav, nav->planner->results[k].slot);
        jn_update_sets(nav, nav->planner->results[k].slot);
    }
}
