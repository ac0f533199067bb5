// Many units that meet at once.
#include "marching.h"

static scene ground_for(jn_preset_id preset, double side) {
    return scene_on(terrain_of(level, 2, 2, side), jn_preset(preset));
}

/// From rest to rest along a straight line that is long enough for the top speed.
static double seconds_alone(const scene *s, double metres) {
    return metres / s->def.max_speed + s->def.max_speed * (1 / s->def.acceleration + 1 / s->def.braking) / 2;
}

TEST(a_large_ring_circles_its_middle) {
    enum { COUNT = 30 };
    scene s = ground_for(JN_TRUCK, 400);
    march m = {.s = &s};
    for (size_t k = 0; k < COUNT; k++) {
        const double angle = (double)k * 2 * JN_PI / COUNT, x = 150 * cos(angle), y = 150 * sin(angle);
        send_to(&m, enlist(&m, 200 + x, 200 + y, angle + JN_PI), 200 - x, 200 - y);
    }
    check_arrivals(&m, 0, COUNT, 4 * seconds_alone(&s, 300));
    end_scene(&s);
}

TEST(a_line_turns_about_all_the_same_way) {
    enum { COUNT = 8 };
    scene s = ground_for(JN_TRUCK, 300);
    march m = {.s = &s};
    for (int k = 0; k < COUNT; k++)
        enlist(&m, 200, 150 + 5.5 * (k - 3.5), 0);
    send(&m, 0, COUNT, ORDER(.to = {90, 150}, .formation = JN_FORMATION_LINE));
    double sides[COUNT] = {0}, total = 0;
    while (marches_on(&m, 60))
        for (size_t k = 0; k < COUNT; k++)
            if (sides[k] == 0 && fabs(sin(m.poses[k].heading)) > 0.9)
                total += sides[k] = copysign(1, sin(m.poses[k].heading));
    NEAR(fabs(total), COUNT, 0);
    check_arrivals(&m, 0, COUNT, 60);
    end_scene(&s);
}

TEST(columns_that_fill_a_street_merge_before_they_meet) {
    enum { EACH = 9 };
    scene s = ground_for(JN_TANK, 600);
    march m = {.s = &s};
    build(&m, 200, 0, 400, 289), build(&m, 200, 311, 400, 600);
    for (int k = 0; k < 2 * EACH; k++) {
        const int rank = k % EACH / 3;
        enlist(&m, 300 + (k < EACH ? -1 : 1) * (135 + 12 * rank), 300 + 6.7 * (k % 3 - 1), k < EACH ? 0 : JN_PI);
    }
    send(&m, 0, EACH, ORDER(.to = {540, 300})), send(&m, EACH, EACH, ORDER(.to = {60, 300}));
    while (marches_on(&m, 25))
        for (size_t k = 0; k < 2 * EACH; k++)
            assert_true(m.poses[k].speed >= 0);
    check_arrivals(&m, 0, 2 * EACH, seconds_alone(&s, 400) + 4 * EACH);
    end_scene(&s);
}

TEST(four_that_reach_a_crossroads_together_do_not_lock_it) {
    scene s = ground_for(JN_TRUCK, 300);
    march m = {.s = &s};
    for (size_t k = 0; k < 4; k++) {
        const double c = cos((double)k * JN_PI / 2), n = sin((double)k * JN_PI / 2);
        // Each keeps to a line 3 m to the right of the middle.
        const double line[2][3] = {{150 - 80 * c + 3 * n, 150 - 80 * n - 3 * c},
                                   {150 + 80 * c + 3 * n, 150 + 80 * n - 3 * c}};
        enlist(&m, line[0][0], line[0][1], (double)k * JN_PI / 2);
        OK(jn_follow(s.world, jn_one(m.units[k]), jn_doubles(line[0], sizeof line[0]), 2, NULL, &error));
    }
    while (marches_on(&m, 60))
        for (size_t k = 0; k < 4; k++)
            assert_true(m.poses[k].speed >= 0);
    check_arrivals(&m, 0, 4, 60);
    end_scene(&s);
}

