// Trajectories: the curve that is planned for the real hull, and the tight places that it has to master.
#include "trips.h"

/// Checks that the hull could drive the points. Returns the least clearance, between the points too.
static double check_curve(const scene *s, const jn_curve_point *curve, size_t count) {
    const double radius = s->def.steering == JN_STEERING_WHEELED ? s->def.turn_radius : 0;
    double least = INFINITY, gear = 0;
    for (size_t k = 1; k < count; k++) {
        const jn_curve_point *a = &curve[k - 1], *b = &curve[k];
        const double dx = b->position[0] - a->position[0], dy = b->position[1] - a->position[1];
        const double turn = remainder(b->heading - a->heading, 2 * JN_PI), middle = a->heading + turn / 2;
        // An arc's chord points along the heading at its middle. Anything else is a jump or a skid.
        const double chord = dx * cos(middle) + dy * sin(middle);
        NEAR(dy * cos(middle) - dx * sin(middle), 0, 0.01);
        assert_true(fabs(chord) >= 2 * radius * sin(fabs(turn) / 2) - 0.002);
        BETWEEN(b->speed, -s->def.reverse_speed - 1e-3, s->def.max_speed + 1e-3);
        if (fabs(chord) > 0.01) {
            assert_true(a->speed * chord >= 0 && b->speed * chord >= 0);
            assert_true(gear * chord >= 0 || a->speed == 0);
            gear = chord;
        }
        for (int part = 0; part <= 16; part++) {
            const double share = part / 16.0, heading = a->heading + turn * share / 2;
            const double metres = chord * (fabs(turn) < 1e-6 ? share : sin(turn * share / 2) / sin(turn / 2));
            least = fmin(least, hull_clearance(s, a->position[0] + metres * cos(heading),
                                               a->position[1] + metres * sin(heading), a->heading + turn * share));
        }
    }
    return least;
}

/// The curve from where the unit stands, checked.
static jn_path plan(const trip *t, double x, double y) {
    static jn_curve_point curve[4096];
    jn_path path = {.struct_size = sizeof path,
                    .curve = curve,
                    .curve_capacity = COUNT_OF(curve),
                    .heading = t->at.heading,
                    .has_heading = true};
    OK(jn_find_path(t->s->world, t->s->kind, (double[]){t->at.x, t->at.y, 0}, (double[]){x, y, 0}, &path, &error));
    assert_in_range(path.curve_count, 2, COUNT_OF(curve));
    const jn_curve_point *last = &curve[path.curve_count - 1];
    NEAR(hypot(curve->position[0] - t->at.x, curve->position[1] - t->at.y), 0, 0.001);
    NEAR(turn_between(curve->heading, t->at.heading), 0, 0.001), NEAR(last->speed, 0, 0);
    assert_int_equal(path.curve_reaches, hypot(last->position[0] - x, last->position[1] - y) <= 1);
    const double clearance = check_curve(t->s, curve, path.curve_count);
    if (clearance < 0.01) fail_msg("a hull %.1f m long is planned to pass at %.3f m", t->s->def.size[0], clearance);
    return path;
}

static void plan_and_drive(trip *t, double seconds, double x, double y) {
    assert_true(plan(t, x, y).curve_reaches);
    give(t, GO(.to = {x, y}));
    arrive(t, seconds, x, y);
}

/// Square blocks, with streets 12 m wide whose middles are at multiples of 40.
static scene town(jn_kind_def def) {
    scene s = level_square(200, def);
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++)
            add_wall(&s, 40 * i + 6, 40 * j + 6, 40 * i + 34, 40 * j + 34);
    return s;
}

TEST(a_curve_through_a_town_suits_the_hull) {
    uint64_t seed = 1;
    for (int preset = 0; preset < PRESETS; preset++) {
        scene s = town(jn_preset(preset));
        for (int n = 0; n < 8; n++) {
            trip t = {.s = &s};
            t.at.x = random_between(&seed, 20, 180);
            t.at.y = 40 * (1 + random_below(&seed, 4));
            t.at.heading = random_between(&seed, -JN_PI, JN_PI);
            const double x = 40 * (1 + random_below(&seed, 4));
            assert_true(plan(&t, x, random_between(&seed, 20, 180)).curve_reaches);
        }
        end_scene(&s);
    }
}

TEST(an_orders_curve_starts_at_the_unit_and_suits_the_hull) {
    for (int preset = 0; preset < PRESETS; preset++) {
        scene s = town(jn_preset(preset));
        trip t = trip_from(&s, 60, 40, JN_PI);
        int looks = 0;
        give(&t, GO(.to = {120, 100}));
        for (int step = 0; step_trip(&t); step++) {
            assert_true(t.seconds < 120);
            if (step % 45 != 0) continue;
            const jn_order_info info = order_on(&t);
            if (info.curve_count < 2) continue;
            NEAR(hypot(info.curve->position[0] - t.at.x, info.curve->position[1] - t.at.y), 0, 0.3);
            assert_true(check_curve(&s, info.curve, info.curve_count) > 0.01);
            looks++;
        }
        assert_true(t.end.type == JN_EVENT_ARRIVED && looks >= 5);
        end_scene(&s);
    }
}

