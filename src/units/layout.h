// What follows from where a kind's wheels are.
#ifndef JN_LAYOUT_H
#define JN_LAYOUT_H

#include "units/model.h"

/// The plane on which the kind's ride comes to rest. Refuses wheels that it cannot stand on.
jn_status jn_fit_wheels(const jn_kind_def *def, jn_fit *fit, jn_error *error);

/// Each wheel's share of the weight, so that the hull is level at rest: as even as the layout allows.
jn_status jn_share_weight(const jn_kind_def *def, double shares[JN_MAX_WHEELS], jn_error *error);

/// Fills `springs` and `longest_substep`. Refuses a kind that would fall over.
jn_status jn_derive_springs(jn_model *model, jn_error *error);

#endif
