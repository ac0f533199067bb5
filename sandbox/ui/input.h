// The mouse and the keys.
#ifndef SANDBOX_INPUT_H
#define SANDBOX_INPUT_H

#include "ui/app.h"

JN_BEGIN_C

typedef struct key_help {
    const char *keys, *does;
} key_help;

/// Ended by a row of NULLs.
extern const key_help KEY_HELP[];

/// Handles the waiting events, and the keys that were held for so many seconds.
void handle_input(app *state, double seconds);

JN_END_C
#endif
