#include "support.h"

TEST(cruising_follows_an_exact_arc_at_any_rate) {
    const double rates[] = {1, 7, 60, 240};
    for (size_t k = 0; k < COUNT_OF(rates); k++) {
        scene s = scene_of(bumpy, 100, rig(JN_RIDE_UPRIGHT));
        const jn_unit unit = add_unit(&s, 50, 30, 0);
        OK(jn_cruise(s.world, jn_one(unit), jn_same(6), jn_same(0.4), &error));
        run(&s, 10, rates[k]);
        const pose p = pose_of(&s, unit);
        NEAR(p.x, 50 + 15 * sin(4), 1e-4), NEAR(p.y, 45 - 15 * cos(4), 1e-4), NEAR(turn_between(p.heading, 4), 0, 1e-5);
        NEAR(p.velocity[0], 6 * cos(4), 1e-4), NEAR(p.velocity[1], 6 * sin(4), 1e-4), NEAR(p.speed, 6, 1e-6);
        end_scene(&s);
    }
}

TEST(a_creeping_unit_moves_true_on_a_huge_map) {
    scene s = scene_on(terrain_of(level, 41, 41, 10000), rig(JN_RIDE_CLASSIC));
    const jn_unit unit = add_unit(&s, 367777, 359999, 2);
    OK(jn_cruise(s.world, jn_all(), jn_same(-0.001), jn_same(0), &error));
    run(&s, 60, 60);
    const pose p = pose_of(&s, unit);
    NEAR(p.x, 367777 - 0.06 * cos(2), 1e-6), NEAR(p.y, 359999 - 0.06 * sin(2), 1e-6), NEAR(p.speed, -0.001, 1e-9);
    end_scene(&s);
}

TEST(a_heading_stays_true_for_an_hour) {
    scene s = scene_of(level, 10, rig(JN_RIDE_UPRIGHT));
    const jn_unit unit = add_unit(&s, 5, 5, 0);
    OK(jn_cruise(s.world, jn_all(), jn_same(0), jn_same(0.25), &error));
    run(&s, 3600, 20);
    NEAR(turn_between(pose_of(&s, unit).heading, 900), 0, 3e-4);
    end_scene(&s);
}

TEST(nobody_leaves_even_the_smallest_map) {
    scene s = scene_on(terrain_of(plane, 2, 2, 0.001), rig(JN_RIDE_CLASSIC));
    jn_unit units[8];
    for (int k = 0; k < 8; k++)
        units[k] = add_unit(&s, 0.0005, 0.001, k * JN_PI / 4);
    OK(jn_cruise(s.world, jn_all(), jn_same(JN_MAX_SPEED), jn_same(1), &error));
    for (int step = 0; step < 20; step++) {
        run(&s, 1, 1);
        for (int k = 0; k < 8; k++)
            BETWEEN(pose_of(&s, units[k]).x, 0, 0.001), BETWEEN(pose_of(&s, units[k]).y, 0, 0.001);
    }
    OK(jn_place(s.world, jn_one(units[0]), jn_point(-5, 1e30, 0), jn_same(0), &error));
    run(&s, 1, 1);
    NEAR(pose_of(&s, units[0]).x, 0, 0), NEAR(pose_of(&s, units[0]).y, 0.001, 0);
    end_scene(&s);
}

TEST(places_imply_a_speed_until_they_stop_coming) {
    scene s = scene_of(level, 100, rig(JN_RIDE_CLASSIC));
    const jn_unit unit = add_unit(&s, 50, 30, 0);
    for (int n = 1; n <= 20; n++) { // Backwards round a circle of 10 m, at 10 places a second.
        const double turned = -0.05 * n, x = 50 + 10 * sin(turned), y = 40 - 10 * cos(turned);
        OK(jn_place(s.world, jn_one(unit), jn_point(x, y, 0), jn_same(turned), &error));
        for (int step = 0; step < 6; step++) {
            run(&s, 1.0 / 60, 60);
            const pose p = pose_of(&s, unit);
            NEAR(p.x, x, 1e-6), NEAR(p.y, y, 1e-6), NEAR(p.heading, turned, 1e-6);
            NEAR(p.speed, n > 1 ? -5 : 0, 1e-3), NEAR(p.turn_rate, n > 1 ? -0.5 : 0, 1e-4);
        }
    }
    run(&s, 1, 60);
    NEAR(pose_of(&s, unit).speed, 0, 0);
    end_scene(&s);
}

