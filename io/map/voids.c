// Fills samples that have no data, in time proportional to the grid. A hole in a plane comes out as that plane.
#include "map/grid.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RELAXATIONS = 64, RELAXATION_BUDGET = 100000000 };

// A run of voids in a row or a column.
typedef struct gap {
    size_t start, end;
} gap;

typedef struct estimate {
    double height, weight;
} estimate;

// A straight slope across the gap, trusted less far from its ends, and much less where it has only one.
static estimate bridge(const float *line, size_t count, size_t stride, gap run, size_t at) {
    const double back = (double)(at - run.start + 1), ahead = (double)(run.end - at);
    if (run.start == 0 && run.end == count) return (estimate){0, 0};
    if (run.start == 0) return (estimate){line[run.end * stride], 1 / (16 * ahead * ahead)};
    const double before = line[(run.start - 1) * stride];
    if (run.end == count) return (estimate){before, 1 / (16 * back * back)};
    return (estimate){before + (line[run.end * stride] - before) * back / (back + ahead), 1 / (back * ahead)};
}

static gap gap_from(const float *line, size_t count, size_t stride, size_t start) {
    gap run = {start, start};
    while (run.end < count && isnan(line[run.end * stride]))
        run.end++;
    return run;
}

// Blends the bridges along each void's row and column. Returns whether some void had neither.
static bool bridge_voids(grid *heights, gap *column_gaps) {
    const size_t columns = heights->columns, rows = heights->rows;
    bool some_left = false;
    memset(column_gaps, 0, columns * sizeof *column_gaps);
    for (size_t j = 0; j < rows; j++) {
        float *row = heights->samples + j * columns;
        gap row_gap = {0, 0};
        for (size_t i = 0; i < columns; i++) {
            if (!isnan(row[i])) continue;
            if (i >= row_gap.end) row_gap = gap_from(row, columns, 1, i);
            if (j >= column_gaps[i].end) column_gaps[i] = gap_from(heights->samples + i, rows, columns, j);
            const estimate a = bridge(row, columns, 1, row_gap, i),
                           b = bridge(heights->samples + i, rows, columns, column_gaps[i], j);
            if (a.weight + b.weight > 0)
                row[i] = (float)((a.height * a.weight + b.height * b.weight) / (a.weight + b.weight));
            else
                some_left = true;
        }
    }
    return some_left;
}

// Moves each void to its neighbours' mean, which takes out the bridges' streaks.
static void relax(grid *heights, const unsigned char *was_void) {
    const size_t columns = heights->columns, count = columns * heights->rows;
    float *samples = heights->samples;
    for (const unsigned char *next = was_void; (next = memchr(next, 1, count - (size_t)(next - was_void))); next++) {
        const size_t n = (size_t)(next - was_void), i = n % columns;
        const bool across = i > 0 && i + 1 < columns, down = n >= columns && n + columns < count;
        const double sum = (across ? (double)samples[n - 1] + samples[n + 1] : 0) +
                           (down ? (double)samples[n - columns] + samples[n + columns] : 0);
        if (across || down) samples[n] = (float)(sum * (across && down ? 0.25 : 0.5));
    }
}

jn_status jn_io_fill_voids(grid *heights, size_t *filled, const place *at, jn_error *error) {
    const size_t count = heights->columns * heights->rows;
    size_t voids = 0;
    for (size_t n = 0; n < count; n++)
        voids += isnan(heights->samples[n]) != 0;
    *filled = voids;
    if (voids == 0) return JN_OK;
    if (voids == count) return FAIL(error, JN_BAD_FILE, at, "has no data: every sample is a void");

    unsigned char *was_void = malloc(count);
    gap *column_gaps = malloc(heights->columns * sizeof *column_gaps);
    const bool allocated = was_void && column_gaps;
    if (allocated) {
        for (size_t n = 0; n < count; n++)
            was_void[n] = (bool)isnan(heights->samples[n]);
        // After one round, every row and every column has data.
        if (bridge_voids(heights, column_gaps)) bridge_voids(heights, column_gaps);
        for (size_t pass = 0; pass < MOST_RELAXATIONS && pass < RELAXATION_BUDGET / voids; pass++)
            relax(heights, was_void);
    }
    free(column_gaps);
    free(was_void);
    return allocated ? JN_OK : OUT_OF_MEMORY(error, at);
}
