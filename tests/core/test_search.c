// The parts of one unit's search, called alone: prices, waypoints, berths, and the work that it all takes.
#include "trips.h"

#include "steer/planner.h"
#include "steer/tracker.h"
#include "world/world.h"

static jn_space space_of(const scene *s) {
    (void)route_between(s, 1, 1, 1, 1); // It sets the free space up.
    return jn_space_of(&s->world->nav.grid, &s->world->nav.profiles[s->kind - 1]);
}

static jn_limits limits_in(const jn_space *space) {
    return jn_limits_of(space->profile, 1, 1, JN_FAR, false);
}

/// The cost of a motion on plain ground, after one in `gear`.
static float price_of(jn_preset_id preset, int8_t gear, jn_motion motion) {
    scene s = level_square(100, jn_preset(preset));
    const jn_space space = space_of(&s);
    jn_pose_node parent = {.gear = gear}, node = {.curve = {1, {motion}}};
    jn_trajectory_search search = {.query.limits = limits_in(&space), .nodes = &parent};
    search.room = jn_turning_room(space.profile, &search.query.limits);
    assert_true(jn_price_node(&search, &node, 1));
    end_scene(&s);
    return node.cost;
}

TEST(reversing_and_changing_gear_cost_more_than_driving_on) {
    NEAR(price_of(JN_JEEP, 1, (jn_motion){10, 0}), 10, 1e-4);
    assert_true(price_of(JN_JEEP, -1, (jn_motion){10, 0}) > 11);
    assert_true(price_of(JN_JEEP, -1, (jn_motion){-10, 0}) > 11);
}

TEST(a_turn_on_the_spot_costs_at_least_the_swing_of_the_hulls_ends) {
    assert_true(price_of(JN_TANK, 0, (jn_motion){0, 1}) >= jn_preset(JN_TANK).size[0] / 2);
}

TEST(a_tight_bend_costs_more_than_a_wide_one_but_no_more_than_reversing) {
    const float tight = price_of(JN_JEEP, 1, (jn_motion){6, 1});
    assert_true(tight > price_of(JN_JEEP, 1, (jn_motion){6, 0.1F}));
    assert_true(tight < price_of(JN_JEEP, -1, (jn_motion){-6, 0}));
}

/// The caller releases the items.
static jn_waypoints waypoints_along(jn_space *space, jn_vec *points, uint32_t count) {
    jn_waypoints waypoints = {0};
    const jn_limits limits = limits_in(space);
    jn_place_waypoints(&waypoints, space, &(jn_polyline){points, count}, &limits, false, true);
    return waypoints;
}

TEST(a_gate_in_a_thin_wall_has_a_waypoint_that_is_driven_to) {
    for (int k = 0; k < 8; k++) {
        scene s = level_square(100, jn_preset(JN_TRUCK));
        const double x = 50 + 0.5 * k, half = s.def.size[1] / 2 + 0.2;
        add_wall(&s, x - 0.1, -1, x + 0.1, 50 - half), add_wall(&s, x - 0.1, 50 + half, x + 0.1, 101);
        jn_space space = space_of(&s);
        const jn_waypoints waypoints = waypoints_along(&space, (jn_vec[]){{20, 50}, {80, 50}}, 2);
        double nearest = INFINITY;
        for (const jn_waypoint *at = waypoints.items; at < waypoints.items + waypoints.count; at++)
            if (at->pose_count) nearest = fmin(nearest, fabs(at->poses[0].place.x - x));
        NEAR(nearest, 0, JN_WAYPOINT_NODES * space.profile->spacing / 2 + 0.1);
        jn_release(space.grid->heap, waypoints.items);
        end_scene(&s);
    }
}

TEST(waypoints_ease_away_from_a_wall_that_the_line_starts_beside) {
    scene s = level_square(100, jn_preset(JN_TRUCK));
    add_wall(&s, -1, 40, 101, 50);
    jn_space space = space_of(&s);
    const jn_waypoints waypoints = waypoints_along(&space, (jn_vec[]){{20, 51.5F}, {80, 51.5F}}, 2);
    for (const jn_waypoint *at = waypoints.items + 1; at < waypoints.items + waypoints.count; at++) {
        const jn_vec leg = jn_sub(at->poses[0].place, at[-1].poses[0].place);
        assert_true(fabsf(leg.y) < leg.x);
    }
    assert_true(waypoints.items[waypoints.count / 2].poses[0].place.y > 50 + space.profile->radius);
    jn_release(space.grid->heap, waypoints.items);
    end_scene(&s);
}