TEST(a_placed_unit_sleeps_and_still_knows_the_time) {
    scene s = scene_of(level, 100, rig(JN_RIDE_CLASSIC));
    const jn_unit unit = add_unit(&s, 10, 10, 0);
    for (int step = 0; step < 60; step++) {
        OK(jn_place(s.world, jn_one(unit), jn_point(10, 10, 0), jn_same(0), &error));
        run(&s, 1.0 / 60, 60);
    }
    assert_int_equal(pose_of(&s, unit).state, JN_STATE_ASLEEP);
    run(&s, 119.0 / 60, 60);
    OK(jn_place(s.world, jn_one(unit), jn_point(16, 10, 0), jn_same(0), &error));
    run(&s, 1.0 / 60, 60);
    NEAR(pose_of(&s, unit).speed, 3, 1e-4);
    end_scene(&s);
}

TEST(a_place_with_a_velocity_coasts) {
    scene s = scene_of(level, 100, rig(JN_RIDE_CLASSIC));
    const jn_unit unit = add_unit(&s, 10, 10, 0);
    OK(jn_place_moving(s.world, jn_one(unit), jn_point(20, 30, 0), jn_same(1), jn_point(3, -4, 0), jn_none(), &error));
    run(&s, 0.05, 20);
    NEAR(pose_of(&s, unit).x, 20, 1e-6);
    run(&s, 2, 20);
    const pose p = pose_of(&s, unit);
    NEAR(p.x, 26, 1e-4), NEAR(p.y, 22, 1e-4), NEAR(p.heading, 1, 1e-6), NEAR(fabs(p.speed), 5, 1e-5);
    end_scene(&s);
}

TEST(classic_follows_its_recurrence) {
    scene s = scene_of(bumpy, 120, rig(JN_RIDE_CLASSIC));
    const jn_unit unit = drop_unit(&s, 10, 40, bumpy(10, 40) + 1.5, 0.1, -0.1);
    OK(jn_cruise(s.world, jn_all(), jn_same(6), jn_same(0.05), &error));
    pose want = pose_of(&s, unit);
    double rates[4] = {0};
    for (int step = 0; step < 300; step++) {
        OK(jn_step(s.world, step % 2 ? 0.016 : 0.11, &error));
        const pose got = pose_of(&s, unit);
        want.x = got.x, want.y = got.y, want.heading = got.heading;
        double total = 0;
        for (int wheel = 0; wheel < 4; wheel++) {
            const double gap = gap_of(&s, &want, wheel);
            rates[wheel] = 0.95 * (rates[wheel] + gap / 2);
            total += gap;
        }
        want.roll += JN_RADIANS((rates[0] + rates[2] - rates[1] - rates[3]) / 8);
        want.pitch += JN_RADIANS((rates[2] + rates[3] - rates[0] - rates[1]) / 8);
        want.z += total / 4;
        NEAR(got.z, want.z, 1e-4), NEAR(got.pitch, want.pitch, 1e-4), NEAR(got.roll, want.roll, 1e-4);
    }
    end_scene(&s);
}

TEST(classic_starts_settled_and_falls_asleep) {
    jn_kind_def lopsided = rig(JN_RIDE_CLASSIC);
    lopsided.wheels[0][0] = 3, lopsided.wheels[3][1] = -0.6F;
    scene flat = scene_of(plane, 40, lopsided), rough = scene_of(bumpy, 40, lopsided);
    for (int k = 0; k < 6; k++) {
        const pose p = pose_of(&flat, add_unit(&flat, 20, 20, k));
        check_flat_on_plane(&flat, &p, 0);
        const jn_unit unit = add_unit(&rough, 10 + 3 * k, 20, k);
        const pose start = pose_of(&rough, unit);
        run(&rough, 1, 60);
        const pose end = pose_of(&rough, unit);
        NEAR(end.z, start.z, 1e-4), NEAR(end.pitch, start.pitch, 1e-4), NEAR(end.roll, start.roll, 1e-4);
        assert_int_equal(end.state, JN_STATE_ASLEEP);
    }
    end_scene(&flat), end_scene(&rough);
}

TEST(upright_keeps_its_clearance) {
    scene s = scene_of(bumpy, 60, jn_preset(JN_INFANTRY));
    const jn_unit unit = add_unit(&s, 5, 5, 0.7);
    OK(jn_cruise(s.world, jn_all(), jn_same(3), jn_same(0), &error));
    for (int step = 0; step < 200; step++) {
        const double before = pose_of(&s, unit).z;
        run(&s, 0.05, 20);
        const pose p = pose_of(&s, unit);
        NEAR(p.z - jn_terrain_height(s.terrain, p.x, p.y), s.def.ride_height, 1e-5);
        NEAR(p.velocity[2], (p.z - before) * 20, 1e-4);
        assert_true(p.pitch == 0 && p.roll == 0);
    }
    end_scene(&s);
}
