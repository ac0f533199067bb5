// One description of the state serves to measure, write, read, hash and compare it. Numbers are little-endian.
#ifndef JN_STREAM_H
#define JN_STREAM_H

#include "base/error.h"
#include "base/hash.h"
#include "jounce/snapshot.h"

typedef enum jn_stream_mode { JN_WRITING, JN_READING, JN_HASHING, JN_COMPARING } jn_stream_mode;

typedef struct jn_stream {
    jn_stream_mode mode;
    uint8_t *out; ///< While writing. What goes past `end` is only counted.
    const uint8_t *in;
    size_t at, end;
    uint64_t hash;
    jn_status status; ///< After a fault, or a difference, nothing more is read.
    jn_error *error;
    jn_unit unit; ///< Whose values these are.
    jn_difference *difference;
} jn_stream;

/// A value's type, and the range in which it can be true.
typedef enum jn_value_type { JN_VALUE_U32, JN_VALUE_I32, JN_VALUE_F32 } jn_value_type;

typedef struct jn_value {
    const char *name;
    size_t offset;
    jn_value_type type;
    int count; ///< Side by side.
    double low, high;
} jn_value;

uint64_t jn_checksum(const void *bytes, size_t size);

JN_INLINE bool jn_is_reading(const jn_stream *s) {
    return s->mode == JN_READING;
}

/// While reading, refuses the snapshot unless `holds`. Returns whether all is still well.
bool jn_insist(jn_stream *s, bool holds, const char *name);
/// Keeps the status of a call that may fail, such as an allocation.
bool jn_attempt(jn_stream *s, jn_status status);

/// Each passes a value through the stream: it is changed only while reading, to zero if it is out of range.
void jn_pass_table(jn_stream *s, void *base, const jn_value *values, size_t count);
uint32_t jn_pass_u32(jn_stream *s, const char *name, uint32_t value, uint32_t high);
uint64_t jn_pass_u64(jn_stream *s, const char *name, uint64_t value);
float jn_pass_float(jn_stream *s, const char *name, float value, double low, double high);
double jn_pass_double(jn_stream *s, const char *name, double value, double low, double high);
uint8_t jn_pass_byte(jn_stream *s, const char *name, uint8_t value);
/// A word of the game's own, which no hash or comparison counts.
uint64_t jn_pass_private(jn_stream *s, uint64_t value);
/// The number of things that follow, each of at least `bytes`, so that no false count can ask for much memory.
uint32_t jn_pass_count(jn_stream *s, const char *name, uint32_t count, uint32_t high, size_t bytes);

#define JN_PASS_VALUES(s, base, table) jn_pass_table(s, base, table, JN_COUNT_OF(table))

JN_INLINE uint32_t jn_load_u32(const uint8_t *at) {
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

JN_INLINE uint64_t jn_load_u64(const uint8_t *at) {
    return jn_load_u32(at) | (uint64_t)jn_load_u32(at + 4) << 32;
}

#endif
