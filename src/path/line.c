// The line that a search finds a trajectory along: from the unit to its route, and along that up to the horizon.
#include "path/search.h"

/// A unit may stand nearer to an edge than routes go, and the waypoints will move away from it. So this asks for less
/// clearance than a route has.
bool jn_is_leg_open(jn_search *search, jn_vec from, jn_vec to) {
    const float needed = JN_LEG_WIDTH_SHARE * search->space.profile->half.y, length = jn_distance(from, to);
    const jn_vec seen = length > search->query.horizon ? jn_between(from, to, search->query.horizon / length) : to;
    return jn_is_line_clear(&search->space, from, seen, needed);
}

static jn_vec end_of_line(const jn_search *search) {
    return search->line.points[search->line.count - 1];
}

static void add_point(jn_search *search, jn_vec point) {
    if (!jn_make_room(&search->space, &search->line_corners, search->line.count + 1, sizeof(uint32_t))) return;
    search->line_corners[search->line.count] = search->next_corner;
    jn_append_point(&search->space, &search->line, point);
}

/// Adds a point on the way to a corner. Returns false once the line is as long as the horizon.
static bool extend_line(jn_search *search, jn_vec point, uint32_t corner) {
    const jn_vec last = end_of_line(search);
    const float leg = jn_distance(last, point), left = search->query.horizon - search->line_length;
    const bool is_cut = leg > jn_maxf(left + search->query.horizon / 4, 0);
    const jn_vec reached =
        is_cut ? jn_between(last, point, jn_minf(jn_maxf(left, search->query.horizon / 8) / leg, 1)) : point;
    search->next_corner = corner;
    add_point(search, reached);
    search->line_length += leg;
    search->beyond = jn_distance(reached, point);
    return !is_cut && !search->space.grid->failed;
}

/// Whether going straight from `place` to `next` is open, and no dearer than by way of `corner`.
static bool can_cut(jn_search *search, jn_vec place, jn_vec corner, jn_vec next) {
    const jn_closures *closures = &search->query.closures;
    const float length = jn_distance(corner, next), horizon = search->query.horizon;
    const jn_vec seen = length > horizon ? jn_between(corner, next, horizon / length) : next;
    if (!jn_is_line_open(&search->space, place, seen)) return false;
    const float by_corner =
        jn_line_cost(&search->space, closures, place, corner) + jn_line_cost(&search->space, closures, corner, seen);
    return jn_line_cost(&search->space, closures, place, seen) <= JN_PULL_TOLERANCE * by_corner;
}

/// Whether a unit at `place` would have to turn back for a point from which the line goes on to `next`.
static bool is_behind(jn_vec place, jn_vec point, jn_vec next) {
    return jn_dot(jn_sub(point, place), jn_sub(next, point)) < 0;
}

/// A unit beside the route skips the corners that it has passed, and one more if it can see the next at no greater cost.
static uint32_t corner_to_join(jn_search *search, const jn_vec *corners, uint32_t count, jn_vec origin) {
    const jn_vec place = search->query.drive.start.place;
    uint32_t corner = 0;
    for (uint32_t k = 0; k + 1 < count && jn_is_past_corner(place, k ? corners[k - 1] : origin, corners[k], corners[k + 1]);
         k++) {
        if (jn_distance(place, corners[k]) > search->query.horizon) break;
        if (jn_is_leg_open(search, place, corners[k + 1]) || search->query.has_slot) corner = k + 1;
    }
    if (search->query.file.pitch > 0 || corner + 1 == count ||
        jn_distance(place, corners[corner]) > search->query.horizon / 2)
        return corner;
    return corner + can_cut(search, place, corners[corner], corners[corner + 1]);
}

/// The metres of straight stroke into its slot that a unit has room for, if it comes from `from`.
static float lead_in_from(const jn_search *search, jn_vec from) {
    const jn_query *query = &search->query;
    const jn_vec local = jn_into(jn_sub(query->slot, from), query->entry);
    const float room = jn_turning_room(search->space.profile, &query->drive.limits);
    // Two opposite arcs of radius r shift a hull by d over 2√(r·d) of its way.
    // A longer shift is spread over the way, or a large group would first drive sideways through itself.
    const float spread = query->is_in_throng ? jn_maxf(fabsf(local.y) - JN_QUICK_SHIFT_ROOMS * room, 0) / JN_FILE_SLOPE : 0;
    const float shifting = 2 * sqrtf(room * jn_minf(fabsf(local.y), room)) + spread;
    const bool is_start = search->line.count == 1;
    const jn_vec heading = jn_times(query->drive.start.direction, query->drive.limits.gear);
    const float turn = is_start ? fabsf(jn_turn_between(heading, jn_normalised(jn_sub(query->slot, from)))) : 1;
    const float braking = is_start ? query->drive.speed * query->drive.speed / (2 * query->drive.limits.braking) : 0;
    // It can brake while it shifts.
    const float spare = local.x - jn_maxf(shifting + room * jn_minf(turn, 2) + search->space.profile->half.x, braking);
    const float length = jn_minf(query->lead_in, spare);
    return length >= search->space.profile->half.x ? length : 0;
}

