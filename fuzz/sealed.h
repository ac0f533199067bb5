// What the targets for checksummed bytes share.
#ifndef JOUNCE_FUZZ_SEALED_H
#define JOUNCE_FUZZ_SEALED_H

#include "harness.h"

#include <jounce/jounce.h>

// A copy, for free(), whose last 8 bytes are the checksum of the others. `size` is at least 8.
uint8_t *sealed_copy(const uint8_t *data, size_t size, uint64_t (*checksum)(const void *bytes, size_t size));

// Its allocator aborts past what so small an input can justify.
jn_world_def modest_world(void);

// Checks that the world can be read, and saved and restored to the same hash.
void check_world(const jn_world *world, const jn_terrain *terrain);

#endif
