#include "base/fields.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void jn_io_report_type(jn_error *error, const place *at, const char *wanted, const json_t *value) {
    if (json_is_string(value))
        jn_io_report(error, JN_INVALID, at, "must be %s, not the text \"%.40s\"", wanted, json_string_value(value));
    else if (json_is_number(value))
        jn_io_report(error, JN_INVALID, at, "must be %s, not the number %.15g", wanted, json_number_value(value));
    else if (json_is_array(value))
        jn_io_report(error, JN_INVALID, at, "must be %s, not an array of %zu", wanted, json_array_size(value));
    else if (json_is_boolean(value))
        jn_io_report(error, JN_INVALID, at, "must be %s, not %s", wanted, json_is_true(value) ? "true" : "false");
    else
        jn_io_report(error, JN_INVALID, at, "must be %s, not %s", wanted, json_is_object(value) ? "an object" : "null");
}

static size_t element_size(const field *spec) {
    switch (spec->type) {
    case FIELD_OTHER: return 0;
    case FIELD_DOUBLE: return sizeof(double);
    case FIELD_FLOAT: return sizeof(float);
    case FIELD_UINT32: return sizeof(uint32_t);
    case FIELD_BOOL: return sizeof(bool);
    default: return sizeof(int);
    }
}

size_t jn_io_field_size(const field *spec) {
    return element_size(spec) * (spec->count ? spec->count : 1);
}

static jn_status check_number(const field *spec, double number, const place *at, jn_error *error) {
    const bool bounded = spec->min < spec->max;
    const double min = bounded ? spec->min : -FLT_MAX, max = bounded ? spec->max : FLT_MAX;
    if (!(number >= min && number <= max))
        return REFUSE(error, at, "%.15g is outside the limits, %.10g to %.10g", number, min, max);
    if ((spec->type == FIELD_INT || spec->type == FIELD_UINT32) && number != floor(number))
        return REFUSE(error, at, "must be a whole number, not %.15g", number);
    return JN_OK;
}

static jn_status read_number(const json_t *value, const field *spec, void *member, const place *at, jn_error *error) {
    if (!json_is_number(value)) return REFUSE_TYPE(error, at, "a number", value);
    double number = json_number_value(value);
    TRY(check_number(spec, number, at, error));
    if (spec->flags & FIELD_WRAPS) number = remainder(number, 360);
    if (spec->flags & FIELD_DEGREES) number = JN_RADIANS(number);
    switch (spec->type) {
    case FIELD_FLOAT: *(float *)member = (float)number; break;
    case FIELD_INT: *(int *)member = (int)number; break;
    case FIELD_UINT32: *(uint32_t *)member = (uint32_t)number; break;
    default: *(double *)member = number;
    }
    return JN_OK;
}

static jn_status read_numbers(const json_t *value, const field *spec, char *member, const place *at, jn_error *error) {
    if (json_is_number(value) && (spec->flags & FIELD_ONE_FOR_ALL)) {
        for (size_t i = 0; i < spec->count; i++)
            TRY(read_number(value, spec, member + i * element_size(spec), at, error));
        return JN_OK;
    }
    const size_t count = json_array_size(value), fewest = spec->count - (spec->flags & FIELD_LAST_OPTIONAL ? 1 : 0);
    if (count < fewest || count > spec->count) {
        char wanted[80];
        (void)snprintf(wanted, sizeof wanted, "%san array of %zu numbers%s",
                       spec->flags & FIELD_ONE_FOR_ALL ? "a number or " : "", fewest,
                       fewest < spec->count ? ", or of one more" : "");
        return REFUSE_TYPE(error, at, wanted, value);
    }
    for (size_t i = 0; i < count; i++)
        TRY(read_number(json_array_get(value, i), spec, member + i * element_size(spec), AT_INDEX(at, i), error));
    return JN_OK;
}

static jn_status read_word(const json_t *value, const field *spec, void *member, const place *at, jn_error *error) {
    if (!json_is_string(value)) return REFUSE_TYPE(error, at, "a name in quotes", value);
    choices known = {.typed = json_string_value(value)};
    for (int i = 0; spec->words[i]; i++) {
        if (strcmp(spec->words[i], known.typed) == 0) {
            memcpy(member, &i, sizeof i);
            return JN_OK;
        }
        jn_io_offer(&known, spec->words[i]);
    }
    return REFUSE_UNKNOWN(error, at, "value", &known);
}

jn_status jn_io_read_field(json_t *value, const field *spec, void *target, const place *at, jn_error *error) {
    if (spec->type == FIELD_OTHER) return spec->read ? spec->read(value, target, at, error) : JN_OK;
    void *member = (char *)target + spec->offset;
    if (spec->type == FIELD_WORD) return read_word(value, spec, member, at, error);
    if (spec->type == FIELD_BOOL) {
        if (!json_is_boolean(value)) return REFUSE_TYPE(error, at, "true or false", value);
        *(bool *)member = json_is_true(value);
        return JN_OK;
    }
    return spec->count ? read_numbers(value, spec, member, at, error) : read_number(value, spec, member, at, error);
}

static jn_status check_word(const field *spec, const void *member, const place *at, jn_error *error) {
    int chosen;
    memcpy(&chosen, member, sizeof chosen);
    for (int i = 0; spec->words[i]; i++)
        if (i == chosen) return JN_OK;
    return REFUSE(error, at, "%d is none of its values", chosen);
}

jn_status jn_io_check_field(const field *spec, const void *target, const place *at, jn_error *error) {
    const void *member = (const char *)target + spec->offset;
    if (spec->type == FIELD_WORD) return check_word(spec, member, at, error);
    for (size_t i = 0; i == 0 || i < spec->count; i++) {
        if (spec->type == FIELD_DOUBLE) TRY(check_number(spec, ((const double *)member)[i], at, error));
        if (spec->type == FIELD_INT) TRY(check_number(spec, ((const int *)member)[i], at, error));
    }
    return JN_OK;
}

const field *jn_io_find_field(field_table table, const char *key) {
    for (size_t i = 0; i < table.count; i++)
        if (strcmp(table.fields[i].key, key) == 0) return &table.fields[i];
    return NULL;
}

void jn_io_report_unknown_key(field_table table, const char *key, const place *at, jn_error *error) {
    choices known = {.typed = key};
    for (size_t i = 0; i < table.count; i++)
        jn_io_offer(&known, table.fields[i].key);
    jn_io_report_unknown(error, at, "key", &known);
}

jn_status jn_io_read_object(json_t *object, field_table table, void *target, const place *at, jn_error *error) {
    if (!json_is_object(object)) return REFUSE_TYPE(error, at, "an object", object);
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        const field *spec = jn_io_find_field(table, key);
        if (!spec) {
            jn_io_report_unknown_key(table, key, at, error);
            return JN_INVALID;
        }
        TRY(jn_io_read_field(value, spec, target, AT_KEY(at, key), error));
    }
    for (size_t i = 0; i < table.count; i++)
        if ((table.fields[i].flags & FIELD_REQUIRED) && !json_object_get(object, table.fields[i].key))
            return REFUSE(error, at, "needs the key \"%s\"", table.fields[i].key);
    return JN_OK;
}
