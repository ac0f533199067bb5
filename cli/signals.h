// Lets a run that is told to stop delete its temporary files first.
#ifndef JOUNCE_CLI_SIGNALS_H
#define JOUNCE_CLI_SIGNALS_H

#include <stdbool.h>

void defer_signals(void);
bool is_interrupted(void);
// Ends the process as the signal would have, if one came.
void obey_deferred_signal(void);

#endif
