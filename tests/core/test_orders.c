// One unit's orders.
#include "marching.h"

#define ORDER(...) JN_DEF(jn_order_def, __VA_ARGS__)

TEST(every_preset_stops_within_a_metre_of_any_goal) {
    uint64_t seed = 10;
    for (int n = 0; n < 7 * 30; n++) {
        scene s = scene_on(terrain_of(level, 2, 2, 100), jn_preset(n % 7));
        march m = {.s = &s};
        const double reach = n % 3 ? 12 : 45, x = 50 + random_between(&seed, -reach, reach),
                     y = 50 + random_between(&seed, -reach, reach);
        enlist(&m, 50, 50, random_between(&seed, -3, 3));
        send(&m, 0, 1, ORDER(.to = {x, y}, .tag = 77));
        go_on(&m, 35);
        check_ended(&m, 0, 1, JN_EVENT_ARRIVED);
        NEAR(distance_from(&m, 0, x, y), 0, 1);
        assert_true(m.last[0].tag == 77 && m.travelled[0] < hypot(x - 50, y - 50) + 6 * s.def.turn_radius + 6);
        end_scene(&s);
    }
}

TEST(a_unit_ends_with_its_facing) {
    uint64_t seed = 11;
    for (int n = 0; n < 60; n++) {
        scene s = scene_on(terrain_of(level, 2, 2, 200),
                           jn_preset((jn_preset_id[]){JN_APC, JN_TANK, JN_JEEP, JN_INFANTRY, JN_TRUCK}[n % 5]));
        march m = {.s = &s};
        const double facing = random_between(&seed, -3, 3), x = 100 + (n < 5 ? 0 : random_between(&seed, -60, 60));
        enlist(&m, 100, n % 2 ? 100 : 60, random_between(&seed, -3, 3));
        send(&m, 0, 1, ORDER(.to = {x, 100}, .has_facing = true, .facing = facing));
        go_on(&m, 50);
        check_ended(&m, 0, 1, JN_EVENT_ARRIVED);
        NEAR(distance_from(&m, 0, x, 100), 0, 1.5), NEAR(turn_between(m.poses[0].heading, facing), 0, 0.15);
        end_scene(&s);
    }
}

TEST(a_nose_at_a_wall_or_the_edge_turns_round) {
    for (int k = 0; k < 6; k++) {
        scene s = parade_ground(100);
        march m = {.s = &s};
        if (k % 2) build(&m, 80, 0, 85, 100);
        if (k >= 4) build(&m, 40, 40, 100, 43.5), build(&m, 40, 56.5, 100, 60); // A blind alley, 13 m wide.
        enlist(&m, k % 2 ? 76.7 : 100, 50, k / 2 == 1 ? 0.2 : 0);
        send(&m, 0, 1, ORDER(.to = {20, 52}));
        go_on(&m, 50);
        check_ended(&m, 0, 1, JN_EVENT_ARRIVED);
        assert_false(m.trespasses);
        end_scene(&s);
    }
}

TEST(caps_reverse_and_range_are_kept) {
    scene s = parade_ground(200);
    march m = {.s = &s};
    enlist_block(&m, 1, 2, 100, 20, 0), enlist(&m, 20, 60, 0), enlist(&m, 20, 100, 0), enlist(&m, 20, 130, 1);
    const jn_obstacle hut = build(&m, 100, 90, 120, 140);
    send(&m, 0, 1, ORDER(.to = {180, 20}, .speed = 3));
    send(&m, 1, 1, ORDER(.to = {20, 35}, .reverse = true));
    send(&m, 2, 1, ORDER(.to = {180, 60}, .within = 50));
    send(&m, 3, 1, ORDER(.obstacle = hut, .within = 20));
    send(&m, 4, 1, ORDER(.obstacle = hut));
    go_on(&m, 10);
    NEAR(m.poses[0].speed, 3, 0.01), NEAR(m.poses[1].speed, -4, 0.01);
    go_on(&m, 25);
    check_ended(&m, 0, 5, JN_EVENT_ARRIVED);
    BETWEEN(m.poses[2].x, 130, 132), BETWEEN(m.poses[3].x, 80, 82), BETWEEN(m.poses[4].x, 93, 97);
    end_scene(&s);
}

