#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[4096], path[sizeof folder + 64];

void require(bool holds, const char *promise) {
    if (holds) return;
    fprintf(stderr, "fuzz: it does not hold that %s\n", promise);
    abort();
}

static void delete_folder(void) {
    (void)remove(path);
    (void)rmdir(folder);
}

const char *save_input(const char *name, const void *data, size_t size) {
    if (*folder) {
        (void)remove(path);
    } else {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/jounce-fuzz-XXXXXX", parent ? parent : "/tmp");
        require(mkdtemp(folder) && atexit(delete_folder) == 0, "a temporary folder can be made");
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "the input can be saved");
    return path;
}

char *as_text(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) abort();
    return memcpy(text, data, size);
}

void check_refusal(const jn_error *error) {
    require(error->status != JN_OK && *error->message, "a refusal has a status and a message");
    for (const char *letter = error->message; *letter; letter++)
        require((unsigned char)*letter >= ' ', "a message is one line with no control characters");
}

void check_map(const jn_map *map) {
    jn_terrain_info info = {.struct_size = sizeof info};
    require(jn_terrain_describe(jn_map_terrain(map), &info, NULL) == JN_OK, "a map has a terrain");
    require(info.columns >= 2 && info.rows >= 2, "a map has a cell");
    require(fabs(info.min) <= JN_MAX_HEIGHT && fabs(info.max) <= JN_MAX_HEIGHT && isfinite(info.mean),
            "heights are within the limit");
}

void try_map(const char *name, const void *data, size_t size, const jn_map_options *options) {
    jn_error error = {0};
    jn_map *map = jn_map_load(save_input(name, data, size), options, &error);
    if (map)
        check_map(map);
    else
        check_refusal(&error);
    jn_map_destroy(map);
}
