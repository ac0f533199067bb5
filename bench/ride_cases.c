#include "ride_cases.h"

#include "bench.h"

#include <math.h>
#include <string.h>

enum { SAMPLES = 257, MOST_AXLES = 4 };

const char *const vehicle_names[TEST_VEHICLES] = {"carrier", "light jeep", "tall truck", "eight-wheeler"};
const char *const ground_names[TEST_GROUNDS] = {"waves", "washboard", "landscape"};

typedef struct chassis {
    float size[3], mass;
    int axle_count;
    float axles[MOST_AXLES], track, wheel_radius, ride_height, frequency, damping;
} chassis;

static const chassis vehicles[TEST_VEHICLES] = {
    [CARRIER] = {{6, 2.6F, 1.8F}, 10000, 2, {2, -2}, 2.2F, 0.5F, 1.2F, 1.3F, 0.3F},
    [LIGHT_JEEP] = {{3.8F, 1.7F, 1.3F}, 1200, 2, {1.15F, -1.15F}, 1.5F, 0.38F, 0.75F, 1.5F, 0.35F},
    [TALL_TRUCK] = {{7.5F, 2.5F, 2.8F}, 12000, 3, {2.7F, -1, -2.3F}, 2.1F, 0.55F, 1.45F, 1.5F, 0.3F},
    [EIGHT_WHEELER] = {{6.4F, 2.5F, 1.9F}, 13000, 4, {1.74F, 0.64F, -0.7F, -1.74F}, 2.2F, 0.55F, 1.2F, 1.3F, 0.35F},
};

jn_kind_def test_kind(test_vehicle vehicle) {
    const chassis *figures = &vehicles[vehicle];
    jn_kind_def kind = four_wheeler(JN_RIDE_SPRUNG);
    memcpy(kind.size, figures->size, sizeof kind.size);
    kind.mass = figures->mass;
    kind.wheel_count = 2 * figures->axle_count;
    for (int i = 0; i < kind.wheel_count; i++) {
        kind.wheels[i][0] = figures->axles[i / 2];
        kind.wheels[i][1] = figures->track / (i % 2 ? -2.0F : 2.0F);
    }
    kind.wheel_radius = figures->wheel_radius;
    kind.ride_height = figures->ride_height;
    kind.frequency = figures->frequency;
    kind.damping = figures->damping;
    // Bullet has no hard stop, so ours is kept out of the way.
    kind.travel = 0.5F;
    kind.lean = 1;
    kind.acceleration = 2.5F;
    kind.braking = 6;
    return kind;
}

// Swells of 116 m down to bumps of 3 m, each in its own direction.
static double waves(double x, double y) {
    return 1.5 * sin(0.045 * x + 0.03 * y + 1) + 0.35 * sin(0.33 * x + 0.21 * y) + 0.1 * sin(0.93 * x - 0.71 * y + 2) +
           0.03 * sin(1.7 * x + 1.3 * y + 1);
}

// Ridges 5 m apart and a little askew. At the test's speed they come near the springs' own frequency.
static double washboard(double x, double y) {
    return 0.05 * sin(1.2 * x + 0.35 * y);
}

static float *landscape_heights(void) {
    float *heights = allocate((size_t)SAMPLES * SAMPLES, sizeof *heights);
    const jn_landscape_def *def = JN_DEF(jn_landscape_def, .columns = SAMPLES, .rows = SAMPLES, .seed = 1);
    jn_error error;
    require(jn_generate_landscape(def, heights, &error) == JN_OK, error.message);
    return heights;
}

scene test_scene(test_ground ground) {
    float *heights =
        ground == LANDSCAPE ? landscape_heights() : sample_heights(SAMPLES, ground == WAVES ? waves : washboard);
    const scene made = scene_on(heights, SAMPLES, 1);
    made.courses[0] = (course){.position = {20, 128}};
    return made;
}
