/// Snapshots: a world's whole state as bytes that any platform reads, for saved games and rollback.
#ifndef JOUNCE_SNAPSHOT_H
#define JOUNCE_SNAPSHOT_H

#include "units.h"

JN_BEGIN_C

/// Builds that agree on it give the same bits for the same commands. Peers should compare it before a match.
JN_API uint32_t jn_simulation_version(void);

typedef enum jn_snapshot_extent {
    JN_WITHOUT_MAP, ///< For rollback: its size and cost follow the units and the edits.
    JN_WITH_MAP,    ///< Complete in itself.
} jn_snapshot_extent;

/// Writes a snapshot, and its size to `size`. If that is more than `capacity` the call gives JN_NO_ROOM, unless `buffer` is
/// NULL, which only asks for the size.
JN_API jn_status jn_save(const jn_world *world, jn_snapshot_extent extent, void *buffer, size_t capacity, size_t *size,
                         jn_error *error);

/// Makes a world what it was, with the same handles, kinds and user words. The world must be on the same terrain, but may
/// be a new one. The last step's events are not kept. If another simulation version saved it, paths are planned anew.
JN_API jn_status jn_restore(jn_world *world, const void *snapshot, size_t size, jn_error *error);

/// The terrain of a snapshot that has its map, as it was before any edit. `allocator` may be NULL. NULL on failure.
JN_API jn_terrain *jn_snapshot_terrain(const void *snapshot, size_t size, const jn_allocator *allocator, jn_error *error);

typedef struct jn_snapshot_info {
    size_t struct_size; ///< Set by the caller.
    uint32_t format_version, simulation_version;
    bool has_map;
    uint64_t terrain_hash; ///< As in jn_terrain_info.
    uint64_t steps;
} jn_snapshot_info;

/// Also checks that the snapshot is whole.
JN_API jn_status jn_snapshot_describe(const void *snapshot, size_t size, jn_snapshot_info *info, jn_error *error);

typedef struct jn_difference {
    size_t struct_size; ///< Set by the caller.
    bool differs;
    jn_unit unit;     ///< The first that differs, or 0 if the difference is in no unit.
    char field[64];   ///< Such as "pitch".
    double values[2]; ///< As stored: the world's, and the snapshot's.
} jn_difference;

/// The first difference between a world and a snapshot, for finding where two peers parted. Units come first, in handle
/// order. User words and tags do not count.
JN_API jn_status jn_compare(const jn_world *world, const void *snapshot, size_t size, jn_difference *difference,
                            jn_error *error);

JN_END_C
#endif
