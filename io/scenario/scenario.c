#include "scenario/scenario.h"

#include "base/document.h"
#include "map/map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static jn_status read_map(json_t *terrain, const jn_map_options *options, jn_scenario *scenario, jn_error *error) {
    TRY(jn_io_load_terrain(terrain, scenario->name, options, &scenario->map, error));
    jn_terrain_info ground = {.struct_size = sizeof ground};
    TRY(jn_terrain_describe(jn_map_terrain(scenario->map), &ground, error));
    scenario->has_surfaces = ground.has_surfaces;
    for (int axis = 0; axis < 2; axis++) {
        scenario->low[axis] = ground.origin[axis];
        scenario->high[axis] = ground.origin[axis] + ground.cell[axis] * ((axis == 0 ? ground.columns : ground.rows) - 1);
    }
    return JN_OK;
}

static jn_status read_parts(const document *source, const jn_map_options *options, jn_scenario *scenario, jn_error *error) {
    const place *at = IN_FILE(NULL, scenario->name);
    const double steps = round(source->seconds * source->rate);
    if (steps > JN_MAX_SCENARIO_STEPS)
        return FAIL(error, JN_LIMIT, AT_KEY(at, "seconds"), "makes %.0f steps at this rate, past the limit of %d", steps,
                    JN_MAX_SCENARIO_STEPS);
    scenario->rate = source->rate;
    scenario->steps = (uint64_t)steps;
    TRY(jn_io_read_kinds(json_object_get(source->root, "kinds"), scenario, AT_KEY(at, "kinds"), error));
    TRY(read_map(json_object_get(source->root, "terrain"), options, scenario, error));
    TRY(jn_io_read_units(json_object_get(source->root, "units"), scenario, AT_KEY(at, "units"), error));
    return jn_io_read_commands(json_object_get(source->root, "commands"), scenario, AT_KEY(at, "commands"), error);
}

static jn_status load(const jn_scenario_def *given, jn_scenario *scenario, jn_error *error) {
    jn_scenario_def def;
    TRY(jn_io_take_struct(&def, sizeof def, given, error));
    scenario->name = strdup(def.file ? def.file : def.text ? "the scenario" : "the built-in scenario");
    if (!scenario->name) return OUT_OF_MEMORY(error, NULL);
    document source;
    jn_status status = def.file || def.text
                           ? jn_io_read_document(scenario->name, def.text, &source, error)
                           : jn_io_adopt_document(scenario->name, jn_io_built_in_scenario(), &source, error);
    if (status == JN_OK) status = read_parts(&source, def.map_options, scenario, error);
    json_decref(source.root);
    return status;
}

jn_scenario *jn_scenario_load(const jn_scenario_def *def, jn_error *error) {
    jn_scenario *scenario = calloc(1, sizeof *scenario);
    if ((scenario ? load(def, scenario, error) : OUT_OF_MEMORY(error, NULL)) == JN_OK) return scenario;
    jn_scenario_destroy(scenario);
    return NULL;
}

void jn_scenario_destroy(jn_scenario *scenario) {
    if (!scenario) return;
    for (size_t i = 0; i < scenario->kind_count; i++)
        free(scenario->kinds[i].name);
    free(scenario->kinds);
    json_decref(scenario->kind_numbers);
    free(scenario->groups);
    free(scenario->commands);
    free(scenario->listed);
    jn_map_destroy(scenario->map);
    free(scenario->name);
    free(scenario);
}

const jn_map *jn_scenario_map(const jn_scenario *scenario) {
    return scenario ? scenario->map : NULL;
}

jn_status jn_scenario_describe(const jn_scenario *scenario, jn_scenario_info *info, jn_error *error) {
    if (!scenario) return REFUSE(error, NULL, "scenario is NULL");
    const jn_scenario_info ours = {.rate = scenario->rate,
                                   .steps = scenario->steps,
                                   .kinds = scenario->kind_count,
                                   .units = scenario->unit_count,
                                   .commands = scenario->command_count};
    return jn_io_give_struct(&ours, sizeof ours, info, error);
}

static bool has_kind(const jn_scenario *scenario, jn_kind kind) {
    return scenario && kind >= 1 && kind <= scenario->kind_count;
}

const char *jn_scenario_kind_name(const jn_scenario *scenario, jn_kind kind) {
    return has_kind(scenario, kind) ? scenario->kinds[kind - 1].name : NULL;
}

jn_preset_id jn_scenario_kind_base(const jn_scenario *scenario, jn_kind kind) {
    return has_kind(scenario, kind) ? scenario->kinds[kind - 1].base : JN_APC;
}

jn_status jn_io_keep_on_map(const jn_scenario *scenario, double point[2], const place *at, jn_error *error) {
    const double *low = scenario->low, *high = scenario->high;
    for (int axis = 0; axis < 2; axis++) {
        const double nearest = point[axis] < low[axis] ? low[axis] : point[axis] > high[axis] ? high[axis] : point[axis];
        if (fabs(point[axis] - nearest) > 1e-14 * (fabs(low[axis]) + fabs(high[axis])))
            return REFUSE(error, at, "[%.12g, %.12g] is off the map, which reaches from [%.12g, %.12g] to [%.12g, %.12g]",
                          point[0], point[1], low[0], low[1], high[0], high[1]);
        point[axis] = nearest;
    }
    return JN_OK;
}
