// Questions about where a kind can go.
#include "queries/curves.h"
#include "queries/free_space.h"
#include "steer/planner.h"
#include "world/bridges.h"

static bool fits_width(jn_space *space, jn_vec place) {
    const float half = space->profile->half.y;
    return jn_is_on_map(space->grid, place) && !jn_is_closed(space, place) &&
           jn_clearance_at(space, place, half, NULL) >= half;
}

static JN_NO_INLINE jn_status get_going(jn_world *world, jn_kind kind, jn_in points, size_t count, jn_out cost,
                                        jn_error *error) {
    jn_space space;
    JN_TRY(jn_open_space(world, kind, &space, error));
    JN_TRY(jn_open_vectors("points", &points, count, &world->terrain->axes, 2, DBL_MAX, error));
    if (count > 0) JN_TRY(jn_open_out("cost", &cost, JN_OUT_REAL, 1, error));
    for (size_t row = 0; row < count && jn_tend_cache(world, &space); row++) {
        const jn_vec place = jn_place_in(world->terrain, &points, row);
        const jn_node node = jn_node_near(&space, place);
        jn_use_layer(&space, jn_layer_in(world, &points, row, place));
        const jn_cost_tile *tile = fits_width(&space, place) ? jn_tile_with(&space, node) : NULL;
        jn_put_number(&cost, row, tile ? jn_weight_at(tile, jn_index_in_tile(node)) : 0);
    }
    return jn_close_space(&space, error);
}

jn_status jn_get_going(jn_world *world, jn_kind kind, jn_in points, size_t count, jn_out cost, jn_error *error) {
    JN_RETURN_STRICT(jn_status, get_going(world, kind, points, count, cost, error));
}

typedef struct trip {
    jn_vec start;
    uint32_t layer; ///< The layer of the start.
    jn_goal goal;
} trip;

static uint32_t layer_of_point(const jn_world *world, const double point[3], jn_vec place) {
    const jn_in in = jn_doubles(point, 3 * sizeof *point);
    return jn_layer_in(world, &in, 0, place);
}

/// Gives the search that queries borrow between steps.
static jn_status open_trip(jn_world *world, jn_kind kind, const double from[3], const double to[3], jn_space *space,
                           trip *asked, jn_search **search, jn_error *error) {
    jn_vec ends[2];
    JN_TRY(jn_open_space(world, kind, space, error));
    JN_TRY(jn_open_place(world->terrain, "from", from, &ends[0], error));
    JN_TRY(jn_open_place(world->terrain, "to", to, &ends[1], error));
    ends[0] = jn_onto_map(space->grid, ends[0]);
    *asked = (trip){ends[0], layer_of_point(world, from, ends[0]), jn_goal_at(ends[1], 0)};
    asked->goal.layer = layer_of_point(world, to, ends[1]);
    jn_planner *planner = jn_open_planner(&world->nav, error);
    if (!planner) return JN_NO_MEMORY;
    *search = &planner->quick;
    return JN_OK;
}

/// Returns the kind's components, or NULL.
static jn_components *start_question(const jn_world *world, jn_space *space, jn_route_search *route, const trip *asked) {
    static const jn_closures none;
    jn_components *components = jn_components_of(world, space);
    if (components) jn_refresh_components(components, space);
    jn_start_route(route, asked->start, asked->layer, &asked->goal, &none, false);
    route->components = components;
    return components;
}

static void write_corners(const jn_world *world, const jn_route_search *route, jn_path *path) {
    const jn_polyline *corners = &route->corners;
    const jn_vec start = route->from;
    jn_vec last = start;
    path->count = 0;
    path->length = 0;
    for (uint32_t k = 0; k <= corners->count; k++) {
        const jn_vec corner = k == 0 ? start : corners->points[k - 1];
        if (path->points && path->count < path->capacity)
            jn_point_of(world, k == 0 ? route->layer : route->corner_layers[k - 1], corner, path->points[path->count]);
        path->count++;
        path->length += jn_distance(last, corner) * world->terrain->axes.scale;
        last = corner;
    }
}

/// The next search may find another route in the place of this one, and still come back to this one.
static void keep_route(jn_planner *planner, jn_space *space) {
    const jn_polyline *found = &planner->quick.route.corners;
    planner->points.count = 0;
    for (uint32_t k = 0; k < found->count; k++)
        jn_append_point(space, &planner->points, found->points[k]);
}

