#include "path/search.h"

void jn_free_search(jn_search *search, jn_heap *heap) {
    jn_release(heap, search->pieces.items);
    jn_release(heap, search->line.points);
    jn_release(heap, search->line_corners);
    jn_release(heap, search->sections.items);
    jn_free_route_search(&search->route, heap);
    jn_free_trajectory_search(&search->trajectory, heap);
    jn_free_way_out(&search->way_out, heap);
}

void jn_start_search(jn_search *search, jn_cost_grid *grid, const jn_profile *profile, const jn_query *query) {
    search->query = *query;
    search->query.closures.radius = jn_closure_radius(profile);
    search->space = jn_space_in(grid, profile, query->layer);
    search->stage = JN_SEARCH_START;
    search->failed = search->is_detour = search->has_new_route = search->ends = false;
    search->route_outcome = search->outcome = query->outcome;
    search->pieces.count = 0;
    search->bypass = (jn_bypass){0};
}

static void check_pieces(jn_search *search) {
    const jn_query *query = &search->query;
    search->space.overhang_reach = JN_FAR; // The trajectory may have needed to overhang.
    const jn_allowance allowance = jn_allowance_at(&search->space, query->drive.start);
    // This sweep has other samples than the one that found the pieces, so it insists on a little less clearance.
    for (uint32_t k = 0; k < query->piece_count && !search->failed; k++) {
        const jn_piece *piece = &query->pieces[k];
        jn_use_layer(&search->space, jn_layer_of(piece->storey));
        // A deck has come or gone, so others would take the hull for above or below where it is.
        const bool has_old_storey = search->space.grid->decks->used > 0 &&
                                    !jn_is_like_storey(piece->storey, jn_storey_at(&search->space, piece->start.place));
        search->failed = has_old_storey || jn_sweep(&search->space, &allowance, piece->start, piece->motion,
                                                    JN_LEAST_CLEARANCE - JN_SWEEP_ERROR, false)
                                                   .share < 1;
    }
    if (search->space.profile->trailer_count > 0 && !search->failed && query->piece_count > 0) {
        const float done = jn_metres_into(query->pieces, query->drive.start.place) / fabsf(query->pieces->motion.length);
        search->failed = !jn_are_trailers_free(&search->space, query->pieces, query->piece_count, jn_clampf(done, 0, 1),
                                               query->drive.articulation);
    }
    search->stage = JN_SEARCH_DONE;
}

static void start_trajectory(jn_search *search, bool ends) {
    jn_trajectory_query drive = search->query.drive;
    const jn_goal *goal = &search->query.goal;
    search->outcome = search->route_outcome;
    search->ends = drive.ends = ends;
    drive.has_facing &= ends && !search->outcome.falls_short;
    drive.stops &= ends;
    if (search->last_stroke > 0) {
        drive.has_facing = true;
        drive.facing = jn_times(search->query.entry, drive.limits.gear);
        drive.stops = false;
        drive.tolerance = JN_ARRIVAL_TOLERANCE;
    }
    if (goal->range > 0 && !search->query.has_slot)
        drive.tolerance = jn_maxf(drive.tolerance, goal->range - jn_distance_to_goal(goal, search->end) - drive.tolerance);
    if (search->outcome.falls_short)
        drive.tolerance = jn_maxf(drive.tolerance, JN_SHORTFALL_RADII * search->space.profile->radius);
    const jn_vec aim = search->query.has_slot ? search->query.slot : goal->shape.centre;
    drive.slack = goal->range > 0 || search->last_stroke > 0 ? 0 : JN_FARTHEST_MISS - jn_distance(aim, search->end);
    search->stage = JN_SEARCH_TRAJECTORY;
    search->bypass.frontier = 0;
    drive.keeps_pace |= search->query.file.pitch > 0;
    const jn_vec ahead = jn_along(drive.start.place, drive.start.direction, drive.limits.gear * search->query.about_room);
    drive.backs_out = search->query.about_room > 0 && !jn_is_line_open(&search->space, drive.start.place, ahead);
    drive.keeps_near |= search->query.file.pitch > 0;
    if (!search->space.grid->failed) jn_start_trajectory(&search->trajectory, &search->space, &drive, &search->line);
}

