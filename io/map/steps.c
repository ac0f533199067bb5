// The steps that coarse storage leaves in slopes: finding them, and rounding them off.
#include "map/grid.h"

#include <stdlib.h>
#include <string.h>

enum { SURVEYED_ROWS = 256 };

typedef struct step_survey {
    double least;
    size_t pairs, level, single; // Of neighbours: all, those at one height, and those one step apart.
} step_survey;

static step_survey survey_steps(const grid *heights, double step) {
    step_survey found = {.least = INFINITY};
    for (size_t j = 0; j + 1 < heights->rows; j += heights->rows / SURVEYED_ROWS + 1) {
        const float *row = heights->samples + j * heights->columns;
        for (size_t i = 0; i + 1 < heights->columns; i++) {
            const float rises[] = {fabsf(row[i + 1] - row[i]), fabsf(row[i + heights->columns] - row[i])};
            for (size_t k = 0; k < COUNT_OF(rises); k++) {
                if (rises[k] > 0 && rises[k] < found.least) found.least = rises[k];
                found.pairs += !isnan(rises[k]);
                found.level += rises[k] == 0;
                found.single += rises[k] > 0 && rises[k] < 1.5 * step;
            }
        }
    }
    return found;
}

double jn_io_height_step(const grid *heights) {
    const double least = survey_steps(heights, 0).least;
    return isinf(least) ? 0 : least;
}

bool jn_io_is_terraced(const grid *heights, double step, const double cell[2]) {
    const double felt_gradient = 0.035; // 2 degrees.
    if (step < felt_gradient * fmin(cell[0], cell[1])) return false;
    const step_survey found = survey_steps(heights, step);
    return found.level * 4 > found.pairs && found.single * 200 > found.pairs;
}

// A mean over a window that narrows towards the ends, so that a straight slope stays as it is.
static void blur_line(float *line, size_t count, size_t stride, size_t radius, double *sums) {
    sums[0] = 0;
    for (size_t i = 0; i < count; i++)
        sums[i + 1] = sums[i] + line[i * stride];
    for (size_t i = 0; i < count; i++) {
        const size_t to_end = i < count - 1 - i ? i : count - 1 - i, reach = to_end < radius ? to_end : radius;
        line[i * stride] = (float)((sums[i + reach + 1] - sums[i - reach]) / (double)(2 * reach + 1));
    }
}

// The true ground is within half a step of what was stored. Holding each blur to that keeps cliffs and peaks.
static void blur_within(grid *heights, const float *stored, float leeway, size_t radius, double *sums) {
    for (size_t j = 0; j < heights->rows; j++)
        blur_line(heights->samples + j * heights->columns, heights->columns, 1, radius, sums);
    for (size_t i = 0; i < heights->columns; i++)
        blur_line(heights->samples + i, heights->rows, heights->columns, radius, sums);
    for (size_t n = 0; n < heights->columns * heights->rows; n++) {
        if (heights->samples[n] < stored[n] - leeway) heights->samples[n] = stored[n] - leeway;
        if (heights->samples[n] > stored[n] + leeway) heights->samples[n] = stored[n] + leeway;
    }
}

jn_status jn_io_smooth_steps(grid *heights, double step, const place *at, jn_error *error) {
    static const size_t radii[] = {4, 4, 2, 2, 1, 1};
    const size_t bytes = heights->columns * heights->rows * sizeof(float);
    float *stored = malloc(bytes);
    double *sums = calloc(JN_MAX_SAMPLES + 1, sizeof *sums);
    const bool allocated = stored && sums;
    if (allocated) memcpy(stored, heights->samples, bytes);
    for (size_t pass = 0; allocated && pass < COUNT_OF(radii); pass++)
        blur_within(heights, stored, (float)(step / 2), radii[pass], sums);
    free(sums);
    free(stored);
    return allocated ? JN_OK : OUT_OF_MEMORY(error, at);
}