TEST(a_gate_with_15_cm_on_each_side_is_driven_through_from_the_side) {
    uint64_t seed = 2;
    for (int n = 0; n < PRESETS * 3; n++) {
        scene s = level_square(100, jn_preset(n % PRESETS));
        const double south = random_between(&seed, 45, 50);
        add_wall(&s, 48, -1, 52, south), add_wall(&s, 48, south + s.def.size[1] + 0.3, 52, 101);
        trip t = trip_from(&s, 30, 20, random_between(&seed, -JN_PI, JN_PI));
        plan_and_drive(&t, 90, 75, 25);
        end_scene(&s);
    }
}

/// An alley along y = 50 that opens to the west at x = 60, and ends at x = 100.
static scene dead_end(jn_kind_def def, double width) {
    scene s = level_square(120, def);
    add_wall(&s, 60, 20, 110, 50 - width / 2), add_wall(&s, 60, 50 + width / 2, 110, 80), add_wall(&s, 100, 40, 110, 60);
    return s;
}

TEST(a_vehicle_backs_out_of_a_dead_end_and_then_turns) {
    for (int preset = 0; preset < JN_INFANTRY; preset++) {
        const jn_kind_def def = jn_preset(preset);
        scene s = dead_end(def, 1.4 * def.size[1]);
        trip t = trip_from(&s, 92, 50, 0);
        plan_and_drive(&t, 70, 15, 105);
        // The alley and a quarter of a circle, at most, out of a trip of over 100 m.
        BETWEEN(t.reversed, 32 - def.size[0], 32 + def.size[0] + JN_PI / 2 * 1.5 * def.turn_radius + 3);
        end_scene(&s);
    }
}

TEST(a_vehicle_turns_in_a_street_instead_of_reversing_down_it) {
    for (int preset = 0; preset <= JN_TRUCK; preset++) {
        scene s = level_square(300, jn_preset(preset));
        const double width = 1.2 * s.def.turn_radius + 1; // A U-turn needs two radii and a width.
        add_wall(&s, -1, 30, 301, 50 - width / 2), add_wall(&s, -1, 50 + width / 2, 301, 70);
        trip t = trip_from(&s, 230, 50, 0);
        plan_and_drive(&t, 70, 30, 50);
        // The whole turn is half a circle, and about half of it is driven forward.
        BETWEEN(t.reversed, 0.5, JN_PI * s.def.turn_radius);
        NEAR(t.driven, 200, 2 * JN_PI * s.def.turn_radius);
        end_scene(&s);
    }
}

TEST(a_vehicle_pulls_away_from_beside_a_wall) {
    for (int preset = 0; preset < JN_INFANTRY; preset++) {
        scene s = level_square(200, jn_preset(preset));
        add_wall(&s, -1, 40, 201, 50);
        trip t = trip_from(&s, 100, 50.1 + s.def.size[1] / 2, 0);
        plan_and_drive(&t, 40, 100, 90);
        end_scene(&s);
    }
}

/// A street from the west that turns north at (100, 50), and opens at y = 100.
static scene street_corner(jn_kind_def def, double width) {
    scene s = level_square(200, def);
    add_wall(&s, 50, 30, 120, 50 - width / 2), add_wall(&s, 100 + width / 2, 30, 120, 100);
    add_wall(&s, 50, 50 + width / 2, 100 - width / 2, 100);
    return s;
}

/// Leaves the street as the only way from the south-west to the north.
static void close_other_ways(const scene *s) {
    add_wall(s, -1, 95, 60, 100), add_wall(s, 110, 95, 201, 100);
}

static jn_kind_def coach(void) {
    jn_kind_def def = jn_preset(JN_TRUCK);
    def.size[0] = 16, def.turn_radius = 12;
    return def;
}

/// A wall from south to north, with a passage at y = 100 that is wide enough for a truck, but has two sharp bends.
static scene wall_with_dog_leg(double north_end) {
    scene s = level_square(400, jn_preset(JN_TRUCK));
    const double half = 2.75;
    add_wall(&s, 180, -1, 220, 100 - half), add_wall(&s, 200 + half, 90, 220, 112 - half);
    add_wall(&s, 180, 100 + half, 200 - half, 120), add_wall(&s, 180, 112 + half, 220, north_end);
    return s;
}

TEST(a_truck_drives_round_a_bend_that_it_could_only_shunt_through) {
    scene s = wall_with_dog_leg(150);
    trip t = trip_from(&s, 100, 100, 0);
    assert_true(route_between(&s, 100, 100, 300, 112).length < 215); // Its route leads through the passage.
    plan_and_drive(&t, 35, 300, 112);
    NEAR(t.reversed, 0, 0);
    end_scene(&s);
}

