#include "cli.h"

#include <stdio.h>
#include <stdlib.h>

enum { FLAG_JSON };

static bool describe(const jn_map *map, bool as_json) {
    jn_map_info source = {.struct_size = sizeof source};
    jn_terrain_info ground = {.struct_size = sizeof ground};
    jn_error error;
    if (jn_map_describe(map, &source, &error) != JN_OK ||
        jn_terrain_describe(jn_map_terrain(map), &ground, &error) != JN_OK)
        return complain("%s", error.message);
    if (as_json)
        return print_json(json_pack("{s:s, s:i, s:i, s:[f,f], s:[f,f], s:f, s:f, s:f, s:I}", "format", source.format,
                                    "columns", ground.columns, "rows", ground.rows, "cell", ground.cell[0], ground.cell[1],
                                    "origin", ground.origin[0], ground.origin[1], "min", ground.min, "max", ground.max,
                                    "mean", ground.mean, "filled", (json_int_t)source.filled));
    printf("format   %s\ncolumns  %d\nrows     %d\n", source.format, ground.columns, ground.rows);
    printf("cell     %.9g x %.9g m\n", ground.cell[0], ground.cell[1]);
    printf("extent   %.9g x %.9g m, from %.12g, %.12g\n", ground.cell[0] * (ground.columns - 1),
           ground.cell[1] * (ground.rows - 1), ground.origin[0], ground.origin[1]);
    printf("min      %.9g m\nmax      %.9g m\nmean     %.9g m\n", ground.min, ground.max, ground.mean);
    printf("filled   %zu\n", source.filled);
    return true;
}

static int info(const arguments *given) {
    jn_map *map = load_map(given);
    const bool done = map && describe(map, given->values[FLAG_JSON]);
    jn_map_destroy(map);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command info_command = {
    .name = "info",
    .operand = "MAP",
    .summary = "describe a map: its size, spacing and heights",
    .flags = {[FLAG_JSON] = {"json", NULL, "print one JSON object"}},
    .run = info,
};
