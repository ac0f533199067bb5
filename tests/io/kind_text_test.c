#include "support.h"

static void assert_loads_back(const jn_kind_def *def, jn_preset_id base, const char *name) {
    jn_error error;
    char *kinds = jn_kind_to_json(def, base, name, &error), text[8192];
    assert_non_null(kinds);
    (void)snprintf(text, sizeof text, "{%s, \"kinds\": %s}", json(LEVEL), kinds);
    free(kinds);
    game running = {.scenario = jn_scenario_load(JN_DEF(jn_scenario_def, .text = text), &error)};
    if (!running.scenario) fail_msg("%s", error.message);
    running.play = jn_play_create(running.scenario, NULL, NULL);
    assert_string_equal(jn_scenario_kind_name(running.scenario, 1), name);
    assert_int_equal(jn_scenario_kind_base(running.scenario, 1), base);
    jn_kind_def loaded = {.struct_size = sizeof loaded};
    assert_int_equal(jn_get_kind(jn_play_world(running.play), 1, &loaded, NULL), JN_OK);
    assert_memory_equal(&loaded, def, offsetof(jn_kind_def, floats) + sizeof def->floats);
    assert_memory_equal(loaded.surface_speed, def->surface_speed, sizeof def->surface_speed);
    end_game(running);
}

TEST(each_preset_loads_back_whatever_its_base) {
    for (jn_preset_id preset = 0; jn_preset_name(preset); preset++) {
        const jn_kind_def def = jn_preset(preset);
        assert_loads_back(&def, preset, jn_preset_name(preset));
        assert_loads_back(&def, JN_TANK, "a \"caf\xc3\xa9\" \\ name");
    }
}

TEST(neighbouring_floats_stay_apart) {
    jn_kind_def def = jn_preset(JN_JEEP);
    def.surface_speed[0] = 0;
    float *const tuned[] = {&def.frequency,    &def.turn_rate,       &def.max_slope,
                            &def.wheels[2][1], &def.model_offset[1], &def.surface_speed[255]};
    for (int round = 0; round < 50; round++) {
        for (size_t i = 0; i < COUNT_OF(tuned); i++)
            *tuned[i] = nextafterf(*tuned[i], 100);
        assert_loads_back(&def, JN_JEEP, "scout");
    }
}

TEST(numbers_are_written_as_a_person_would) {
    const jn_kind_def def = jn_preset(JN_APC);
    char *text = jn_kind_to_json(&def, JN_APC, "mine", NULL);
    assert_says(text, "\"frequency\": 1.3,");
    assert_says(text, "\"max_slope_deg\": 31.0,");
    free(text);
}

TEST(files_take_every_turn_rate_that_the_core_does) {
    static const float limits[][2] = {{0.001F, 0}, {1000, INFINITY}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        jn_kind_def def = jn_preset(JN_APC);
        def.turn_rate = limits[i][0];
        char *text = jn_kind_to_json(&def, JN_APC, "mine", NULL);
        assert_non_null(text);
        free(text);
        def.turn_rate = nextafterf(limits[i][0], limits[i][1]);
        assert_int_equal(jn_kind_check(&def, NULL), JN_INVALID);
    }
}

TEST(what_could_not_be_loaded_is_refused) {
    jn_kind_def def = jn_preset(JN_APC);
    jn_error error;
    assert_null(jn_kind_to_json(&def, JN_APC, "caf\xe9", &error));
    assert_says(error.message, "UTF-8");
    assert_null(jn_kind_to_json(&def, (jn_preset_id)99, "mine", &error));
    assert_says(error.message, "preset 99");
    def.turn_rate = 1001;
    assert_null(jn_kind_to_json(&def, JN_APC, "mine", &error));
    assert_says(error.message, "turn_rate");
    def.damping = NAN;
    assert_null(jn_kind_to_json(&def, JN_APC, "mine", &error));
    assert_says(error.message, "damping");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_preset_loads_back_whatever_its_base),
        cmocka_unit_test(neighbouring_floats_stay_apart),
        cmocka_unit_test(numbers_are_written_as_a_person_would),
        cmocka_unit_test(files_take_every_turn_rate_that_the_core_does),
        cmocka_unit_test(what_could_not_be_loaded_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