TEST(a_chase_catches_up_or_is_cancelled) {
    scene s = parade_ground(400);
    march m = {.s = &s};
    enlist(&m, 100, 100, 0), enlist(&m, 20, 20, 0), enlist(&m, 20, 380, 0), enlist(&m, 380, 380, 0);
    build(&m, 50, 0, 55, 70);
    OK(jn_cruise(s.world, jn_one(m.units[0]), jn_same(4), jn_same(0.01), &error));
    send(&m, 1, 1, ORDER(.target = m.units[0], .within = 15));
    send(&m, 2, 1, ORDER(.target = m.units[3]));
    for (int n = 0; n < 200 && !m.ended_at[1]; n++) {
        go_on(&m, 0.2);
        if (n == 10) OK(jn_remove(s.world, jn_one(m.units[3]), &error));
    }
    NEAR(distance_from(&m, 1, m.poses[0].x, m.poses[0].y), 14, 1.5);
    go_on(&m, 3);
    check_ended(&m, 1, 1, JN_EVENT_ARRIVED), check_ended(&m, 2, 1, JN_EVENT_CANCELLED);
    end_scene(&s);
}

TEST(a_follower_passes_each_point_and_a_pause_keeps_its_orders) {
    const double points[][3] = {{60, 20}, {90, 50}, {60, 80}, {30, 50}, {100, 30}};
    scene s = parade_ground(120);
    march m = {.s = &s};
    enlist(&m, 20, 20, 0);
    OK(jn_follow(s.world, jn_all(), jn_doubles(*points, 0), 5, ORDER(.tag = 1), &error));
    send(&m, 0, 1, ORDER(.to = {100, 100}, .queue = true, .tag = 2));
    go_on(&m, 3);
    OK(jn_pause(s.world, jn_all(), &error));
    go_on(&m, 80);
    jn_order_info info = {.struct_size = sizeof info};
    OK(jn_get_order(s.world, m.units[0], &info, &error));
    assert_true(info.duty == JN_DUTY_FOLLOW && info.paused && info.queued == 1 && info.tag == 1 &&
                info.corners[0][0] == 60 && m.poses[0].state == (JN_STATE_ASLEEP | JN_STATE_ORDERED));
    OK(jn_resume(s.world, jn_all(), &error));
    double nearest[5] = {99, 99, 99, 99, 99};
    for (int n = 0; n < 300; n++, go_on(&m, 0.2))
        for (int k = 0; k < 5; k++)
            nearest[k] = fmin(nearest[k], distance_from(&m, 0, points[k][0], points[k][1]));
    for (int k = 0; k < 5; k++)
        NEAR(nearest[k], 0, 5);
    assert_true(m.ends[0][JN_EVENT_ARRIVED] == 2 && m.last[0].tag == 2 && distance_from(&m, 0, 100, 100) < 1);
    end_scene(&s);
}

TEST(whatever_replaces_an_order_cancels_it_once) {
    scene s = parade_ground(200);
    march m = {.s = &s};
    enlist_block(&m, 1, 8, 20, 20, 0);
    OK(jn_move(s.world, jn_list((jn_unit[]){m.units[0], m.units[0]}, 2), ORDER(.to = {190, 20}), &error));
    send(&m, 1, 7, ORDER(.to = {190, 100}));
    go_on(&m, 1);
    const uint64_t hash = jn_world_hash(s.world);
    REFUSED(JN_INVALID, "to", jn_move(s.world, jn_all(), ORDER(.to = {NAN}), &error));
    REFUSED(JN_STALE, "target", jn_move(s.world, jn_all(), ORDER(.target = 12345), &error));
    REFUSED(JN_INVALID, "points", jn_follow(s.world, jn_all(), jn_none(), 0, NULL, &error));
    assert_true(jn_world_hash(s.world) == hash);
    OK(jn_stop(s.world, jn_one(m.units[7]), &error)), OK(jn_remove(s.world, jn_one(m.units[0]), &error));
    OK(jn_hold(s.world, jn_one(m.units[1]), &error)), OK(jn_withdraw(s.world, jn_one(m.units[2]), &error));
    OK(jn_teleport(s.world, jn_one(m.units[3]), jn_point(5, 150, 0), jn_none(), &error));
    OK(jn_cruise(s.world, jn_one(m.units[4]), jn_none(), jn_none(), &error));
    OK(jn_place(s.world, jn_one(m.units[5]), jn_point(5, 170, 0), jn_none(), &error));
    send(&m, 6, 1, ORDER(.to = {190, 190}));
    OK(jn_pause(s.world, jn_all(), &error));
    go_on(&m, 3);
    check_ended(&m, 1, 7, JN_EVENT_CANCELLED);
    assert_int_equal(m.ends[0][JN_EVENT_CANCELLED], 1);
    end_scene(&s);
}

