#include "support.h"

static double high_plane(double x, double y) {
    return 4000 + plane(x, y);
}

static double saddle(double x, double y) {
    return 0.25 * (x - 20) * (y - 20);
}

static double side_slope(double x, double y) {
    return 0 * x + y * tan(JN_RADIANS(20));
}

static double cliff(double x, double y) {
    return x > 40 ? 10 : 0 * y;
}

/// The rig's roll in a steady sideways load: where the springs' torque meets the lean's.
static double steady_roll(double push, double slope) {
    double roll = slope;
    for (int n = 0; n < 50; n++)
        roll = slope + 1.2 * (JN_GRAVITY * sin(roll) + push * cos(roll)) * cos(slope) / (pow(2 * JN_PI * 1.3, 2) * 1.21);
    return roll;
}

TEST(without_lean_a_hull_lies_flat_on_a_plane) {
    for (jn_ride ride = JN_RIDE_SPRUNG; ride <= JN_RIDE_CONFORM; ride++) {
        jn_kind_def def = jn_preset(JN_TRUCK);
        def.ride = ride, def.lean = 0;
        scene s = scene_of(high_plane, 30, def);
        const jn_unit unit = add_unit(&s, 15, 15, 2);
        for (int second = 0; second < 2; second++, run(&s, 1, 60)) {
            const pose p = pose_of(&s, unit);
            check_flat_on_plane(&s, &p, 4000);
        }
        end_scene(&s);
    }
}

TEST(heave_rings_as_a_damped_spring_at_any_rate) {
    const double rates[] = {10, 15, 45, 60, 240, 0}, omega = 2 * JN_PI * 1.3, zeta = 0.3,
                 swing = omega * sqrt(1 - zeta * zeta);
    for (size_t k = 0; k < COUNT_OF(rates); k++) {
        scene s = scene_of(level, 20, rig(JN_RIDE_SPRUNG));
        const jn_unit unit = add_unit(&s, 10, 10, 0);
        OK(jn_impulse(s.world, jn_all(), jn_point(0, 0, -0.8), &error));
        uint64_t seed = 6;
        while (info_of(s.world).time < 2) {
            OK(jn_step(s.world, rates[k] ? 1 / rates[k] : random_between(&seed, 1 / 240.0, 0.1), &error));
            const double t = info_of(s.world).time;
            NEAR(pose_of(&s, unit).z - 1.2, -0.8 / swing * exp(-zeta * omega * t) * sin(swing * t), 0.006);
        }
        end_scene(&s);
    }
}

TEST(any_layout_comes_to_rest_level) {
    const float layouts[][6][2] = {{{2, 0}, {-1, 1.2F}, {-1, -1.2F}},
                                   {{0.4F, 1}, {0.4F, -1}, {-1, 1}, {-1, -1}, {-5, 1}, {-5, -1}},
                                   {{2, 1.5F}, {1.5F, -0.7F}, {-2, 1}, {-1, -1.3F}, {0, 0}}};
    const int counts[] = {3, 6, 5};
    for (size_t k = 0; k < COUNT_OF(layouts); k++) {
        jn_kind_def def = rig(JN_RIDE_SPRUNG);
        def.wheel_count = counts[k];
        memcpy(def.wheels, layouts[k], sizeof layouts[k]);
        scene s = scene_of(level, 20, def);
        const jn_unit unit = drop_unit(&s, 10, 10, 2, 0.1, -0.1);
        run(&s, 15, 60);
        const pose p = pose_of(&s, unit);
        NEAR(p.z, 1.2, 1e-3), NEAR(p.pitch, 0, 1e-3), NEAR(p.roll, 0, 1e-3);
        assert_true(p.state == JN_STATE_ASLEEP && (int)p.contacts == counts[k]);
        end_scene(&s);
    }
}

TEST(a_hull_leans_by_its_load_transfer) {
    scene slope = scene_of(side_slope, 30, rig(JN_RIDE_SPRUNG)), turning = scene_of(level, 60, rig(JN_RIDE_SPRUNG));
    NEAR(pose_of(&slope, add_unit(&slope, 15, 15, 0)).roll, steady_roll(0, JN_RADIANS(20)), 1e-3);
    const jn_unit unit = add_unit(&turning, 30, 10, 0);
    OK(jn_cruise(turning.world, jn_all(), jn_same(8), jn_same(0.4), &error));
    run(&turning, 5, 60);
    NEAR(pose_of(&turning, unit).roll, steady_roll(3.2, 0), 1e-3);
    OK(jn_cruise(turning.world, jn_all(), jn_same(40), jn_same(-3), &error)); // 12 g would roll a real one.
    run(&turning, 5, 60);
    BETWEEN(pose_of(&turning, unit).roll, -0.2, -0.1);
    end_scene(&slope), end_scene(&turning);
}