TEST(a_sharp_bend_has_a_second_pose_nearer_its_inner_corner) {
    scene s = level_square(100, jn_preset(JN_TRUCK));
    add_wall(&s, -1, 50, 50, 101);
    jn_space space = space_of(&s);
    const jn_waypoints waypoints = waypoints_along(&space, (jn_vec[]){{10, 48}, {52, 48}, {52, 90}}, 3);
    const jn_vec corner = {50, 50};
    int inner = 0;
    for (const jn_waypoint *at = waypoints.items; at < waypoints.items + waypoints.count; at++) {
        if (at->pose_count < 2) continue;
        BETWEEN(jn_distance(at->poses[1].place, corner), s.def.size[1] / 2, jn_distance(at->poses[0].place, corner));
        inner++;
    }
    assert_true(inner > 0);
    jn_release(space.grid->heap, waypoints.items);
    end_scene(&s);
}

TEST(berths_fit_the_hull_and_offer_two_ways_in) {
    scene s = level_square(100, jn_preset(JN_TRUCK));
    add_wall(&s, -1, 60, 101, 80);
    jn_space space = space_of(&s);
    jn_waypoint last = {.poses = {{{50, 56.7F}, {1, 0}}}, .pose_count = 1};
    assert_true(jn_add_berths(&last, &space, 0.85F));
    assert_int_equal(last.pose_count, JN_WAYPOINT_POSES);
    for (const jn_pose *at = last.poses + 1; at < last.poses + last.pose_count; at++)
        assert_true(hull_clearance(&s, at->place.x, at->place.y, jn_bearing(at->direction)) > 0.05);
    assert_true(fabsf(jn_dot(last.poses[1].direction, last.poses[3].direction)) < cos(JN_PI / 6));
    end_scene(&s);
}

TEST(a_berth_is_no_further_from_its_goal_than_room_requires) {
    scene s = level_square(100, jn_preset(JN_TRUCK));
    const double half = s.def.size[1] / 2 + 0.2;
    // The slot widens by 1 cm in each metre, so a place further along it has a little more room.
    add_box(&s, (jn_area){{{30, 50 + half}, {70, 52 + half}}, 0.01});
    add_box(&s, (jn_area){{{30, 48 - half}, {70, 50 - half}}, -0.01});
    jn_space space = space_of(&s);
    jn_waypoint last = {.poses = {{{50, 50}, {1, 0}}}, .pose_count = 1};
    assert_true(jn_add_berths(&last, &space, 0.85F) && last.pose_count > 1);
    NEAR(jn_distance(last.poses[1].place, last.poses[0].place), 0, 0.01);
    end_scene(&s);
}

static jn_query query_in(const jn_space *space, jn_vec from, float heading, jn_vec to) {
    return (jn_query){.drive = {{from, jn_direction_at(heading)},
                                .limits = limits_in(space),
                                .stops = true,
                                .tolerance = JN_ARRIVAL_TOLERANCE},
                      .goal = jn_goal_at(to, 0),
                      .horizon = JN_FAR};
}

/// The search must not fall short. The caller frees it.
static void run_search(jn_search *search, const jn_space *space, const jn_query *query) {
    *search = (jn_search){.failed = false};
    jn_start_search(search, space->grid, space->profile, query);
    while (search->stage != JN_SEARCH_DONE)
        jn_advance_search(search);
    assert_false(search->failed || search->outcome.falls_short);
}

