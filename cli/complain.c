#include "cli.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

bool complain(const char *format, ...) {
    char line[2 * sizeof(jn_error)];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    // A word of the user's must neither break the line nor command the terminal.
    for (char *letter = line; *letter; letter++)
        if (iscntrl((unsigned char)*letter)) *letter = ' ';
    fprintf(stderr, "jounce: %s\n", line);
    return false;
}

void print_notes(const jn_map *map) {
    for (size_t i = 0; jn_map_note(map, i); i++)
        complain("note: %s", jn_map_note(map, i));
}
