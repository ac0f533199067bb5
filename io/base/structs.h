// Structs that start with their own size.
#ifndef JOUNCE_IO_STRUCTS_H
#define JOUNCE_IO_STRUCTS_H

#include "base/report.h"

// Copy between our struct and the caller's, which may be from an older header. A NULL `theirs` reads as all zero.
jn_status jn_io_take_struct(void *ours, size_t size, const void *theirs, jn_error *error);
jn_status jn_io_give_struct(const void *ours, size_t size, void *theirs, jn_error *error);

#endif