static void start_route(jn_search *search) {
    const jn_query *query = &search->query;
    jn_goal goal = query->has_slot ? jn_goal_at(query->slot, 0) : query->goal;
    goal.layer = query->goal.layer;
    // A route from where the unit stalled would lead it back there after its retreat.
    const jn_vec place = query->drive.start.place, back = jn_along(place, query->drive.start.direction, query->retreat);
    const bool retreats =
        query->retreat != 0 && jn_is_on_map(search->space.grid, back) && jn_is_line_open(&search->space, place, back);
    jn_start_route(&search->route, retreats ? back : place, query->layer, &goal, &query->closures, query->in_haste);
    search->route.delays = query->delays;
    search->is_detour = false;
    search->stage = JN_SEARCH_ROUTE;
}

/// A long route that is blocked nearby is only mended up to the horizon.
static void start_detour(jn_search *search) {
    const jn_query *query = &search->query;
    const jn_goal goal = jn_goal_at(search->line.points[search->line.count - 1],
                                    jn_minf(JN_DETOUR_RADII * search->space.profile->radius, query->horizon / 4));
    jn_start_route(&search->route, query->drive.start.place, query->layer, &goal, &query->closures, query->in_haste);
    search->is_detour = true;
    search->stage = JN_SEARCH_ROUTE;
}

static void take_detour(jn_search *search) {
    const jn_query *query = &search->query;
    jn_polyline *corners = &search->route.corners;
    if (!search->route.reaches) {
        start_route(search);
        return;
    }
    search->own_corners =
        corners->count + (query->own_corners > search->next_corner ? query->own_corners - search->next_corner : 0);
    for (uint32_t corner = search->next_corner; corner < query->corner_count; corner++)
        jn_append_point(&search->space, corners, query->corners[corner]);
    search->has_new_route = true;
    // Nothing is known of the leg after the detour, so the trajectory stops there, to be carried on.
    float length = 0;
    for (uint32_t corner = 0; corner + query->corner_count - search->next_corner < corners->count; corner++)
        length += jn_distance(corner ? corners->points[corner - 1] : query->drive.start.place, corners->points[corner]);
    const float horizon = query->horizon;
    search->query.horizon = jn_minf(horizon, length * JN_DETOUR_SHARE);
    const bool ends = jn_lay_line_in_a_layer(search, corners->points, corners->count).ends;
    search->query.horizon = horizon;
    start_trajectory(search, ends);
}

static void try_given_route(jn_search *search) {
    const jn_query *query = &search->query;
    if (query->lead.count > 0 && jn_follow_lead(search)) {
        search->stage = JN_SEARCH_DONE;
        return;
    }
    search->pieces.count = 0;
    search->space.overhang_reach = 0;
    const jn_laid_line laid = jn_lay_line_in_a_layer(search, query->corners, query->corner_count);
    bool open = !laid.is_near_decks || laid.is_open || query->drive.keeps_line;
    for (uint32_t k = 1; k < search->line.count && open && !query->drive.keeps_line && !laid.is_near_decks; k++)
        open = jn_is_leg_open(search, search->line.points[k - 1], search->line.points[k]);
    if (open)
        start_trajectory(search, laid.ends);
    else if (!laid.is_near_decks && query->closures.count == 0 && search->beyond > query->horizon)
        start_detour(search);
    else
        start_route(search);
}

static float length_of_line(jn_vec start, const jn_vec *corners, uint32_t count) {
    float length = 0;
    for (uint32_t k = 0; k < count; start = corners[k++])
        length += jn_distance(start, corners[k]);
    return length;
}

/// Searches for a route round the bend that the trajectory is held up in. Returns false if it had better go on with that.
static bool start_bypass(jn_search *search) {
    const jn_trajectory_search *trajectory = &search->trajectory;
    jn_bypass *bypass = &search->bypass;
    jn_closures *closures = &search->query.closures;
    const bool is_held_up = trajectory->level > 0 || trajectory->steps_taken >= JN_STEPS_BEFORE_BYPASS;
    if (!is_held_up || trajectory->frontier == bypass->frontier) return false;
    bypass->frontier = trajectory->frontier;
    if (bypass->has_failed || search->query.drive.keeps_line || search->route_outcome.falls_short ||
        bypass->count == JN_MOST_BYPASSES || closures->count == JN_MOST_CLOSURES)
        return false;
    const jn_vec place = jn_trouble_place(trajectory, closures->radius + search->space.profile->spacing);
    const float near = 2 * closures->radius + trajectory->room;
    if (jn_distance(place, search->query.drive.start.place) < near || jn_distance(place, search->end) < near) return false;
    if (bypass->count++ == 0)
        bypass->longest = length_of_line(search->line.points[0], search->line.points, search->line.count) + search->beyond +
                          JN_BYPASS_ROOMS * trajectory->room;
    closures->centres[closures->count++] = place;
    start_route(search);
    return true;
}

