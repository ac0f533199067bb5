#include "cli.h"
#include "points.h"

#include <stdio.h>
#include <stdlib.h>

static int height(const arguments *given) {
    jn_map *map = load_map(given);
    if (!map) return EXIT_FAILURE;
    puts("x,y,z");
    point_reader reader = {.columns = "x,y"};
    double at[2];
    while (!ferror(stdout) && read_point(&reader, at))
        printf("%.15g,%.15g,%.9g\n", at[0], at[1], (double)jn_terrain_height(jn_map_terrain(map), at[0], at[1]));
    jn_map_destroy(map);
    return reader.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

const command height_command = {
    .name = "height",
    .operand = "MAP",
    .summary = "read x,y lines on standard input, and print x,y,z as CSV",
    .run = height,
};
