// Saving, restoring and comparing a whole world.
#include "snapshot/container.h"
#include "snapshot/sections.h"

enum { SIMULATION_VERSION = 7 };

typedef void section_passer(jn_stream *s, jn_world *world);

/// The sections that a draft holds. The ground's are applied to the world itself.
static section_passer *const passers[JN_SECTIONS] = {
    [JN_SECTION_CLOCK] = jn_pass_clock,         [JN_SECTION_KINDS] = jn_pass_kinds,    [JN_SECTION_UNITS] = jn_pass_units,
    [JN_SECTION_OBSTACLES] = jn_pass_obstacles, [JN_SECTION_ORDERS] = jn_pass_orders,  [JN_SECTION_DUTIES] = jn_pass_duties,
    [JN_SECTION_DECKS] = jn_pass_decks,         [JN_SECTION_MOTION] = jn_pass_motion,  [JN_SECTION_PATHS] = jn_pass_paths,
    [JN_SECTION_COUPLINGS] = jn_pass_couplings, [JN_SECTION_VICTIMS] = jn_pass_victims};

uint32_t jn_simulation_version(void) {
    return SIMULATION_VERSION;
}

/// The sections are written for reading too, so they take a world that they could change, but don't.
static jn_world *for_passing(const jn_world *world) {
    const union {
        const jn_world *given;
        jn_world *taken;
    } same = {world};
    return same.taken;
}

static void write_section(jn_stream *s, const jn_world *world, jn_section section) {
    s->version = jn_section_types[section].version;
    if (passers[section]) passers[section](s, for_passing(world));
    if (section == JN_SECTION_EDITS) jn_write_edits(s, &world->ground);
    if (section == JN_SECTION_MAP) jn_write_map(s, world->ground.base);
}

uint64_t jn_hash_orders(const jn_world *world) {
    static const jn_section hashed[] = {JN_SECTION_OBSTACLES, JN_SECTION_DECKS, JN_SECTION_ORDERS, JN_SECTION_DUTIES,
                                        JN_SECTION_PATHS};
    jn_stream s = {.mode = JN_HASHING};
    for (size_t k = 0; k < JN_COUNT_OF(hashed); k++)
        write_section(&s, world, hashed[k]);
    if (world->nav.rigs.count > 0) write_section(&s, world, JN_SECTION_COUPLINGS);
    if (world->nav.crushing.victim_count > 0) write_section(&s, world, JN_SECTION_VICTIMS);
    return s.hash;
}

static JN_NO_INLINE jn_status save(const jn_world *world, jn_snapshot_extent extent, void *buffer, size_t capacity,
                                   size_t *size, jn_error *error) {
    JN_NEED(world, error);
    JN_NEED(size, error);
    JN_TRY(jn_check_range("extent", extent, JN_WITHOUT_MAP, JN_WITH_MAP, error));
    jn_stream s = {.mode = JN_WRITING, .out = buffer, .end = buffer ? capacity : 0};
    jn_begin_container(&s, world->terrain->hash);
    for (jn_section section = 0; section < JN_SECTIONS; section++) {
        if (section == JN_SECTION_MAP && extent == JN_WITHOUT_MAP) continue;
        const size_t start = jn_begin_section(&s, section);
        write_section(&s, world, section);
        jn_end_section(&s, start);
    }
    *size = jn_end_container(&s);
    if (!buffer || *size <= capacity) return JN_OK;
    return JN_FAIL(error, JN_NO_ROOM, "capacity is %zu, but the snapshot takes %zu bytes", capacity, *size);
}

jn_status jn_save(const jn_world *world, jn_snapshot_extent extent, void *buffer, size_t capacity, size_t *size,
                  jn_error *error) {
    JN_RETURN_STRICT(jn_status, save(world, extent, buffer, capacity, size, error));
}

jn_status jn_snapshot_describe(const void *snapshot, size_t size, jn_snapshot_info *info, jn_error *error) {
    jn_container file;
    JN_TRY(jn_open_container(snapshot, size, &file, error));
    return jn_give_def("info", info, &file.info, sizeof file.info, error);
}

static JN_NO_INLINE jn_terrain *terrain_in(const void *snapshot, size_t size, const jn_allocator *allocator,
                                           jn_error *error) {
    jn_container file;
    if (jn_open_container(snapshot, size, &file, error)) return NULL;
    if (!file.info.has_map) jn_report(error, JN_INVALID, "the snapshot was saved without its map");
    jn_stream *map = &file.sections[JN_SECTION_MAP];
    jn_terrain *terrain = file.info.has_map ? jn_read_map(map, allocator) : NULL;
    if (!terrain || jn_insist(map, terrain->hash == file.info.terrain_hash, "map")) return terrain;
    jn_terrain_destroy(terrain);
    return NULL;
}

jn_terrain *jn_snapshot_terrain(const void *snapshot, size_t size, const jn_allocator *allocator, jn_error *error) {
    JN_RETURN_STRICT(jn_terrain *, terrain_in(snapshot, size, allocator, error));
}

/// NULL for a section that is absent or dropped.
static section_passer *reader_of(const jn_container *file, jn_section section) {
    if (!file->sections[section].version) return NULL;
    if (file->info.format_version == 1 && section == JN_SECTION_OBSTACLES) return jn_read_obstacles_of_format_1;
    if (file->info.format_version == 1 && section == JN_SECTION_PATHS) return jn_read_paths_of_format_1;
    return jn_section_types[section].transient && !file->keeps_transient ? NULL : passers[section];
}