static void give_up_bypass(jn_search *search) {
    search->query.closures.count -= search->bypass.count;
    search->bypass = (jn_bypass){.has_failed = true};
    search->is_detour = search->has_new_route = false;
    search->route_outcome = search->query.outcome;
    search->query.lead.count = 0;
    search->stage = JN_SEARCH_START;
}

static void take_route(jn_search *search) {
    const jn_route_search *route = &search->route;
    if (search->bypass.count > 0 &&
        (!route->reaches || route->cut_short ||
         length_of_line(route->from, route->corners.points, route->corners.count) > search->bypass.longest)) {
        give_up_bypass(search);
        return;
    }
    search->has_new_route = true;
    search->route_outcome.falls_short = !route->reaches || route->cut_short;
    search->route_outcome.cause = route->reaches && route->cut_short ? JN_CAUSE_TOO_TIGHT : JN_CAUSE_NONE;
    start_trajectory(search, jn_lay_line_in_a_layer(search, route->corners.points, route->corners.count).ends);
}

/// The trajectory ends in line with the slot, but for its tolerance, so the rest is straight on.
static void add_last_stroke(jn_search *search) {
    jn_pieces *pieces = &search->pieces;
    const jn_pose start = pieces->count ? jn_end_of_piece(&pieces->items[pieces->count - 1]) : search->query.drive.start;
    jn_motion motion = {jn_dot(jn_sub(search->query.slot, start.place), start.direction), 0};
    if (search->space.profile->trailer_count > 0 && motion.length < 0) return;
    jn_articulation articulation = search->trajectory.nodes[search->trajectory.best].articulation;
    motion.length *=
        jn_sweep_rig(&search->space, &search->trajectory.allowance, start, &articulation, motion, JN_LEAST_CLEARANCE, true)
            .share;
    if (fabsf(motion.length) < JN_STOP_TOLERANCE ||
        !jn_make_room(&search->space, &pieces->items, pieces->count + 1, sizeof(jn_piece)))
        return;
    for (uint32_t k = 0; k < pieces->count; k++)
        pieces->items[k].after += fabsf(motion.length);
    pieces->items[pieces->count++] = (jn_piece){.start = start, .motion = motion, .corner = search->line.count - 1};
    search->beyond = 0;
}

static void finish_search(jn_search *search) {
    const uint32_t count = search->has_new_route ? search->route.corners.count : search->query.corner_count;
    for (uint32_t k = 0; k < search->pieces.count && !search->space.grid->failed; k++) {
        jn_piece *piece = &search->pieces.items[k];
        piece->corner =
            (uint32_t)jn_min_size(search->line_corners[jn_min_size(piece->corner, search->line.count - 1)], count - 1);
        piece->after += search->beyond;
    }
    search->query.closures.count -= search->bypass.count;
    search->stage = JN_SEARCH_DONE;
}

/// Closes the place where the hull got no further, if another route might avoid it.
static bool close_trouble_place(jn_search *search) {
    jn_closures *closures = &search->query.closures;
    const jn_vec place = jn_trouble_place(&search->trajectory, closures->radius + search->space.profile->spacing);
    const bool is_at_end = jn_distance(place, search->end) < 2 * closures->radius;
    if (search->query.drive.keeps_line || is_at_end || search->route_outcome.cause == JN_CAUSE_TOO_TIGHT) return false;
    // A rig that cannot even set off along a second route is held where it stands, and each such search takes long.
    if (search->space.profile->trailer_count > 0 && closures->count > 0 && search->trajectory.frontier == 0 &&
        search->trajectory.state == JN_TRAJECTORY_GIVEN_UP)
        return false;
    search->route_outcome.uncertain |= closures->count == JN_MOST_CLOSURES;
    if (closures->count == JN_MOST_CLOSURES) return false;
    closures->centres[closures->count++] = place;
    return true;
}

