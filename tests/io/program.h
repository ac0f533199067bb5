// Starts the built program, as a user does.
#ifndef JOUNCE_TESTS_IO_PROGRAM_H
#define JOUNCE_TESTS_IO_PROGRAM_H

#include "support.h"

#include <sys/resource.h>
#include <sys/types.h>

// With the scenario, every run leaves this many files: its standard streams are "in", "out" and "err".
enum { USUAL_FILES = 4 };

typedef struct launch {
    const char *words; // With single spaces between them.
    const char *input;
    rlim_t largest_file;
} launch;

// It first writes the scenario "s.json", in which two units cruise for 120 steps.
pid_t start(launch how);
// As a shell reports it.
int exit_status(pid_t child);

#define jounce(...) exit_status(start((launch){.words = __VA_ARGS__}))

int count_lines(const char *file);

#endif
