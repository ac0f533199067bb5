#include "support.h"

jn_error error;

static struct CMUnitTest tests[64];
static size_t test_count;

void list_test(const char *name, CMUnitTestFunction test) {
    if (test_count == COUNT_OF(tests)) abort();
    tests[test_count++] = (struct CMUnitTest){.name = name, .test_func = test};
}

/// An argument is a pattern that picks tests by name.
int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    return test_count == 0 || _cmocka_run_group_tests(arguments[0], tests, test_count, NULL, NULL) != 0;
}

void check_ok(jn_status status, const char *file, int line) {
    if (status == JN_OK) return;
    print_error("%s\n", error.message);
    _fail(file, line);
}

void check_refused(jn_status status, const char *word, const char *file, int line) {
    if (error.status == status && strstr(error.message, word)) return;
    print_error("wanted status %d and '%s', got %d and '%s'\n", status, word, error.status, error.message);
    _fail(file, line);
}

void check_near(const char *what, double got, double want, double within, const char *file, int line) {
    if (fabs(got - want) <= within) return;
    print_error("%s is %.9g, wanted %.9g within %g\n", what, got, want, within);
    _fail(file, line);
}

double level(double x, double y) {
    return 0 * (x + y);
}

double bumpy(double x, double y) {
    return 2 * sin(x * 0.04 + 1) * cos(y * 0.055) + 0.3 * sin(x * 0.31 + y * 0.17) + 0.08 * sin(x * 0.8 - y * 0.75 + 2);
}

double plane(double x, double y) {
    return 0.2 * x + 0.1 * y;
}

jn_terrain *terrain_of(shape *height, int columns, int rows, double cell) {
    float *heights = malloc(sizeof *heights * (size_t)columns * (size_t)rows);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            heights[row * columns + column] = (float)height(column * cell, row * cell);
    jn_terrain *terrain = jn_terrain_create(
        JN_DEF(jn_terrain_def, .heights = heights, .columns = columns, .rows = rows, .cell = {cell}), &error);
    free(heights);
    assert_non_null(terrain);
    return terrain;
}

jn_kind_def rig(jn_ride ride) {
    jn_kind_def def = {.struct_size = sizeof(jn_kind_def),
                       .ride = ride,
                       .size = {6, 2.6F, 1.8F},
                       .wheel_count = 4,
                       .wheels = {{2, 1.1F}, {2, -1.1F}, {-2, 1.1F}, {-2, -1.1F}},
                       .wheel_radius = 0.5F,
                       .ride_height = 1.2F,
                       .frequency = 1.3F,
                       .damping = 0.3F,
                       .travel = 0.3F,
                       .lean = 1,
                       .max_speed = 10,
                       .reverse_speed = 4,
                       .water_speed = 2,
                       .acceleration = 3,
                       .braking = 6,
                       .mass = 10000,
                       .turn_radius = 8,
                       .turn_rate = (float)JN_RADIANS(90),
                       .max_slope = (float)JN_RADIANS(30),
                       .draft = 1};
    for (int surface = 0; surface < JN_SURFACES; surface++)
        def.surface_speed[surface] = 1;
    return def;
}

scene scene_on(jn_terrain *terrain, jn_kind_def def) {
    scene s = {terrain, jn_world_create(terrain, NULL, &error), 0, def};
    s.kind = jn_add_kind(s.world, &def, &error);
    OK(s.kind ? JN_OK : error.status);
    return s;
}

scene scene_of(shape *height, int side, jn_kind_def def) {
    return scene_on(terrain_of(height, side + 1, side + 1, 1), def);
}

void end_scene(scene *s) {
    jn_world_destroy(s->world);
    jn_terrain_destroy(s->terrain);
}

jn_unit add_unit(scene *s, double x, double y, double heading) {
    jn_unit unit = 0;
    OK(jn_add_units(
        s->world,
        JN_DEF(jn_units_def, .kind = s->kind, .count = 1, .position = jn_point(x, y, 0), .heading = jn_same(heading)),
        &unit, &error));
    return unit;
}

