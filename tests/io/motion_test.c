// The scenario commands that move units, held to the physics of each.
#include "support.h"

// Its units are cars at [20, 50], facing east.
static game start_cars(int count, const char *commands) {
    char text[2000];
    snprintf(text, sizeof text,
             "{" LEVEL ", 'kinds': {'car': {'ride_height': 1, 'max_speed': 8, 'reverse_speed': 2, 'acceleration': 2,"
             "'braking': 4, 'turn_radius': 10, 'turn_rate_deg': 90}, 'post': {'base': 'infantry', 'ride_height': 3}},"
             "'units': [{'kind': 'car', 'count': %d, 'area': [[20, 50], [20, 50]]}], 'commands': [%s]}",
             count, commands);
    return start_game(text);
}

static pose pose_at(game running, double seconds, size_t index) {
    play_to(running, (uint64_t)lround(seconds * 60));
    return pose_of(running, index);
}

// From 8 m/s, 4 m/s² of braking takes v² / 2a = 8 m.
TEST(drive_gathers_speed_and_stop_sheds_it) {
    const game running = start_cars(2, "{'do': 'drive', 'throttle': 1}, {'time': 6, 'do': 'stop', 'units': [0]},"
                                       "{'time': 6, 'do': 'drive', 'units': [1], 'brake': 1}");
    assert_near(pose_at(running, 1, 0).speed, 2, 0.05);
    const pose fastest = pose_at(running, 6, 0);
    assert_near(fastest.speed, 8, 0.05);
    for (size_t unit = 0; unit < 2; unit++) {
        assert_near(pose_at(running, 10, unit).position[0] - fastest.position[0], 8, 0.2);
        assert_near(pose_of(running, unit).speed, 0, 0);
    }
    end_game(running);
}

TEST(steer_is_a_share_of_curvature_and_scales_multiply_it) {
    const game running = start_cars(2, "{'do': 'drive', 'throttle': 0.5, 'steer': 0.5}, {'do': 'scale', 'units': [1],"
                                       "'speed': 0.5}, {'do': 'scale', 'units': [1], 'turn': 2}");
    assert_near(pose_at(running, 5, 0).turn_rate, 4.0 / 20, 0.005);
    assert_near(pose_of(running, 1).speed, 2, 0.02);
    assert_near(pose_of(running, 1).turn_rate, 2.0 / 10, 0.005);
    end_game(running);
}

// Dampers take some speed as it leaves; from then on it falls freely.
TEST(an_impulse_throws_a_hull_along_a_parabola) {
    const game running = start_cars(1, "{'do': 'impulse', 'velocity': [0, 3, 10]}");
    const pose a = pose_at(running, 0.5, 0), b = pose_at(running, 1, 0), c = pose_at(running, 1.5, 0);
    assert_near(a.position[2] - 2 * b.position[2] + c.position[2], -JN_GRAVITY * 0.5 * 0.5, 0.02);
    assert_near(b.position[2], 1 + 10 - JN_GRAVITY / 2, 0.5);
    assert_near(c.position[1] - a.position[1], 3, 0.3);
    assert_near(c.position[0], 20, 1e-3);
    end_game(running);
}

TEST(recoil_lifts_the_side_that_fired) {
    const game running = start_cars(2, "{'do': 'recoil', 'units': [0], 'speed': 0.4},"
                                       "{'do': 'recoil', 'units': [1], 'speed': 0.4, 'heading_deg': 90}");
    const pose ahead = pose_at(running, 0.1, 0), left = pose_of(running, 1);
    assert_true(ahead.angles[1] < -0.001 && left.angles[2] > 0.001);
    assert_near(ahead.angles[2], 0, 1e-4);
    assert_near(left.angles[1], 0, 1e-4);
    assert_near(ahead.position[0], 20, 1e-4);
    end_game(running);
}

TEST(a_placed_unit_stands_on_its_plane_until_placed_without) {
    const game running =
        start_cars(1, "{'do': 'change', 'kind': 'post'}, {'do': 'place', 'at': [30, 50], 'plane': {'point': [0, 0, 5]}},"
                      "{'time': 1, 'do': 'place', 'at': [30, 50], 'plane': {'point': [10, 0, 5], 'normal': [-1, 0, 10]}},"
                      "{'time': 2, 'do': 'place', 'at': [30, 50]}");
    assert_near(pose_at(running, 1, 0).position[2], 5 + 3, 1e-4);
    assert_near(pose_at(running, 2, 0).position[2], 5 + 20 / 10.0 + 3, 1e-4);
    assert_near(pose_at(running, 3, 0).position[2], 3, 1e-4);
    end_game(running);
}

TEST(only_commands_that_need_no_field_reach_a_withdrawn_unit) {
    const game running = start_cars(
        3, "{'do': 'withdraw', 'units': [0, 2]}, {'do': 'withdraw', 'units': [0]}, {'do': 'stop', 'units': [0]},"
           "{'do': 'cruise', 'units': [0, 1], 'speed': 5}, {'do': 'impulse', 'velocity': [0, 0]},"
           "{'time': 1, 'do': 'change', 'kind': 'post'}, {'time': 1, 'do': 'teleport', 'units': [0], 'at': [70, 70]},"
           "{'time': 1, 'do': 'cruise', 'speed': 2}, {'time': 2, 'do': 'remove'}");
    assert_near(pose_at(running, 1, 0).position[0], 20, 1e-4);
    assert_near(pose_of(running, 1).position[0], 25, 1e-3);
    assert_near(pose_at(running, 2, 0).position[0], 72, 1e-3);
    assert_near(pose_of(running, 0).position[2], 3, 1e-4);
    assert_near(pose_of(running, 2).position[0], 20, 1e-4);
    play_to(running, 121);
    assert_int_equal(jn_play_unit(running.play, 2), 0);
    end_game(running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drive_gathers_speed_and_stop_sheds_it),
        cmocka_unit_test(steer_is_a_share_of_curvature_and_scales_multiply_it),
        cmocka_unit_test(an_impulse_throws_a_hull_along_a_parabola),
        cmocka_unit_test(recoil_lifts_the_side_that_fired),
        cmocka_unit_test(a_placed_unit_stands_on_its_plane_until_placed_without),
        cmocka_unit_test(only_commands_that_need_no_field_reach_a_withdrawn_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
