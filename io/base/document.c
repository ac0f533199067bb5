#include "base/document.h"

#include "base/file.h"

#include <jounce/io/scenario.h>
#include <stdlib.h>
#include <string.h>

static const size_limit scenario_limit = {JN_MAX_SCENARIO_BYTES, "a scenario"};

// Only editors use it.
static jn_status check_schema_name(json_t *name, void *target, const place *at, jn_error *error) {
    (void)target;
    return json_is_string(name) ? JN_OK : REFUSE_TYPE(error, at, "a schema's path or address", name);
}

static const field top_fields[] = {
    {.key = "terrain"},
    {"rate", FIELD_DOUBLE, .offset = offsetof(document, rate), .min = 1 / JN_MAX_STEP, .max = 1 / JN_MIN_STEP},
    {"seconds", FIELD_DOUBLE, .offset = offsetof(document, seconds), .max = JN_MAX_SCENARIO_STEPS * JN_MAX_STEP},
    {.key = "kinds"},
    {.key = "units"},
    {.key = "commands"},
    {.key = "$schema", .read = check_schema_name},
};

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
    TRY(jn_io_check_size(length, scenario_limit, at, error));
    if (length == 0) return FAIL(error, JN_BAD_FILE, at, "is empty; the smallest scenario is {}");
    if (starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff"))
        return FAIL(error, JN_BAD_FILE, at, "is in the UTF-16 encoding; save it as UTF-8");
    const size_t mark = starts_with(text, length, "\xef\xbb\xbf") ? 3 : 0;
    json_error_t fault;
    *root = json_loadb(text + mark, length - mark, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    return *root ? JN_OK : refuse_syntax(text + mark, length - mark, &fault, at, error);
}

static jn_status parse_file(const place *at, json_t **root, jn_error *error) {
    char *bytes = NULL;
    size_t length = 0;
    jn_status status = jn_io_read_file(at, scenario_limit, &bytes, &length, error);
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