jn_unit drop_unit(scene *s, double x, double y, double z, double pitch, double roll) {
    jn_unit unit = 0;
    OK(jn_add_units(s->world,
                    JN_DEF(jn_units_def, .kind = s->kind, .count = 1, .position = jn_point(x, y, 0), .height = jn_same(z),
                           .pitch = jn_same(pitch), .roll = jn_same(roll)),
                    &unit, &error));
    return unit;
}

void run(scene *s, double seconds, double rate) {
    for (long step = lround(seconds * rate); step > 0; step--)
        OK(jn_step(s->world, 1 / rate, &error));
}

jn_world_info info_of(const jn_world *world) {
    jn_world_info info = {.struct_size = sizeof info};
    OK(jn_world_describe(world, &info, &error));
    return info;
}

pose pose_of(const scene *s, jn_unit unit) {
    pose p = {0};
    double position[3] = {0}, angles[3] = {0};
    OK(jn_read(s->world, jn_one(unit),
               JN_DEF(jn_readout, .capacity = 1, .position = jn_to_doubles(position, 0), .angles = jn_to_doubles(angles, 0),
                      .velocity = jn_to_doubles(p.velocity, 0), .speed = jn_to_doubles(&p.speed, 0),
                      .turn_rate = jn_to_doubles(&p.turn_rate, 0), .contacts = jn_to_u32s(&p.contacts, 0),
                      .state = jn_to_u32s(&p.state, 0)),
               &error));
    p.x = position[0], p.y = position[1], p.z = position[2];
    p.heading = angles[0], p.pitch = angles[1], p.roll = angles[2];
    return p;
}

static void rotate(double *a, double *b, double angle) {
    const double turned = cos(angle) * *a - sin(angle) * *b;
    *b = sin(angle) * *a + cos(angle) * *b;
    *a = turned;
}

void body_to_world(const pose *p, double x, double y, double z, double world[3]) {
    rotate(&y, &z, p->roll);
    rotate(&z, &x, p->pitch);
    rotate(&x, &y, p->heading);
    world[0] = p->x + x, world[1] = p->y + y, world[2] = p->z + z;
}

double gap_of(const scene *s, const pose *p, int wheel) {
    double point[3];
    body_to_world(p, s->def.wheels[wheel][0], s->def.wheels[wheel][1], -s->def.ride_height, point);
    return jn_terrain_height(jn_world_terrain(s->world), point[0], point[1]) - point[2];
}

double turn_between(double a, double b) {
    return remainder(a - b, 2 * JN_PI);
}

void check_flat_on_plane(const scene *s, const pose *p, double base) {
    const double ahead = plane(cos(p->heading), sin(p->heading)), left = plane(-sin(p->heading), cos(p->heading));
    NEAR(p->pitch, -atan(ahead), 5e-4);
    NEAR(p->roll, atan(left / sqrt(1 + ahead * ahead)), 5e-4);
    NEAR(p->z - plane(p->x, p->y) - base, s->def.ride_height * sqrt(1.05), 1e-3);
}

void drive(scene *s, jn_unit unit, double throttle, double steer, double brake) {
    OK(jn_drive(s->world, jn_one(unit), jn_same(throttle), jn_same(steer), jn_same(brake), &error));
}

double widest_gap(const scene *s, const pose *p) {
    double widest = -INFINITY;
    for (int wheel = 0; wheel < s->def.wheel_count; wheel++)
        widest = fmax(widest, gap_of(s, p, wheel));
    return widest;
}

static void *ledger_allocate(void *user, size_t bytes) {
    ledger *book = user;
    if (book->allowed == 0) return NULL;
    book->allowed--;
    book->calls++;
    book->bytes += bytes;
    char *memory = malloc(bytes + 1);
    return (char *)memset(memory, 0xAB, bytes + 1) + 1; // Neither clean nor aligned.
}

static void ledger_release(void *user, void *memory, size_t bytes) {
    ((ledger *)user)->bytes -= bytes;
    free((char *)memory - 1);
}

jn_allocator allocator_for(ledger *book) {
    return (jn_allocator){ledger_allocate, ledger_release, book};
}
