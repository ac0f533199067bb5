// Lines of numbers on standard input, as people type them and spreadsheets save them.
#ifndef JOUNCE_CLI_POINTS_H
#define JOUNCE_CLI_POINTS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct point_reader {
    const char *columns; // Such as "x,y". The input may start with the same header.
    size_t line, points;
    bool after_return, failed;
} point_reader;

// Fills a number for each column. Returns false at the end, and after printing a message and setting `failed`.
bool read_point(point_reader *reader, double *numbers);

#endif
