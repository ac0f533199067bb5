// Hulls that overlap, or are about to: with each other, and with a building that a unit must get out of.
#ifndef JN_OVERLAP_H
#define JN_OVERLAP_H

#include "steer/agents.h"

/// The nearest place where a unit's hull is clear of obstacles and, if possible, of other units and closed ground.
bool jn_find_exit(jn_nav *nav, uint32_t slot, jn_vec *exit);
/// Whether a hull overlaps no unit but the one in `slot`.
bool jn_is_vacant(const jn_nav *nav, const jn_rectangle *hull, uint32_t slot);
/// Whether a unit's next `seconds` would take it into another. `turn` is its rate of turn, in radians a second.
bool jn_would_ram(const jn_nav *nav, uint32_t slot, float turn, float seconds);

#endif