TEST(a_hull_that_has_stalled_first_backs_away_as_far_as_there_is_room) {
    scene s = level_square(120, jn_preset(JN_TRUCK));
    add_wall(&s, 20, 0, 30, 120);
    const jn_space space = space_of(&s);
    for (int is_near_wall = 0; is_near_wall < 2; is_near_wall++) {
        const float room = is_near_wall ? 3 : 20;
        jn_query query = query_in(&space, (jn_vec){30 + s.def.size[0] / 2 + room, 60}, 0, (jn_vec){100, 60});
        query.retreat = -8;
        jn_search search;
        run_search(&search, &space, &query);
        assert_true(search.pieces.count == 1 && !search.ends && search.pieces.items[0].motion.turn == 0);
        NEAR(search.pieces.items[0].motion.length, -fmin(room, 8), 0.15);
        jn_free_search(&search, space.grid->heap);
    }
    end_scene(&s);
}

// A better manoeuvre can nearly always be found, so the search has to settle for one in time.
TEST(a_truck_finds_its_way_through_a_tight_gate_with_the_work_of_50_ms) {
    enum { HEADINGS = 6 };
    scene s = level_square(120, jn_preset(JN_TRUCK));
    const double half = s.def.size[1] / 2 + 0.3;
    add_wall(&s, 58, -1, 62, 60 - half), add_wall(&s, 58, 60 + half, 62, 121);
    const jn_space space = space_of(&s);
    int64_t work = 0;
    for (int heading = 0; heading < HEADINGS; heading++) {
        const jn_query query = query_in(&space, (jn_vec){40, 30}, (float)heading, (jn_vec){85, 35});
        jn_search search;
        run_search(&search, &space, &query);
        work += search.space.work;
        jn_free_search(&search, space.grid->heap);
    }
    assert_in_range(work / HEADINGS, 1, JN_WORK_A_SECOND / 20);
    end_scene(&s);
}

// The hull's diagonal is 8.5 m, so it can turn on the spot anywhere along the middle of these streets.
TEST(a_tank_seldom_tries_a_manoeuvre_in_streets_of_12_m) {
    enum { TRIPS = 100 };
    scene s = level_square(200, jn_preset(JN_TANK));
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++)
            add_wall(&s, 40 * i + 6, 40 * j + 6, 40 * i + 34, 40 * j + 34);
    const jn_space space = space_of(&s);
    uint64_t seed = 1;
    int manoeuvres = 0;
    for (int n = 0; n < TRIPS; n++) {
        const jn_vec from = {(float)random_between(&seed, 20, 180), 80};
        const jn_vec to = {120, (float)random_between(&seed, 20, 180)};
        const jn_query query = query_in(&space, from, (float)random_between(&seed, -JN_PI, JN_PI), to);
        jn_search search;
        run_search(&search, &space, &query);
        manoeuvres += search.trajectory.cells.count > 0;
        jn_free_search(&search, space.grid->heap);
    }
    assert_in_range(manoeuvres, 0, TRIPS / 10);
    end_scene(&s);
}

// The line runs round a block, and one of its corners is walled in, so that the hull has to shunt there.
TEST(a_line_that_can_be_driven_once_can_be_driven_lap_after_lap) {
    enum { LAPS = 5, POINTS = 4 * LAPS + 1 };
    static const jn_vec corners[] = {{50, 50}, {80, 50}, {80, 80}, {50, 80}};
    jn_vec line[POINTS];
    for (int k = 0; k < POINTS; k++)
        line[k] = corners[k % 4];
    for (int preset = 0; preset <= JN_TRUCK; preset++) {
        scene s = level_square(200, jn_preset(preset));
        const double half = s.def.size[1] / 2 + 0.31 * s.def.size[0];
        add_wall(&s, 50 + half, 50 + half, 80 - half, 80 - half);
        add_wall(&s, 80 + half, 30, 100, 100), add_wall(&s, 65, 30, 100, 50 - half);
        jn_space space = space_of(&s);
        jn_trajectory_query query = query_in(&space, line[0], 0, line[0]).drive;
        query.keeps_line = query.ends = true;
        for (uint32_t laps = 1; laps <= LAPS; laps += LAPS - 1) {
            jn_trajectory_search search = {.room = 0};
            jn_start_trajectory(&search, &space, &query, &(jn_polyline){line, 4 * laps + 1});
            while (search.state == JN_TRAJECTORY_SEARCHING)
                jn_advance_trajectory(&search, &space);
            assert_int_equal(search.state, JN_TRAJECTORY_FOUND);
            jn_free_trajectory_search(&search, space.grid->heap);
        }
        end_scene(&s);
    }
}

