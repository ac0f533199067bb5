#include "plot.h"

#include "bench.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 800, HEIGHT = 380, LEFT = 84, RIGHT = WIDTH - 32, TOP = 64, BOTTOM = HEIGHT - 48 };
enum { MOST_INTERVALS = 8, LETTER_WIDTH = 8 };

static const char *plot_folder;

/// On a logarithmic axis, `low`, `high` and `tick` are powers of ten.
typedef struct scale {
    bool logarithmic;
    double low, high, tick;
    int first_pixel, last_pixel;
} scale;

static double round_tick(double range) {
    const double least = range / MOST_INTERVALS, power = pow(10, floor(log10(least))), digit = least / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static scale fit_scale(const plot *figure, bool upward) {
    const bool logarithmic = (upward ? figure->y : figure->x).logarithmic;
    double low = INFINITY, high = -INFINITY;
    for (const plot_line *line = figure->lines; line < figure->lines + figure->count; line++)
        for (size_t i = 0; i < line->count; i++) {
            const double value = (upward ? line->y : line->x)[i], along = logarithmic ? log10(value) : value;
            require(isfinite(along), "a plot's value does not fit its axis");
            low = fmin(low, along);
            high = fmax(high, along);
        }
    require(low < high, "a plot's axis has no range");
    const double tick = logarithmic ? 1 : round_tick(high - low);
    return (scale){logarithmic, tick * floor(low / tick), tick * ceil(high / tick),
                   tick,        upward ? BOTTOM : LEFT,   upward ? TOP : RIGHT};
}

static double pixel(const scale *axis, double value) {
    const double share = ((axis->logarithmic ? log10(value) : value) - axis->low) / (axis->high - axis->low);
    return axis->first_pixel + share * (axis->last_pixel - axis->first_pixel);
}

static void write_text(FILE *file, double x, double y, const char *anchor, const char *text) {
    fprintf(file, "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>\n", x, y, anchor, text);
}

static void write_grid(FILE *file, const scale *axis, bool upward) {
    for (long i = lround(axis->low / axis->tick); i <= lround(axis->high / axis->tick); i++) {
        const double along = (double)i * axis->tick, value = axis->logarithmic ? pow(10, along) : along;
        const double at = pixel(axis, value);
        char number[32];
        snprintf(number, sizeof number, "%.10g", value);
        if (upward) {
            fprintf(file, "<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, at, RIGHT);
            write_text(file, LEFT - 8, at + 4, "end", number);
        } else {
            fprintf(file, "<path d='M%.1f %dV%d' stroke='#ddd'/>", at, TOP, BOTTOM);
            write_text(file, at, BOTTOM + 18, "middle", number);
        }
    }
}

static void write_lines(FILE *file, const plot *figure, const scale *x, const scale *y) {
    int key_x = LEFT;
    for (const plot_line *line = figure->lines; line < figure->lines + figure->count; line++) {
        // The line's sample in the key, then the line.
        fprintf(file, "<path fill='none' stroke='%s' stroke-width='%g' stroke-linejoin='round' d='M%d %dh24", line->colour,
                line->width, key_x, TOP - 16);
        for (size_t i = 0; i < line->count; i++)
            fprintf(file, "%c%.1f %.1f", i ? ' ' : 'M', pixel(x, line->x[i]), pixel(y, line->y[i]));
        fputs("'/>\n", file);
        write_text(file, key_x + 30, TOP - 12, "start", line->name);
        key_x += 50 + LETTER_WIDTH * (int)strlen(line->name);
    }
}

void set_plot_folder(const char *folder) {
    plot_folder = folder;
}

void write_plot(const char *file_name, const plot *figure) {
    if (!plot_folder) return;
    const scale x = fit_scale(figure, false), y = fit_scale(figure, true);
    char path[4096], failure[sizeof path + 128];
    require(snprintf(path, sizeof path, "%s/%s", plot_folder, file_name) < (int)sizeof path, "the plot's path is too long");
    FILE *file = fopen(path, "w");
    snprintf(failure, sizeof failure, "cannot write %s: %s", path, file ? "an output error" : strerror(errno));
    require(file != NULL, failure);

    fprintf(file, "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'", WIDTH, HEIGHT,
            WIDTH, HEIGHT);
    fputs(" font-family='sans-serif' font-size='13' fill='#222'>\n<rect width='100%' height='100%' fill='#fff'/>\n", file);
    fprintf(file, "<text x='%d' y='24' font-size='15' font-weight='bold'>%s</text>\n", LEFT, figure->title);
    write_text(file, (LEFT + RIGHT) / 2.0, HEIGHT - 10, "middle", figure->x.label);
    fprintf(file, "<text transform='translate(18 %d) rotate(-90)' text-anchor='middle'>%s</text>\n", (TOP + BOTTOM) / 2,
            figure->y.label);
    write_grid(file, &x, false);
    write_grid(file, &y, true);
    write_lines(file, figure, &x, &y);
    fputs("</svg>\n", file);

    const bool written = !ferror(file);
    require(fclose(file) == 0 && written, failure);
    printf("\nThe plot is %s.\n", path);
}
