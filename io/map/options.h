// The terrain keys, which are also the map flags.
#ifndef JOUNCE_IO_OPTIONS_H
#define JOUNCE_IO_OPTIONS_H

#include "base/fields.h"

#include <jounce/io/map.h>

typedef enum terrain_key {
    KEY_CELL,
    KEY_ORIGIN,
    KEY_DIAGONAL,
    KEY_HEIGHT_RANGE,
    KEY_HEIGHT_SCALE,
    KEY_ENCODING,
    KEY_SIZE,
    KEY_BYTE_ORDER,
    KEY_FLIP_ROWS,
    KEY_CROP,
    KEY_SMOOTH,
    KEY_NO_DATA,
    KEY_WATER_LEVEL,
    OPTION_COUNT,
} terrain_key;

// Of a file from which a window is cropped.
enum { LONGEST_FILE_SIDE = 1000000 };

#define KEY_BIT(key) (UINT64_C(1) << (key))

static inline bool is_given(const jn_map_options *options, terrain_key key) {
    return (options->given & KEY_BIT(key)) != 0;
}

// Reads a scenario's `terrain` object, then lays `overrides` over it; either may be NULL. In `merged`, `given` is complete.
jn_status jn_io_merge_options(json_t *terrain, const jn_map_options *overrides, jn_map_options *merged, const place *at,
                              jn_error *error);

// Refuses an option that only some sources take, unless its bit is in `taken`.
jn_status jn_io_refuse_unused_options(const jn_map_options *options, uint64_t taken, const char *source, const place *at,
                                      jn_error *error);

#endif
