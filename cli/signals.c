#include "signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

// Any of the pool's threads may be the one that takes the signal.
static atomic_int deferred;

static void defer(int number) {
    deferred = number;
}

void defer_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};
    // Without SA_RESTART, so that a write to a stalled pipe gives up.
    struct sigaction action = {.sa_handler = defer};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction inherited;
        if (sigaction(numbers[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
    // A file past the size limit then fails as one on a full disk does.
    signal(SIGXFSZ, SIG_IGN);
}

bool is_interrupted(void) {
    return deferred != 0;
}

void obey_deferred_signal(void) {
    if (!deferred) return;
    signal(deferred, SIG_DFL);
    raise(deferred);
}
