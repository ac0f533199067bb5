// The landscape generator: layers of gradient noise, in plain arithmetic so that every machine gets the same map.
#include "base/hash.h"
#include "terrain/terrain.h"

static double ease(double t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/// 0 up to `low`, 1 from `high`, and smooth between.
static double ramp(double value, double low, double high) {
    return ease(jn_clamp((value - low) / (high - low), 0, 1));
}

static double corner_slope(uint64_t seed, int64_t i, int64_t j, double u, double v) {
    const uint64_t bits = jn_hash(jn_hash(jn_hash(seed, (uint64_t)i), (uint64_t)j), 0);
    return ((double)(bits >> 48) / 32768 - 1) * u + ((double)(bits >> 32 & 0xFFFF) / 32768 - 1) * v;
}

/// About -1 to 1, with features `size` metres across. Layers are turned and shifted, so that no lattice shows.
static double noise(uint64_t seed, int layer, double x, double y, double size) {
    const double cosine = layer % 2 ? 0.8 : 0.28, sine = layer % 2 ? 0.6 : 0.96;
    const double p = (cosine * x - sine * y) / size + 0.37 * layer, q = (sine * x + cosine * y) / size + 0.61 * layer;
    const int64_t i = (int64_t)p - (p < 0), j = (int64_t)q - (q < 0);
    const double u = p - (double)i, v = q - (double)j, across = ease(u);
    seed = jn_hash(seed, (uint64_t)layer);
    const double sw = corner_slope(seed, i, j, u, v), se = corner_slope(seed, i + 1, j, u - 1, v);
    const double nw = corner_slope(seed, i, j + 1, u, v - 1), ne = corner_slope(seed, i + 1, j + 1, u - 1, v - 1);
    const double south = sw + across * (se - sw), north = nw + across * (ne - nw);
    return 2 * (south + ease(v) * (north - south));
}

/// `x` and `y` are metres from the map's centre, through which a valley winds. Others follow at a distance.
static double height_at(uint64_t seed, double relief, double x, double y) {
    const double spacing = 1700;
    const double course = y - 0.25 * x + 130 * noise(seed, 1, x, 0.2 * y, 480);
    const double from_floor = fabs(course - spacing * floor(course / spacing + 0.5));
    const double upland = ramp(from_floor, 0, 300);

    const double hills =
        0.38 * noise(seed, 2, x, y, 380) + 0.17 * noise(seed, 3, x, y, 170) + 0.05 * noise(seed, 4, x, y, 70);
    const double land = 0.8 * relief * (0.1 + 0.55 * upland + hills * (0.2 + 0.8 * upland));

    const double roughness = 0.12 + 0.88 * ramp(noise(seed, 5, x, y, 210) + 0.3 * upland, 0.1, 0.6);
    const double bumps = 0.7 * noise(seed, 6, x, y, 21) + 0.27 * noise(seed, 7, x, y, 8) + 0.09 * noise(seed, 8, x, y, 3.1);
    return land + roughness * bumps;
}

static JN_NO_INLINE jn_status generate(const jn_landscape_def *given, float *heights, jn_error *error) {
    jn_landscape_def def = {0};
    JN_TRY(jn_take_def("def", given, &def, sizeof def, error));
    JN_TRY(jn_check_grid(def.columns, def.rows, def.cell, 1, error));
    if (def.relief == 0) def.relief = 60;
    JN_TRY(jn_check_range("relief", def.relief, 0, 10000, error));
    JN_NEED(heights, error);
    const uint64_t seed = jn_hash_end(def.seed);
    for (int row = 0; row < def.rows; row++)
        for (int column = 0; column < def.columns; column++) {
            const double x = (column - (def.columns - 1) / 2.0) * def.cell[0],
                         y = (row - (def.rows - 1) / 2.0) * def.cell[1];
            *heights++ = (float)height_at(seed, def.relief, x, y);
        }
    return JN_OK;
}

jn_status jn_generate_landscape(const jn_landscape_def *def, float *heights, jn_error *error) {
    JN_RETURN_STRICT(jn_status, generate(def, heights, error));
}
