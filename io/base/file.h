// Reads a whole file or pipe, within a limit.
#ifndef JOUNCE_IO_FILE_H
#define JOUNCE_IO_FILE_H

#include "base/report.h"

typedef struct size_limit {
    size_t bytes;     // A power of two, of at least a MiB.
    const char *noun; // Such as "a scenario".
} size_limit;

jn_status jn_io_check_size(uintmax_t size, size_limit limit, const place *at, jn_error *error);

// Reads `at->file`. The caller frees `*bytes`, after a failure too.
jn_status jn_io_read_file(const place *at, size_limit limit, char **bytes, size_t *size, jn_error *error);

#endif
