// Snapshots and replays hold kinds without names, so each is drawn as the preset that it is most like.
#ifndef SANDBOX_STYLES_H
#define SANDBOX_STYLES_H

#include <jounce/jounce.h>

jn_preset_id nearest_preset(const jn_kind_def *def);

#endif
