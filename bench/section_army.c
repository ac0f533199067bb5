// An army whose groups all change places at once, among buildings, on one thread.
#include "bench.h"
#include "scene.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 2049, GROUPS = 500, RANKS = 10, FILES = 20, GROUP = RANKS * FILES, UNITS = GROUPS * GROUP };
enum { PLOTS_A_SIDE = 23, BUILDINGS = (PLOTS_A_SIDE - 1) * (PLOTS_A_SIDE - 1), STEPS = 180 };

// Each group has a square plot, with room to spare for the buildings at its corners.
static const double plot_side = (SAMPLES - 1.0) / PLOTS_A_SIDE, rank_gap = 6, file_gap = 3;
static const double least_building = 8, greatest_building = 18, least_speed_under_way = 0.5;

static double plot_centre(int plot, int axis) {
    const int place = axis ? plot / PLOTS_A_SIDE : plot % PLOTS_A_SIDE;
    return (place + 0.5) * plot_side;
}

static void draw_up(course *courses) {
    for (int i = 0; i < UNITS; i++) {
        const int plot = i / GROUP, rank = i % GROUP / FILES, file = i % FILES;
        courses[i] = (course){.position = {plot_centre(plot, 0) + (rank - (RANKS - 1) / 2.0) * rank_gap,
                                           plot_centre(plot, 1) + (file - (FILES - 1) / 2.0) * file_gap}};
    }
}

static void add_buildings(jn_world *world, uint64_t *state) {
    for (int row = 1; row < PLOTS_A_SIDE; row++) {
        for (int column = 1; column < PLOTS_A_SIDE; column++) {
            const double x = column * plot_side, y = row * plot_side;
            const double half = random_between(state, least_building, greatest_building) / 2;
            const jn_area area = {{{x - half, y - half}, {x + half, y + half}}, random_between(state, 0, JN_PI)};
            jn_error error;
            require(jn_add_obstacle(world, area, UINT32_MAX, &error) != 0, error.message);
        }
    }
}

static double time_preparing(jn_world *world) {
    const jn_area whole_map = {.corners = {{0, 0}, {SAMPLES - 1, SAMPLES - 1}}};
    jn_error error;
    const double start = clock_seconds();
    require(jn_prepare_paths(world, 1, whole_map, &error) == JN_OK, error.message);
    return clock_seconds() - start;
}

// The shuffle is Sattolo's, which leaves no group on its own plot.
static double time_ordering(jn_world *world, uint64_t *state) {
    int goals[GROUPS] = {0};
    for (int i = 1; i < GROUPS; i++) {
        const int other = (int)random_between(state, 0, i);
        goals[i] = goals[other];
        goals[other] = i;
    }
    jn_unit *units = list_units(world);
    const double start = clock_seconds();
    for (size_t i = 0; i < GROUPS; i++) {
        jn_error error;
        const jn_order_def *order = JN_DEF(jn_order_def, .to = {plot_centre(goals[i], 0), plot_centre(goals[i], 1)});
        require(jn_move(world, jn_list(&units[i * GROUP], GROUP), order, &error) == JN_OK, error.message);
    }
    const double seconds = clock_seconds() - start;
    free(units);
    return seconds;
}

static void print_motion(const jn_world *world) {
    vehicle_state *states = allocate(UNITS, sizeof *states);
    read_world(world, states, UNITS);
    double under_way = 0, speed = 0;
    for (size_t i = 0; i < UNITS; i++) {
        under_way += fabs(states[i].speed) >= least_speed_under_way;
        speed += fabs(states[i].speed);
    }
    const jn_world_info info = describe_world(world);
    printf("\nAt the end %.0f%% are under way (%.1f m/s or more) and %.0f%% awake; the mean speed is %.1f m/s, and the "
           "world holds %.0f MB.\n",
           100 * under_way / UNITS, least_speed_under_way, 100 * (double)info.awake / UNITS, speed / UNITS,
           (double)info.bytes / 1e6);
    free(states);
}

void section_army(void) {
    scene hills = scene_create(SAMPLES, UNITS);
    draw_up(hills.courses);
    const jn_kind_def jeep = jn_preset(JN_JEEP);
    jn_world *world = parked_world(&hills, &jeep, NULL);
    uint64_t state = 1;
    add_buildings(world, &state);
    printf("%d sprung jeeps in groups of %d among %d buildings on %d x %d rolling hills; %d steps at 60 Hz; one "
           "thread.\n\n",
           UNITS, GROUP, BUILDINGS, SAMPLES, SAMPLES, STEPS);
    const double preparing = time_preparing(world), ordering = time_ordering(world, &state);

    const contender army = {.step = step_world, .context = world};
    double seconds[STEPS];
    for (int i = 0; i < STEPS; i++)
        seconds[i] = time_steps(&army, 1);
    const double first = seconds[0];
    sort_seconds(seconds, STEPS);
    puts("| ms to prepare paths | to give all orders | first step | median step | worst step | ns a unit, median |");
    puts("|--------------------:|-------------------:|-----------:|------------:|-----------:|------------------:|");
    printf("| %19.0f | %18.1f | %10.1f | %11.1f | %10.1f | %17.0f |\n", 1e3 * preparing, 1e3 * ordering, 1e3 * first,
           1e3 * seconds[STEPS / 2], 1e3 * seconds[STEPS - 1], 1e9 * seconds[STEPS / 2] / UNITS);
    print_motion(world);
    report_at_most("the worst step over the median", seconds[STEPS - 1] / seconds[STEPS / 2], 3);

    jn_world_destroy(world);
    scene_destroy(&hills);
}
