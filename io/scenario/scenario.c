#include "scenario/scenario.h"

#include "base/document.h"
#include "base/structs.h"
#include "map/formats.h"
#include "map/map.h"
#include "scenario/command.h"
#include "scenario/draft.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static jn_status read_map(json_t *terrain, const jn_map_options *options, jn_scenario *scenario, jn_error *error) {
    if (!scenario->map) TRY(jn_io_load_terrain(terrain, scenario->name, options, &scenario->map, error));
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
    TRY(jn_io_read_commands(json_object_get(source->root, "commands"), scenario, AT_KEY(at, "commands"), error));
    scenario->mark = jn_io_mark_of(json_object_get(source->root, "kinds"), scenario);
    return JN_OK;
}

static jn_status fill(jn_scenario *scenario, const char *name, const document *source, const jn_map_options *options,
                      jn_error *error) {
    if (!scenario) return OUT_OF_MEMORY(error, NULL);
    scenario->name = strdup(name);
    return scenario->name ? read_parts(source, options, scenario, error) : OUT_OF_MEMORY(error, NULL);
}

// `map` may be NULL for the document's own; it is taken over.
static jn_scenario *create(const char *name, const document *source, jn_map *map, const jn_map_options *options,
                           jn_error *error) {
    jn_scenario *scenario = calloc(1, sizeof *scenario);
    if (scenario)
        scenario->map = map;
    else
        jn_map_destroy(map);
    if (fill(scenario, name, source, options, error) == JN_OK) return scenario;
    jn_scenario_destroy(scenario);
    return NULL;
}

jn_scenario *jn_io_adopt_scenario(const char *name, json_t *root, const jn_map_options *options, jn_error *error) {
    document source;
    jn_scenario *scenario =
        jn_io_adopt_document(name, root, &source, error) == JN_OK ? create(name, &source, NULL, options, error) : NULL;
    json_decref(root);
    return scenario;
}

jn_scenario *jn_scenario_load(const jn_scenario_def *given, jn_error *error) {
    jn_scenario_def def;
    if (jn_io_take_struct(&def, sizeof def, given, error) != JN_OK) return NULL;
    if (!def.file && !def.text)
        return jn_io_adopt_scenario("the built-in scenario", jn_io_write_scene(jn_io_draft_armies), def.map_options, error);
    const bool bare_map = def.accept_map && !def.text && !jn_io_is_scenario_file(def.file);
    const char *name = def.file ? def.file : "the scenario";
    document source;
    jn_scenario *scenario = NULL;
    if (jn_io_read_document(name, bare_map ? "{}" : def.text, &source, error) == JN_OK) {
        jn_map *map = bare_map ? jn_map_load(def.file, def.map_options, error) : NULL;
        if (map || !bare_map) scenario = create(name, &source, map, def.map_options, error);
    }
    json_decref(source.root);
    return scenario;
}

void jn_scenario_destroy(jn_scenario *scenario) {
    if (!scenario) return;
    for (size_t i = 0; i < scenario->kind_count; i++)
        free(scenario->kinds[i].name);
    free(scenario->kinds);
    json_decref(scenario->kind_numbers);
    free(scenario->groups);
    for (size_t i = 0; scenario->commands && i < scenario->command_count; i++)
        free(scenario->commands[i].points);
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