/// Adds a search's pieces to those of the curve. Returns whether the curve goes on, in another layer, and makes the query
/// for that.
static bool extend_curve(jn_planner *planner, jn_space *space, jn_query *query) {
    const jn_search *search = &planner->quick;
    const uint32_t first = planner->pieces.count;
    jn_space own = jn_space_in(space->grid, space->profile, search->space.layer);
    jn_replace_pieces(&own, &planner->pieces, first, &search->pieces);
    jn_mark_storeys(&own, &planner->pieces, first, &planner->spare_pieces);
    if (search->ends || search->pieces.count == 0 || space->grid->failed) return false;
    const jn_piece *last = &search->pieces.items[search->pieces.count - 1];
    query->drive.start = jn_end_of_piece(last);
    query->layer = own.layer;
    if (search->has_new_route) keep_route(planner, space);
    query->corners = (search->has_new_route ? planner->points.points : query->corners) + last->corner;
    query->corner_count = (search->has_new_route ? planner->points.count : query->corner_count) - last->corner;
    return !space->grid->failed;
}

/// `search` has the route.
static void find_curve(const jn_world *world, jn_space *space, jn_search *search, const trip *asked, jn_path *path) {
    enum { MOST_PARTS = 4096 };
    jn_planner *planner = world->nav.planner;
    keep_route(planner, space);
    if (space->grid->failed) return;
    const jn_polyline *corners = &planner->points;
    const jn_vec along = jn_normalised(jn_sub(corners->points[0], asked->start));
    const jn_vec direction =
        path->has_heading ? jn_direction_of(jn_heading_in(&world->terrain->axes, path->heading)) : along;
    jn_limits limits = jn_limits_of(space->profile, 1, 1, JN_FAR, false);
    if (limits.top[0] + limits.top[1] == 0) return;
    if (space->profile->round && limits.gear > 0) limits.top[1] = 0;
    const jn_piece standing = {.start = {asked->start, direction}};
    jn_query query = {{standing.start, 0, limits, .stops = true, .tolerance = JN_ARRIVAL_TOLERANCE},
                      asked->goal,
                      asked->layer,
                      JN_FAR,
                      .corners = corners->points,
                      .corner_count = corners->count,
                      .outcome.falls_short = !path->reaches};
    planner->pieces.count = 0;
    for (int part = 0; part == 0 || (extend_curve(planner, space, &query) && part < MOST_PARTS); part++) {
        jn_start_search(search, space->grid, space->profile, &query);
        while (search->stage != JN_SEARCH_DONE && jn_tend_cache(world, space))
            jn_advance_search(search);
        if (space->grid->failed) return;
    }
    path->curve_reaches = search->ends && !search->outcome.falls_short;
    const uint32_t count = planner->pieces.count;
    path->curve_count = jn_write_curve(world, &limits, count ? planner->pieces.items : &standing, count ? count : 1, 0,
                                       path->curve, path->curve_capacity);
}

static JN_NO_INLINE jn_status find_path(jn_world *world, jn_kind kind, const double from[3], const double to[3],
                                        jn_path *given, jn_error *error) {
    jn_path path = {0};
    jn_space space;
    trip asked;
    jn_search *search = NULL;
    JN_TRY(jn_take_def("path", given, &path, sizeof path, error));
    JN_TRY(open_trip(world, kind, from, to, &space, &asked, &search, error));
    if (path.curve) JN_TRY(jn_check_range("heading", path.heading, -JN_MAX_ANGLE, JN_MAX_ANGLE, error));
    if (path.curve && path.heading != 0 && !path.has_heading)
        return JN_FAIL(error, JN_INVALID, "heading is given, but has_heading is not set");
    (void)start_question(world, &space, &search->route, &asked);
    while (search->route.stage != JN_ROUTE_DONE && jn_tend_cache(world, &space))
        jn_advance_route(&search->route, &space);
    JN_TRY(jn_close_space(&space, error));
    write_corners(world, &search->route, &path);
    path.reaches = search->route.reaches;
    path.curve_reaches = false;
    path.curve_count = 0;
    if (path.curve) find_curve(world, &space, search, &asked, &path);
    JN_TRY(jn_close_space(&space, error));
    return jn_give_def("path", given, &path, sizeof path, error);
}

jn_status jn_find_path(jn_world *world, jn_kind kind, const double from[3], const double to[3], jn_path *path,
                       jn_error *error) {
    JN_RETURN_STRICT(jn_status, find_path(world, kind, from, to, path, error));
}

static bool is_straight_open(const jn_world *world, jn_space *space, jn_route_search *route) {
    while (route->stage == JN_ROUTE_STRAIGHT && jn_tend_cache(world, space))
        jn_advance_route(route, space);
    return route->reaches;
}

static bool are_nodes_joined(const jn_world *world, jn_space *space, jn_route_search *route, jn_components *components) {
    jn_reach *reach = &route->reach;
    jn_use_layer(space, route->layer);
    jn_start_reach(reach, space, route->from, &route->goal);
    const jn_verdict verdict = jn_look_up_reach(components, space, reach);
    if (verdict != JN_UNKNOWN) return verdict == JN_JOINED;
    // Once either flood has run dry, the nearest place to the goal does not matter.
    while (reach->exact && !reach->done && reach->backward.count > 0 && jn_tend_cache(world, space))
        jn_advance_reach(reach, space);
    if (components) components->wasted += space->work;
    return reach->exact && reach->done;
}

