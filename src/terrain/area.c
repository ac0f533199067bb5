#include "terrain/area.h"

#include "simd/trig.h"

jn_status jn_box_of(const jn_terrain *terrain, const jn_area *area, jn_box *box, jn_error *error) {
    const double farthest = 1000 * JN_MAX_ORIGIN * terrain->axes.scale;
    for (int k = 0; k < 4; k++)
        JN_TRY(jn_check_range("area.corners", area->corners[k / 2][k % 2], -farthest, farthest, error));
    JN_TRY(jn_check_range("area.heading", area->heading, -JN_MAX_ANGLE, JN_MAX_ANGLE, error));
    double a[2], b[2];
    jn_metres_of(terrain, area->corners[0], a);
    jn_metres_of(terrain, area->corners[1], b);
    const jn_direction turn = jn_direction_of(jn_angle_of(area->heading * terrain->axes.hand));
    *box = (jn_box){{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2}, {fabs(a[0] - b[0]) / 2, fabs(a[1] - b[1]) / 2}, turn.x, turn.y};
    return JN_OK;
}

double jn_distance_to_box(const jn_box *box, double x, double y) {
    const double east = x - box->centre[0], north = y - box->centre[1];
    const double along = jn_max(fabs(east * box->cosine + north * box->sine) - box->half[0], 0);
    const double across = jn_max(fabs(north * box->cosine - east * box->sine) - box->half[1], 0);
    return sqrt(along * along + across * across);
}

jn_range jn_samples_near(const jn_terrain *terrain, const jn_box *box, double margin) {
    jn_range range;
    for (int k = 0; k < 2; k++) {
        const double reach = jn_box_extent(box, k) + margin, cell = jn_cell_metres(terrain, k),
                     last = terrain->grid.last[k];
        range.low[k] = (int)ceil(jn_clamp((box->centre[k] - reach) / cell - 1e-6, 0, last + 1));
        range.high[k] = (int)floor(jn_clamp((box->centre[k] + reach) / cell + 1e-6, -1, last));
    }
    return range;
}
