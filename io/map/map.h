#ifndef JOUNCE_IO_MAP_LOADING_H
#define JOUNCE_IO_MAP_LOADING_H

#include "map/options.h"

// Loads a scenario's `terrain` object; NULL means the built-in map.
jn_status jn_io_load_terrain(json_t *terrain, const char *scenario_name, const jn_map_options *overrides, jn_map **map,
                             jn_error *error);

#endif
