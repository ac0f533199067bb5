// Vehicles that have to get out of each other's way. The rig is 6 by 2.6 m, and does 10 m/s forward and 4 in reverse.
#include "marching.h"

/// A lane of 4.4 m along y = 200, from x = 170 to 230, which is the only way across the map.
static void build_lane(const march *m) {
    build(m, 170, 0, 230, 197.8), build(m, 170, 202.2, 230, 400);
}

/// Two files that face each other inside the lane. The eastbound one has the shorter way back.
static void jam_lane(march *m, int each) {
    build_lane(m);
    for (int k = 0; k < each; k++) {
        send_to(m, enlist(m, 190 - 8 * k, 200, 0), 340 - 12 * k, 170);
        send_to(m, enlist(m, 200 + 8 * k, 200, JN_PI), 60 + 12 * k, 230);
    }
}

TEST(the_one_that_is_nearer_to_its_end_backs_out_of_a_lane) {
    for (size_t nearer = 0; nearer < 2; nearer++) {
        scene s = parade_ground(400);
        march m = {.s = &s};
        build_lane(&m);
        const double x = nearer ? 210 : 180;
        send_to(&m, enlist(&m, x, 200, 0), 300, 200), send_to(&m, enlist(&m, x + 10, 200, JN_PI), 100, 200);
        OK(jn_set_team(s.world, jn_one(m.units[1]), jn_same(1), &error));
        double backed[2] = {0};
        while (marches_on(&m, 60))
            for (size_t k = 0; k < 2; k++)
                backed[k] += 0.2 * fmax(-m.poses[k].speed, 0);
        BETWEEN(backed[nearer], 10, 40);
        NEAR(backed[!nearer], 0, 1);
        check_arrivals(&m, 0, 2, 60);
        end_scene(&s);
    }
}

TEST(followers_back_out_too) {
    for (int each = 2; each <= 4; each++) {
        scene s = parade_ground(400);
        march m = {.s = &s};
        jam_lane(&m, each);
        check_arrivals(&m, 0, m.count, 150);
        end_scene(&s);
    }
}

TEST(one_backs_out_for_hundreds_of_metres_if_it_must) {
    scene s = parade_ground(1000);
    march m = {.s = &s};
    build(&m, 100, 0, 900, 197.8), build(&m, 100, 202.2, 900, 1000);
    send_to(&m, enlist(&m, 495, 200, 0), 960, 150);
    send_to(&m, enlist(&m, 505, 200, JN_PI), 40, 250);
    // Twice the time to back out at 4 m/s, and then to drive through.
    check_arrivals(&m, 0, m.count, 2 * (420 / 4.0 + 900 / 10.0));
    end_scene(&s);
}

TEST(files_back_out_of_a_long_lane) {
    for (int each = 1; each <= 2; each++) {
        scene s = parade_ground(500);
        march m = {.s = &s};
        build(&m, 130, 0, 370, 197.8), build(&m, 130, 202.2, 370, 500);
        for (int k = 0; k < each; k++) {
            send_to(&m, enlist(&m, 245 - 8 * k, 200, 0), 450, 150 - 12 * k);
            send_to(&m, enlist(&m, 255 + 8 * k, 200, JN_PI), 50, 250 + 12 * k);
        }
        // Twice the time to back out at 4 m/s, and then to drive through.
        check_arrivals(&m, 0, m.count, 2 * (140 / 4.0 + 340 / 10.0));
        end_scene(&s);
    }
}

TEST(idle_friends_drive_out_of_a_lane_but_enemies_and_holders_stay) {
    enum { FRIENDS, ENEMIES, HOLDERS };
    for (int sort = FRIENDS; sort <= HOLDERS; sort++) {
        scene s = parade_ground(400);
        march m = {.s = &s};
        build_lane(&m);
        enlist(&m, 100, 200, 0), enlist(&m, 195, 200, 0), enlist(&m, 205, 200, JN_PI), enlist(&m, 215, 200, 0);
        if (sort == ENEMIES) OK(jn_set_team(s.world, jn_list(m.units + 1, 3), jn_same(1), &error));
        if (sort == HOLDERS) OK(jn_hold(s.world, jn_list(m.units + 1, 3), &error));
        send_to(&m, 0, 300, 200);
        while (marches_on(&m, 90)) {
        }
        go_on(&m, 5);
        assert_int_equal(m.last[0].type == JN_EVENT_ARRIVED, sort == FRIENDS);
        assert_true(m.ended_at[0] > 0);
        for (size_t k = 1; k < 4; k++) {
            assert_true(sort == FRIENDS ? fabs(m.poses[k].x - 200) > 30 : m.travelled[k] == 0);
            assert_true(m.ended_at[k] == 0 && m.poses[k].speed == 0);
        }
        assert_false(m.collides || m.trespasses);
        end_scene(&s);
    }
}

