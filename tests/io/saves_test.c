// Snapshots and replays as files, through the library and the built program.
#include "program.h"

#include <unistd.h>

#define UNITS \
    "'units': [{'kind': 'jeep', 'at': [20, 20]}, {'kind': 'apc', 'at': [20, 60]}, {'kind': 'apc', 'at': [80, 80]}]"
#define COMMANDS                                                                                              \
    "'commands': [{'do': 'move', 'units': [0], 'to': [70, 30]}, {'time': 0.1, 'do': 'remove', 'units': [2]}," \
    "{'time': 0.2, 'do': 'crater', 'at': [0, 0], 'radius': 30, 'depth': 1},"                                  \
    "{'time': 0.3, 'do': 'impulse', 'units': [1], 'velocity': [0, 0, 3]}]"
#define BATTLE "{" LEVEL ", 'seconds': 2, " UNITS ", " COMMANDS "}"

static saved save_game(game running) {
    jn_output *output = jn_output_open("game.jns", NULL);
    assert_int_equal(jn_snapshot_write(jn_play_world(running.play), output, NULL), JN_OK);
    assert_int_equal(jn_output_commit(output, NULL), JN_OK);
    jn_output_destroy(output);
    return read_saved("game.jns");
}

static uint64_t hash_of(game running) {
    return jn_world_hash(jn_play_world(running.play));
}

TEST(a_play_resumes_from_any_step_forwards_or_back) {
    const game whole = start_game(BATTLE), source = start_game(BATTLE), resumed = start_game(BATTLE);
    play_to(whole, 30);
    for (uint64_t step = 0; step <= 30; step++) {
        play_to(source, step);
        const saved file = save_game(source);
        assert_int_equal(jn_play_resume(resumed.play, file.bytes, file.size, NULL), JN_OK);
        assert_int_equal(jn_play_steps(resumed.play), step);
        play_to(resumed, 30);
        assert_int_equal(hash_of(resumed), hash_of(whole));
        free(file.bytes);
    }
    end_game(whole);
    end_game(source);
    end_game(resumed);
}

TEST(another_scenario_is_refused_and_left_as_it_was) {
    static const char *const others[][2] = {
        {"{'terrain': {'heights': [[0, 0], [0, 1]], 'cell': 100}, " UNITS "}", "another terrain"},
        {"{" LEVEL ", 'rate': 30, " UNITS "}", "another scenario"},
        {"{" LEVEL ", 'kinds': {'jeep': {'base': 'jeep', 'mass': 900}}, " UNITS "}", "another scenario"},
        {"{" LEVEL ", 'units': [{'kind': 'jeep', 'at': [20, 20]}, {'kind': 'apc', 'at': [20, 60]}]}", "another scenario"},
        {"{" LEVEL "}", "another scenario"},
    };
    const game source = start_game(BATTLE);
    play_to(source, 20);
    const saved file = save_game(source);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const game other = start_game(others[i][0]);
        const uint64_t before = hash_of(other);
        jn_error error;
        assert_int_equal(jn_play_resume(other.play, file.bytes, file.size, &error), JN_INVALID);
        assert_says(error.message, others[i][1]);
        assert_int_equal(hash_of(other), before);
        assert_int_equal(jn_play_steps(other.play), 0);
        end_game(other);
    }
    free(file.bytes);
    end_game(source);
}

TEST(a_scenario_is_known_by_its_values_however_they_are_spelt) {
    static const char *const kinds[] = {
        "{'mass': 900, 'size': [4, 2, 1.1], 'model_offset': [0, 0, 1]}",
        "{'model_offset': [-0.0, 0, 1.0], 'size': [4, 2, 11e-1], 'mass': 9e2}",
        "{'mass': 900, 'size': [4, 2, 1.1], 'model_offset': [0, 1, 0]}",
    };
    saved file = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        char text[512];
        snprintf(text, sizeof text, "{" LEVEL ", 'kinds': {'apc': %s}, " UNITS "}", kinds[i]);
        const game running = start_game(text);
        if (i == 0) file = save_game(running);
        assert_int_equal(jn_play_resume(running.play, file.bytes, file.size, NULL), i < 2 ? JN_OK : JN_INVALID);
        end_game(running);
    }
    free(file.bytes);
}

TEST(later_commands_may_change_and_a_game_may_add_units) {
    const game source = start_game(BATTLE);
    const game branch = start_game("{" LEVEL ", " UNITS ", 'commands': [{'time': 1, 'do': 'teleport', 'at': [50, 50]}]}");
    play_to(source, 20);
    const jn_units_def *recruit = JN_DEF(jn_units_def, .kind = 1, .count = 1, .position = jn_point(90, 10, 0));
    assert_int_equal(jn_add_units(jn_play_world(source.play), recruit, NULL, NULL), JN_OK);
    const saved file = save_game(source);
    assert_int_equal(jn_play_resume(branch.play, file.bytes, file.size, NULL), JN_OK);
    assert_int_equal(jn_count(jn_play_world(branch.play), jn_all()), 3);
    play_to(branch, 61);
    assert_near(pose_of(branch, 0).position[1], 50, 0.5);
    free(file.bytes);
    end_game(source);
    end_game(branch);
}

