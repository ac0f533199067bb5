#include "cli.h"
#include "points.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool print_hit(const jn_terrain *terrain, const double origin[3], const double direction[3], size_t line) {
    if (direction[0] == 0 && direction[1] == 0 && direction[2] == 0)
        return complain("standard input, line %zu: the direction dx,dy,dz is zero", line);
    jn_hit hit;
    if (jn_terrain_ray(terrain, origin, direction, INFINITY, &hit))
        printf("1,%.15g,%.15g,%.15g,%.9g\n", hit.distance, hit.point[0], hit.point[1], hit.point[2]);
    else
        puts("0,0,0,0,0");
    return true;
}

static int ray(const arguments *given) {
    jn_map *map = load_map(given);
    if (!map) return EXIT_FAILURE;
    puts("hit,distance,x,y,z");
    point_reader reader = {.columns = "x,y,z,dx,dy,dz"};
    double numbers[6];
    while (!reader.failed && !ferror(stdout) && read_point(&reader, numbers))
        reader.failed = !print_hit(jn_map_terrain(map), numbers, numbers + 3, reader.line);
    jn_map_destroy(map);
    return reader.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

const command ray_command = {
    .name = "ray",
    .operand = "MAP",
    .summary = "read x,y,z,dx,dy,dz lines on standard input, and print where each ray meets the ground",
    .run = ray,
};