TEST(every_preset_parks_still_on_a_saddle_and_on_rough_ground) {
    for (int k = 0; k < 2 * JN_INFANTRY; k++) {
        scene s = scene_of(k % 2 ? saddle : bumpy, 40, jn_preset(k / 2));
        for (int n = 0; n < 16; n++)
            add_unit(&s, 20 + n * 0.1, 20 - n * 0.05, n * 0.4);
        run(&s, k % 2 ? 2 : 0.3, 60);
        assert_int_equal(info_of(s.world).awake, 0);
        end_scene(&s);
    }
}

TEST(a_blast_is_a_parabola_with_one_takeoff_and_one_landing) {
    scene s = scene_of(level, 60, rig(JN_RIDE_SPRUNG));
    add_unit(&s, 50, 50, 0);
    const jn_unit unit = add_unit(&s, 10, 10, 0);
    run(&s, 1, 60);
    OK(jn_impulse(s.world, jn_one(unit), jn_point(0, 5, 10), &error));
    jn_event events[3];
    size_t count = 0;
    double top = 0;
    for (int step = 0; step < 480; step++) {
        run(&s, 1.0 / 60, 60);
        count += jn_get_events(s.world, events + count, 3 - count);
        assert_in_range(count, 0, 2);
        const pose p = pose_of(&s, unit);
        top = fmax(top, p.z);
        assert_true(widest_gap(&s, &p) <= 0.301);
    }
    assert_true(count == 2 && events[0].type == JN_EVENT_TAKEOFF && events[1].type == JN_EVENT_LANDED &&
                events[1].unit == unit);
    NEAR(top, 1.2 + 100 / (2 * JN_GRAVITY), 0.15), NEAR(events[1].impact, 10, 0.4);
    const pose end = pose_of(&s, unit);
    NEAR(end.y, 10 + 5 * 20 / JN_GRAVITY + 25 / (2 * 0.8 * JN_GRAVITY), 0.5); // It grips for one step.
    assert_int_equal(end.state, JN_STATE_ASLEEP);
    end_scene(&s);
}

TEST(a_cliff_throws_no_faster_than_the_hull_came) {
    for (int speed = 2; speed < 40; speed *= 2) {
        scene s = scene_on(terrain_of(cliff, 401, 21, 1), rig(JN_RIDE_SPRUNG));
        const jn_unit unit = add_unit(&s, 34, 10, 0.01);
        OK(jn_cruise(s.world, jn_all(), jn_same(speed), jn_same(0), &error));
        for (int step = 0; step < 300; step++) {
            run(&s, 1.0 / 30, 30);
            const pose p = pose_of(&s, unit);
            assert_true(p.velocity[2] <= speed + 1e-4 && widest_gap(&s, &p) < 0.31);
        }
        NEAR(pose_of(&s, unit).z, 11.2, 0.02);
        end_scene(&s);
    }
}

/// The RMS difference in pitch and roll between a cruising unit, and one placed along its path in floats.
static double placed_error(int every) {
    const double far = 4000;
    static float heights[101 * 101];
    for (int k = 0; k < 101 * 101; k++)
        heights[k] = (float)bumpy(k % 101, floor(k / 101.0));
    scene s =
        scene_on(jn_terrain_create(
                     JN_DEF(jn_terrain_def, .heights = heights, .columns = 101, .rows = 101, .origin = {far, far}), &error),
                 rig(JN_RIDE_SPRUNG));
    const jn_unit leader = add_unit(&s, far + 50, far + 20, 0), follower = add_unit(&s, far + 50, far + 20, 0);
    OK(jn_cruise(s.world, jn_one(leader), jn_same(8), jn_same(0.3), &error));
    double squares = 0;
    for (int step = 1; step <= 900; step++) {
        const double turned = 0.3 * step / 60, radius = 8 / 0.3;
        const float at[2] = {(float)(far + 50 + radius * sin(turned)), (float)(far + 20 + radius * (1 - cos(turned)))};
        if (step % every == 0) OK(jn_place(s.world, jn_one(follower), jn_floats(at, 0), jn_same((float)turned), &error));
        run(&s, 1.0 / 60, 60);
        const pose a = pose_of(&s, leader), b = pose_of(&s, follower);
        if (step > 300) squares += pow(a.pitch - b.pitch, 2) + pow(a.roll - b.roll, 2);
    }
    end_scene(&s);
    return JN_DEGREES(sqrt(squares / 600));
}

