// Snapshot and replay files, as the commands read them.
#ifndef JOUNCE_CLI_SAVES_H
#define JOUNCE_CLI_SAVES_H

#include "cli.h"

typedef struct snapshot_file {
    const char *name;
    void *bytes; // The caller frees them, after a failure too.
    size_t size;
    jn_snapshot_info info;
} snapshot_file;

// Checks that it is whole. Prints the message when it returns false.
bool read_snapshot(const char *name, snapshot_file *file);

// Says nothing if the version is this build's.
void warn_of_version(const char *name, uint32_t simulation_version, const char *consequence);

#endif
