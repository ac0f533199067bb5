#include "forge.h"

uint64_t jn_checksum(const void *bytes, size_t size);
uint64_t jn_replay_checksum(uint64_t checksum, const uint8_t *bytes, size_t size);

enum { SIMULATION_VERSION_AT = 12, SNAPSHOT_LENGTH_AT = 16 };

static uint64_t load_word(const uint8_t *bytes) {
    uint64_t value = 0;
    for (int k = 0; k < 8; k++)
        value |= (uint64_t)bytes[k] << 8 * k;
    return value;
}

static void store_word(uint8_t *bytes, uint64_t value) {
    for (int k = 0; k < 8; k++)
        bytes[k] = (uint8_t)(value >> 8 * k);
}

static bool is_snapshot(const uint8_t *bytes) {
    return memcmp(bytes, "\x89JNS\r\n\x1A\n", 8) == 0;
}

static void flip_byte(uint8_t *bytes, size_t size, size_t at) {
    bytes[at] ^= 0x40;
    const size_t end = size - 8;
    store_word(bytes + end, is_snapshot(bytes) ? jn_checksum(bytes, end) : jn_replay_checksum(0, bytes, end));
}

void forge_version(const char *name, const char *copy) {
    const saved file = read_saved(name);
    for (uint8_t *inner = file.bytes + 1; inner + 8 <= file.bytes + file.size; inner++)
        if (is_snapshot(inner)) flip_byte(inner, (size_t)load_word(inner + SNAPSHOT_LENGTH_AT), SIMULATION_VERSION_AT);
    flip_byte(file.bytes, file.size, SIMULATION_VERSION_AT);
    save_bytes(copy, file.bytes, file.size);
    free(file.bytes);
}

void forge_hash(const char *name, uint64_t hash) {
    const saved file = read_saved(name);
    size_t at = 0;
    while (at + 8 <= file.size && load_word(file.bytes + at) != hash)
        at++;
    assert_true(at + 8 <= file.size);
    flip_byte(file.bytes, file.size, at);
    save_bytes(name, file.bytes, file.size);
    free(file.bytes);
}