TEST(places_in_floats_ride_like_the_true_path_however_sparse) {
    NEAR(placed_error(1), 0, 0.02), NEAR(placed_error(6), 0, 0.02), NEAR(placed_error(15), 0, 0.02);
}

TEST(a_unit_stands_on_its_plane_until_it_is_taken_away) {
    for (jn_ride ride = JN_RIDE_SPRUNG; ride <= JN_RIDE_UPRIGHT; ride++) {
        jn_kind_def def = rig(ride);
        def.lean = 0;
        scene s = scene_of(level, 40, def);
        const jn_unit below = add_unit(&s, 20, 20, 0), unit = add_unit(&s, 20, 20, 0);
        OK(jn_stand_on_plane(s.world, jn_one(unit), jn_point(10, 10, 5), jn_point(-2, -1, 10), &error));
        OK(jn_place(s.world, jn_one(unit), jn_point(21, 20, 0), jn_same(1), &error));
        run(&s, 10, 60);
        const pose p = pose_of(&s, unit);
        if (ride == JN_RIDE_UPRIGHT) NEAR(p.z, 2 + plane(21, 20) + 1.2, 1e-4);
        if (ride != JN_RIDE_UPRIGHT) check_flat_on_plane(&s, &p, 2);
        NEAR(pose_of(&s, below).z, 1.2, 1e-4);
        REFUSED(JN_INVALID, "normal",
                jn_stand_on_plane(s.world, jn_one(unit), jn_point(0, 0, 0), jn_point(1, 0, 0), &error));
        OK(jn_stand_on_ground(s.world, jn_all(), &error));
        run(&s, 10, 60);
        NEAR(pose_of(&s, unit).z, 1.2, 1e-3);
        end_scene(&s);
    }
}

TEST(a_kind_is_retuned_while_it_drives) {
    scene s = scene_of(level, 100, rig(JN_RIDE_SPRUNG));
    const jn_unit parked = add_unit(&s, 10, 50, 0), unit = add_unit(&s, 10, 10, 0);
    drive(&s, unit, 0.5, 0, 0);
    run(&s, 3, 60);
    s.def.ride_height = 1.3F, s.def.max_speed = 4;
    OK(jn_retune_kind(s.world, s.kind, &s.def, &error));
    NEAR(pose_of(&s, parked).z, 1.2, 1e-4), NEAR(pose_of(&s, unit).speed, 5, 1e-3);
    run(&s, 4, 60);
    NEAR(pose_of(&s, parked).z, 1.3, 1e-3), NEAR(pose_of(&s, unit).speed, 2, 1e-3);
    const jn_kind_def tank = jn_preset(JN_TANK);
    OK(jn_retune_kind(s.world, s.kind, &tank, &error));
    NEAR(pose_of(&s, parked).z, tank.ride_height, 1e-3), NEAR(pose_of(&s, unit).speed, 2, 1e-3);
    assert_int_equal(pose_of(&s, unit).contacts, 14);
    s.def.frequency = 0;
    REFUSED(JN_INVALID, "frequency", jn_retune_kind(s.world, s.kind, &s.def, &error));
    end_scene(&s);
}

TEST(recoil_rocks_a_hull_away_from_the_shot) {
    scene s = scene_of(level, 20, rig(JN_RIDE_SPRUNG));
    const jn_unit ahead = add_unit(&s, 10, 10, 1), abeam = add_unit(&s, 10, 10, 1 - JN_PI / 2);
    OK(jn_recoil(s.world, jn_all(), jn_same(1), jn_same(0.4), &error));
    run(&s, 0.005, 200);
    NEAR(pose_of(&s, ahead).pitch / 0.005, -0.4 * 2.1 / ((36 + 3.24) / 12), 1e-3);
    NEAR(pose_of(&s, abeam).roll / 0.005, 0.4 * 2.1 / ((6.76 + 3.24) / 12), 1e-3);
    run(&s, 5, 60);
    NEAR(pose_of(&s, ahead).pitch, 0, 1e-3), NEAR(pose_of(&s, ahead).x, 10, 1e-9);
    end_scene(&s);
}