TEST(kinds_with_no_reverse_gear_do_not_trap_each_other) {
    jn_kind_def def = jn_preset(JN_JEEP);
    def.reverse_speed = 0;
    scene s = scene_on(terrain_of(level, 2, 2, 300), def);
    march m = {.s = &s};
    enlist(&m, 20, 100, 0), enlist(&m, 10, 100, 0);
    build(&m, 60, 80, 280, 98), build(&m, 60, 102, 280, 120), build(&m, 280, 80, 285, 120);
    send(&m, 0, 2, ORDER(.to = {270, 100}));
    go_on(&m, 45);
    send(&m, 0, 2, ORDER(.to = {20, 20}));
    memset(m.ends, 0, sizeof m.ends);
    while (marches_on(&m, 150)) {
    }
    for (size_t k = 0; k < 2; k++) {
        assert_int_equal(m.last[k].type, JN_EVENT_ARRIVED);
        NEAR(distance_from(&m, k, 20, 20), 0, 10);
    }
    assert_false(m.collides || m.trespasses);
    end_scene(&s);
}

TEST(a_walker_gets_out_of_a_wedge_between_hulls) {
    scene s = parade_ground(200);
    march m = {.s = &s};
    // Two enemy files make a funnel whose tip is closed.
    for (int k = 0; k < 4; k++) {
        const double side = k % 2 ? 1 : -1, back = k / 2 ? 9.1 : 3;
        enlist(&m, 100 - back * cos(0.3), 100 + side * (1.3 + back * sin(0.3)), -side * 0.3);
    }
    OK(jn_set_team(s.world, jn_all(), jn_same(1), &error));
    // Paused units are no obstacles to a route.
    send(&m, 0, 4, ORDER(.to = {190, 100}));
    OK(jn_pause(s.world, jn_all(), &error));
    use_preset(&s, JN_INFANTRY);
    const size_t walker = enlist(&m, 94, 100, 0);
    send_to(&m, walker, 120, 100);
    // It stands only to turn, which takes half a second at most, and to look for a way.
    for (double stood = 0; !m.ended_at[walker] && marches_on(&m, 30);) {
        stood = m.poses[walker].speed == 0 ? stood + 0.2 : 0;
        BETWEEN(stood, 0, 1.5);
    }
    // The way round is some 45 m, at 3 m/s, and it may take ten seconds to notice the wedge and to turn.
    BETWEEN(m.ended_at[walker], 26.0 / 3, 45.0 / 3 + 10);
    check_arrivals(&m, walker, 1, 30);
    end_scene(&s);
}

TEST(a_vehicle_lets_out_a_walker_that_it_shuts_in) {
    scene s = parade_ground(400);
    march m = {.s = &s};
    // A dead end that the rig fills, and whose end it is sent to.
    build(&m, 170, 150, 230, 198.4), build(&m, 170, 201.6, 230, 250), build(&m, 200, 198.4, 230, 201.6);
    send_to(&m, enlist(&m, 175, 200, 0), 196, 200);
    use_preset(&s, JN_INFANTRY);
    send_to(&m, enlist(&m, 185, 200, JN_PI), 150, 220);
    check_arrivals(&m, 0, 2, 70);
    end_scene(&s);
}

static size_t save(const scene *s, uint8_t *bytes, size_t capacity) {
    size_t size = 0;
    OK(jn_save(s->world, JN_WITHOUT_MAP, bytes, capacity, &size, &error));
    return size;
}

/// The jam, and an idle friend at each end of the lane.
static void crowd_lane(march *m) {
    jam_lane(m, 3);
    enlist(m, 163, 200, 0), enlist(m, 226, 200, 0);
}

