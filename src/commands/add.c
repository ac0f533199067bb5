// Adding units.
#include "units/map_order.h"
#include "world/crowd.h"

static jn_status open_new_units(const jn_world *world, jn_units_def *def, jn_error *error) {
    JN_TRY(jn_check_kind(world, def->kind, error));
    const size_t count = def->count;
    if (count > JN_MAX_UNITS - world->roster.living)
        return JN_FAIL(error, JN_LIMIT, "count %zu would take the world past the limit of %d units", count, JN_MAX_UNITS);
    if (def->height.type == JN_NONE && (def->pitch.type != JN_NONE || def->roll.type != JN_NONE))
        return JN_FAIL(error, JN_INVALID, "pitch and roll need a height: without one, a unit settles on the ground");
    if (def->unit_stride == 0) def->unit_stride = sizeof(jn_unit);
    if (def->unit_stride < sizeof(jn_unit))
        return JN_FAIL(error, JN_INVALID, "unit_stride is %zu: strides are in bytes", def->unit_stride);
    const double highest = 2 * JN_MAX_HEIGHT * world->terrain->axes.scale;
    const double steepest = world->troops[def->kind - 1].model.def.ride == JN_RIDE_SPRUNG ? JN_MAX_TILT : (float)JN_PI;
    JN_TRY(jn_open_spots(world, "position", &def->position, count, error));
    JN_TRY(jn_open_headings(&def->heading, count, error));
    JN_TRY(jn_open_numbers("height", &def->height, count, -highest, highest, error));
    JN_TRY(jn_open_numbers("pitch", &def->pitch, count, -steepest, steepest, error));
    JN_TRY(jn_open_numbers("roll", &def->roll, count, -steepest, steepest, error));
    JN_TRY(jn_open_integers("team", &def->team, count, JN_MAX_TEAMS - 1, error));
    return jn_open_integers("user", &def->user, count, UINT64_MAX, error);
}

static void start_in_pose(const jn_world *world, const jn_units_def *def, size_t row, jn_block *unit) {
    const double height = jn_get(&def->height, row, 0) / world->terrain->axes.scale;
    *unit->anchor = (float)(int32_t)height;
    *unit->z = (float)(height - *unit->anchor);
    *unit->pitch = (float)jn_get(&def->pitch, row, 0);
    *unit->roll = (float)jn_get(&def->roll, row, 0);
    *unit->contacts = (float)world->troops[def->kind - 1].model.def.wheel_count;
    jn_forget_last_pose(unit);
}

typedef struct recruit {
    uint32_t row, slot;
} recruit;

static uint32_t district_of_row(const jn_terrain *terrain, jn_districts districts, const jn_in *position, size_t row) {
    return jn_district_of(districts, (int32_t)jn_get_fixed(terrain, position, row, 0),
                          (int32_t)jn_get_fixed(terrain, position, row, 1));
}

static uint32_t enrol(jn_world *world, const jn_units_def *def, size_t row, jn_unit *units) {
    jn_roster *roster = &world->roster;
    const uint32_t slot = jn_roster_add(roster, def->kind);
    roster->slots[slot].team = (uint8_t)jn_get_integer(&def->team, row);
    roster->users[slot] = jn_get_integer(&def->user, row);
    if (units) jn_put_integer(&(jn_out){JN_U64, units, def->unit_stride}, row, jn_handle_of(roster, slot));
    return slot;
}

static void deploy(jn_settler *settler, const jn_units_def *def, recruit one) {
    jn_world *world = settler->world;
    jn_store *store = &world->troops[def->kind - 1].store;
    jn_block *unit = jn_store_add(store, &world->roster, one.slot, false);
    jn_clear_fields(unit, JN_FIELD(flags), store->fields);
    jn_park(unit);
    *unit->heading = (int32_t)world->terrain->axes.forward;
    jn_set_planar_pose(world->terrain, unit, &def->position, &def->heading, one.row);
    *unit->speed_scale = *unit->turn_scale = 1;
    if (settler->how == JN_KEEP_POSE) start_in_pose(world, def, one.row, unit);
    jn_queue_to_settle(settler, one.slot);
}

/// Handles go out in the rows' order, and a counting sort stores the units in the map's.
static jn_status add_in_map_order(jn_settler *settler, const jn_units_def *def, jn_unit *units, jn_error *error) {
    jn_world *world = settler->world;
    const jn_districts districts = jn_districts_for(&world->terrain->grid, def->count);
    uint32_t *starts = jn_allocate(&world->heap, districts.count + 1, sizeof *starts, error);
    recruit *recruits = starts ? jn_allocate(&world->heap, def->count, sizeof *recruits, error) : NULL;
    const jn_status status = recruits ? JN_OK : JN_NO_MEMORY;
    if (recruits) {
        for (size_t row = 0; row < def->count; row++)
            starts[1 + district_of_row(world->terrain, districts, &def->position, row)]++;
        for (uint32_t k = 1; k < districts.count; k++)
            starts[k] += starts[k - 1];
        for (uint32_t row = 0; row < def->count; row++)
            recruits[starts[district_of_row(world->terrain, districts, &def->position, row)]++] =
                (recruit){row, enrol(world, def, row, units)};
        for (size_t k = 0; k < def->count; k++)
            deploy(settler, def, recruits[k]);
    }
    jn_release(&world->heap, recruits);
    jn_release(&world->heap, starts);
    return status;
}

static JN_NO_INLINE jn_status add_units(jn_world *world, const jn_units_def *given, jn_unit *units, jn_error *error) {
    jn_units_def def = {0};
    JN_TRY(jn_take_def("def", given, &def, sizeof def, error));
    JN_TRY(open_new_units(world, &def, error));
    jn_troop *troop = &world->troops[def.kind - 1];
    const size_t total = jn_store_count(&troop->store) + def.count;
    JN_TRY(jn_roster_reserve(&world->roster, &world->heap, world->roster.living + def.count, true, error));
    JN_TRY(jn_extend_nav(world, error));
    JN_TRY(jn_store_reserve(&troop->store, &world->heap, total, true, error));

    jn_settler settler = {.world = world, .how = def.height.type ? JN_KEEP_POSE : JN_SETTLE};
    if (def.count >= JN_FEWEST_TO_SORT)
        JN_TRY(add_in_map_order(&settler, &def, units, error));
    else
        for (uint32_t row = 0; row < def.count; row++)
            deploy(&settler, &def, (recruit){row, enrol(world, &def, row, units)});
    jn_settle_queued(&settler);
    for (uint32_t k = 1; settler.how == JN_KEEP_POSE && k <= def.count; k++)
        jn_accept_flight(jn_store_at(&troop->store, troop->store.awake - k));
    return JN_OK;
}

jn_status jn_add_units(jn_world *world, const jn_units_def *def, jn_unit *units, jn_error *error) {
    JN_RETURN_RECORDED(add_units(world, def, units, error), JN_DO_ADD_UNITS, .data = def);
}