/// Leads the line into the slot, if it can get there from its present end. Writes whether it then fits the horizon.
static bool lead_to_slot(jn_search *search, uint32_t last_corner, bool insists, bool *ends) {
    const jn_query *query = &search->query;
    const jn_vec from = end_of_line(search);
    const float length = lead_in_from(search, from);
    const jn_vec approach = jn_along(query->slot, query->entry, -length);
    const bool approaches = length > 0 && jn_is_on_map(search->space.grid, approach) &&
                            jn_is_line_open(&search->space, approach, query->slot) &&
                            jn_is_leg_open(search, from, approach);
    if (!approaches && !insists && !jn_is_leg_open(search, from, query->slot)) return false;
    *ends = extend_line(search, approaches ? approach : query->slot, last_corner);
    if (approaches) search->beyond += length;
    if (approaches && *ends) search->last_stroke = length;
    return true;
}

/// A member makes for the first section that it can reach without turning sharply, or else for the first that it can reach.
static uint32_t section_to_join(jn_search *search) {
    const jn_cross_sections *sections = &search->sections;
    const jn_vec place = search->query.drive.start.place;
    const float room = jn_turning_room(search->space.profile, &search->query.drive.limits);
    uint32_t best = sections->count;
    for (uint32_t k = 0; k < sections->count && k < JN_MOST_SKIPPED_SECTIONS; k++) {
        const jn_vec point = jn_point_in_file(&sections->items[k]);
        const jn_vec local = jn_into(jn_sub(point, place), sections->items[k].onwards);
        const bool turns_back =
            k + 1 < sections->count && is_behind(place, point, jn_point_in_file(&sections->items[k + 1]));
        const bool is_gentle =
            !turns_back && (search->query.file.pitch == 0 || JN_JOINING_SLOPE * (local.x - room / 2) >= fabsf(local.y));
        const bool is_open = jn_is_leg_open(search, place, point);
        if (is_open) best = k;
        if (is_gentle && (is_open || best < sections->count)) break;
    }
    return best < sections->count ? best : 0;
}

/// Adds a point of a file. A sharp corner is cut off where there is room, so that all who follow drive the same wide arc.
static bool extend_round_bend(jn_search *search, jn_vec point, jn_vec next, uint32_t corner) {
    const jn_limits *limits = &search->query.drive.limits;
    const jn_vec last = end_of_line(search), in = jn_normalised(jn_sub(point, last)),
                 out = jn_normalised(jn_sub(next, point));
    if (search->space.profile->round || jn_dot(in, out) > JN_SHARP_BEND_COSINE) return extend_line(search, point, corner);
    const float speed = JN_BEND_SPEED_SHARE * limits->top[limits->gear < 0];
    const float radius = jn_radius_at_speed(limits, speed);
    // The cut touches the arc in its middle.
    const float turn = fabsf(jn_turn_between(in, out));
    const jn_vec half = jn_direction_at(turn / 2), quarter = jn_direction_at(turn / 4);
    const float wanted = radius * (half.y / jn_maxf(half.x, JN_GEOMETRY_TOLERANCE) - quarter.y / quarter.x);
    const float longest = jn_minf(wanted, jn_minf(jn_distance(last, point), jn_distance(point, next)) / 2);
    for (int halvings = 0; halvings < JN_BEND_TRIES; halvings++) {
        const float cut = longest / (float)(1 << halvings);
        const jn_vec from = jn_along(point, in, -cut), to = jn_along(point, out, cut);
        if (jn_is_line_open(&search->space, from, to))
            return extend_line(search, from, corner) && extend_line(search, to, corner);
    }
    return extend_line(search, point, corner);
}

