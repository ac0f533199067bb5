// Mistakes that a newcomer makes, which must be refused or mean what they look like.
#include "support.h"

#include <stdio.h>

TEST(a_handle_of_one_sort_is_stale_as_the_other) {
    scene s = scene_of(level, 60, rig(JN_RIDE_SPRUNG));
    const jn_unit unit = add_unit(&s, 10, 10, 0);
    const jn_obstacle hut = jn_add_obstacle(s.world, (jn_area){{{30, 30}, {40, 40}}, 0}, JN_EVERYONE, &error);
    REFUSED(JN_STALE, "stale", jn_remove(s.world, jn_one(hut), &error));
    REFUSED(JN_STALE, "stale", jn_remove_obstacle(s.world, unit, &error));
    REFUSED(JN_STALE, "target", jn_move(s.world, jn_one(unit), JN_DEF(jn_order_def, .target = hut), &error));
    REFUSED(JN_STALE, "obstacle", jn_move(s.world, jn_one(unit), JN_DEF(jn_order_def, .obstacle = unit), &error));
    REFUSED(JN_STALE, "kind 0", jn_remove(s.world, jn_all_of(0), &error));
    end_scene(&s);
}

TEST(a_value_without_its_flag_is_refused) {
    const float heights[4] = {0};
    REFUSED(
        JN_INVALID, "has_water",
        jn_terrain_create(JN_DEF(jn_terrain_def, .heights = heights, .columns = 2, .rows = 2, .water_level = 5), &error));
    scene s = scene_of(level, 60, rig(JN_RIDE_SPRUNG));
    REFUSED(JN_INVALID, "has_facing",
            jn_move(s.world, jn_one(add_unit(&s, 10, 10, 0)), JN_DEF(jn_order_def, .facing = 2), &error));
    end_scene(&s);
}

TEST(a_heading_that_is_not_given_stays) {
    scene s = scene_of(level, 60, rig(JN_RIDE_SPRUNG));
    const jn_unit unit = add_unit(&s, 10, 10, 1.25);
    OK(jn_teleport(s.world, jn_one(unit), jn_point(20, 20, 0), jn_none(), &error));
    OK(jn_place(s.world, jn_one(unit), jn_point(21, 20, 0), jn_none(), &error));
    run(&s, 0.1, 10);
    NEAR(pose_of(&s, unit).heading, 1.25, 1e-6);
    double position[3];
    OK(jn_read(s.world, jn_one(unit),
               JN_DEF(jn_readout, .capacity = 1, .rewind = 1.0000001, .position = jn_to_doubles(position, 0)), &error));
    NEAR(position[0], 20, 1e-4);
    end_scene(&s);
}

TEST(positive_steer_raises_the_heading_and_a_crater_is_under_its_point_in_every_frame) {
    static const float heights[41 * 41];
    for (int left_handed = 0; left_handed < 2; left_handed++) {
        const jn_frame frame = {JN_AXIS_Y, JN_AXIS_Z, left_handed, 1};
        scene s = scene_on(
            jn_terrain_create(
                JN_DEF(jn_terrain_def, .heights = heights, .columns = 41, .rows = 41, .cell = {2}, .frame = frame), &error),
            rig(JN_RIDE_SPRUNG));
        jn_unit unit = 0, owners[4] = {0};
        OK(jn_add_units(s.world, JN_DEF(jn_units_def, .kind = 1, .count = 1, .position = jn_point(40, 0, 40)), &unit,
                        &error));
        drive(&s, unit, 0.3, 0.5, 0);
        run(&s, 1, 50);
        assert_true(pose_of(&s, unit).heading > 0.02 && pose_of(&s, unit).turn_rate > 0);
        float steers[4];
        OK(jn_read_wheels(
            s.world, jn_one(unit),
            JN_DEF(jn_wheel_readout, .capacity = 4, .steer = jn_to_floats(steers, 0), .unit = jn_to_u64s(owners, 0)),
            &error));
        assert_true(steers[0] + steers[1] + steers[2] + steers[3] > 0.1 && owners[3] == unit);
        OK(jn_crater(s.world, jn_point(10, 99, 70), 5, 2, &error));
        NEAR(jn_terrain_height(jn_world_terrain(s.world), 10, 70), -2, 1e-6);
        end_scene(&s);
    }
}

