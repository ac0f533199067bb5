// What the library's own writers may ask of an output.
#ifndef JOUNCE_IO_OUTPUT_PARTS_H
#define JOUNCE_IO_OUTPUT_PARTS_H

#include "base/file.h"

#include <jounce/io/output.h>

// As jn_output_write(), but it fails where the whole output would pass the limit.
jn_status jn_io_write_within(jn_output *output, size_limit limit, const void *bytes, size_t count, jn_error *error);

#endif
