#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

jn_status jn_io_check_size(uintmax_t size, size_limit limit, const place *at, jn_error *error) {
    if (size <= limit.bytes) return JN_OK;
    return FAIL(error, JN_LIMIT, at, "is past the limit of %zu MiB for %s", limit.bytes >> 20, limit.noun);
}

// A pipe has no size, so the buffer grows.
static jn_status read_stream(FILE *stream, size_limit limit, char **bytes, size_t *size, const place *at, jn_error *error) {
    struct stat about;
    if (fstat(fileno(stream), &about) == 0) TRY(jn_io_check_size((uintmax_t)about.st_size, limit, at, error));
    for (size_t capacity = 65536; !feof(stream); capacity *= 2) {
        char *grown = realloc(*bytes, capacity + 1);
        if (!grown) return OUT_OF_MEMORY(error, at);
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity + 1 - *size, stream);
        if (ferror(stream)) return FAIL(error, JN_BAD_FILE, at, "cannot read it: %s", strerror(errno));
        TRY(jn_io_check_size(*size, limit, at, error));
    }
    return JN_OK;
}

jn_status jn_io_read_file(const place *at, size_limit limit, char **bytes, size_t *size, jn_error *error) {
    *bytes = NULL;
    *size = 0;
    FILE *stream = fopen(at->file, "rb");
    if (!stream) return FAIL(error, JN_BAD_FILE, at, "cannot open it: %s", strerror(errno));
    const jn_status status = read_stream(stream, limit, bytes, size, at, error);
    (void)fclose(stream);
    return status;
}