TEST(a_snapshot_of_a_jam_resumes_exactly) {
    static uint8_t bytes[1 << 18];
    scene s = parade_ground(400);
    march m = {.s = &s};
    crowd_lane(&m);
    int while_backing = 0;
    while (marches_on(&m, 150)) {
        scene copy = {.world = jn_world_create(s.terrain, NULL, &error)};
        OK(jn_restore(copy.world, bytes, save(&s, bytes, sizeof bytes), &error));
        while_backing += m.poses[0].speed < 0 || m.poses[1].speed < 0;
        go_on(&m, 2);
        run(&copy, 2, 30);
        jn_difference difference = {.struct_size = sizeof difference};
        OK(jn_compare(copy.world, bytes, save(&s, bytes, sizeof bytes), &difference, &error));
        if (difference.differs) fail_msg("%s differs at %.1f s", difference.field, info_of(s.world).time);
        jn_world_destroy(copy.world);
    }
    assert_true(while_backing > 0);
    check_arrivals(&m, 0, 6, 150);
    end_scene(&s);
}

TEST(a_jam_clears_when_any_one_of_it_is_removed) {
    for (size_t gone = 0; gone < 8; gone++) {
        scene s = parade_ground(400);
        march m = {.s = &s};
        crowd_lane(&m);
        go_on(&m, 2 + (double)gone);
        OK(jn_remove(s.world, jn_one(m.units[gone]), &error));
        while (marches_on(&m, 150))
            for (size_t k = 0; k < 6; k++)
                assert_true(k == gone || order_of(&m, k).waits_for != m.units[gone]);
        for (size_t k = 0; k < 6; k++)
            if (k != gone) check_arrivals(&m, k, 1, 150);
        end_scene(&s);
    }
}

TEST(two_that_cannot_reverse_give_up_nose_to_nose_in_a_lane) {
    jn_kind_def def = rig(JN_RIDE_SPRUNG);
    def.reverse_speed = 0;
    scene s = scene_on(terrain_of(level, 2, 2, 400), def);
    march m = {.s = &s};
    jam_lane(&m, 1);
    while (marches_on(&m, 120)) {
    }
    check_ended(&m, 0, 2, JN_EVENT_STUCK);
    assert_false(m.collides || m.trespasses);
    end_scene(&s);
}

TEST(a_vehicle_plans_no_way_past_a_parked_one_that_only_its_wheels_would_clear) {
    for (int fits = 0; fits < 2; fits++) {
        scene s = parade_ground(300);
        march m = {.s = &s};
        use_preset(&s, JN_HOVERCRAFT);
        // The wreck leaves a gap at the south wall with 0.10 m to spare on each side, or with the promised 0.15 m.
        build(&m, 0, 0, 200, fits ? 92.83 : 92.95), build(&m, 0, 105.5, 200, 300);
        enlist(&m, 137.5, 99, JN_RADIANS(19)), enlist(&m, 150, 100, JN_RADIANS(8));
        OK(jn_hold(s.world, jn_one(m.units[1]), &error));
        send_to(&m, 0, 250, 100);
        while (marches_on(&m, 120)) {
        }
        // A trajectory that led into the wreck would end with the wreck as its cause.
        assert_true(m.ends[0][JN_EVENT_ARRIVED] == 1 || (!fits && m.last[0].cause == JN_CAUSE_TOO_TIGHT));
        assert_false(m.collides || m.trespasses);
        end_scene(&s);
    }
}

TEST(a_friend_that_is_parked_on_a_walkers_goal_makes_way_at_once) {
    uint64_t seed = 4;
    for (int n = 0; n < 40; n++) {
        scene s = parade_ground(200);
        march m = {.s = &s};
        use_preset(&s, JN_INFANTRY);
        enlist(&m, 80, 100, 0);
        use_preset(&s, n % 2 ? JN_HOVERCRAFT : JN_TRUCK);
        enlist(&m, 100, 100, random_between(&seed, -JN_PI, JN_PI));
        const double ahead = random_between(&seed, -3.5, 3.5), left = random_between(&seed, -1.2, 1.2),
                     heading = m.poses[1].heading;
        const double x = 100 + ahead * cos(heading) - left * sin(heading),
                     y = 100 + ahead * sin(heading) + left * cos(heading);
        send_to(&m, 0, x, y);
        // The walk takes 7 s, and a truck may need twice as long to shunt clear.
        check_arrivals(&m, 0, 1, 22);
        NEAR(distance_from(&m, 0, x, y), 0, 1);
        end_scene(&s);
    }
}
