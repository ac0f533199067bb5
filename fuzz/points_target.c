// The lines that `jounce height` and `jounce ray` read from standard input.
#include "harness.h"

#include "cli.h"
#include "points.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static size_t complaints;

// In place of the command's, which prints.
bool complain(const char *format, ...) {
    char line[sizeof(jn_error)];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    complaints++;
    return false;
}

static void read_all(const char *path, const char *columns, double *numbers, size_t count) {
    require(freopen(path, "rb", stdin) != NULL, "the input can be opened");
    point_reader reader = {.columns = columns};
    complaints = 0;
    while (read_point(&reader, numbers))
        for (size_t i = 0; i < count; i++)
            require(isfinite(numbers[i]), "a point is finite");
    require(complaints == reader.failed, "a failure has one message, and a success none");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = save_input("points.csv", data, size);
    double point[2] = {0}, ray[6] = {0};
    read_all(path, "x,y", point, 2);
    read_all(path, "x,y,z,dx,dy,dz", ray, 6);
    return 0;
}
