// The floating-point modes that a game, or a library in it, may leave a thread in.
#ifndef TESTS_GOLDEN_MODES_H
#define TESTS_GOLDEN_MODES_H

#include <stdbool.h>

typedef enum host_mode { MODE_DEFAULT, MODE_UPWARD, MODE_DOWNWARD, MODE_TO_ZERO, MODE_FLUSH, MODE_COUNT } host_mode;

/// False where the platform has no such mode.
bool set_mode(host_mode mode);
/// Judged by what arithmetic gives. MODE_COUNT for a mixture.
host_mode present_mode(void);

#endif
