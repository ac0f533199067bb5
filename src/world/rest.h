// Units at rest: settling them on the ground, and their sleep.
#ifndef JN_REST_H
#define JN_REST_H

#include "world/world.h"

void jn_put_to_sleep(jn_world *world, uint32_t slot);
jn_block *jn_wake_sleeper(jn_world *world, uint32_t slot);

/// Every command that disturbs a unit gets it through this.
static inline jn_block *jn_wake(jn_world *world, uint32_t slot) {
    return jn_is_resting(world, slot) ? jn_wake_sleeper(world, slot) : jn_unit_in(world, slot);
}

/// A sleeper does not age, so one that is placed notes the time of its last place instead.
void jn_note_place_time(jn_block *sleeper, double time);

/// Collects units, to settle a block of them at a time. Start with {world}, and end with jn_settle_queued().
typedef struct jn_settler {
    jn_world *world;
    int count;
    uint32_t slots[JN_BLOCK];
} jn_settler;

void jn_queue_to_settle(jn_settler *settler, uint32_t slot);
void jn_settle_queued(jn_settler *settler);

#endif
