// Reads a JSON object into a struct, by a table of its keys.
#ifndef JOUNCE_IO_FIELDS_H
#define JOUNCE_IO_FIELDS_H

#include "base/report.h"

#include <jansson.h>

typedef enum field_type {
    FIELD_OTHER, // Left to `read`, or else to the table's owner.
    FIELD_DOUBLE,
    FIELD_FLOAT,
    FIELD_INT,
    FIELD_UINT32,
    FIELD_BOOL,
    FIELD_WORD, // An enum.
} field_type;

enum {
    FIELD_REQUIRED = 1,
    FIELD_DEGREES = 2,       // Stored in radians.
    FIELD_WRAPS = 4,         // Whole turns are dropped.
    FIELD_ONE_FOR_ALL = 8,   // A bare number stands for each of the array's.
    FIELD_LAST_OPTIONAL = 16 // The array may be one short.
};

typedef struct field {
    const char *key;
    field_type type;
    unsigned flags;
    size_t offset;
    size_t count;             // Of an array's numbers; 0 for a bare one.
    double min, max;          // In the file's units. Both 0: any number that a float can hold.
    const char *const *words; // An enum's names, ended by NULL.
    jn_status (*read)(json_t *value, void *target, const place *at, jn_error *error); // Gets the whole struct.
} field;

typedef struct field_table {
    const field *fields;
    size_t count;
} field_table;

// clang-format off
#define TABLE_OF(array) {array, COUNT_OF(array)}
#define HEADING_FIELD(type) {"heading_deg", FIELD_DOUBLE, FIELD_DEGREES | FIELD_WRAPS, .offset = offsetof(type, heading)}
// clang-format on

// NULL if there is none.
const field *jn_io_find_field(field_table table, const char *key);
void jn_io_report_unknown_key(field_table table, const char *key, const place *at, jn_error *error);

// Refuses unknown keys. Members whose keys are absent stay as they are.
jn_status jn_io_read_object(json_t *object, field_table table, void *target, const place *at, jn_error *error);
jn_status jn_io_read_field(json_t *value, const field *spec, void *target, const place *at, jn_error *error);

// The bytes of the field's member.
size_t jn_io_field_size(const field *spec);
// Holds a member that C code has set to the rules for one from a file.
jn_status jn_io_check_field(const field *spec, const void *target, const place *at, jn_error *error);

// Such as "must be a number, not a string".
void jn_io_report_type(jn_error *error, const place *at, const char *wanted, const json_t *value);
#define REFUSE_TYPE(...) (jn_io_report_type(__VA_ARGS__), JN_INVALID)

#endif
