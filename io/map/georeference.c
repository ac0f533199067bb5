// Lays a georeferenced grid on the ground: its orientation, its spacing in metres, and its longitudes and latitudes.
#include "map/grid.h"

#include <string.h>

void jn_io_take_as_wgs84(georeference *where) {
    memcpy(where->system, "WGS 84", sizeof "WGS 84");
    where->has_lon_lat = true;
    where->degrees_a_unit = 1;
    where->equator_radius = 6378137;
    where->flattening = 1 / 298.257223563;
}

void jn_io_free_georeference(georeference *where) {
    if (where->projection) where->projection->destroy(where->projection);
}

static double coordinate(const georeference *where, double column, double row, int axis) {
    return where->first[axis] + column * where->across[axis] + row * where->down[axis];
}

// Positive where the rows run to the left of the columns, as y does of x.
static double handedness(const georeference *where) {
    return where->across[0] * where->down[1] - where->across[1] * where->down[0];
}

bool jn_io_sample_to_lon_lat(const georeference *where, double point[2]) {
    double at[2] = {coordinate(where, point[0], point[1], 0), coordinate(where, point[0], point[1], 1)};
    if (where->projection && !where->projection->convert(where->projection, true, at)) return false;
    point[0] = remainder(at[0] * where->degrees_a_unit + where->prime_meridian_deg, 360);
    point[1] = at[1] * where->degrees_a_unit;
    return isfinite(point[0]) && fabs(point[1]) <= 90 + 1e-9;
}

bool jn_io_lon_lat_to_sample(const georeference *where, double near_column, double point[2]) {
    if (fabs(point[1]) > 90) return false;
    const double near = where->projection ? 0 : coordinate(where, near_column, 0, 0) * where->degrees_a_unit;
    const double longitude = near + remainder(point[0] - where->prime_meridian_deg - near, 360);
    double at[2] = {longitude / where->degrees_a_unit, point[1] / where->degrees_a_unit};
    if (where->projection && !where->projection->convert(where->projection, false, at)) return false;
    const double x = at[0] - where->first[0], y = at[1] - where->first[1];
    point[0] = (x * where->down[1] - y * where->down[0]) / handedness(where);
    point[1] = (y * where->across[0] - x * where->across[1]) / handedness(where);
    return isfinite(point[0]) && isfinite(point[1]);
}

// In metres from the globe's centre, where neither the poles nor the date line are special.
static bool position_in_space(const georeference *where, double column, double row, double position[3]) {
    double at[2] = {column, row};
    if (!jn_io_sample_to_lon_lat(where, at)) return false;
    const double longitude = JN_RADIANS(at[0]), latitude = JN_RADIANS(at[1]);
    const double squash = (1 - where->flattening) * (1 - where->flattening);
    const double radius = where->equator_radius / sqrt(1 - (1 - squash) * sin(latitude) * sin(latitude));
    position[0] = radius * cos(latitude) * cos(longitude);
    position[1] = radius * cos(latitude) * sin(longitude);
    position[2] = radius * squash * sin(latitude);
    return true;
}

typedef struct spacing {
    double cell[2];
    double skew; // The cosine between the columns and the rows.
} spacing;

static spacing spacing_of(const double across[3], const double down[3]) {
    double a = 0, b = 0, both = 0;
    for (int k = 0; k < 3; k++) {
        a += across[k] * across[k];
        b += down[k] * down[k];
        both += across[k] * down[k];
    }
    return (spacing){{sqrt(a), sqrt(b)}, both / sqrt(a * b)};
}

static spacing stated_spacing(const georeference *where, double unit) {
    return spacing_of((const double[]){where->across[0] * unit, where->across[1] * unit, 0},
                      (const double[]){where->down[0] * unit, where->down[1] * unit, 0});
}

static bool measure_on_ground(const georeference *where, double column, double row, spacing *measured) {
    double steps[2][3];
    for (int axis = 0; axis < 2; axis++) {
        const double i = axis == 0 ? 0.5 : 0, j = 0.5 - i;
        double from[3];
        if (!position_in_space(where, column - i, row - j, from) ||
            !position_in_space(where, column + i, row + j, steps[axis]))
            return false;
        for (int k = 0; k < 3; k++)
            steps[axis][k] -= from[k];
    }
    *measured = spacing_of(steps[0], steps[1]);
    // Rounded, so that the last bits of a machine's trigonometry do not reach the terrain.
    for (int axis = 0; axis < 2; axis++)
        measured->cell[axis] = round(measured->cell[axis] * 1e5) / 1e5;
    return true;
}

static bool is_whole(double number, double within) {
    return round(number) >= 1 && fabs(number - round(number)) < within;
}

