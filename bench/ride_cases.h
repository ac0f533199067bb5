/// The vehicles and the grounds on which rides are compared.
#ifndef BENCH_RIDE_CASES_H
#define BENCH_RIDE_CASES_H

#include "scene.h"

typedef enum test_vehicle { CARRIER, LIGHT_JEEP, TALL_TRUCK, EIGHT_WHEELER, TEST_VEHICLES } test_vehicle;
typedef enum test_ground { WAVES, WASHBOARD, LANDSCAPE, TEST_GROUNDS } test_ground;

extern const char *const vehicle_names[TEST_VEHICLES], *const ground_names[TEST_GROUNDS];

jn_kind_def test_kind(test_vehicle vehicle);

/// It has one course: at rest near the western edge, facing east.
scene test_scene(test_ground ground);

#endif
