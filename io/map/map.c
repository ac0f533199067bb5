#include "map/map.h"

#include "base/document.h"
#include "map/formats.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NOTES = 8 };

struct jn_map {
    jn_terrain *terrain;
    char *file;
    const char *format;
    size_t filled;
    jn_error notes[MOST_NOTES]; // Worded as errors are, with the place first.
    size_t note_count;
};

// NULL once the notes are full, which jn_io_report() ignores.
static jn_error *next_note(jn_map *map) {
    return map->note_count < MOST_NOTES ? &map->notes[map->note_count++] : NULL;
}

static jn_status make_terrain(jn_map *map, grid *heights, jn_map_options options, const place *at, jn_error *error) {
    if (heights->doubt) jn_io_report(next_note(map), JN_OK, at, "%s", heights->doubt);
    if (heights->full_scale > 0 && !is_given(&options, KEY_HEIGHT_RANGE)) {
        options.height_range[1] = 100;
        jn_io_report(next_note(map), JN_OK, at,
                     "black is taken as 0 m and white as 100 m; set height_range (--height-range LOW,HIGH) to change that");
    }
    TRY(jn_io_convert_to_metres(heights, &options, at, error));
    TRY(jn_io_fill_voids(heights, &map->filled, at, error));
    if (map->filled) jn_io_report(next_note(map), JN_OK, at, "filled in %zu samples that have no data", map->filled);

    const bool south_first = heights->south_first != options.flip_rows;
    const ptrdiff_t row_bytes = (ptrdiff_t)(heights->columns * sizeof(float));
    const jn_terrain_def def = {
        .struct_size = sizeof def,
        .heights = heights->samples + (south_first ? 0 : (heights->rows - 1) * heights->columns),
        .columns = (int)heights->columns,
        .rows = (int)heights->rows,
        .row_stride = south_first ? row_bytes : -row_bytes,
        .cell = {options.cell[0], options.cell[1]},
        .origin = {options.origin[0], options.origin[1]},
        .diagonal = options.diagonal,
    };
    jn_error cause;
    map->terrain = jn_terrain_create(&def, &cause);
    return map->terrain ? JN_OK : PASS_ON(error, at, cause);
}

// `file` is relative to the folder of `beside`.
static jn_status load_file(jn_map *map, const char *file, const char *beside, const jn_map_options *options,
                           const place *outer, jn_error *error) {
    const char *slash = strrchr(beside, '/');
    const size_t folder_length = slash && file[0] != '/' ? (size_t)(slash + 1 - beside) : 0, length = strlen(file);
    map->file = malloc(folder_length + length + 1);
    if (!map->file) return OUT_OF_MEMORY(error, outer);
    memcpy(map->file, beside, folder_length);
    memcpy(map->file + folder_length, file, length + 1);

    const place *at = IN_FILE(outer, map->file);
    grid heights = {0};
    jn_status status = jn_io_read_map_file(at, options, &heights, &map->format, error);
    if (status == JN_OK) status = make_terrain(map, &heights, *options, at, error);
    free(heights.samples);
    return status;
}

static jn_status load_described(jn_map *map, json_t *terrain, const jn_map_options *options, const place *at,
                                jn_error *error) {
    json_t *rows = json_object_get(terrain, "heights");
    map->format = rows ? "inline heights" : "generated";
    TRY(jn_io_refuse_unused_options(options, 0, map->format, at, error));
    grid heights = {0};
    jn_status status = rows ? jn_io_read_inline_heights(rows, &heights, AT_KEY(at, "heights"), error)
                            : jn_io_generate_heights(json_object_get(terrain, "generate"), options, &heights,
                                                     AT_KEY(at, "generate"), error);
    if (status == JN_OK) status = make_terrain(map, &heights, *options, at, error);
    free(heights.samples);
    return status;
}

static jn_status load_terrain(jn_map *map, json_t *terrain, const char *scenario_name, const jn_map_options *overrides,
                              jn_error *error) {
    const place *at = AT_KEY(IN_FILE(NULL, scenario_name), "terrain");
    jn_map_options options;
    TRY(jn_io_merge_options(terrain, overrides, &options, at, error));
    const json_t *file = json_object_get(terrain, "file");
    const int sources = !!file + !!json_object_get(terrain, "heights") + !!json_object_get(terrain, "generate");
    if (terrain && sources != 1) return REFUSE(error, at, "needs exactly one of \"file\", \"heights\" and \"generate\"");
    if (!file) return load_described(map, terrain, &options, at, error);
    if (json_string_length(file) == 0) return REFUSE_TYPE(error, AT_KEY(at, "file"), "a file's name", file);
    return load_file(map, json_string_value(file), scenario_name, &options, AT_KEY(at, "file"), error);
}

jn_status jn_io_load_terrain(json_t *terrain, const char *scenario_name, const jn_map_options *overrides, jn_map **map,
                             jn_error *error) {
    *map = calloc(1, sizeof **map);
    return *map ? load_terrain(*map, terrain, scenario_name, overrides, error) : OUT_OF_MEMORY(error, NULL);
}

static jn_status load_any(jn_map *map, const char *file, const jn_map_options *overrides, jn_error *error) {
    if (!file) return load_terrain(map, NULL, "the built-in map", overrides, error);
    if (!jn_io_is_scenario_file(file)) {
        jn_map_options options;
        TRY(jn_io_merge_options(NULL, overrides, &options, NULL, error));
        return load_file(map, file, "", &options, NULL, error);
    }
    document scenario;
    jn_status status = jn_io_read_document(file, NULL, &scenario, error);
    if (status == JN_OK) status = load_terrain(map, json_object_get(scenario.root, "terrain"), file, overrides, error);
    json_decref(scenario.root);
    return status;
}

jn_map *jn_map_load(const char *file, const jn_map_options *options, jn_error *error) {
    jn_map *map = calloc(1, sizeof *map);
    if ((map ? load_any(map, file, options, error) : OUT_OF_MEMORY(error, NULL)) == JN_OK) return map;
    jn_map_destroy(map);
    return NULL;
}

void jn_map_destroy(jn_map *map) {
    if (!map) return;
    jn_terrain_destroy(map->terrain);
    free(map->file);
    free(map);
}

const jn_terrain *jn_map_terrain(const jn_map *map) {
    return map ? map->terrain : NULL;
}

jn_status jn_map_describe(const jn_map *map, jn_map_info *info, jn_error *error) {
    if (!map) return REFUSE(error, NULL, "map is NULL");
    const jn_map_info ours = {.file = map->file, .format = map->format, .filled = map->filled};
    return jn_io_give_struct(&ours, sizeof ours, info, error);
}

const char *jn_map_note(const jn_map *map, size_t index) {
    return map && index < map->note_count ? map->notes[index].message : NULL;
}
