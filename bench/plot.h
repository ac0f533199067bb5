/// Line plots, as SVG.
#ifndef BENCH_PLOT_H
#define BENCH_PLOT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct plot_axis {
    const char *label;
    bool logarithmic; ///< Its values must then be above zero.
} plot_axis;

typedef struct plot_line {
    const char *name, *colour;
    double width; ///< In pixels.
    size_t count;
    const double *x, *y;
} plot_line;

/// Texts go into the file as they are, so they must hold no markup. The axes' ranges come from the lines.
typedef struct plot {
    const char *title;
    plot_axis x, y;
    size_t count;
    const plot_line *lines; ///< Later ones are drawn on top.
} plot;

/// Where plots go. With none, they are not written.
void set_plot_folder(const char *folder);

void write_plot(const char *file_name, const plot *figure);

#endif
