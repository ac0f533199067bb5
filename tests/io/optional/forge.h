// Alters snapshots and replays behind their checksums, as another build would have written them.
// It calls the core's checksums, which a shared library hides.
#ifndef JOUNCE_TESTS_IO_FORGE_H
#define JOUNCE_TESTS_IO_FORGE_H

#include "../support.h"

// Copies the file as one of another simulation version, with any snapshots inside it.
void forge_version(const char *name, const char *copy);
// Changes the first place in a replay that holds this hash.
void forge_hash(const char *name, uint64_t hash);

#endif
