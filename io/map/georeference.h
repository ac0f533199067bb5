// Where a grid's samples lie in a coordinate system, and so on the globe.
#ifndef JOUNCE_IO_GEOREFERENCE_H
#define JOUNCE_IO_GEOREFERENCE_H

#include <stdbool.h>

// Between a projected system and its own longitude and latitude. Its maker extends it.
typedef struct projection {
    bool (*convert)(struct projection *self, bool to_lon_lat, double point[2]);
    void (*destroy)(struct projection *self);
} projection;

typedef struct georeference {
    bool has_grid;
    double first[2];           // The first sample, in the system's units.
    double across[2], down[2]; // The steps to the next column and row.
    char system[96];           // Its name; empty if none is stated.
    double metres_a_unit;      // 0 if the units are angles, or not stated.
    bool has_lon_lat;
    projection *projection; // NULL if the system's own coordinates are longitude and latitude.
    double degrees_a_unit, prime_meridian_deg;
    double equator_radius, flattening;
} georeference;

void jn_io_take_as_wgs84(georeference *where);
void jn_io_free_georeference(georeference *where);

// These convert in place between degrees and a column and row, which may be fractions.
bool jn_io_sample_to_lon_lat(const georeference *where, double point[2]);
// Of longitudes a whole turn apart, it takes the one nearest to `near_column`.
bool jn_io_lon_lat_to_sample(const georeference *where, double near_column, double point[2]);

#endif
