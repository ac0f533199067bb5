#include "sealed.h"

#include <stdlib.h>
#include <string.h>

uint8_t *sealed_copy(const uint8_t *data, size_t size, uint64_t (*checksum)(const void *bytes, size_t size)) {
    uint8_t *copy = malloc(size);
    if (!copy) abort();
    memcpy(copy, data, size);
    const uint64_t sum = checksum(copy, size - 8);
    for (size_t k = 0; k < 8; k++)
        copy[size - 8 + k] = (uint8_t)(sum >> 8 * k);
    return copy;
}

static size_t bytes_held;

static void *allocate(void *user, size_t bytes) {
    (void)user;
    require(bytes <= ((size_t)256 << 20) - bytes_held, "a small input takes little memory");
    bytes_held += bytes;
    return malloc(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user;
    bytes_held -= bytes;
    free(memory);
}

jn_world_def modest_world(void) {
    return (jn_world_def){.struct_size = sizeof(jn_world_def), .allocator = {allocate, release, NULL}};
}

void check_world(const jn_world *world, const jn_terrain *terrain) {
    jn_event events[16];
    (void)jn_get_events(world, events, sizeof events / sizeof *events);
    size_t size = 0;
    jn_error error = {0};
    require(jn_save(world, JN_WITHOUT_MAP, NULL, 0, &size, &error) == JN_OK, "a world has a size");
    void *snapshot = malloc(size);
    jn_world *twin = jn_world_create(terrain, NULL, &error);
    require(jn_save(world, JN_WITHOUT_MAP, snapshot, size, &size, &error) == JN_OK, "a world can be saved");
    require(jn_restore(twin, snapshot, size, &error) == JN_OK, error.message);
    require(jn_world_hash(twin) == jn_world_hash(world), "a restored world has the same hash");
    jn_world_destroy(twin);
    free(snapshot);
}
