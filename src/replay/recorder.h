// What a world holds while it is being recorded.
#ifndef JN_RECORDER_H
#define JN_RECORDER_H

#include "replay/tape.h"
#include "world/world.h"

struct jn_recorder {
    jn_tape tape;
    jn_command noted;
    uint32_t steps_since_hash;
};

void jn_record_hash(jn_recorder *recorder);

#endif
