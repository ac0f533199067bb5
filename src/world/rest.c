#include "world/rest.h"

void jn_note_place_time(jn_block *sleeper, double time) {
    *sleeper->push_ahead = (float)time;
    *sleeper->push_left = (float)(time - *sleeper->push_ahead);
}

void jn_put_to_sleep(jn_world *world, uint32_t slot) {
    jn_block *unit = jn_store_shift(&jn_troop_of(world, slot)->store, &world->roster, slot, true);
    *unit->flags &= (1 << JN_QUIET_SHIFT) - 1;
    *unit->climb = *unit->pitch_rate = *unit->roll_rate = 0;
    jn_forget_last_pose(unit);
    if (*unit->flags & JN_PLACED) jn_note_place_time(unit, world->time - *unit->age);
}

jn_block *jn_wake_sleeper(jn_world *world, uint32_t slot) {
    jn_block *unit = jn_store_shift(&jn_troop_of(world, slot)->store, &world->roster, slot, false);
    if (*unit->flags & JN_PLACED) {
        *unit->age = (float)jn_max(world->time - *unit->push_ahead - *unit->push_left, 0);
        *unit->push_ahead = *unit->push_left = 0;
    }
    return unit;
}

void jn_queue_to_settle(jn_settler *settler, uint32_t slot) {
    const jn_world *world = settler->world;
    if (settler->count == JN_BLOCK ||
        (settler->count > 0 && jn_troop_of(world, slot) != jn_troop_of(world, settler->slots[0])))
        jn_settle_queued(settler);
    settler->slots[settler->count++] = slot;
}

void jn_settle_queued(jn_settler *settler) {
    if (settler->count == 0) return;
    const jn_world *world = settler->world;
    const jn_troop *troop = jn_troop_of(world, settler->slots[0]);
    const int fields = troop->store.fields;
    jn_spare_block spare;
    memset(&spare, 0, troop->store.block_bytes);
    for (int k = 0; k < settler->count; k++)
        jn_copy_fields(jn_lane_of(&spare, (size_t)k), jn_unit_in(world, settler->slots[k]), JN_FIELD(x), JN_FIELD(anchor));

    for (int k = 0; k < settler->count; k++)
        *jn_lane_of(&spare, (size_t)k)->contacts = (float)troop->model.def.wheel_count;
    const jn_run run = {&world->terrain->grid, &troop->model, (char *)&spare, sizeof spare, (size_t)settler->count};
    world->kernels->settle(&run);

    for (int k = 0; k < settler->count; k++) {
        jn_block *unit = jn_unit_in(world, settler->slots[k]);
        const jn_block *settled = jn_lane_of(&spare, (size_t)k);
        jn_copy_fields(unit, settled, JN_FIELD(anchor), JN_FIELD(was_x));
        jn_copy_fields(unit, settled, JN_FIELD(climb), JN_FIELD(contacts) + 1);
        jn_copy_fields(unit, settled, JN_FIELDS, fields);
        jn_forget_last_pose(unit);
    }
    settler->count = 0;
}