static JN_NO_INLINE jn_status is_reachable(jn_world *world, jn_kind kind, const double from[3], const double to[3],
                                           bool *reachable, jn_error *error) {
    jn_space space;
    trip asked;
    jn_search *search = NULL;
    JN_NEED(reachable, error);
    JN_TRY(open_trip(world, kind, from, to, &space, &asked, &search, error));
    jn_route_search *route = &search->route;
    jn_components *components = start_question(world, &space, route, &asked);
    // A straight line needs less room than nodes do, so it may join what they part. Without labels it is the quicker test.
    if (components)
        *reachable = are_nodes_joined(world, &space, route, components) || is_straight_open(world, &space, route);
    else
        *reachable = is_straight_open(world, &space, route) || are_nodes_joined(world, &space, route, NULL);
    return jn_close_space(&space, error);
}

jn_status jn_is_reachable(jn_world *world, jn_kind kind, const double from[3], const double to[3], bool *reachable,
                          jn_error *error) {
    JN_RETURN_STRICT(jn_status, is_reachable(world, kind, from, to, reachable, error));
}

static bool is_free_spot(const jn_nav *nav, jn_space *space, jn_vec place) {
    enum { HEADINGS = 8 };
    const float radius = space->profile->radius, reach = jn_minf(radius, JN_LONGEST_REACH * space->profile->spacing);
    if (!jn_is_on_map(space->grid, place) || jn_is_closed(space, place) ||
        jn_clearance_at(space, place, reach, NULL) < reach)
        return false;
    for (int k = 0; reach < radius && k < HEADINGS; k++) { // A long hull reaches further than that question can.
        const jn_vec arm = jn_times(jn_direction_at((float)k * JN_HALF_TURN / HEADINGS), radius - reach);
        if (!jn_is_line_clear(space, jn_sub(place, arm), jn_add(place, arm), reach)) return false;
    }
    JN_FOR_EACH_NEARBY (&nav->obstacles.grid, place, radius, near) {
        const jn_shape *obstacle = &nav->obstacles.items[near.item];
        if (obstacle->stops & space->profile->category && jn_shape_distance(obstacle, place) < radius) return false;
    }
    JN_FOR_EACH_NEARBY (&nav->crowd, place, radius, near) {
        const jn_rectangle hull = jn_hull_of(nav, near.item);
        if (jn_rectangle_distance(&hull, place) < radius && jn_is_in_layer(nav->bodies[near.item].storey, space->layer))
            return false;
    }
    return true;
}

static JN_NO_INLINE jn_status find_free_spot(jn_world *world, jn_kind kind, const double point[3], double radius,
                                             double spot[3], bool *found, jn_error *error) {
    enum { MOST_RINGS = 2048 };
    jn_space space;
    jn_vec centre;
    JN_TRY(jn_open_space(world, kind, &space, error));
    JN_TRY(jn_open_place(world->terrain, "point", point, &centre, error));
    jn_use_layer(&space, layer_of_point(world, point, centre));
    JN_NEED(spot, error);
    JN_NEED(found, error);
    const float pitch = jn_clampf(JN_FREE_SPOT_WIDTHS * 2 * space.profile->half.y, 0.5F, 32);
    JN_TRY(jn_check_range("radius", radius, 0, MOST_RINGS * (double)pitch * world->terrain->axes.scale, error));
    if (!world->nav.bodies_fresh) jn_note_awake_bodies(world);
    float best = (float)(radius / world->terrain->axes.scale);
    *found = false;
    for (int ring = 0; (float)ring * pitch <= best && jn_tend_cache(world, &space); ring++)
        for (int j = -ring; j <= ring; j++)
            for (int i = -ring; i <= ring; i += j == -ring || j == ring ? 1 : 2 * ring) {
                const jn_vec offset = {(float)i * pitch, (float)j * pitch};
                if (jn_length(offset) > best || (*found && jn_length(offset) == best) ||
                    !is_free_spot(&world->nav, &space, jn_add(centre, offset)))
                    continue;
                best = jn_length(offset);
                *found = true;
                jn_point_of(world, space.layer, jn_add(centre, offset), spot);
            }
    return jn_close_space(&space, error);
}

jn_status jn_find_free_spot(jn_world *world, jn_kind kind, const double point[3], double radius, double spot[3],
                            bool *found, jn_error *error) {
    JN_RETURN_STRICT(jn_status, find_free_spot(world, kind, point, radius, spot, found, error));
}