TEST(a_resumed_run_traces_the_rest_of_the_whole) {
    save_text("b.json", json(BATTLE));
    assert_int_equal(jounce("run b.json --trace whole.csv --save end.jns"), 0);
    assert_int_equal(jounce("run b.json --steps 18 --save a.jns"), 0);
    assert_int_equal(jounce("run b.json --resume a.jns --save a.jns --trace rest.csv --events events.csv"), 0);
    assert_int_equal(count_lines("rest.csv"), 1 + 2 * (120 - 18 + 1));
    char *rest = strdup(strchr(text_of("rest.csv"), '\n'));
    assert_string_equal(strstr(text_of("whole.csv"), "\n18,"), rest);
    free(rest);
    assert_says(text_of("events.csv"), ",1,landed");
    assert_int_equal(jounce("diff a.jns end.jns"), 0);
}

TEST(a_file_that_does_not_fit_is_named) {
    static const char *const refusals[][2] = {
        {"run b.json --resume a.jns", "a.jns: the snapshot was saved on another terrain"},
        {"run --resume a.jns", "give the scenario"},
        {"run s.json --resume a.jns --steps 9", "a.jns: the snapshot is of step 10"},
        {"run s.json --resume a.jns --trace a.jns", "overwrite an input"},
        {"run s.json --resume a.jnr", "a.jnr: this is no snapshot"},
        {"run s.json --resume cut.jns", "cut.jns: the snapshot is cut short"},
        {"run s.json --resume none.jns", "none.jns: cannot open it"},
        {"run s.json --resume huge", "huge: is past the limit"},
        {"replay a.jns", "a.jns: this is not a jounce replay"},
        {"replay a.jnr --save a.jnr", "overwrite the replay"},
    };
    save_text("b.json", json(BATTLE));
    assert_int_equal(jounce("run s.json --steps 10 --save a.jns --record a.jnr"), 0);
    const saved file = read_saved("a.jns");
    save_bytes("cut.jns", file.bytes, file.size - 1);
    free(file.bytes);
    save_text("huge", "");
    assert_int_equal(truncate("huge", (off_t)JN_MAX_SAVE_BYTES + 1), 0);
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_int_equal(jounce(refusals[i][0]), 1);
        assert_says(text_of("err"), refusals[i][1]);
        assert_int_equal(count_lines("err"), 1);
    }
    assert_int_equal(jounce("diff a.jns cut.jns"), 2);
    assert_says(text_of("err"), "cut.jns");
}

TEST(a_full_disk_leaves_the_older_file) {
    static const char *const runs[] = {"run s.json --save old", "run s.json --record old"};
    save_text("old", "older");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_int_equal(jounce(runs[i], .largest_file = 200), 1);
        assert_says(text_of("err"), "old: cannot write it: File too large");
        assert_string_equal(text_of("old"), "older");
        assert_int_equal(count_files(), USUAL_FILES + 1);
    }
}

TEST(a_replay_reaches_the_states_of_its_run) {
    save_text("b.json", json(BATTLE));
    assert_int_equal(jounce("run b.json --record whole.jnr --save end.jns"), 0);
    assert_int_equal(jounce("run b.json --steps 15 --save early.jns"), 0);
    assert_int_equal(jounce("run b.json --resume early.jns --record rest.jnr"), 0);
    assert_int_equal(jounce("replay whole.jnr --steps 15 --save played.jns --simd scalar"), 0);
    assert_says(text_of("out"), "15 of 120");
    assert_int_equal(jounce("diff played.jns early.jns"), 0);
    assert_int_equal(jounce("replay rest.jnr --save played.jns"), 0);
    assert_says(text_of("out"), "105 of 105");
    assert_int_equal(jounce("diff played.jns end.jns"), 0);
}

TEST(diff_names_the_unit_and_the_field) {
    save_text("a.json", json("{" LEVEL ", " UNITS "}"));
    save_text("b.json", json("{" LEVEL ", " UNITS ", 'commands': [{'do': 'teleport', 'units': [1], 'at': [20, 61]}]}"));
    assert_int_equal(jounce("run a.json --save a.jns"), 0);
    assert_int_equal(jounce("run b.json --save b.jns"), 0);
    assert_int_equal(jounce("run s.json --save s.jns"), 0);
    assert_int_equal(jounce("diff a.jns b.jns"), 1);
    assert_says(text_of("out"), "unit 1: y differs");
    assert_int_equal(jounce("diff a.jns s.jns"), 1);
    assert_says(text_of("out"), "map differs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_play_resumes_from_any_step_forwards_or_back),
        IN_FOLDER(another_scenario_is_refused_and_left_as_it_was),
        IN_FOLDER(a_scenario_is_known_by_its_values_however_they_are_spelt),
        IN_FOLDER(later_commands_may_change_and_a_game_may_add_units),
        IN_FOLDER(a_resumed_run_traces_the_rest_of_the_whole),
        IN_FOLDER(a_file_that_does_not_fit_is_named),
        IN_FOLDER(a_full_disk_leaves_the_older_file),
        IN_FOLDER(a_replay_reaches_the_states_of_its_run),
        IN_FOLDER(diff_names_the_unit_and_the_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
