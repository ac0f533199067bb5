// Errors that say where the fault is: the file, then the path of keys.
#ifndef JOUNCE_IO_REPORT_H
#define JOUNCE_IO_REPORT_H

#include <jounce/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Leaves the function at once if the call fails.
#define TRY(call)                         \
    do {                                  \
        const jn_status tried = (call);   \
        if (tried != JN_OK) return tried; \
    } while (0)

// A link in a chain on the stack, which becomes text only if something fails.
typedef struct place {
    const struct place *parent;
    const char *file, *key; // With neither, it is an element of an array.
    size_t index;
} place;

#define IN_FILE(outer, name) (&(const place){.parent = (outer), .file = (name)})
#define AT_KEY(outer, name) (&(const place){.parent = (outer), .key = (name)})
#define AT_INDEX(outer, number) (&(const place){.parent = (outer), .index = (number)})

// `at` and `error` may be NULL.
__attribute__((format(printf, 4, 5))) void jn_io_report(jn_error *error, jn_status status, const place *at,
                                                        const char *format, ...);

// These are macros so that a static analyser sees which status comes out.
#define FAIL(error, status, ...) (jn_io_report(error, status, __VA_ARGS__), (status))
#define REFUSE(error, ...) FAIL(error, JN_INVALID, __VA_ARGS__)
#define OUT_OF_MEMORY(error, at) FAIL(error, JN_NO_MEMORY, at, "out of memory")
#define PASS_ON(error, at, cause) FAIL(error, (cause).status, at, "%s", (cause).message)

// The names that would have been right, gathered for the refusal of one that is not.
typedef struct choices {
    const char *typed, *nearest;
    size_t distance;
    char list[600];
} choices;

void jn_io_offer(choices *known, const char *name);
// `noun` is what the name should have been, such as "key".
void jn_io_report_unknown(jn_error *error, const place *at, const char *noun, const choices *known);
#define REFUSE_UNKNOWN(...) (jn_io_report_unknown(__VA_ARGS__), JN_INVALID)

#endif
