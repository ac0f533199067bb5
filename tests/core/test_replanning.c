// When a unit plans anew, and what counts as getting on meanwhile.
#include "trips.h"

// The target's moves call for a new plan each half second, in which the chaser covers only 0.25 m.
TEST(a_slow_chaser_of_a_restless_target_is_not_stuck) {
    jn_kind_def def = jn_preset(JN_TANK);
    def.max_speed = def.reverse_speed = 0.5F;
    scene s = level_square(400, def);
    trip t = trip_from(&s, 50, 200, 0);
    const jn_unit target = add_unit(&s, 130, 200, 0);
    give(&t, GO(.target = target));
    for (int second = 0; second < 40; second++) {
        OK(jn_cruise(s.world, jn_one(target), jn_same(second % 2 ? -25 : 25), jn_same(0), &error));
        carry_on(&t, 1);
    }
    NEAR(t.driven, 40 * def.max_speed, 0.5);
    end_scene(&s);
}

// The target jumps to the other side as soon as the chaser has a plan.
TEST(a_target_that_never_stays_is_planned_for_twice_a_second) {
    scene s = level_square(400, jn_preset(JN_INFANTRY));
    trip t = trip_from(&s, 50, 200, 0);
    const jn_unit target = add_unit(&s, 150, 230, 0);
    give(&t, GO(.target = target));
    int plans = 0;
    while (t.seconds < 10) {
        assert_true(step_trip(&t));
        if (fabs(order_on(&t).goal[1] - pose_of(&s, target).y) > 5) continue;
        plans++;
        OK(jn_place(s.world, jn_one(target), jn_point(150, plans % 2 ? 170 : 230, 0), jn_same(0), &error));
    }
    assert_in_range(plans, 15, 21);
    end_scene(&s);
}

TEST(a_formation_waits_7_s_for_one_that_has_broken_down) {
    scene s = level_square(600, jn_preset(JN_JEEP));
    trip t = trip_from(&s, 50, 200, 0);
    const jn_unit pair[] = {t.unit, add_unit(&s, 50, 210, 0)};
    OK(jn_move(s.world, jn_list(pair, 2), GO(.to = {550, 205}, .formation = JN_FORMATION_LINE, .speed = 10), &error));
    carry_on(&t, 4);
    OK(jn_set_scales(s.world, jn_one(pair[1]), jn_same(0), jn_same(1), &error));
    carry_on(&t, 6.5);
    assert_true(t.at.speed < 5);
    // The other rolls to a halt at half of its braking, and this one has to speed up again.
    carry_on(&t, 1 + 10 / (s.def.braking / 2) + 10 / s.def.acceleration);
    NEAR(t.at.speed, 10, 0.5);
    end_scene(&s);
}

// The game stops whatever drives east over a patch of 2 m by 1 m, which no plan knows of.
TEST(a_vehicle_that_is_stopped_by_something_unknown_goes_round_it) {
    static const jn_preset_id presets[] = {JN_APC, JN_TANK, JN_HOVERCRAFT};
    for (size_t k = 0; k < COUNT_OF(presets); k++) {
        scene s = level_square(200, jn_preset(presets[k]));
        trip t = trip_from(&s, 50, 100, 0);
        give(&t, GO(.to = {90, 100}));
        while (step_trip(&t)) {
            assert_true(t.seconds < 60);
            const double *velocity = t.at.velocity;
            if (fabs(t.at.x - 61) < 1 && fabs(t.at.y - 100) < 0.5 && velocity[0] > 0)
                OK(jn_impulse(s.world, jn_one(t.unit), jn_point(-velocity[0], -velocity[1], 0), &error));
        }
        assert_int_equal(t.end.type, JN_EVENT_ARRIVED);
        end_scene(&s);
    }
}

TEST(a_vehicle_that_is_thrown_aside_returns_to_its_curve_without_stopping) {
    scene s = level_square(600, jn_preset(JN_APC));
    trip t = trip_from(&s, 50, 100, 0);
    give(&t, GO(.to = {550, 100}));
    carry_on(&t, 8);
    OK(jn_impulse(s.world, jn_one(t.unit), jn_point(0, 4, 4), &error));
    carry_on(&t, 1);
    assert_true(t.at.y > 102);
    for (int k = 0; k < 8; k++, carry_on(&t, 1))
        assert_true(t.at.speed > 5);
    // A straight line from where it landed to its goal would still be over a metre off.
    NEAR(t.at.y, 100, 0.1);
    arrive(&t, 40, 550, 100);
    end_scene(&s);
}
