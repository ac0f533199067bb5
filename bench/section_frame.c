// A whole frame of a game that moves its own units: a place for each, a step, and matrices for drawing between steps.
#include "bench.h"
#include "scene.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 1025 };
enum { PLACING, STEPPING, READING, PARTS };

/// A unit as a game might keep it.
typedef struct entity {
    jn_unit unit;
    float position[3], heading;
} entity;

typedef struct game {
    const scene *hills;
    jn_world *world;
    entity *entities;
    float (*matrices)[16]; ///< Each on one cache line, as in a buffer for drawing.
    jn_selection units;
    int frames;
} game;

// The game's own work, which is not timed.
static void move_entities(game *own) {
    own->frames++;
    for (size_t i = 0; i < own->hills->units; i++) {
        const course *path = &own->hills->courses[i];
        const double heading = path->heading + path->turn_rate * own->frames * STEP_SECONDS,
                     radius = path->speed / path->turn_rate;
        own->entities[i].position[0] = (float)(path->position[0] + radius * (sin(heading) - sin(path->heading)));
        own->entities[i].position[1] = (float)(path->position[1] - radius * (cos(heading) - cos(path->heading)));
        own->entities[i].heading = (float)heading;
    }
}

static void play_frame(game *own, double seconds[PARTS]) {
    move_entities(own);
    const jn_in position = jn_floats(own->entities->position, sizeof(entity)),
                heading = jn_floats(&own->entities->heading, sizeof(entity));
    const jn_readout *readout =
        JN_DEF(jn_readout, .capacity = own->hills->units, .rewind = 0.5, .matrix = jn_to_floats(*own->matrices, 0));
    jn_error error;
    const double start = clock_seconds();
    require(jn_place(own->world, own->units, position, heading, &error) == JN_OK, error.message);
    const double placed = clock_seconds();
    step_world(own->world);
    const double stepped = clock_seconds();
    require(jn_read(own->world, own->units, readout, &error) == JN_OK, error.message);
    seconds[READING] = clock_seconds() - stepped;
    seconds[STEPPING] = stepped - placed;
    seconds[PLACING] = placed - start;
}

// Half a step back, a matrix is within half a step's travel of its entity.
static void require_matrices_follow(const game *own) {
    for (size_t i = 0; i < own->hills->units; i++) {
        const float *at = own->entities[i].position, *matrix = own->matrices[i];
        const double behind = hypotf(matrix[12] - at[0], matrix[13] - at[1]);
        require(fabs(behind - own->hills->courses[i].speed * STEP_SECONDS / 2) < 0.005,
                "a matrix is not where its unit was");
    }
}

/// Returns the median frame's time over its step's.
static double measure_row(size_t units, bool by_handles) {
    scene hills = scene_create(SAMPLES, units);
    const jn_kind_def kind = four_wheeler(JN_RIDE_SPRUNG);
    game own = {&hills,
                parked_world(&hills, &kind, NULL),
                allocate(units, sizeof(entity)),
                allocate_lines(units * sizeof *own.matrices),
                jn_all(),
                0};

    jn_error error;
    require(jn_read(own.world, jn_all(),
                    JN_DEF(jn_readout, .capacity = units, .unit = jn_to_u64s(&own.entities->unit, sizeof(entity))),
                    &error) == JN_OK,
            error.message);
    if (by_handles) own.units = jn_strided(&own.entities->unit, units, sizeof(entity));

    const size_t frames = (size_t)ROUNDS * steps_for(units);
    double *times = allocate((PARTS + 1) * frames, sizeof *times), *ratios = times + PARTS * frames;
    for (size_t frame = 0; frame < frames; frame++) {
        double seconds[PARTS];
        play_frame(&own, seconds);
        for (size_t part = 0; part < PARTS; part++)
            times[part * frames + frame] = seconds[part];
        ratios[frame] = (seconds[PLACING] + seconds[STEPPING] + seconds[READING]) / seconds[STEPPING];
    }
    require_matrices_follow(&own);
    printf("| %7zu | %-9s |", units, by_handles ? "handles" : "jn_all");
    for (size_t part = 0; part <= PARTS; part++) {
        sort_seconds(times + part * frames, frames);
        if (part < PARTS) printf(" %8.1f |", 1e9 * times[part * frames + frames / 2] / (double)units);
    }
    const double ratio = ratios[frames / 2];
    printf(" %15.2f |\n", ratio);
    free(times);
    free(own.entities);
    free(own.matrices);
    jn_world_destroy(own.world);
    scene_destroy(&hills);
    return ratio;
}

void section_frame(void) {
    puts("Nanoseconds a unit, for sprung four-wheelers in random order; one thread.\n");
    puts("|   units | selection | jn_place |  jn_step |  jn_read | frame over step |");
    puts("|--------:|-----------|---------:|---------:|---------:|----------------:|");
    double worst[2] = {0};
    for (size_t units = 10000; units <= 1000000; units *= 10)
        for (int by_handles = 0; by_handles < 2; by_handles++)
            worst[units > 100000] = fmax(worst[units > 100000], measure_row(units, by_handles));
    putchar('\n');
    report_at_most("the worst frame over its step, up to 100,000 units", worst[0], 3);
    report_at_most("for a million", worst[1], 3);
}
