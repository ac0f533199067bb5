#include "support.h"

#include <unistd.h>

TEST(every_key_of_a_kind_and_a_unit_is_kept) {
    const game running = start_game(
        "\xef\xbb\xbf{" LEVEL ", 'kinds': {'scout': {'ride': 'classic', 'size': [5, 2, 1.5], 'model_offset': [1, 2, 3],"
        "'wheels': [[2, 1], [2, -1], [-1.5, 1], [-1.5, -1]], 'wheel_radius': 0.375, 'ride_height': 0.875, 'frequency': "
        "1.25,"
        "'damping': 0.4375, 'travel': 0.25, 'lean': 0.5, 'steering': 'tracked', 'max_speed': 11, 'reverse_speed': 4,"
        "'water_speed': 1.75, 'acceleration': 3, 'braking': 6, 'mass': 999, 'turn_radius': 7, 'turn_rate_deg': 90,"
        "'max_slope_deg': 30, 'draft': 0.75, 'floats': false}, 'sapper': {'base': 'infantry'}}, 'units': [{'kind': 'apc', "
        "'at': [1, 1]}, {'kind': 'scout', 'team': 3, 'at': [40, 60], 'heading_deg': 390, 'z': 9, 'pitch_deg': 5, "
        "'roll_deg': -7}]}");
    const pose unit = pose_of(running, 1);
    jn_kind_def def = {.struct_size = sizeof def};
    assert_int_equal(jn_get_kind(jn_play_world(running.play), unit.kind, &def, NULL), JN_OK);
    const double pairs[][2] = {
        {def.size[2], 1.5},
        {def.model_offset[1], 2},
        {def.wheels[3][0], -1.5},
        {def.wheel_radius, 0.375},
        {def.ride_height, 0.875},
        {def.frequency, 1.25},
        {def.damping, 0.4375},
        {def.travel, 0.25},
        {def.lean, 0.5},
        {def.max_speed, 11},
        {def.reverse_speed, 4},
        {def.water_speed, 1.75},
        {def.acceleration, 3},
        {def.braking, 6},
        {def.mass, 999},
        {def.turn_radius, 7},
        {def.turn_rate, JN_PI / 2},
        {def.max_slope, JN_PI / 6},
        {def.draft, 0.75},
        {unit.position[0], 40},
        {unit.position[1], 60},
        {unit.position[2], 9},
        {unit.angles[0], JN_PI / 6},
        {unit.angles[1], JN_PI / 36},
        {unit.angles[2], -7 * JN_PI / 180},
        {unit.team, 3},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_near(pairs[i][0], pairs[i][1], 1e-5);
    assert_true(def.ride == JN_RIDE_CLASSIC && def.steering == JN_STEERING_TRACKED && !def.floats);
    assert_string_equal(jn_scenario_kind_name(running.scenario, unit.kind), "scout");
    assert_string_equal(jn_scenario_kind_name(running.scenario, pose_of(running, 0).kind), "apc");
    assert_int_equal(jn_scenario_kind_base(running.scenario, 2), JN_INFANTRY);
    assert_null(jn_scenario_kind_name(running.scenario, 4));
    end_game(running);
}

TEST(commands_follow_their_times_then_the_files_order) {
    const game running = start_game("{" LEVEL ", 'rate': 10, 'units': [{'kind': 'apc', 'at': [10, 10]}], 'commands': ["
                                    "{'time': 2, 'do': 'place', 'at': [70, 70], 'velocity': [0, 2]},"
                                    "{'time': 1, 'do': 'teleport', 'at': [50, 20], 'heading_deg': 90},"
                                    "{'time': 0.96, 'do': 'cruise', 'speed': 3}, {'do': 'cruise', 'speed': 5},"
                                    "{'time': 4, 'do': 'place', 'at': [30, 30]}]}");
    play_to(running, 10);
    assert_near(pose_of(running, 0).position[0], 15, 1e-3);
    play_to(running, 20);
    assert_near(pose_of(running, 0).position[0], 50, 1e-3);
    assert_near(pose_of(running, 0).position[1], 23, 1e-3);
    play_to(running, 31);
    assert_near(pose_of(running, 0).position[1], 72, 1e-3);
    play_to(running, 50);
    assert_near(pose_of(running, 0).position[1], 30, 1e-3);
    end_game(running);
}

TEST(a_schema_may_be_named_and_is_not_opened) {
    const game running = start_game("{'$schema': 'absent.json', " LEVEL ", 'units': [{'kind': 'apc', 'at': [10, 20]}]}");
    assert_near(pose_of(running, 0).position[1], 20, 1e-3);
    end_game(running);
    jn_error error;
    assert_null(jn_scenario_load(JN_DEF(jn_scenario_def, .text = json("{'$schema': 7}")), &error));
    assert_says(error.message, "$schema: must be a schema's path or address");
}

TEST(commands_pass_over_removed_units) {
    const game running = start_game("{" LEVEL ", 'units': [{'kind': 'apc', 'count': 3, 'area': [[0, 5], [60, 5]]}],"
                                    "'commands': [{'do': 'remove', 'units': [0]}, {'do': 'cruise', 'speed': 1},"
                                    "{'time': 1, 'do': 'cruise', 'units': [1, 2], 'speed': 2}]}");
    assert_int_equal(jn_remove(jn_play_world(running.play), jn_one(jn_play_unit(running.play, 1)), NULL), JN_OK);
    play_to(running, 120);
    assert_true(jn_play_unit(running.play, 0) == 0 && jn_play_unit(running.play, 1) == 0);
    assert_near(pose_of(running, 2).position[0], 53, 1e-3);
    end_game(running);
}

// 56 hulls of 8 x 2 m fit 40 x 30 m, but not in a square grid.
TEST(spread_hulls_do_not_overlap_where_there_is_room) {
    for (int heading = 0; heading <= 90; heading += 90) {
        for (int count = 1; count <= 56; count++) {
            char text[400];
            snprintf(text, sizeof text,
                     "{" LEVEL
                     ", 'kinds': {'long': {'base': 'infantry', 'size': [7.9, 1.9, 2]}}, 'units': [{'kind': 'long',"
                     "'count': %d, 'area': [[50, 40], [10, 10]], 'heading_deg': %d}]}",
                     count, heading);
            const game running = start_game(text);
            double centre[2] = {0, 0};
            for (int i = 0; i < count; i++) {
                const pose a = pose_of(running, i);
                centre[0] += a.position[0] / count;
                centre[1] += a.position[1] / count;
                for (int j = 0; j < i; j++) {
                    const pose b = pose_of(running, j);
                    assert_true(fabs(a.position[0] - b.position[0]) >= (heading ? 1.9 : 7.9) ||
                                fabs(a.position[1] - b.position[1]) >= (heading ? 7.9 : 1.9));
                }
            }
            assert_near(centre[0], 30, 1e-3);
            assert_near(centre[1], 25, 3);
            end_game(running);
        }
    }
}

TEST(the_far_edge_is_on_the_map_despite_rounding) {
    const game running = start_game("{'terrain': {'heights': [[0, 0, 0, 0], [0, 0, 0, 0]], 'cell': 0.7},"
                                    "'units': [{'kind': 'infantry', 'at': [2.1, 0]}]}");
    assert_near(pose_of(running, 0).position[0], 2.1, 1e-6);
    end_game(running);
}

#define WITH_UNIT(keys) "{" LEVEL ", 'units': [{'kind': 'apc', " keys "}]}"
#define WITH_COMMANDS(list) "{" LEVEL ", 'units': [{'kind': 'apc', 'at': [1, 1]}], 'commands': [" list "]}"

TEST(faults_are_refused_with_file_key_and_cause) {
    static const char *const faults[][2] = {
        {"", "is empty"},
        {"[]", "must be an object"},
        {"\xff\xfe{", "UTF-16"},
        {"{\n'rate': NaN}", "line 2"},
        {"{'rate': 1, 'rate': 2}", "duplicate"},
        {"{'secnds': 1}", "did you mean \"seconds\""},
        {"{'a\\u001b\\nb': 1}", "\"a  b\""},
        {"{'rate': '60'}", "rate: must be a number"},
        {"{'rate': 0}", "rate: 0 is outside"},
        {"{'seconds': 1e7}", "seconds: makes 600000000 steps"},
        {"{'terrain': {'cell': 2}}", "terrain: needs exactly one"},
        {"{'terrain': {'file': 'none.png'}}", "terrain.file: none.png: cannot open"},
        {"{'terrain': {'heights': [[0, 0], [0]]}}", "terrain.heights[1]: has 1"},
        {"{'terrain': {'heights': [[0, 0], [0, null]]}}", "terrain.heights[1][1]: must be a number"},
        {"{'terrain': {'generate': {'size': 99999}}}", "terrain.generate.size: 99999 is outside the limits"},
        {"{'kinds': {'k': {'base': 'ap'}}}", "kinds.k.base: unknown preset"},
        {"{'kinds': {'k': {'turn_rate': 1}}}", "did you mean \"turn_rate_deg\""},
        {"{'kinds': {'k': {'turn_rate_deg': -1}}}", "kinds.k.turn_rate_deg"},
        {"{'kinds': {'k': {'max_slope_deg': 120}}}", "kinds.k.max_slope_deg"},
        {"{'kinds': {'k': {'wheels': [[1, 1]]}}}", "wheels"},
        {"{'kinds': {'k': {'frequency': 0}}}", "frequency"},
        {"{'kinds': {'k': {'mass': 1e300}}}", "kinds.k.mass"},
        {WITH_UNIT("'at': [101, 0]"), "units[0].at: [101, 0] is off the map"},
        {WITH_UNIT("'count': 2, 'area': [[-1, 0], [5, 5]]"), "units[0].area"},
        {WITH_UNIT("'count': 2, 'at': [1, 1]"), "units[0]: needs either"},
        {WITH_UNIT("'count': 1.5, 'area': [[0, 0], [5, 5]]"), "units[0].count: must be a whole number"},
        {WITH_UNIT("'at': [1, 1], 'z': 5, 'pitch_deg': 80"), "units[0].pitch_deg: 80 is outside the limits, -65 to 65"},
        {WITH_UNIT("'at': [1, 1], 'team': 64"), "units[0].team"},
        {WITH_UNIT("'at': [1, 1], 'roll_deg': 4"), "units[0].roll_deg: needs \"z\""},
        {WITH_UNIT("'count': 9e6, 'area': [[0, 0], [5, 5]]}, {'kind': 'apc', 'count': 9e6, 'area': [[0, 0], [5, 5]]"),
         "units[1].count: brings the units to 18000000"},
        {WITH_COMMANDS("{'do': 'cruse'}"), "commands[0].do: unknown command \"cruse\"; did you mean \"cruise\""},
        {WITH_COMMANDS("{'verb': 'cruise'}"), "needs the key \"do\", but has only verb"},
        {WITH_COMMANDS("{'do': 'remove', 'speed': 1}"), "commands[0]: unknown key \"speed\""},
        {WITH_COMMANDS("{'do': 'place'}"), "needs the key \"at\""},
        {WITH_COMMANDS("{'do': 'teleport', 'at': [0, -1]}"), "commands[0].at"},
        {WITH_COMMANDS("{'do': 'drive', 'throttle': 1.5}"), "commands[0].throttle: 1.5 is outside"},
        {WITH_COMMANDS("{'do': 'drive', 'brake': -1}"), "commands[0].brake"},
        {WITH_COMMANDS("{'do': 'impulse'}"), "needs the key \"velocity\""},
        {WITH_COMMANDS("{'do': 'impulse', 'velocity': [800, 0, 800]}"), "commands[0].velocity"},
        {WITH_COMMANDS("{'do': 'recoil', 'heading_deg': 9}"), "needs the key \"speed\""},
        {WITH_COMMANDS("{'do': 'place', 'at': [1, 1], 'plane': {'point': [0, 0, 2e6]}}"), "commands[0].plane: is 2e+06 m"},
        {WITH_COMMANDS("{'do': 'scale'}"), "commands[0]: needs \"speed\""},
        {WITH_COMMANDS("{'do': 'scale', 'turn': -1}"), "commands[0].turn"},
        {WITH_COMMANDS("{'do': 'change', 'kind': 'tnk'}"), "commands[0].kind: unknown kind \"tnk\"; did you mean \"tank"},
        {WITH_COMMANDS("{'do': 'place', 'at': [1, 1], 'plane': {}}"), "commands[0].plane: needs the key \"point\""},
        {WITH_COMMANDS("{'do': 'place', 'at': [1, 1], 'plane': {'point': [0, 0, 0], 'normal': [3, 0, 1]}}"),
         "commands[0].plane.normal"},
        {WITH_COMMANDS("{'do': 'remove', 'time': -1}"), "commands[0].time"},
        {WITH_COMMANDS("{'do': 'remove', 'units': [1]}"), "commands[0].units[0]: there is no unit 1"},
        {WITH_COMMANDS("{'do': 'remove', 'units': [0, 0]}"), "listed twice"},
        {WITH_COMMANDS("{'time': 2, 'do': 'cruise', 'units': [0]}, {'do': 'remove', 'units': [0]}"), "by commands[1]"},
        {WITH_COMMANDS("{'do': 'remove'}, {'do': 'cruise', 'units': [0]}"), "already removed"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        save_text("bad.json", json(faults[i][0]));
        jn_error error;
        if (jn_scenario_load(JN_DEF(jn_scenario_def, .file = "bad.json"), &error)) fail_msg("accepted %s", faults[i][0]);
        assert_says(error.message, "bad.json: ");
        assert_says(error.message, faults[i][1]);
    }
    assert_int_equal(truncate("bad.json", JN_MAX_SCENARIO_BYTES + 1), 0);
    jn_error error;
    assert_null(jn_scenario_load(JN_DEF(jn_scenario_def, .file = "bad.json"), &error));
    assert_int_equal(error.status, JN_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(every_key_of_a_kind_and_a_unit_is_kept),
        IN_FOLDER(commands_follow_their_times_then_the_files_order),
        IN_FOLDER(a_schema_may_be_named_and_is_not_opened),
        IN_FOLDER(commands_pass_over_removed_units),
        IN_FOLDER(spread_hulls_do_not_overlap_where_there_is_room),
        IN_FOLDER(the_far_edge_is_on_the_map_despite_rounding),
        IN_FOLDER(faults_are_refused_with_file_key_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
