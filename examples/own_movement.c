// A game that moves its cars itself, and takes only the ride: their height, pitch, roll and wheels.
// Cars join a roundabout, and leave after a lap. The game steps 30 times a second, and draws 100 times.
#include <jounce/jounce.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CARS = 8, WHEELS = 4, STEP_RATE = 30, FRAME_RATE = 100, SECONDS = 30, STEPS_BETWEEN_CARS = 4 * STEP_RATE };
static const double CENTRE = 50, RADIUS = 20, SPEED = 8;

typedef struct car {
    double angle; // Round the roundabout.
    double position[3], heading;
    jn_unit unit;
    float matrix[16]; // For drawing.
} car;

typedef struct game {
    jn_world *world;
    jn_kind jeep;
    car cars[MAX_CARS];
    size_t count;
    int steps, joined, left;
    float wheel_matrices[MAX_CARS * WHEELS][16];
} game;

static jn_error error;

static void require(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

// jounce reads and writes the game's own structs, through strides.
static jn_selection all_cars(const game *g) {
    return jn_strided(&g->cars->unit, g->count, sizeof(car));
}

// The game's own movement code.
static void advance(car *c, double metres) {
    c->angle += metres / RADIUS;
    c->position[0] = CENTRE + RADIUS * cos(c->angle);
    c->position[1] = CENTRE + RADIUS * sin(c->angle);
    c->heading = c->angle + JN_PI / 2;
}

static void add_car(game *g) {
    car *c = &g->cars[g->count++];
    *c = (car){0};
    advance(c, 0);
    const jn_units_def *def = JN_DEF(jn_units_def, .kind = g->jeep, .count = 1, .position = jn_doubles(c->position, 0),
                                     .heading = jn_same(c->heading));
    require(jn_add_units(g->world, def, &c->unit, &error) == JN_OK);
    g->joined++;
}

static void remove_car(game *g, car *c) {
    require(jn_remove(g->world, jn_one(c->unit), &error) == JN_OK);
    *c = g->cars[--g->count];
    g->left++;
}

static void step(game *g) {
    if (g->steps++ % STEPS_BETWEEN_CARS == 0 && g->count < MAX_CARS) add_car(g);
    for (size_t i = g->count; i-- > 0;) {
        advance(&g->cars[i], SPEED / STEP_RATE);
        if (g->cars[i].angle > 2 * JN_PI) remove_car(g, &g->cars[i]);
    }
    require(jn_place(g->world, all_cars(g), jn_doubles(g->cars->position, sizeof(car)),
                     jn_doubles(&g->cars->heading, sizeof(car)), &error) == JN_OK);
    require(jn_step(g->world, 1.0 / STEP_RATE, &error) == JN_OK);
}

// `alpha` is the share of a step that has passed since the last.
static void pose_for_drawing(game *g, double alpha) {
    require(jn_read(g->world, all_cars(g),
                    JN_DEF(jn_readout, .capacity = MAX_CARS, .rewind = 1 - alpha,
                           .matrix = jn_to_floats(g->cars->matrix, sizeof(car))),
                    &error) == JN_OK);
    require(jn_read_wheels(g->world, all_cars(g),
                           JN_DEF(jn_wheel_readout, .capacity = MAX_CARS * WHEELS, .rewind = 1 - alpha,
                                  .matrix = jn_to_floats(*g->wheel_matrices, 0)),
                           &error) == JN_OK);
}

// A matrix's columns are the model's forward, left and up axes, and its place.
static void report(const game *g, const float before[16]) {
    const float *hull = g->cars->matrix;
    printf("%d cars joined, and %d left\n", g->joined, g->left);
    printf("a car is %.2f m from the centre\n", hypot(hull[12] - CENTRE, hull[13] - CENTRE));
    printf("it moved %.1f cm in the last frame\n", 100 * hypotf(hull[12] - before[12], hull[13] - before[13]));
    printf("it leans %.1f degrees outwards\n", JN_DEGREES(asinf(hull[6])));
    for (int i = 0; i < WHEELS; i++)
        printf("hub %d is %.2f m high\n", i, g->wheel_matrices[i][14]);
}

int main(void) {
    static const float level[2 * 2] = {0};
    jn_terrain *terrain =
        jn_terrain_create(JN_DEF(jn_terrain_def, .heights = level, .columns = 2, .rows = 2, .cell = {2 * CENTRE}), &error);
    require(terrain != NULL);
    game g = {.world = jn_world_create(terrain, NULL, &error)};
    require(g.world != NULL);
    const jn_kind_def jeep = jn_preset(JN_JEEP);
    g.jeep = jn_add_kind(g.world, &jeep, &error);
    require(g.jeep != 0);

    car before = {0};
    for (int frame = 0; frame < SECONDS * FRAME_RATE; frame++) {
        const double steps_due = (double)frame * STEP_RATE / FRAME_RATE;
        while (g.steps + 1 <= steps_due)
            step(&g);
        before = g.cars[0];
        pose_for_drawing(&g, steps_due - g.steps);
    }
    report(&g, before.matrix);

    jn_world_destroy(g.world);
    jn_terrain_destroy(terrain);
    return EXIT_SUCCESS;
}