/// No search would find this route, which has a needless bend. Its first leg is planned up to x = 120.
static const jn_vec bent_route[] = {{400, 100}, {400, 300}, {550, 100}};

static jn_query query_along_bent_route(const jn_space *space) {
    jn_query query = query_in(space, (jn_vec){20, 100}, 0, bent_route[2]);
    query.corners = bent_route, query.corner_count = COUNT_OF(bent_route), query.horizon = 100;
    return query;
}

static bool keeps_bend(const jn_search *search) {
    const jn_polyline *route = &search->route.corners;
    return route->count > 1 && jn_distance(route->points[route->count - 2], bent_route[1]) == 0;
}

TEST(a_long_route_that_is_blocked_nearby_is_only_mended) {
    for (int covered = 0; covered < 2; covered++) {
        scene s = level_square(600, jn_preset(JN_APC));
        add_wall(&s, 60, 90, 62, 110);
        if (covered) add_wall(&s, 110, 70, 130, 130); // On the point that the detour leads back to.
        const jn_space space = space_of(&s);
        const jn_query query = query_along_bent_route(&space);
        jn_search search;
        run_search(&search, &space, &query);
        assert_true(search.has_new_route && keeps_bend(&search));
        BETWEEN(jn_end_of_piece(&search.pieces.items[search.pieces.count - 1]).place.x, 40, 110);
        assert_true(search.line.points[search.line.count - 1].x < 110);
        jn_free_search(&search, space.grid->heap);
        end_scene(&s);
    }
}

TEST(a_detour_that_cannot_get_back_to_the_route_gives_way_to_a_new_route) {
    scene s = level_square(600, jn_preset(JN_APC));
    add_wall(&s, 60, 40, 200, 160);
    const jn_space space = space_of(&s);
    const jn_query query = query_along_bent_route(&space);
    jn_search search;
    run_search(&search, &space, &query);
    assert_true(search.has_new_route && !keeps_bend(&search));
    jn_free_search(&search, space.grid->heap);
    end_scene(&s);
}

TEST(a_trajectory_that_is_to_be_carried_on_leaves_room_to_turn_before_its_horizon) {
    scene s = level_square(600, jn_preset(JN_APC));
    const jn_space space = space_of(&s);
    const jn_query query = query_along_bent_route(&space);
    jn_search search;
    run_search(&search, &space, &query);
    BETWEEN(jn_end_of_piece(&search.pieces.items[search.pieces.count - 1]).place.x, 70, 120 - s.def.turn_radius);
    jn_free_search(&search, space.grid->heap);
    end_scene(&s);
}

TEST(a_unit_beside_a_route_skips_a_corner_that_it_has_no_need_of) {
    scene s = level_square(600, jn_preset(JN_APC));
    const jn_space space = space_of(&s);
    jn_query query = query_along_bent_route(&space);
    query.drive.start.place = (jn_vec){380, 120}, query.joins = true;
    jn_search search;
    run_search(&search, &space, &query);
    assert_int_equal(search.pieces.items[0].corner, 1);
    jn_free_search(&search, space.grid->heap);
    end_scene(&s);
}

// A search whose query changes has to do all its work again.
TEST(a_long_search_keeps_its_goal_while_its_target_moves) {
    scene s = level_square(200, jn_preset(JN_INFANTRY));
    add_wall(&s, 50, -1, 51, 190), add_wall(&s, 100, 10, 101, 201);
    const jn_unit target = add_unit(&s, 150, 100, 0);
    OK(jn_cruise(s.world, jn_one(target), jn_same(1), jn_same(0), &error));
    trip t = trip_from(&s, 10, 10, 0);
    give(&t, GO(.target = target));
    run(&s, 0.002, 1000);
    const jn_vec goal = jn_query_of(&s.world->nav, jn_unit_index(t.unit)).query.goal.shape.centre;
    run(&s, 0.002, 1000);
    assert_int_equal(order_on(&t).curve_count, 0);
    NEAR(jn_distance(jn_query_of(&s.world->nav, jn_unit_index(t.unit)).query.goal.shape.centre, goal), 0, 0);
    end_scene(&s);
}

