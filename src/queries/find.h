// What the searches for units share.
#ifndef JN_FINDING_H
#define JN_FINDING_H

#include "jounce/find.h"
#include "world/crowd.h"

static inline jn_status jn_start_finding(jn_world *world, jn_error *error) {
    JN_TRY(jn_start_nav(world, false, error));
    if (!world->nav.bodies_fresh) jn_note_awake_bodies(world);
    return JN_OK;
}

static inline bool jn_is_of_teams(const jn_world *world, uint32_t slot, uint64_t teams) {
    return teams >> world->roster.slots[slot].team & 1;
}

#endif
