#include "support.h"

static double steepness;

static double ramp(double x, double y) {
    return fmin(fmax(x - 40, 0) * steepness, 60) + 0 * y;
}

TEST(speed_keeps_to_the_kinds_limits) {
    scene s = scene_of(level, 200, rig(JN_RIDE_SPRUNG));
    const jn_unit unit = add_unit(&s, 50, 100, 0);
    const struct {
        double throttle, brake, seconds, speed;
    } legs[] = {{1, 0, 2, 6},   {1, 0, 2, 10},  {0.8, 0, 2, 8}, {0, 0, 1, 5},
                {1, 1, 0.5, 2}, {-1, 0, 1, -2}, {-1, 0, 2, -4}, {0, 1, 1, 0}};
    for (size_t k = 0; k < COUNT_OF(legs); k++) {
        drive(&s, unit, legs[k].throttle, 0, legs[k].brake);
        run(&s, legs[k].seconds, 30);
        NEAR(pose_of(&s, unit).speed, legs[k].speed, 0.06);
    }
    OK(jn_set_scales(s.world, jn_all(), jn_same(0.5), jn_none(), &error));
    drive(&s, unit, 1, 0, 0);
    run(&s, 3, 30);
    NEAR(pose_of(&s, unit).speed, 5, 1e-3);
    REFUSED(JN_INVALID, "throttle", jn_drive(s.world, jn_all(), jn_same(1.5), jn_none(), jn_none(), &error));
    end_scene(&s);
}

TEST(wheels_circle_and_tracks_pivot) {
    for (jn_steering steering = JN_STEERING_WHEELED; steering <= JN_STEERING_FOOT; steering++) {
        jn_kind_def def = rig(JN_RIDE_SPRUNG);
        def.steering = steering;
        scene s = scene_of(level, 100, def);
        const jn_unit still = add_unit(&s, 50, 50, 0), back = add_unit(&s, 50, 50, 0), sharp = add_unit(&s, 50, 50, 0);
        drive(&s, still, 0, 0.5, 0), drive(&s, back, -1, 1, 0), drive(&s, sharp, 1, -1, 0);
        OK(jn_set_scales(s.world, jn_one(back), jn_none(), jn_same(0.5), &error));
        def.turn_rate = 1;
        OK(jn_retune_kind(s.world, s.kind, &def, &error));
        run(&s, 5, 60);
        const bool wheeled = steering == JN_STEERING_WHEELED;
        NEAR(pose_of(&s, still).heading, wheeled ? 0 : 2.5, 1e-4), NEAR(pose_of(&s, still).x, 50, 1e-9);
        NEAR(pose_of(&s, back).turn_rate, wheeled ? -4.0 / 16 : 0.5, 1e-3), NEAR(pose_of(&s, sharp).turn_rate, -1, 1e-5);
        end_scene(&s);
    }
}

TEST(a_hill_slows_a_driver) {
    steepness = tan(JN_RADIANS(20));
    scene s = scene_on(terrain_of(ramp, 201, 21, 1), rig(JN_RIDE_SPRUNG));
    const jn_unit up = add_unit(&s, 50, 10, 0), down = add_unit(&s, 190, 10, JN_PI);
    drive(&s, up, 1, 0, 0), drive(&s, down, 1, 0, 0);
    run(&s, 8, 60);
    BETWEEN(pose_of(&s, up).speed, 3, 8), NEAR(pose_of(&s, down).speed, 10, 1e-3);
    end_scene(&s);
}

TEST(ground_too_steep_stops_any_driver_and_it_backs_away) {
    const double grades[] = {1, 2, 10, 60};
    for (int k = 0; k < 4 * 4 * 3; k++) {
        steepness = grades[k % 4];
        jn_kind_def def = k / 4 % 4 == 3 ? jn_preset(JN_INFANTRY) : jn_preset(k / 4 % 4 == 2 ? JN_TANK : JN_JEEP);
        if (k / 4 % 4 == 1) def.ride = JN_RIDE_CONFORM;
        const int approach = k / 16;
        scene s = scene_on(terrain_of(ramp, 121, 201, 1), def);
        const jn_unit unit = add_unit(&s, 20, 10, approach * 0.55);
        drive(&s, unit, 1, 0, 0);
        double highest = 0;
        for (int step = 0; step < 600; step++, run(&s, 1.0 / 30, 30))
            highest = fmax(highest, pose_of(&s, unit).z);
        const pose stopped = pose_of(&s, unit);
        BETWEEN(stopped.x, 36, 42), BETWEEN(highest, 0, 8), NEAR(stopped.speed, 0, 0.3), NEAR(stopped.pitch, 0, 0.7);
        drive(&s, unit, -1, 0, 0);
        run(&s, 6, 30);
        assert_true(pose_of(&s, unit).x < stopped.x - 2);
        end_scene(&s);
    }
}

TEST(a_blast_does_not_leave_a_hull_up_a_wall) {
    steepness = 10;
    for (int speed = 6; speed < 30; speed += 2) {
        scene s = scene_on(terrain_of(ramp, 61, 41, 1), jn_preset(JN_APC));
        const jn_unit unit = add_unit(&s, 35, 20, JN_PI / 2);
        OK(jn_impulse(s.world, jn_all(), jn_point(speed, 0, 0), &error));
        run(&s, 15, 60);
        NEAR(pose_of(&s, unit).roll, 0, 0.7), BETWEEN(pose_of(&s, unit).z, 1, 2.5);
        end_scene(&s);
    }
}

TEST(nothing_steers_or_pulls_in_the_air) {
    scene s = scene_of(level, 100, jn_preset(JN_TANK));
    const jn_unit dropped = drop_unit(&s, 50, 50, 30, 0, 0), thrown = add_unit(&s, 20, 20, 0);
    drive(&s, dropped, 1, 1, 0), drive(&s, thrown, 1, 1, 0);
    run(&s, 1, 60);
    OK(jn_impulse(s.world, jn_one(thrown), jn_point(0, 0, 10), &error));
    run(&s, 0.1, 60);
    const pose early = pose_of(&s, thrown);
    run(&s, 1, 60);
    const pose p = pose_of(&s, dropped), late = pose_of(&s, thrown);
    assert_true(p.x == 50 && p.heading == 0 && p.contacts == 0);
    NEAR(p.z, 30 - JN_GRAVITY * 2.1 * 2.1 / 2, 1e-3);
    NEAR(late.velocity[0], early.velocity[0], 1e-3), NEAR(late.velocity[1], early.velocity[1], 1e-3);
    end_scene(&s);
}

TEST(a_driver_stops_at_the_edge_and_reverses) {
    scene s = scene_of(level, 30, rig(JN_RIDE_SPRUNG));
    const jn_unit unit = add_unit(&s, 10, 10, 0.2);
    drive(&s, unit, 1, 0, 0);
    run(&s, 8, 60);
    const pose p = pose_of(&s, unit);
    NEAR(p.x, 30, 0), NEAR(p.y, 10 + 20 * tan(0.2), 0.1), NEAR(p.speed, 0, 0.01);
    drive(&s, unit, -1, 0, 0);
    run(&s, 2, 60);
    NEAR(pose_of(&s, unit).speed, -4, 0.01);
    end_scene(&s);
}
