// What follows from where a kind's wheels are.
#ifndef JN_LAYOUT_H
#define JN_LAYOUT_H

#include "units/model.h"

/// The plane on which the kind's ride comes to rest. Refuses wheels that it cannot stand on.
jn_status jn_fit_wheels(const jn_kind_def *def, jn_fit *fit, jn_error *error);

#endif
