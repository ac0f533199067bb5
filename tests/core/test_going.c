// Surfaces and water.
#include "support.h"

/// The shore is at x = 20, and the water is 1 m deep at 30.
static scene beach(jn_kind_def def) {
    static float heights[3][201];
    for (int k = 0; k < 3 * 201; k++)
        heights[k / 201][k % 201] = 102 - 0.1F * (float)(k % 201);
    return scene_on(jn_terrain_create(JN_DEF(jn_terrain_def, .heights = *heights, .columns = 201, .rows = 3,
                                             .cell = {1, 10}, .has_water = true, .water_level = 100),
                                      &error),
                    def);
}

TEST(deep_water_stops_a_wader_and_it_backs_out) {
    for (jn_ride ride = JN_RIDE_SPRUNG; ride <= JN_RIDE_UPRIGHT; ride++) {
        scene s = beach(rig(ride));
        const jn_unit unit = add_unit(&s, 2, 10, 0);
        drive(&s, unit, 1, 0, 0);
        run(&s, 12, 30);
        BETWEEN(pose_of(&s, unit).x, 30, 32), NEAR(pose_of(&s, unit).speed, 0, 0);
        drive(&s, unit, -1, 0, 0);
        run(&s, 8, 30);
        BETWEEN(pose_of(&s, unit).x, 0, 20);
        end_scene(&s);
    }
}

TEST(an_apc_swims_and_a_hovercraft_skims_with_no_jump_at_the_shore) {
    const jn_preset_id swimmers[] = {JN_APC, JN_HOVERCRAFT};
    for (int k = 0; k < 2; k++) {
        scene s = beach(jn_preset(swimmers[k]));
        const jn_unit unit = add_unit(&s, 2, 10, 0);
        drive(&s, unit, 0.5, 0, 0);
        for (int step = 0; step < 1200; step++) {
            const double pitch = pose_of(&s, unit).pitch;
            run(&s, 1.0 / 60, 60);
            NEAR(pose_of(&s, unit).pitch, pitch, JN_RADIANS(0.4));
        }
        const pose p = pose_of(&s, unit);
        NEAR(p.z, 100 - s.def.draft + s.def.ride_height, 1e-3), NEAR(p.pitch, 0, 1e-3),
            NEAR(p.speed, s.def.water_speed / 2, 1e-3);
        float depths[6] = {0}, below = 0;
        OK(jn_read_wheels(s.world, jn_all(),
                          JN_DEF(jn_wheel_readout, .capacity = 6, .water_depth = jn_to_floats(depths, 0)), &error));
        OK(jn_terrain_probe(s.terrain, jn_point(50, 5, 0), 1,
                            JN_DEF(jn_ground_readout, .water_depth = jn_to_floats(&below, 0)), &error));
        NEAR(depths[0], s.def.draft, 2e-3), NEAR(below, 3, 1e-4);
        end_scene(&s);
    }
}

TEST(surfaces_scale_speed_and_show_under_each_wheel) {
    jn_kind_def def = rig(JN_RIDE_SPRUNG);
    def.surface_speed[7] = 1.5F, def.surface_speed[200] = 0.25F, def.surface_speed[9] = 0;
    const float heights[3 * 3] = {0};
    scene s = scene_on(jn_terrain_create(JN_DEF(jn_terrain_def, .heights = heights, .columns = 3, .rows = 3,
                                                .cell = {100, 10}, .surfaces = (uint8_t[]){7, 9, 200, 200}),
                                         &error),
                       def);
    const jn_unit road = add_unit(&s, 2, 5, 0), mud = add_unit(&s, 2, 10.5, 0);
    drive(&s, road, 1, 0, 0), drive(&s, mud, 1, 0, 0);
    run(&s, 6, 30);
    NEAR(pose_of(&s, road).speed, 15, 1e-3), NEAR(pose_of(&s, mud).speed, 2.5, 1e-3);
    uint32_t under[4] = {0};
    OK(jn_read_wheels(s.world, jn_one(mud), JN_DEF(jn_wheel_readout, .capacity = 4, .surface = jn_to_u32s(under, 0)),
                      &error));
    assert_memory_equal(under, ((uint32_t[]){200, 7, 200, 7}), sizeof under);
    run(&s, 6, 30);
    BETWEEN(pose_of(&s, road).x, 100, 104);
    OK(jn_paint(s.world, (jn_area){{{140, 0}, {160, 6}}, 0}, 3, &error));
    run(&s, 4, 30);
    NEAR(pose_of(&s, road).speed, 10, 1e-3);
    assert_true(jn_terrain_surface(jn_world_terrain(s.world), 900, -1) == 3 && jn_terrain_surface(s.terrain, 150, 5) == 9);
    end_scene(&s);
}

TEST(a_map_without_surfaces_can_be_painted) {
    scene s = scene_of(level, 80, rig(JN_RIDE_SPRUNG));
    OK(jn_crater(s.world, jn_point(10, 10, 0), 3, 1, &error));
    OK(jn_set_surfaces(s.world, (jn_rect){31, 10, 2, 1}, (uint8_t[]){4, 5}, &error));
    for (int x = 30; x < 34; x++)
        assert_int_equal(jn_terrain_surface(jn_world_terrain(s.world), x + 0.5, 10.5), x == 31 ? 4 : x == 32 ? 5 : 0);
    assert_int_equal(jn_terrain_surface(jn_world_terrain(s.world), 79, 79), 0);
    end_scene(&s);
}