TEST(a_vehicle_at_speed_brakes_for_a_turn_instead_of_swinging_wide) {
    scene s = level_square(600, jn_preset(JN_JEEP));
    const jn_space space = space_of(&s);
    jn_query query = query_in(&space, (jn_vec){300, 300}, 0, (jn_vec){200, 300});
    query.drive.speed = s.def.max_speed;
    jn_search search;
    run_search(&search, &space, &query);
    const double braking_distance = s.def.max_speed * s.def.max_speed / (2 * s.def.braking);
    for (const jn_piece *piece = search.pieces.items; piece < search.pieces.items + search.pieces.count; piece++) {
        NEAR(piece->start.place.y, 300, 3 * s.def.turn_radius);
        assert_true(piece->start.place.x < 300 + 1.5 * braking_distance + s.def.turn_radius);
    }
    assert_in_range(search.space.work, 1, JN_SHORT_TURN_WORK); // A moving unit gets no second turn.
    jn_free_search(&search, space.grid->heap);
    end_scene(&s);
}

/// Starts a search from (50, 50), facing east, for a goal 30 m behind.
static void start_turning_round(jn_trajectory_search *search, jn_space *space) {
    jn_vec line[] = {{50, 50}, {20, 50}};
    jn_query query = query_in(space, line[0], 0, line[1]);
    query.drive.ends = true;
    *search = (jn_trajectory_search){.room = 0};
    jn_start_trajectory(search, space, &query.drive, &(jn_polyline){line, 2});
}

/// Takes the steps from a pose. Returns the forward one that turns left for a `side` of 1, right for -1, or not at all.
static uint32_t step_forward(jn_trajectory_search *search, jn_space *space, uint32_t from, int side) {
    const uint32_t first = search->node_count;
    jn_clear_table(&search->cells);
    jn_step_from(search, space, from);
    for (uint32_t number = first; number < search->node_count; number++) {
        const jn_motion motion = search->nodes[number].curve.motions[0];
        if (motion.length > 0 && (motion.turn > 0) - (motion.turn < 0) == side) return number;
    }
    fail_msg("there is no step to side %d", side);
    return 0;
}

TEST(a_stroke_that_has_no_room_for_its_length_is_cut_short) {
    scene s = level_square(100, jn_preset(JN_TRUCK));
    add_wall(&s, 51 + s.def.size[0] / 2, -1, 70, 101);
    jn_space space = space_of(&s);
    jn_trajectory_search search;
    start_turning_round(&search, &space);
    const uint32_t stroke = step_forward(&search, &space, 0, 0);
    BETWEEN(search.nodes[stroke].pose.place.x, 50.5, 50.95);
    jn_free_trajectory_search(&search, space.grid->heap);
    end_scene(&s);
}

TEST(a_manoeuvre_that_weaves_costs_more_than_one_that_holds_its_lock) {
    scene s = level_square(100, jn_preset(JN_TRUCK));
    jn_space space = space_of(&s);
    jn_trajectory_search search;
    start_turning_round(&search, &space);
    const uint32_t left = step_forward(&search, &space, 0, 1);
    const uint32_t held = step_forward(&search, &space, left, 1), weaved = step_forward(&search, &space, left, -1);
    assert_true(search.nodes[weaved].cost > search.nodes[held].cost + 0.1F);
    jn_free_trajectory_search(&search, space.grid->heap);
    end_scene(&s);
}

TEST(a_manoeuvre_in_two_gears_tries_no_loop) {
    scene s = level_square(100, jn_preset(JN_TRUCK));
    jn_space space = space_of(&s);
    jn_trajectory_search search;
    start_turning_round(&search, &space);
    const uint32_t from = step_forward(&search, &space, 0, 0), first = search.node_count;
    jn_shoot_from_step(&search, &space, from);
    assert_true(search.node_count > first);
    for (const jn_pose_node *shot = search.nodes + first; shot < search.nodes + search.node_count; shot++) {
        double turned = 0;
        for (int k = 0; k < shot->curve.count; k++)
            turned += fabsf(shot->curve.motions[k].turn);
        assert_true(turned < 1.5 * JN_PI);
    }
    jn_free_trajectory_search(&search, space.grid->heap);
    end_scene(&s);
}

