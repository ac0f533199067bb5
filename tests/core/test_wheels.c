// What a renderer reads.
#include "support.h"

typedef struct wheel {
    double hub[3], compression, steer, spin, matrix[4][4];
    uint32_t contact;
} wheel;

static void read_wheels(const scene *s, jn_selection units, double rewind, wheel *wheels, size_t capacity) {
    const size_t stride = sizeof *wheels;
    OK(jn_read_wheels(
        s->world, units,
        JN_DEF(jn_wheel_readout, .capacity = capacity, .rewind = rewind, .hub = jn_to_doubles(wheels->hub, stride),
               .compression = jn_to_doubles(&wheels->compression, stride), .steer = jn_to_doubles(&wheels->steer, stride),
               .spin = jn_to_doubles(&wheels->spin, stride), .matrix = jn_to_doubles(*wheels->matrix, stride),
               .contact = jn_to_u32s(&wheels->contact, stride)),
        &error));
}

TEST(wheels_stay_on_the_ground_also_between_steps) {
    scene s = scene_of(bumpy, 100, jn_preset(JN_APC8));
    const jn_unit unit = add_unit(&s, 50, 20, 0);
    drive(&s, unit, 0.3, 0.3, 0);
    for (int step = 0; step < 200; step++) {
        run(&s, 0.05, 20);
        wheel wheels[8] = {0};
        read_wheels(&s, jn_one(unit), step % 2 * 0.5, wheels, 8);
        for (const wheel *w = wheels; w < wheels + 8; w++) {
            double up[3];
            for (int k = 0; k < 3; k++)
                up[k] = w->matrix[2][k] * cos(w->spin) - w->matrix[0][k] * sin(w->spin);
            const double clearance =
                w->hub[2] - 0.5 * up[2] - jn_terrain_height(s.terrain, w->hub[0] - 0.5 * up[0], w->hub[1] - 0.5 * up[1]);
            BETWEEN(clearance, -0.01, w->contact ? 0.01 : 0.2);
            assert_memory_equal(w->hub, w->matrix[3], sizeof w->hub);
        }
    }
    end_scene(&s);
}

TEST(front_wheels_point_along_their_paths_and_each_side_rolls_its_own_distance) {
    jn_kind_def def = rig(JN_RIDE_SPRUNG);
    def.lean = 0;
    scene s = scene_of(level, 60, def);
    drive(&s, add_unit(&s, 30, 20, 0), 0.4, 1, 0);
    run(&s, 3, 100);
    wheel before[4] = {0}, after[4] = {0};
    read_wheels(&s, jn_all(), 1, before, 4), read_wheels(&s, jn_all(), 0, after, 4);
    for (int k = 0; k < 4; k++) {
        const double radius = 8 - def.wheels[k][1], *axle = after[k].matrix[1];
        NEAR(after[k].steer, k < 2 ? atan(2 / radius) : 0, 1e-3);
        NEAR(turn_between(after[k].spin, before[k].spin) * 100 * 0.5, 0.5 * radius, 5e-3);
        if (k < 2)
            NEAR((axle[0] * (after[k].hub[0] - before[k].hub[0]) + axle[1] * (after[k].hub[1] - before[k].hub[1])) * 100, 0,
                 0.02);
    }
    double tracks[2] = {0};
    OK(jn_read(s.world, jn_all(), JN_DEF(jn_readout, .capacity = 1, .track_speeds = jn_to_doubles(tracks, 0)), &error));
    NEAR(tracks[0], 0.5 * 6.9, 5e-3), NEAR(tracks[1], 0.5 * 9.1, 5e-3);
    read_wheels(&s, jn_all(), 0, before, 4);
    run(&s, 2, 100);
    read_wheels(&s, jn_all(), 0, after, 4);
    NEAR(turn_between(after[1].spin - before[1].spin, 2 * 0.5 * 9.1 / 0.5), 0, 5e-3);
    end_scene(&s);
}

TEST(wheels_hang_in_the_air_and_mixed_kinds_fill_rows_in_turn) {
    scene s = scene_of(level, 20, rig(JN_RIDE_SPRUNG));
    drop_unit(&s, 10, 10, 9, 0, 0);
    const jn_preset_id others[] = {JN_INFANTRY, JN_TRUCK};
    for (int k = 0; k < 2; k++) {
        const jn_kind_def def = jn_preset(others[k]);
        s.kind = jn_add_kind(s.world, &def, &error);
        add_unit(&s, 10, 10, 0);
    }
    wheel wheels[10] = {0};
    assert_int_equal(jn_count_wheels(s.world, jn_all()), 10);
    read_wheels(&s, jn_all(), 0, wheels, 10);
    for (int k = 0; k < 10; k++) {
        NEAR(wheels[k].compression, k < 4 ? -JN_GRAVITY / pow(2 * JN_PI * 1.3, 2) : 0, 1e-4);
        assert_int_equal(wheels[k].contact, k >= 4);
    }
    NEAR(wheels[9].hub[2], jn_preset(JN_TRUCK).wheel_radius, 1e-4);
    REFUSED(JN_NO_ROOM, "capacity", jn_read_wheels(s.world, jn_all(), JN_DEF(jn_wheel_readout, .capacity = 9), &error));
    end_scene(&s);
}

TEST(poses_between_steps_turn_the_short_way) {
    scene s = scene_of(bumpy, 60, rig(JN_RIDE_SPRUNG));
    const jn_unit unit = add_unit(&s, 30, 30, JN_PI - 0.04);
    OK(jn_cruise(s.world, jn_all(), jn_same(9), jn_same(1), &error));
    const pose a = pose_of(&s, unit);
    run(&s, 0.1, 10);
    const pose b = pose_of(&s, unit);
    for (int quarter = 0; quarter <= 4; quarter++) {
        const double share = quarter / 4.0;
        double at[3] = {0}, angles[3] = {0};
        OK(jn_read(s.world, jn_all(),
                   JN_DEF(jn_readout, .capacity = 1, .rewind = 1 - share, .position = jn_to_doubles(at, 0),
                          .angles = jn_to_doubles(angles, 0)),
                   &error));
        NEAR(at[0], a.x + share * (b.x - a.x), 1e-5), NEAR(at[1], a.y + share * (b.y - a.y), 1e-5),
            NEAR(at[2], a.z + share * (b.z - a.z), 1e-5);
        NEAR(turn_between(angles[0], a.heading + share * 0.1), 0, 1e-5),
            NEAR(angles[1], a.pitch + share * (b.pitch - a.pitch), 1e-5);
    }
    end_scene(&s);
}
