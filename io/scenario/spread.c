// Spreads a group over its area in even rows, from the south-west.
#include "scenario/scenario.h"

#include <math.h>

typedef struct layout {
    size_t count;
    double extent[2], footprint[2];
} layout;

// The spacing as a share of the footprint, on the tighter axis: below 1, hulls overlap.
static double room_with(const layout *plan, size_t rows) {
    const size_t columns = (plan->count + rows - 1) / rows;
    const double across = columns > 1 ? plan->extent[0] / ((double)columns * plan->footprint[0]) : INFINITY;
    const double along = rows > 1 ? plan->extent[1] / ((double)rows * plan->footprint[1]) : INFINITY;
    return across < along ? across : along;
}

// A square grid where that leaves room, else the roomiest.
static size_t choose_rows(const layout *plan) {
    const double count = (double)plan->count;
    const double square = plan->extent[0] > 0 ? round(sqrt(count * plan->extent[1] / plan->extent[0])) : count;
    size_t best = square < 1 ? 1 : square > count ? plan->count : (size_t)square;
    double most_room = room_with(plan, best);
    if (most_room >= 1) return best;
    for (size_t rows = 1; rows <= plan->count; rows++) {
        const double room = room_with(plan, rows);
        if (room <= most_room) continue;
        most_room = room;
        best = rows;
    }
    return best;
}

void jn_io_spread(const unit_group *group, const jn_kind_def *kind, double (*positions)[3]) {
    const double along_x = fabsf(jn_cos((float)group->heading)), along_y = fabsf(jn_sin((float)group->heading));
    const layout plan = {
        .count = (size_t)group->count,
        .extent = {group->area[1][0] - group->area[0][0], group->area[1][1] - group->area[0][1]},
        .footprint = {along_x * kind->size[0] + along_y * kind->size[1], along_y * kind->size[0] + along_x * kind->size[1]},
    };
    if (plan.count == 0) return;
    const size_t rows = choose_rows(&plan);
    // Rows differ in length by one at most, so that no corner is left bare.
    for (size_t row = 0, unit = 0; row < rows; row++) {
        const size_t columns = (size_t)((uint64_t)(row + 1) * plan.count / rows) - unit;
        for (size_t column = 0; column < columns; column++, unit++) {
            positions[unit][0] = group->area[0][0] + plan.extent[0] * ((double)column + 0.5) / (double)columns;
            positions[unit][1] = group->area[0][1] + plan.extent[1] * ((double)row + 0.5) / (double)rows;
            positions[unit][2] = 0;
        }
    }
}