/// One of a group drives in its own file, and leaves the route for its slot once it is near and has a way there.
static bool lay_line_in_band(jn_search *search, const jn_vec *corners, uint32_t count, jn_vec origin,
                             uint32_t own_corners) {
    const jn_query *query = &search->query;
    const uint32_t first = search->first_corner;
    const float room = jn_turning_room(search->space.profile, &query->drive.limits);
    const float stride = jn_maxf(jn_maxf(JN_SECTION_ROOMS * room, JN_SECTION_SECONDS * search->space.profile->top[0]),
                                 JN_SECTION_WIDTHS * query->file.half_width);
    const float near = jn_distance(query->slot, corners[count - 1]) + query->lead_in + JN_LEAVING_ROOMS * room +
                       (query->file.pitch > 0 ? stride : 0);
    bool ends = false;
    const bool is_on_last_leg = first + 1 == count && !query->keeps_shape;
    const bool is_near = jn_distance(end_of_line(search), corners[count - 1]) <= near;
    if ((is_on_last_leg || is_near) && lead_to_slot(search, count - 1, false, &ends)) return ends;
    const jn_band_query band = {query->drive.start.place,
                                first ? corners[first - 1] : origin,
                                corners + first,
                                count - first,
                                own_corners > first ? own_corners - first : 0,
                                stride,
                                1.25F * query->horizon + stride,
                                query->file};
    jn_place_in_band(&search->sections, &search->space, &band);
    if (search->space.grid->failed) return false;
    for (uint32_t k = section_to_join(search); k < search->sections.count; k++) {
        const jn_cross_section *section = &search->sections.items[k];
        const bool is_last = k + 1 == search->sections.count;
        const bool is_end = is_last && section->to_end < JN_LEAST_CLEARANCE && first + section->corner + 1 == count;
        const jn_vec point = is_end ? section->base : jn_point_in_file(section);
        // On the inside of a bend, the points before and after it lie past each other.
        const bool is_loop = !is_last && search->line.count > 1 && section->offset != 0 &&
                             is_behind(end_of_line(search), point, jn_point_in_file(section + 1));
        if (is_loop && jn_is_leg_open(search, end_of_line(search), jn_point_in_file(section + 1))) continue;
        const bool is_overshoot = is_end || section->to_end < near - stride;
        if (is_overshoot && lead_to_slot(search, count - 1, false, &ends)) return ends;
        const bool goes_on = is_last
                                 ? extend_line(search, point, first + section->corner)
                                 : extend_round_bend(search, point, jn_point_in_file(section + 1), first + section->corner);
        if (!goes_on || (is_last && !is_end)) {
            search->beyond += section->to_end + jn_dot(jn_sub(query->slot, corners[count - 1]), query->entry);
            search->beyond = jn_maxf(search->beyond, jn_distance(end_of_line(search), query->slot));
            return false;
        }
    }
    (void)lead_to_slot(search, count - 1, true, &ends);
    return ends;
}

bool jn_lay_line(jn_search *search, const jn_vec *corners, uint32_t count) {
    const jn_query *query = &search->query;
    const bool is_given = !search->has_new_route, to_slot = query->has_slot && (is_given || search->is_detour);
    const jn_vec origin = is_given ? query->origin : query->drive.start.place;
    uint32_t corner = search->first_corner = is_given && query->joins ? corner_to_join(search, corners, count, origin) : 0;
    search->line.count = 0;
    search->line_length = search->last_stroke = 0;
    search->next_corner = corner;
    search->end = to_slot ? query->slot : corners[count - 1];
    add_point(search, query->drive.start.place);
    if (search->space.grid->failed) return false;
    if (to_slot && is_given) return lay_line_in_band(search, corners, count, origin, query->own_corners);
    while (corner + 1 < count && extend_line(search, corners[corner], corner))
        corner++;
    if (corner + 1 == count && !search->space.grid->failed) {
        bool ends = false;
        // A route that was searched for the slot itself ends there, but comes from any side.
        const bool lines_up =
            query->has_slot && !search->route_outcome.falls_short && lead_in_from(search, end_of_line(search)) > 0;
        if ((to_slot || lines_up) && lead_to_slot(search, corner, false, &ends)) return ends;
        ends = extend_line(search, corners[corner], corner);
        if (to_slot && ends) (void)lead_to_slot(search, corner, true, &ends);
        return ends;
    }
    for (const uint32_t last = (uint32_t)jn_min_size(count - 1, corner + JN_MOST_CORNERS_MEASURED); corner < last; corner++)
        search->beyond += jn_distance(corners[corner], corners[corner + 1]);
    search->beyond += jn_distance(corners[corner], search->end);
    return false;
}
