#include "replay/tape.h"

#include "base/hash.h"
#include "base/maths.h"

uint64_t jn_replay_checksum(uint64_t checksum, const uint8_t *bytes, size_t size) {
    for (; size >= 8; bytes += 8, size -= 8)
        checksum = jn_hash(checksum, jn_little_endian(bytes, 8));
    return size ? jn_hash(checksum, jn_little_endian(bytes, size) | (uint64_t)size << 56) : checksum;
}

void jn_flush_tape(jn_tape *tape) {
    tape->checksum = jn_replay_checksum(tape->checksum, tape->buffer, tape->filled);
    if (!tape->status && tape->filled && !tape->output.write(tape->output.user, tape->buffer, tape->filled))
        tape->status = JN_BAD_FILE;
    tape->filled = 0;
}

void jn_spoil_tape(jn_tape *tape, const char *fault) {
    if (tape->status) return;
    tape->status = JN_BAD_FILE;
    tape->fault = fault;
}

static const uint8_t *take(jn_tape *tape, uint64_t count, size_t width) {
    if (count > (size_t)(tape->end - tape->at) / width) jn_spoil_tape(tape, "runs past the end");
    if (tape->status) return NULL;
    const uint8_t *first = tape->at;
    tape->at += count * width;
    return first;
}

const void *jn_pass_bytes(jn_tape *tape, const void *bytes, uint64_t size) {
    if (!tape->world) return take(tape, size, 1);
    for (size_t done = 0; done < size;) {
        const size_t part = jn_min_size((size_t)size - done, sizeof tape->buffer - tape->filled);
        memcpy(tape->buffer + tape->filled, (const char *)bytes + done, part);
        done += part;
        tape->filled += part;
        if (tape->filled == sizeof tape->buffer) jn_flush_tape(tape);
    }
    return bytes;
}

uint64_t jn_pass_number(jn_tape *tape, uint64_t value, size_t width) {
    uint8_t bytes[8];
    for (size_t k = 0; k < sizeof bytes; k++)
        bytes[k] = (uint8_t)(value >> 8 * k);
    const uint8_t *passed = jn_pass_bytes(tape, bytes, width);
    return passed ? jn_little_endian(passed, width) : 0;
}

void jn_write_value(jn_tape *tape, const void *value, size_t width) {
    uint64_t wide = 0;
    uint32_t narrow = 0;
    memcpy(width == sizeof wide ? (void *)&wide : &narrow, value, width);
    (void)jn_pass_number(tape, wide | narrow, width);
}

static void read_value(jn_tape *tape, void *value, size_t width) {
    const uint64_t wide = jn_pass_number(tape, 0, width);
    const uint32_t narrow = (uint32_t)wide;
    memcpy(value, width == sizeof wide ? (const void *)&wide : &narrow, width);
}

void jn_pass_values(jn_tape *tape, void *values, size_t bytes, size_t width) {
    for (size_t at = 0; at < bytes; at += width)
        if (tape->world)
            jn_write_value(tape, (char *)values + at, width);
        else
            read_value(tape, (char *)values + at, width);
}

const void *jn_read_array(jn_tape *tape, uint64_t count, size_t width) {
    const uint8_t *first = take(tape, count, width);
    if (!first) return NULL;
    void **array = &tape->arrays[tape->arrays_used++];
    tape->status = jn_grow(tape->heap, array, (size_t)count + 1, width, NULL); // An empty array is not NULL either.
    if (tape->status) return NULL;
    tape->at = first;
    jn_pass_values(tape, *array, (size_t)count * width, width);
    return *array;
}
