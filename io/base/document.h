// A scenario's JSON, with its top level checked.
#ifndef JOUNCE_IO_DOCUMENT_H
#define JOUNCE_IO_DOCUMENT_H

#include "base/fields.h"

typedef struct document {
    json_t *root; // The caller releases it, also after a failure.
    double rate, seconds;
} document;

// Parses `text` or, if that is NULL, the file `name`.
jn_status jn_io_read_document(const char *name, const char *text, document *read, jn_error *error);
// Takes over `root`.
jn_status jn_io_adopt_document(const char *name, json_t *root, document *read, jn_error *error);

#endif