TEST(a_truck_shunts_through_a_bend_if_the_way_round_is_far_longer) {
    scene s = wall_with_dog_leg(380);
    trip t = trip_from(&s, 100, 100, 0);
    plan_and_drive(&t, 200, 300, 112);
    assert_true(t.reversed > 0 && t.driven < 350);
    end_scene(&s);
}

TEST(a_long_hull_takes_a_corner_that_has_room_for_it) {
    scene s = street_corner(coach(), 10);
    close_other_ways(&s);
    trip t = trip_from(&s, 30, 50, 0);
    plan_and_drive(&t, 90, 100, 130);
    end_scene(&s);
}

TEST(a_tracked_hull_turns_on_the_spot_in_a_corner_with_no_room_for_an_arc) {
    scene s = street_corner(jn_preset(JN_TANK), 7);
    close_other_ways(&s);
    trip t = trip_from(&s, 30, 50, 0);
    plan_and_drive(&t, 60, 100, 130);
    NEAR(t.driven, 150, 10);
    end_scene(&s);
}

// A box passes a square corner if its length is at most 2 (√2 street - width).
TEST(a_corner_that_leaves_15_cm_all_round_the_hull_is_taken) {
    for (int preset = 0; preset < JN_INFANTRY; preset++) {
        const jn_kind_def def = jn_preset(preset);
        const double sliding = ((def.size[0] + 0.3) / 2 + def.size[1] + 0.3) / sqrt(2);
        // At that limit the box has to slide sideways, for which wheels need some room to shunt.
        scene s = street_corner(def, sliding + (def.steering == JN_STEERING_WHEELED ? 0.15 : 0));
        close_other_ways(&s);
        trip t = trip_from(&s, 30, 50, 0);
        plan_and_drive(&t, 240, 100, 130);
        end_scene(&s);
    }
}

// This corner passes a length of 6.3 m, and the coach has 16.
TEST(a_bend_that_is_too_tight_leads_to_another_route) {
    scene s = street_corner(coach(), 4);
    add_wall(&s, -1, 95, 60, 100), add_wall(&s, 110, 95, 170, 100);
    BETWEEN(route_between(&s, 30, 50, 100, 130).length, 140, 155);
    trip t = trip_from(&s, 30, 50, 0);
    plan_and_drive(&t, 120, 100, 130);
    end_scene(&s);
}

TEST(a_bend_that_is_too_tight_and_the_only_way_ends_the_order) {
    for (int tracked = 0; tracked < 2; tracked++) {
        jn_kind_def def = coach();
        if (tracked) def.steering = JN_STEERING_TRACKED;
        scene s = street_corner(def, 4);
        close_other_ways(&s);
        trip t = trip_from(&s, 30, 50, 0);
        const jn_path path = plan(&t, 100, 130);
        assert_true(path.reaches && !path.curve_reaches);
        give(&t, GO(.to = {100, 130}));
        // Wheels have too many ways to shunt for all to be tried, and only what is certain is called unreachable.
        finish(&t, 90, tracked ? JN_EVENT_UNREACHABLE : JN_EVENT_STUCK, JN_CAUSE_TOO_TIGHT);
        end_scene(&s);
    }
}

TEST(a_kind_that_cannot_reverse_keeps_out_of_a_dead_end) {
    jn_kind_def def = jn_preset(JN_JEEP);
    def.reverse_speed = 0;
    scene s = dead_end(def, 5);
    trip t = trip_from(&s, 15, 50, 0);
    give(&t, GO(.to = {92, 50}));
    finish(&t, 40, JN_EVENT_UNREACHABLE, JN_CAUSE_NO_WAY_OUT);
    BETWEEN(t.at.x, 60 - 4 * def.turn_radius, 60);
    plan_and_drive(&t, 40, 15, 50);
    NEAR(t.reversed, 0, 0);
    end_scene(&s);
}

TEST(a_kind_that_cannot_reverse_enters_an_alley_that_it_can_drive_through) {
    jn_kind_def def = jn_preset(JN_JEEP);
    def.reverse_speed = 0;
    scene s = level_square(150, def);
    add_wall(&s, 60, 20, 110, 47.5), add_wall(&s, 60, 52.5, 110, 80);
    trip t = trip_from(&s, 15, 50, 0);
    plan_and_drive(&t, 30, 92, 50);
    plan_and_drive(&t, 60, 15, 50);
    NEAR(t.reversed, 0, 0);
    end_scene(&s);
}

TEST(a_hull_that_is_wedged_across_a_street_is_stuck) {
    const jn_kind_def def = jn_preset(JN_TRUCK);
    scene s = level_square(100, def);
    const double half = def.size[0] / 2 + 0.1; // The street is narrower than the hull's diagonal.
    add_wall(&s, -1, 50 + half, 101, 70), add_wall(&s, -1, 30, 101, 50 - half);
    trip t = trip_from(&s, 20, 50, JN_PI / 2);
    give(&t, GO(.to = {80, 50}));
    finish(&t, 30, JN_EVENT_STUCK, JN_CAUSE_TOO_TIGHT);
    end_scene(&s);
}