/// Makes the retreat the whole trajectory, to be carried on from its end. Returns false if there is no room for one.
static bool take_retreat(jn_search *search) {
    const jn_pose start = search->query.drive.start;
    jn_motion motion = {search->query.retreat, 0};
    jn_articulation articulation = search->query.drive.articulation;
    const float bend = motion.length < 0 ? articulation.bends[0] : 0;
    motion.length *=
        jn_sweep_rig(&search->space, &search->trajectory.allowance, start, &articulation, motion, JN_LEAST_CLEARANCE, true)
            .share;
    if (fabsf(motion.length) < search->space.profile->half.y ||
        !jn_make_room(&search->space, &search->pieces.items, 1, sizeof(jn_piece)))
        return false;
    search->pieces.items[0] = (jn_piece){start, motion, .after = search->line_length + fabsf(motion.length), .bend = bend};
    search->pieces.count = 1;
    search->ends = false;
    finish_search(search);
    return true;
}

static void take_trajectory(jn_search *search) {
    const jn_trajectory_state state = search->trajectory.state;
    const jn_limits *limits = &search->query.drive.limits;
    if (search->query.retreat != 0 && take_retreat(search)) return;
    if (state != JN_TRAJECTORY_FOUND && search->last_stroke > 0) { // Any way into the slot will have to do.
        search->last_stroke = search->beyond = 0;
        search->line.points[search->line.count - 1] = search->query.slot;
        start_trajectory(search, true);
        return;
    }
    if (state != JN_TRAJECTORY_FOUND) {
        search->failed = fabsf(search->query.drive.speed) > JN_STANDING_SPEED;
        if (search->failed) {
            search->stage = JN_SEARCH_DONE;
            return;
        }
        if (search->bypass.count > 0) {
            give_up_bypass(search);
            return;
        }
        // Strokes that are shorter than any that were tried might free a hull that is wedged where it stands.
        const bool is_wedged =
            search->trajectory.frontier == 0 && search->trajectory.nodes[0].clearance < JN_MANOEUVRE_CLEARANCE;
        // Short of a goal that is out of reach anyway, how near it gets changes nothing.
        search->route_outcome.uncertain |=
            (state == JN_TRAJECTORY_GIVEN_UP || is_wedged) && !search->route_outcome.falls_short;
        if (close_trouble_place(search)) {
            start_route(search);
            return;
        }
        search->outcome = search->route_outcome;
        if (!search->outcome.falls_short)
            search->outcome = (jn_outcome){true, JN_CAUSE_TOO_TIGHT, search->outcome.uncertain};
        search->ends = true;
    }
    if (search->trajectory.has_no_berth && !search->outcome.falls_short)
        search->outcome = (jn_outcome){true, JN_CAUSE_TOO_TIGHT, search->outcome.uncertain};
    jn_take_trajectory(&search->trajectory, &search->space, &search->pieces);
    if (search->last_stroke > 0) add_last_stroke(search);
    const bool has_one_gear = limits->top[0] == 0 || limits->top[1] == 0;
    if (search->ends && has_one_gear && !search->space.profile->round) {
        jn_start_way_out(&search->way_out, &search->space, &search->pieces);
        search->stage = JN_SEARCH_WAY_OUT;
    } else {
        finish_search(search);
    }
}

static void advance_way_out(jn_search *search) {
    if (!search->way_out.done) {
        jn_advance_way_out(&search->way_out, &search->space, &search->query.drive.limits,
                           &search->trajectory.allowance.leader, &search->pieces);
        return;
    }
    if (search->way_out.shortened && !search->outcome.falls_short)
        search->outcome = (jn_outcome){true, JN_CAUSE_NO_WAY_OUT, false};
    finish_search(search);
}

void jn_advance_search(jn_search *search) {
    search->space.last = NULL; // Tiles may have been rebuilt or evicted since the last piece.
    search->space.work++;
    switch (search->stage) {
    case JN_SEARCH_START:
        (search->query.is_check ? check_pieces : search->query.corner_count ? try_given_route : start_route)(search);
        break;
    case JN_SEARCH_ROUTE:
        if (search->route.stage == JN_ROUTE_DONE)
            (search->is_detour ? take_detour : take_route)(search);
        else
            jn_advance_route(&search->route, &search->space);
        break;
    case JN_SEARCH_TRAJECTORY:
        if (search->trajectory.state != JN_TRAJECTORY_SEARCHING)
            take_trajectory(search);
        else if (!start_bypass(search))
            jn_advance_trajectory(&search->trajectory, &search->space);
        break;
    case JN_SEARCH_WAY_OUT: advance_way_out(search); break;
    case JN_SEARCH_DONE: break;
    }
}