TEST(a_vehicle_that_is_thrown_off_its_curve_is_avoided_where_it_is) {
    scene s = parade_ground(400);
    march m = {.s = &s};
    enlist(&m, 60, 100, 0), enlist(&m, 20, 108, 0);
    send_to(&m, 0, 380, 100), send_to(&m, 1, 380, 108);
    go_on(&m, 6);
    // Paused, it brakes to rest where it lands, which is in the other's lane.
    OK(jn_pause(s.world, jn_one(m.units[0]), &error));
    OK(jn_impulse(s.world, jn_one(m.units[0]), jn_point(0, 8, 4), &error));
    go_on(&m, 3);
    NEAR(m.poses[0].y, 108, 2.6);
    go_on(&m, 45);
    check_ended(&m, 1, 1, JN_EVENT_ARRIVED);
    assert_false(m.collides);
    end_scene(&s);
}

TEST(a_squad_that_lets_a_column_through_comes_to_rest_where_it_was) {
    enum { WALKERS = 30, TRUCKS = 8 };
    scene s = ground_for(JN_INFANTRY, 300);
    march m = {.s = &s};
    build(&m, 100, 0, 200, 145), build(&m, 100, 155, 200, 300);
    for (int k = 0; k < WALKERS; k++) {
        const int rank = k / 5;
        enlist(&m, 135 + rank, 148 + k % 5, 0);
    }
    send(&m, 0, WALKERS, ORDER(.to = {150, 150}));
    check_arrivals(&m, 0, WALKERS, 20);
    use_preset(&s, JN_TRUCK);
    for (int k = 0; k < TRUCKS; k++)
        enlist(&m, 90 - 11 * k, 150, 0);
    send(&m, WALKERS, TRUCKS, ORDER(.to = {260, 150}));
    check_arrivals(&m, WALKERS, TRUCKS, 120);
    go_on(&m, 3);
    assert_int_equal(info_of(s.world).awake, 0);
    // The street's half width, and the squad's own.
    for (size_t k = 0; k < WALKERS; k++)
        NEAR(distance_from(&m, k, 150, 150), 0, hypot(5, sqrt(WALKERS)));
    end_scene(&s);
}

TEST(a_large_army_of_mixed_kinds_gathers_without_crossing_itself) {
    enum { FILES = 20, RANKS = 12, COUNT = FILES * RANKS };
    static const jn_preset_id presets[] = {JN_TANK, JN_JEEP, JN_APC, JN_TRUCK};
    scene s = parade_ground(600);
    march m = {.s = &s};
    double start[COUNT];
    for (int kind = 0; kind < 4; kind++) {
        use_preset(&s, presets[kind]);
        for (int file = 0; file < FILES; file++)
            for (int rank = 0; rank < RANKS; rank++)
                if ((file / 2 + rank / 3) % 4 == kind) start[enlist(&m, 100 + 11 * rank, 195 + 11 * file, 0)] = 11 * file;
    }
    send(&m, 0, COUNT, ORDER(.to = {300, 300}));
    check_arrivals(&m, 0, COUNT, 90);
    double middle = 0;
    for (size_t a = 0; a < COUNT; a++) {
        middle += m.poses[a].x / COUNT;
        for (size_t b = 0; b < COUNT; b++)
            assert_true(start[a] - start[b] < 80 || m.poses[a].y > m.poses[b].y);
    }
    // With room for each hull, the crowd is a disc of some 50 m in radius.
    NEAR(middle, 300, 15);
    end_scene(&s);
}

TEST(a_block_that_faces_a_wall_backs_out_from_it) {
    scene s = ground_for(JN_TRUCK, 400);
    march m = {.s = &s};
    build(&m, 300, 0, 310, 400);
    for (int rank = 0; rank < 4; rank++)
        for (int file = 0; file < 4; file++)
            enlist(&m, 295 - 11.5 * rank, 192 + 5.5 * file, 0);
    send(&m, 0, 16, ORDER(.to = {150, 180}));
    go_on(&m, 2);
    for (size_t k = 12; k < 16; k++)
        assert_true(m.poses[k].x < 295 - 3 * 11.5);
    check_arrivals(&m, 0, 16, 60);
    end_scene(&s);
}