TEST(the_stance_covers_each_tyre_but_not_the_hulls_ends) {
    scene s = level_square(100, jn_preset(JN_TANK));
    const jn_vec stance = space_of(&s).profile->stance;
    BETWEEN(stance.x - s.def.wheels[0][0], 0.05, s.def.wheel_radius);
    BETWEEN(stance.y - s.def.wheels[0][1], 0.05, s.def.wheel_radius);
    end_scene(&s);
}

TEST(turns_on_the_spot_to_opposite_sides_leave_their_difference) {
    static const jn_motion motions[] = {{5, 0}, {0, 1.5F}, {0, 1}, {0, -1.25F}, {0, -1.5F}, {0, -1}, {3, 0}, {0, 1}};
    static const jn_motion wanted[] = {{5, 0}, {0, -0.25F}, {0, -1}, {3, 0}, {0, 1}};
    jn_piece items[COUNT_OF(motions)];
    jn_pose at = {{0, 0}, {1, 0}};
    for (size_t k = 0; k < COUNT_OF(motions); at = jn_pose_along(at, motions[k++], 1))
        items[k] = (jn_piece){at, motions[k], .after = 0};
    jn_pieces pieces = {items, COUNT_OF(items)};
    jn_cancel_pivots(&pieces);
    assert_int_equal(pieces.count, COUNT_OF(wanted));
    for (size_t k = 0; k < COUNT_OF(wanted); k++) {
        NEAR(items[k].motion.length, wanted[k].length, 0), NEAR(items[k].motion.turn, wanted[k].turn, 1e-6);
        if (k > 0) NEAR(jn_turn_between(jn_end_of_piece(&items[k - 1]).direction, items[k].start.direction), 0, 1e-4);
    }
}

TEST(a_portal_on_even_ground_is_in_the_middle_of_its_stretch) {
    scene s = level_square(600, jn_preset(JN_APC));
    jn_space space = space_of(&s);
    const jn_cost_tile *tile = jn_fetch_tile(&space, (jn_node){1, 1});
    assert_true(tile->portal_count > 0);
    for (const jn_portal *portal = tile->portals; portal < tile->portals + tile->portal_count; portal++) {
        const int along = portal->side % 2 ? portal->index % JN_TILE_NODES : portal->index / JN_TILE_NODES;
        NEAR(along % JN_PORTAL_STRETCH, (JN_PORTAL_STRETCH - 1) / 2.0, 0.5);
    }
    end_scene(&s);
}

TEST(a_route_does_not_dodge_a_queue_at_a_crossroads_by_a_spur_into_a_side_street) {
    static jn_delays delays;
    uint64_t seed = 5;
    for (int n = 0; n < 60; n++) {
        scene s = level_square(400, jn_preset(JN_TANK));
        const double x = random_between(&seed, 170, 230), y = random_between(&seed, 170, 230);
        add_wall(&s, -1, -1, x - 7, y - 7), add_wall(&s, x + 7, -1, 401, y - 7);
        add_wall(&s, -1, y + 7, x - 7, 401), add_wall(&s, x + 7, y + 7, 401, 401);
        jn_space space = space_of(&s);
        const jn_vec start = {(float)x - 4, (float)(y + random_between(&seed, 15, 40))};
        jn_clear_delays(&delays, (jn_vec){(float)random_between(&seed, 190, 210), 200}, 17, 8);
        jn_add_delay(&delays, (jn_vec){(float)random_between(&seed, x - 20, x), (float)y}, 60);
        const jn_goal goal = jn_goal_at((jn_vec){(float)x, 50}, 0);
        jn_route_search route = {.reaches = false};
        jn_start_route(&route, start, JN_TOP_LAYER, &goal, &(jn_closures){.count = 0}, false);
        route.delays = &delays;
        while (route.stage != JN_ROUTE_DONE)
            jn_advance_route(&route, &space);
        assert_true(route.reaches);
        for (uint32_t k = 0; k < route.corners.count; k++)
            NEAR(route.corners.points[k].x, x, 7);
        jn_free_route_search(&route, space.grid->heap);
        end_scene(&s);
    }
}

