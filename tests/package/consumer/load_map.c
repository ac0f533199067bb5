// Uses both libraries: prints the columns and rows of a terrain file.
#include <jounce/io.h>
#include <stdio.h>

int main(int count, char **arguments) {
    jn_error error = {0};
    jn_terrain_info info = {.struct_size = sizeof info};
    jn_map *map = jn_map_load(count > 1 ? arguments[1] : NULL, NULL, &error);
    if (map && jn_terrain_describe(jn_map_terrain(map), &info, &error) == JN_OK) {
        printf("%d by %d\n", info.columns, info.rows);
    } else {
        puts(error.message);
    }
    jn_map_destroy(map);
    return error.status != JN_OK;
}
