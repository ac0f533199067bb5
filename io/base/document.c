#include "base/document.h"

#include <errno.h>
#include <jounce/io/scenario.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const field top_fields[] = {
    {.key = "terrain"},
    {"rate", FIELD_DOUBLE, .offset = offsetof(document, rate), .min = 1 / JN_MAX_STEP, .max = 1 / JN_MIN_STEP},
    {"seconds", FIELD_DOUBLE, .offset = offsetof(document, seconds), .max = JN_MAX_SCENARIO_STEPS * JN_MAX_STEP},
    {.key = "kinds"},
    {.key = "units"},
    {.key = "commands"},
};

static jn_status check_length(uintmax_t length, const place *at, jn_error *error) {
    if (length <= JN_MAX_SCENARIO_BYTES) return JN_OK;
    return FAIL(error, JN_LIMIT, at, "is past the limit of %d MiB for a scenario", JN_MAX_SCENARIO_BYTES >> 20);
}

// A pipe has no size, so the buffer grows.
static jn_status read_stream(FILE *stream, char **bytes, size_t *length, const place *at, jn_error *error) {
    struct stat about;
    if (fstat(fileno(stream), &about) == 0) TRY(check_length((uintmax_t)about.st_size, at, error));
    for (size_t capacity = 65536; !feof(stream); capacity *= 2) {
        char *grown = realloc(*bytes, capacity + 1);
        if (!grown) return OUT_OF_MEMORY(error, at);
        *bytes = grown;
        *length += fread(grown + *length, 1, capacity + 1 - *length, stream);
        if (ferror(stream)) return FAIL(error, JN_BAD_FILE, at, "cannot read it: %s", strerror(errno));
        TRY(check_length(*length, at, error));
    }
    return JN_OK;
}

static bool starts_with(const char *text, size_t length, const char *mark) {
    return length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0;
}

// A generated scenario is often one long line, so the text before the fault is shown too.
static jn_status refuse_syntax(const char *text, size_t length, const json_error_t *fault, const place *at,
                               jn_error *error) {
    if (json_error_code(fault) == json_error_out_of_memory || !fault->text[0]) return OUT_OF_MEMORY(error, at);
    const size_t end = fault->position > 0 && (size_t)fault->position <= length ? (size_t)fault->position : 0;
    size_t start = end;
    while (start > 0 && end - start < 48 && text[start - 1] >= ' ' && text[start - 1] <= '~')
        start--;
    while (start < end && text[start] == ' ')
        start++;
    return FAIL(error, JN_BAD_FILE, at, "line %d, column %d: not a scenario in valid JSON: %s%s%.*s", fault->line,
                fault->column, fault->text, start < end ? ", at the end of: " : "", (int)(end - start), text + start);
}

static jn_status parse(const char *text, size_t length, json_t **root, const place *at, jn_error *error) {
    TRY(check_length(length, at, error));
    if (length == 0) return FAIL(error, JN_BAD_FILE, at, "is empty; the smallest scenario is {}");
    if (starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff"))
        return FAIL(error, JN_BAD_FILE, at, "is in the UTF-16 encoding; save it as UTF-8");
    const size_t mark = starts_with(text, length, "\xef\xbb\xbf") ? 3 : 0;
    json_error_t fault;
    *root = json_loadb(text + mark, length - mark, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    return *root ? JN_OK : refuse_syntax(text + mark, length - mark, &fault, at, error);
}

static jn_status parse_file(const place *at, json_t **root, jn_error *error) {
    FILE *stream = fopen(at->file, "rb");
    if (!stream) return FAIL(error, JN_BAD_FILE, at, "cannot open it: %s", strerror(errno));
    char *bytes = NULL;
    size_t length = 0;
    jn_status status = read_stream(stream, &bytes, &length, at, error);
    (void)fclose(stream);
    if (status == JN_OK) status = parse(bytes, length, root, at, error);
    free(bytes);
    return status;
}

jn_status jn_io_adopt_document(const char *name, json_t *root, document *read, jn_error *error) {
    *read = (document){.root = root, .rate = 60, .seconds = 10};
    if (!root) return OUT_OF_MEMORY(error, IN_FILE(NULL, name));
    return jn_io_read_object(root, (field_table)TABLE_OF(top_fields), read, IN_FILE(NULL, name), error);
}

jn_status jn_io_read_document(const char *name, const char *text, document *read, jn_error *error) {
    const place *at = IN_FILE(NULL, name);
    read->root = NULL;
    TRY(text ? parse(text, strlen(text), &read->root, at, error) : parse_file(at, &read->root, error));
    return jn_io_adopt_document(name, read->root, read, error);
}