static jn_status read_draft(jn_world *draft, const jn_container *file) {
    for (jn_section section = 0; section < JN_SECTIONS; section++) {
        section_passer *const read = reader_of(file, section);
        if (!read) continue;
        jn_stream s = file->sections[section];
        s.drops_transient = !file->keeps_transient;
        read(&s, draft);
        if (!jn_insist(&s, s.at == s.end, "section's length")) return s.status;
    }
    return JN_OK;
}

/// What the game reserved stays reserved.
static jn_status keep_reservations(const jn_world *world, jn_world *draft, jn_error *error) {
    for (uint32_t k = 0; k < draft->kind_count; k++)
        draft->archetypes[k].reserved = 0;
    for (uint32_t k = 0; k < draft->kind_count && k < world->kind_count; k++)
        if (world->archetypes[k].reserved) JN_TRY(jn_reserve(draft, k + 1, world->archetypes[k].reserved, error));
    return JN_OK;
}

static jn_world *empty_twin_of(const jn_world *world, jn_error *error) {
    return jn_world_create(world->ground.base,
                           JN_DEF(jn_world_def, .simd = world->simd, .allocator = world->heap.allocator), error);
}

static JN_NO_INLINE jn_status restore(jn_world *world, const void *snapshot, size_t size, jn_error *error) {
    JN_NEED(world, error);
    jn_container file;
    JN_TRY(jn_open_container(snapshot, size, &file, error));
    if (file.info.terrain_hash != world->terrain->hash)
        return JN_FAIL(error, JN_INVALID, "the snapshot was saved on another terrain");
    jn_world *draft = empty_twin_of(world, error);
    if (!draft) return JN_NO_MEMORY;
    jn_stream edits = file.sections[JN_SECTION_EDITS];
    if (jn_attempt(&edits, read_draft(draft, &file)) && jn_attempt(&edits, keep_reservations(world, draft, error)))
        jn_prepare_edits(&edits, &world->ground);
    if (edits.status == JN_OK) {
        jn_apply_edits(&file.sections[JN_SECTION_EDITS], &world->ground);
        jn_swap_contents(world, draft);
    }
    jn_world_destroy(draft);
    return edits.status;
}

jn_status jn_restore(jn_world *world, const void *snapshot, size_t size, jn_error *error) {
    JN_RETURN_RECORDED(restore(world, snapshot, size, error), JN_DO_RESTORE, .data = snapshot, .count = size);
}

static void compare_sections(const jn_world *world, const jn_container *file, bool transient_too, jn_difference *found) {
    static const jn_section in_turn[] = {JN_SECTION_COUPLINGS, JN_SECTION_VICTIMS, JN_SECTION_UNITS, JN_SECTION_MOTION,
                                         JN_SECTION_ORDERS,    JN_SECTION_DUTIES,  JN_SECTION_PATHS, JN_SECTION_OBSTACLES,
                                         JN_SECTION_DECKS,     JN_SECTION_KINDS,   JN_SECTION_EDITS, JN_SECTION_CLOCK};
    for (size_t k = 0; k < JN_COUNT_OF(in_turn) && !found->differs; k++) {
        jn_stream s = file->sections[in_turn[k]];
        s.mode = JN_COMPARING;
        s.difference = found;
        if (transient_too || !jn_section_types[in_turn[k]].transient) write_section(&s, world, in_turn[k]);
    }
}

/// Whether this build would write the snapshot just as it is.
static bool is_current(const jn_container *file) {
    bool current = file->keeps_transient;
    for (jn_section section = 0; section < JN_SECTIONS; section++)
        current &= section == JN_SECTION_MAP || file->sections[section].version == jn_section_types[section].version;
    return current;
}

/// An older snapshot is compared as this build would save it again, in what is durable.
static jn_status compare_migrated(const jn_world *world, jn_world *twin, const void *snapshot, size_t size,
                                  jn_difference *found, jn_error *error) {
    JN_TRY(restore(twin, snapshot, size, error));
    JN_TRY(save(twin, JN_WITHOUT_MAP, NULL, 0, &size, error));
    void *migrated = jn_allocate(&twin->heap, size, 1, error);
    if (!migrated) return JN_NO_MEMORY;
    jn_container file;
    jn_status status = save(twin, JN_WITHOUT_MAP, migrated, size, &size, error);
    if (status == JN_OK) status = jn_open_container(migrated, size, &file, error);
    if (status == JN_OK) compare_sections(world, &file, false, found);
    jn_release(&twin->heap, migrated);
    return status;
}

static JN_NO_INLINE jn_status compare(const jn_world *world, const void *snapshot, size_t size, jn_difference *difference,
                                      jn_error *error) {
    JN_NEED(world, error);
    jn_container file;
    JN_TRY(jn_open_container(snapshot, size, &file, error));
    jn_difference found = {.differs = false};
    if (file.info.terrain_hash != world->terrain->hash) {
        found = (jn_difference){.differs = true, .field = "map"};
    } else if (is_current(&file)) {
        compare_sections(world, &file, true, &found);
    } else {
        jn_world *twin = empty_twin_of(world, error);
        const jn_status status = twin ? compare_migrated(world, twin, snapshot, size, &found, error) : JN_NO_MEMORY;
        jn_world_destroy(twin);
        JN_TRY(status);
    }
    return jn_give_def("difference", difference, &found, sizeof found, error);
}

jn_status jn_compare(const jn_world *world, const void *snapshot, size_t size, jn_difference *difference, jn_error *error) {
    JN_RETURN_STRICT(jn_status, compare(world, snapshot, size, difference, error));
}