TEST(two_that_converge_slowly_side_by_side_do_not_creep_into_each_other) {
    scene s = ground_for(JN_TRUCK, 400);
    march m = {.s = &s};
    for (int k = 0; k < 2; k++) {
        const double side = k ? 1 : -1, line[2][3] = {{50, 200 + 1.33 * side}, {250 + 30 * k, 200 - (1 + 0.3 * k) * side}};
        enlist(&m, line[0][0], line[0][1], atan2(line[1][1] - line[0][1], line[1][0] - line[0][0]));
        OK(jn_follow(s.world, jn_one(m.units[k]), jn_doubles(line[1], 0), 1, ORDER(.speed = 2.5), &error));
    }
    go_on(&m, 40);
    assert_false(m.collides);
    assert_true(m.travelled[0] > 60 && m.travelled[1] > 60);
    end_scene(&s);
}

/// Goes on for so many seconds, in which no vehicle may slow faster than its brakes allow.
static void check_braking(march *m, size_t unit, double braking, double seconds) {
    for (long step = lround(seconds * 30); step-- > 0;) {
        const double before = fabs(m->poses[unit].speed);
        go_on(m, 1.0 / 30);
        BETWEEN(before - fabs(m->poses[unit].speed), -1, 1.1 * braking / 30);
    }
}

TEST(a_quick_vehicle_does_not_run_into_one_that_brakes_less_well) {
    scene s = parade_ground(1000);
    march m = {.s = &s};
    use_preset(&s, JN_HOVERCRAFT);
    enlist(&m, 100, 100, 0);
    use_preset(&s, JN_JEEP);
    enlist(&m, 60, 100, 0);
    build(&m, 0, 90, 900, 97), build(&m, 0, 103, 900, 110); // There is no room to overtake.
    send_to(&m, 0, 880, 100), send_to(&m, 1, 860, 100);
    for (int k = 0; k < 35; k++) {
        check_braking(&m, 1, jn_preset(JN_JEEP).braking, 1);
        assert_true(m.poses[0].x - m.poses[1].x > (jn_preset(JN_HOVERCRAFT).size[0] + jn_preset(JN_JEEP).size[0]) / 2 + 1);
    }
    assert_true(m.poses[1].speed > 0.9 * jn_preset(JN_HOVERCRAFT).max_speed);
    end_scene(&s);
}

TEST(a_vehicle_at_the_edge_of_a_fast_ones_path_does_not_pull_out_in_front_of_it) {
    const jn_kind_def fast = jn_preset(JN_HOVERCRAFT), slow = jn_preset(JN_TRUCK);
    const double askew = 0.5, reach = slow.size[0] / 2 * sin(askew) + slow.size[1] / 2 * cos(askew);
    for (int n = 0; n < 24; n++) {
        const int place = n / 4, moment = n % 4;
        scene s = parade_ground(600);
        march m = {.s = &s};
        use_preset(&s, JN_HOVERCRAFT);
        enlist(&m, 100, 300, 0);
        use_preset(&s, JN_TRUCK);
        enlist(&m, 300, 300 - fast.size[1] / 2 - reach - 0.16 - 0.03 * place, askew);
        OK(jn_follow(s.world, jn_one(m.units[0]), jn_point(580, 300, 0), 1, NULL, &error));
        while (m.poses[0].x < 272 + 5 * moment)
            go_on(&m, 1.0 / 30);
        send_to(&m, 1, 400, 345);
        check_braking(&m, 0, fast.braking, 5);
        assert_false(m.collides);
        end_scene(&s);
    }
}

TEST(a_walker_that_leaves_one_vehicles_lane_does_not_step_in_front_of_another) {
    for (int n = 0; n < 30; n++) {
        scene s = parade_ground(600);
        march m = {.s = &s};
        use_preset(&s, JN_JEEP);
        // Their lanes touch, and the walker is nearer to the oncoming one's than to open ground.
        enlist(&m, 100, 100, 0), enlist(&m, 440 + 4 * n, 102.6, JN_PI);
        use_preset(&s, JN_INFANTRY);
        enlist(&m, 270, 100.3, 0);
        OK(jn_follow(s.world, jn_one(m.units[0]), jn_point(580, 100, 0), 1, NULL, &error));
        OK(jn_follow(s.world, jn_one(m.units[1]), jn_point(20, 102.6, 0), 1, NULL, &error));
        send_to(&m, 2, 330, 100.3);
        check_braking(&m, 1, jn_preset(JN_JEEP).braking, 20);
        check_arrivals(&m, 0, 3, 60);
        end_scene(&s);
    }
}
