// The formats of terrain files.
#ifndef JOUNCE_IO_FORMATS_H
#define JOUNCE_IO_FORMATS_H

#include "map/grid.h"

#include <stdio.h>

typedef struct map_file {
    FILE *stream; // At its start.
    uint64_t bytes;
    const jn_map_options *options;
    const place *at;
} map_file;

// A reader may leave samples allocated when it fails.
jn_status jn_io_read_png(const map_file *file, grid *read, jn_error *error);
jn_status jn_io_read_raw16(const map_file *file, grid *read, jn_error *error);
jn_status jn_io_read_raw32(const map_file *file, grid *read, jn_error *error);
jn_status jn_io_read_csv(const map_file *file, grid *read, jn_error *error);

// Reads the file that `at` names, and tells its format's name.
jn_status jn_io_read_map_file(const place *at, const jn_map_options *options, grid *read, const char **format_name,
                              jn_error *error);

// Whether its name says so, and its content does not say otherwise.
bool jn_io_is_scenario_file(const char *name);

#endif
