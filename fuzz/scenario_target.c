// Loads a scenario, and plays its first steps.
#include "harness.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 4, MOST_SAMPLES = 40, MOST_UNITS = 100 };

static bool is_between(const json_t *number, double low, double high) {
    return json_number_value(number) > low && json_number_value(number) <= high;
}

// Big maps and armies within the limits are only slow, and a terrain file would be one of this machine's.
static bool is_left_out(const json_t *root) {
    const json_t *terrain = json_object_get(root, "terrain"), *units = json_object_get(root, "units");
    const json_t *generate = json_object_get(terrain, "generate"), *size = json_object_get(generate, "size");
    if (json_is_object(root) && (!terrain || json_is_string(json_object_get(terrain, "file")))) return true;
    if (generate && (!size || is_between(size, MOST_SAMPLES, JN_MAX_SAMPLES))) return true;
    for (size_t i = 0; i < json_array_size(size); i++)
        if (is_between(json_array_get(size, i), MOST_SAMPLES, JN_MAX_SAMPLES)) return true;
    for (size_t i = 0; i < json_array_size(units); i++)
        if (is_between(json_object_get(json_array_get(units, i), "count"), MOST_UNITS, JN_MAX_UNITS)) return true;
    return false;
}

static void play(const jn_scenario *scenario) {
    jn_error error = {0};
    jn_play *game = jn_play_create(scenario, NULL, &error);
    bool going = game != NULL;
    for (int step = 0; going && step < MOST_STEPS; step++)
        going = jn_play_step(game, &error) == JN_OK;
    if (!going) check_refusal(&error);
    jn_play_destroy(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = as_text(data, size);
    // From the first brace, since the library passes over a byte-order mark.
    json_t *root = json_loads(text + strcspn(text, "{"), JSON_DECODE_INT_AS_REAL, NULL);
    if (!is_left_out(root)) {
        jn_error error = {0};
        jn_scenario *scenario = jn_scenario_load(JN_DEF(jn_scenario_def, .text = text), &error);
        if (scenario) {
            check_map(jn_scenario_map(scenario));
            play(scenario);
        } else {
            check_refusal(&error);
        }
        jn_scenario_destroy(scenario);
    }
    json_decref(root);
    free(text);
    return 0;
}