// With no stated system, small numbers may be degrees. Only a spacing in arc-seconds settles that.
static jn_status guess_units(grid *heights, const jn_map_options *options, note_list *notes, const place *at,
                             jn_error *error) {
    georeference *where = &heights->where;
    const double step = stated_spacing(where, 1).cell[1];
    const double east = coordinate(where, (double)heights->columns - 1, (double)heights->rows - 1, 0);
    const double north = coordinate(where, (double)heights->columns - 1, (double)heights->rows - 1, 1);
    if (step >= 1 || where->first[0] < -181 || east > 361 || where->first[1] < -90 || north > 90) return JN_OK;
    georeference as_degrees = *where;
    jn_io_take_as_wgs84(&as_degrees);
    if (step < 0.1 && is_whole(step * 3600 * 9, 0.005) && !is_whole(step * 1e5, 1e-4)) {
        *where = as_degrees;
        NOTE(notes, at, "states no coordinate system; its spacing is in arc-seconds, so it is taken as degrees on WGS 84");
        return JN_OK;
    }
    spacing guess;
    if (is_given(options, KEY_CELL) ||
        !measure_on_ground(&as_degrees, (double)(heights->columns - 1) / 2, (double)(heights->rows - 1) / 2, &guess))
        return JN_OK;
    const bool starts_at_zero = fabs(where->first[0]) <= step && fabs(where->first[1]) <= step;
    if (step < 0.02 || (step <= 0.25 && !starts_at_zero))
        return REFUSE(error, at,
                      "states no coordinate system, and its spacing of %g may be degrees or metres; set cell: --cell "
                      "%.6g,%.6g for degrees, --cell %g for metres",
                      step, guess.cell[0], guess.cell[1], step);
    if (!starts_at_zero)
        NOTE(notes, at,
             "states no coordinate system, so its spacing of %g is taken as metres; for degrees, set --cell %.6g,%.6g",
             step, guess.cell[0], guess.cell[1]);
    return JN_OK;
}

static void start_at(georeference *where, size_t column, size_t row) {
    for (int axis = 0; axis < 2; axis++)
        where->first[axis] = coordinate(where, (double)column, (double)row, axis);
}

static void reverse(double step[2]) {
    step[0] = -step[0];
    step[1] = -step[1];
}

static void mirror_columns(grid *heights) {
    for (float *row = heights->samples; row < heights->samples + heights->rows * heights->columns;
         row += heights->columns) {
        for (size_t i = 0, k = heights->columns - 1; i < k; i++, k--) {
            const float left = row[i];
            row[i] = row[k];
            row[k] = left;
        }
    }
    start_at(&heights->where, heights->columns - 1, 0);
    reverse(heights->where.across);
}

static jn_status find_cell(const grid *heights, double cell[2], note_list *notes, const place *at, jn_error *error) {
    const georeference *where = &heights->where;
    const double column = (double)(heights->columns - 1) / 2, row = (double)(heights->rows - 1) / 2;
    const bool in_angles = where->has_lon_lat && !where->projection;
    spacing found = stated_spacing(where, where->metres_a_unit > 0 ? where->metres_a_unit : 1), ground, edge;
    if (where->has_lon_lat && measure_on_ground(where, column, row, &ground)) {
        // A survey's grid, such as UTM, is true enough to keep its round numbers.
        const double true_enough = 0.0025;
        if (in_angles || fabs(ground.cell[0] / found.cell[0] - 1) > true_enough ||
            fabs(ground.cell[1] / found.cell[1] - 1) > true_enough)
            found = ground;
        if (measure_on_ground(where, column, 0.5, &edge) && fabs(edge.cell[0] / ground.cell[0] - 1) > 0.02)
            NOTE(notes, at,
                 "its cells are %.4g m wide at the centre, which is used, but %.4g m at the southern edge; crop it, or "
                 "reproject it",
                 ground.cell[0], edge.cell[0]);
    } else if (in_angles) {
        return REFUSE(error, at, "says that it is in degrees, but lies beyond the poles; set cell (--cell X,Y) in metres");
    }
    if (fabs(found.skew) > 0.02)
        return REFUSE(error, at,
                      "its rows and columns are not at right angles on the ground; reproject it (gdalwarp), or set cell "
                      "(--cell %.6g,%.6g) to take it as it is",
                      found.cell[0], found.cell[1]);
    for (int axis = 0; axis < 2; axis++) {
        if (!(found.cell[axis] >= JN_MIN_CELL && found.cell[axis] <= JN_MAX_CELL))
            return FAIL(error, JN_LIMIT, at, "its spacing of %g m is outside the limits, %g to %g; set cell (--cell X,Y)",
                        found.cell[axis], JN_MIN_CELL, JN_MAX_CELL);
        cell[axis] = found.cell[axis];
    }
    return JN_OK;
}

jn_status jn_io_lay_on_ground(grid *heights, jn_map_options *options, note_list *notes, const place *at, jn_error *error) {
    georeference *where = &heights->where;
    if (!isnormal(handedness(where)) || !isfinite(where->first[0] + where->first[1])) {
        where->has_lon_lat = false;
        return is_given(options, KEY_CELL)
                   ? JN_OK
                   : REFUSE(error, at, "its georeference gives no usable spacing; set cell (--cell X,Y)");
    }
    start_at(where, heights->first_column, heights->first_row);
    if (where->across[0] < 0) mirror_columns(heights);
    heights->south_first = options->flip_rows || handedness(where) > 0;
    if (!heights->south_first) {
        start_at(where, 0, heights->rows - 1);
        reverse(where->down);
    }
    const double turn_deg = atan2(where->across[1], where->across[0]) / JN_RADIANS(1);
    if (fabs(turn_deg) > 0.01)
        NOTE(notes, at, "is rotated: the map's x axis follows its rows, %.4g degrees anticlockwise of east", turn_deg);
    if (!where->system[0]) TRY(guess_units(heights, options, notes, at, error));
    return is_given(options, KEY_CELL) ? JN_OK : find_cell(heights, options->cell, notes, at, error);
}