// Mud everywhere makes the heuristic too hopeful by half, so plain A* would visit most of the map.
TEST(a_route_across_a_vast_map_visits_under_half_of_it) {
    enum { SIDE = 1500 };
    jn_kind_def def = jn_preset(JN_INFANTRY);
    def.surface_speed[1] = 0.5F;
    scene s = scene_on(terrain_of(level, 31, 31, SIDE / 30.0), def);
    OK(jn_paint(s.world, area_between(50, 0, SIDE, SIDE), 1, &error));
    jn_space space = space_of(&s);
    const jn_goal goal = jn_goal_at((jn_vec){SIDE - 20, SIDE - 20}, 0);
    jn_route_search route = {.reaches = false};
    jn_start_route(&route, (jn_vec){20, 20}, JN_TOP_LAYER, &goal, &(jn_closures){.count = 0}, false);
    while (route.stage != JN_ROUTE_DONE)
        jn_advance_route(&route, &space);
    const double tiles = pow(SIDE / (JN_TILE_NODES * space.profile->spacing), 2);
    assert_true(route.reaches && route.node_count < tiles * JN_SIDES * JN_TILE_NODES / JN_PORTAL_STRETCH / 2);
    jn_free_route_search(&route, space.grid->heap);
    end_scene(&s);
}

TEST(only_a_walker_sets_off_before_it_has_quite_turned) {
    for (int walks = 0; walks < 2; walks++) {
        scene s = level_square(100, jn_preset(walks ? JN_INFANTRY : JN_TANK));
        jn_piece pieces[] = {{{{50, 50}, {1, 0}}, {0, 1}, .after = 10},
                             {{{50, 50}, jn_direction_at(1)}, {10, 0}, .after = 0}};
        jn_plan plan = {.pieces = pieces, .piece_count = 2};
        const jn_track track = jn_locate(&plan, (jn_pose){{50, 50}, jn_direction_at(0.95F)}, 0, space_of(&s).profile);
        NEAR(track.gear, walks, 0);
        end_scene(&s);
    }
}

TEST(a_hull_that_starts_at_the_edge_of_closed_ground_may_swing_its_tail_over_it) {
    for (int soft = 0; soft < 2; soft++) {
        jn_kind_def def = jn_preset(JN_JEEP);
        def.surface_speed[1] = 0;
        scene s = scene_on(terrain_of(level, 101, 101, 1), def);
        if (soft)
            OK(jn_paint(s.world, area_between(0, 0, 100, 50), 1, &error));
        else
            add_wall(&s, 0, 0, 100, 50);
        jn_space space = space_of(&s);
        const jn_pose start = {{50, 50.02F + s.def.size[1] / 2}, {1, 0}};
        const jn_allowance allowance = jn_allowance_at(&space, start);
        // On a circle of 30 m, a corner 1.95 m behind the middle swings out by 1.95² / 60, which is 6 cm.
        assert_int_equal(jn_sweep(&space, &allowance, start, (jn_motion){3, 0.1F}, JN_LEAST_CLEARANCE, false).share == 1,
                         soft);
        end_scene(&s);
    }
}

// Changes of lane and narrow places cut a trajectory into parts, which say nothing of the corners behind them.
TEST(a_first_corner_that_is_far_behind_is_still_passed) {
    scene s = level_square(400, jn_preset(JN_JEEP));
    add_wall(&s, 50, -1, 54, 100), add_wall(&s, 300, 90, 304, 401);
    trip t = trip_from(&s, 20, 60, 1);
    give(&t, GO(.to = {380, 130}));
    while (step_trip(&t) && t.at.x < 280) {
        jn_plan *plan = &s.world->nav.agents[0].plan;
        if (t.at.x < 100 || plan->request != JN_NO_REQUEST) continue;
        plan->corner = 0;
        for (uint32_t k = 0; k < plan->piece_count; k++)
            plan->pieces[k].flags |= JN_PIECE_IS_PART;
        for (const double until = t.seconds + 0.3; t.seconds < until;)
            assert_true(step_trip(&t));
        assert_true(plan->corners[plan->corner].x > 290);
    }
    end_scene(&s);
}