TEST(a_goal_that_cannot_be_reached_is_neared) {
    scene s = parade_ground(200);
    march m = {.s = &s};
    enlist(&m, 20, 20, 0), enlist(&m, 20, 100, 0), enlist(&m, 20, 170, 0);
    build(&m, 100, 90, 130, 110);
    build(&m, 100, 150, 102, 190), build(&m, 100, 150, 150, 152), build(&m, 100, 188, 150, 190),
        build(&m, 148, 150, 150, 190);
    send(&m, 0, 1, ORDER(.to = {900, 30})), send(&m, 1, 1, ORDER(.to = {106, 100})),
        send(&m, 2, 1, ORDER(.to = {110, 170}));
    go_on(&m, 35);
    check_ended(&m, 0, 3, JN_EVENT_UNREACHABLE);
    NEAR(distance_from(&m, 0, 200, 30), 0, 4), NEAR(distance_from(&m, 1, 100, 100), 0, 7),
        NEAR(distance_from(&m, 2, 100, 170), 0, 7);
    end_scene(&s);
}

TEST(a_way_that_closes_or_opens_is_found_anew) {
    scene s = parade_ground(300);
    march m = {.s = &s};
    enlist(&m, 20, 50, 0), enlist(&m, 20, 150, 0), enlist(&m, 20, 290, 0);
    build(&m, 0, 270, 300, 275);
    const jn_obstacle gate = build(&m, 200, 275, 205, 300);
    for (size_t k = 0; k < 3; k++)
        send(&m, k, 1, ORDER(.to = {280, m.poses[k].y}));
    go_on(&m, 5);
    build(&m, 150, 0, 155, 90);
    OK(jn_raise(s.world, (jn_area){{{0, 0}, {0, 0}}, 0}, 0.01, &error));
    build(&m, 150, 120, 155, 200);
    OK(jn_remove_obstacle(s.world, gate, &error));
    REFUSED(JN_STALE, "obstacle", jn_remove_obstacle(s.world, gate, &error));
    go_on(&m, 40);
    check_ended(&m, 0, 3, JN_EVENT_ARRIVED);
    assert_false(m.trespasses);
    end_scene(&s);
}

TEST(buildings_stop_drivers_and_let_the_caught_out) {
    scene s = parade_ground(200);
    march m = {.s = &s};
    enlist(&m, 20, 20, 0), enlist(&m, 20, 40, 0), enlist_block(&m, 2, 3, 95, 120, 0.3);
    build(&m, 60, 10, 60.2, 30);
    assert_true(jn_add_obstacle(s.world, (jn_area){{{60, 30}, {61, 50}}, 0}, JN_CATEGORY_FOOT, &error));
    drive(&s, m.units[0], 1, 0, 0), drive(&s, m.units[1], 1, 0, 0);
    go_on(&m, 10);
    NEAR(m.poses[0].x, 56.9, 0.1), BETWEEN(m.poses[1].x, 90, 120);
    build(&m, 70, 100, 130, 160), build(&m, 40, 90, 75, 170);
    go_on(&m, 5);
    m.collides = m.trespasses = false;
    go_on(&m, 1);
    assert_false(m.trespasses || m.collides);
    for (size_t k = 2; k < 8; k++)
        assert_true(!m.ended_at[k] && m.poses[k].speed == 0);
    end_scene(&s);
}