static double wall_at_50(double x, double y) {
    (void)y;
    return fabs(x - 50) < 2 ? 20 : 0;
}

TEST(the_nearest_is_by_team_range_and_sight) {
    scene s = scene_of(wall_at_50, 100, rig(JN_RIDE_SPRUNG));
    const jn_unit gunner = add_unit(&s, 40, 50, 0), mate = add_unit(&s, 40, 58, 0), hidden = add_unit(&s, 60, 50, 0),
                  open = add_unit(&s, 10, 90, 0);
    OK(jn_set_team(s.world, jn_list((jn_unit[]){hidden, open}, 2), jn_same(1), &error));
    const uint64_t skipped[] = {0, JN_TEAM(0), JN_TEAM(0), JN_ALL_TEAMS};
    const double radii[] = {99, 99, 49, 99}, distances[2][4] = {{8, 20, 20, 0}, {8, 50, 0, 0}};
    const jn_unit wanted[2][4] = {{mate, hidden, hidden, 0}, {mate, open, 0, 0}};
    for (int in_sight = 0; in_sight < 2; in_sight++) {
        jn_unit found[4];
        double distance[4];
        OK(jn_find_nearest(s.world,
                           JN_DEF(jn_nearest, .count = 4, .point = jn_point(40, 50, 2), .radius = jn_doubles(radii, 0),
                                  .skip_teams = jn_u64s(skipped, 0), .ignore = jn_same((double)gunner),
                                  .in_sight = in_sight, .unit = jn_to_u64s(found, 0),
                                  .distance = jn_to_doubles(distance, 0)),
                           &error));
        for (int k = 0; k < 4; k++) {
            assert_true(found[k] == wanted[in_sight][k]);
            NEAR(distance[k], distances[in_sight][k], 1e-4);
        }
    }
    REFUSED(JN_LIMIT, "from the map",
            jn_find_nearest(s.world, JN_DEF(jn_nearest, .count = 1, .point = jn_point(5e8, 0, 0), .radius = jn_same(2e8)),
                            &error));
    OK(jn_move(s.world, jn_one(mate), JN_DEF(jn_order_def, .to = {10, 10}), &error));
    assert_true(pose_of(&s, mate).state & JN_STATE_ORDERED && !(pose_of(&s, gunner).state & JN_STATE_ORDERED));
    end_scene(&s);
}

TEST(the_version_has_one_value) {
    char text[32];
    (void)snprintf(text, sizeof text, "%d.%d.%d", JN_VERSION_NUMBER / 10000, JN_VERSION_NUMBER / 100 % 100,
                   JN_VERSION_NUMBER % 100);
    assert_string_equal(text, jn_version());
}

TEST(a_loop_over_events_may_give_commands) {
    enum { UNITS = 150 };
    scene s = scene_of(level, 60, rig(JN_RIDE_SPRUNG));
    struct {
        int other;
        jn_unit unit;
    } entities[UNITS] = {0};
    OK(jn_add_units(
        s.world,
        JN_DEF(jn_units_def, .kind = 1, .count = UNITS, .position = jn_point(9, 9, 0), .unit_stride = sizeof *entities),
        &entities->unit, &error));
    const jn_selection even = jn_strided(&entities->unit, UNITS / 2, 2 * sizeof *entities);
    OK(jn_move(s.world, even, JN_DEF(jn_order_def, .to = {50, 50}), &error));
    OK(jn_stop(s.world, even, &error));
    OK(jn_impulse(s.world, jn_strided(&entities[1].unit, UNITS / 2, 2 * sizeof *entities), jn_point(0, 0, 20), &error));
    run(&s, 0.1, 10);
    jn_event event;
    int count = 0;
    for (uint64_t cursor = 0; jn_next_event(s.world, &cursor, &event); count++) {
        assert_true(event.unit == entities[count].unit && entities[count].other == 0);
        assert_int_equal(event.type, count % 2 ? JN_EVENT_TAKEOFF : JN_EVENT_CANCELLED);
        OK(jn_move(s.world, jn_one(event.unit), JN_DEF(jn_order_def, .to = {50, 9}), &error));
        OK(jn_remove(s.world, jn_one(event.unit), &error));
    }
    assert_int_equal(count, UNITS);
    end_scene(&s);
}
