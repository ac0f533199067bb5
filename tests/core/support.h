// What the core's tests share: small worlds, and geometry worked out apart from the library.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "random.h"

#include <jounce/jounce.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/// Defines a test, and lists it for main().
#define TEST(name)                                               \
    static void name(void **state);                              \
    __attribute__((constructor)) static void list_##name(void) { \
        list_test(#name, name);                                  \
    }                                                            \
    static void name(void **state __attribute__((unused)))

void list_test(const char *name, CMUnitTestFunction test);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// Every call in a test reports here.
extern jn_error error;

#define OK(call) check_ok((call), __FILE__, __LINE__)
/// The call must fail with `status`, and a message that has `word`.
#define REFUSED(status, word, call) (error = (jn_error){0}, (void)(call), check_refused(status, word, __FILE__, __LINE__))
#define NEAR(got, want, within) check_near(#got, got, want, within, __FILE__, __LINE__)
#define BETWEEN(got, low, high) NEAR(got, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0)

void check_ok(jn_status status, const char *file, int line);
void check_refused(jn_status status, const char *word, const char *file, int line);
void check_near(const char *what, double got, double want, double within, const char *file, int line);

typedef double shape(double x, double y);
double level(double x, double y);
double bumpy(double x, double y);
/// Rises 0.2 to the east and 0.1 to the north.
double plane(double x, double y);

jn_terrain *terrain_of(shape *height, int columns, int rows, double cell);

/// A world with one kind, on a square map.
typedef struct scene {
    jn_terrain *terrain;
    jn_world *world;
    jn_kind kind;
    jn_kind_def def;
} scene;

/// A 6 m four-wheeler with round figures.
jn_kind_def rig(jn_ride ride);
scene scene_on(jn_terrain *terrain, jn_kind_def def);
scene scene_of(shape *height, int side, jn_kind_def def);
void end_scene(scene *s);

jn_unit add_unit(scene *s, double x, double y, double heading);
jn_unit drop_unit(scene *s, double x, double y, double z, double pitch, double roll);
void run(scene *s, double seconds, double rate);
jn_world_info info_of(const jn_world *world);

typedef struct pose {
    double x, y, z, heading, pitch, roll, velocity[3], speed, turn_rate;
    uint32_t contacts, state;
} pose;

pose pose_of(const scene *s, jn_unit unit);
void body_to_world(const pose *p, double x, double y, double z, double world[3]);
/// The ground's height over a wheel's point.
double gap_of(const scene *s, const pose *p, int wheel);
double turn_between(double a, double b);
/// Checks that the hull lies flat on the ground of `plane`, raised by `base`.
void check_flat_on_plane(const scene *s, const pose *p, double base);

void drive(scene *s, jn_unit unit, double throttle, double steer, double brake);
/// The deepest that any wheel is pressed.
double widest_gap(const scene *s, const pose *p);

/// Counts, and refuses once `allowed` reaches zero.
typedef struct ledger {
    long calls, allowed;
    size_t bytes;
} ledger;

jn_allocator allocator_for(ledger *book);

#endif
