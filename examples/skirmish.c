// Four red tanks cross a ridge to attack two blue ones. Each fires at the nearest enemy that it can see; shells dig
// craters and throw hulls, and the dead stay as wrecks.
#include <jounce/jounce.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { RED, BLUE, WRECKS }; // Teams.
enum { ATTACK = 1 };        // An order's tag.
enum { REDS = 4, TANKS = 6, HITS_TO_KILL = 3, STEP_RATE = 30, RELOAD_STEPS = 3 * STEP_RATE, MAX_STEPS = 120 * STEP_RATE };
enum { SAMPLES = 151, CELL = 2, RIDGE_X = 150, GUN_RANGE = 150, BLAST_RADIUS = 6 };

typedef struct tank {
    jn_unit unit;
    uint32_t team;
    int hits, loaded_at;
    double position[3], turret[3];
} tank;

static tank tanks[TANKS];
static jn_world *world;
static jn_error error;

static void require(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static jn_selection first_tanks(size_t count) {
    return jn_strided(&tanks->unit, count, sizeof(tank));
}

// No tank is ever removed, so the indices are in the order of adding.
static tank *tank_of(jn_unit unit) {
    return &tanks[jn_unit_index(unit)];
}

static int number_of(const tank *t) {
    return (int)(t - tanks);
}

// Level ground, but for a ridge that is 8 m high and 80 m wide.
static jn_terrain *create_terrain(void) {
    static float heights[SAMPLES][SAMPLES];
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++)
            heights[row][column] = fmaxf(0, 8 - (float)abs(column * CELL - RIDGE_X) / 5);
    return jn_terrain_create(
        JN_DEF(jn_terrain_def, .heights = *heights, .columns = SAMPLES, .rows = SAMPLES, .cell = {CELL}), &error);
}

static void deploy(void) {
    const jn_kind_def def = jn_preset(JN_TANK);
    const jn_kind kind = jn_add_kind(world, &def, &error);
    require(kind != 0);
    for (int i = 0; i < TANKS; i++) {
        const bool red = i < REDS;
        tanks[i].team = red ? RED : BLUE;
        const jn_in position = red ? jn_point(90, 120 + 20 * i, 0) : jn_point(210, 140 + 20 * (i - REDS), 0);
        require(jn_add_units(world,
                             JN_DEF(jn_units_def, .kind = kind, .count = 1, .position = position,
                                    .heading = jn_same(red ? 0 : JN_PI), .team = jn_same(tanks[i].team)),
                             &tanks[i].unit, &error) == JN_OK);
    }
    require(jn_move(world, first_tanks(REDS),
                    JN_DEF(jn_order_def, .to = {260, 150}, .formation = JN_FORMATION_LINE, .tag = ATTACK),
                    &error) == JN_OK);
}

static size_t find_near(const double point[3], double radius, uint64_t teams, jn_unit units[TANKS]) {
    jn_found *found = JN_DEF(jn_found, .units = units, .capacity = TANKS);
    require(jn_find_in_circles(world, jn_doubles(point, 0), jn_same(radius), 1, teams, found, &error) == JN_OK);
    return found->count;
}

static tank *choose_target(const tank *gunner) {
    const uint64_t others = ~JN_TEAM(gunner->team == RED ? BLUE : RED);
    jn_unit enemy = 0;
    require(
        jn_find_nearest(world,
                        JN_DEF(jn_nearest, .count = 1, .point = jn_doubles(gunner->turret, 0), .radius = jn_same(GUN_RANGE),
                               .skip_teams = jn_u64s(&others, 0), .in_sight = true, .unit = jn_to_u64s(&enemy, 0)),
                        &error) == JN_OK);
    return enemy ? tank_of(enemy) : NULL;
}

static void explode(const double point[3]) {
    require(jn_crater(world, jn_doubles(point, 0), BLAST_RADIUS, 0.3, &error) == JN_OK);
    jn_unit caught[TANKS];
    const size_t count = find_near(point, BLAST_RADIUS, JN_TEAM(RED) | JN_TEAM(BLUE), caught);
    require(jn_impulse(world, jn_list(caught, count), jn_point(0, 0, 3), &error) == JN_OK);
    for (size_t i = 0; i < count; i++) {
        if (++tank_of(caught[i])->hits < HITS_TO_KILL) continue;
        // Paths lead round a unit that holds, and a team of their own keeps wrecks out of searches.
        require(jn_hold(world, jn_one(caught[i]), &error) == JN_OK);
        require(jn_set_team(world, jn_one(caught[i]), jn_same(WRECKS), &error) == JN_OK);
        tank_of(caught[i])->team = WRECKS;
    }
}

static void fight(int step) {
    require(jn_read(world, first_tanks(TANKS),
                    JN_DEF(jn_readout, .capacity = TANKS, .position = jn_to_doubles(tanks->position, sizeof(tank)),
                           .body_point = jn_point(0, 0, 1), .world_point = jn_to_doubles(tanks->turret, sizeof(tank))),
                    &error) == JN_OK);
    for (tank *gunner = tanks; gunner < tanks + TANKS; gunner++) {
        const tank *target = gunner->team != WRECKS && step >= gunner->loaded_at ? choose_target(gunner) : NULL;
        if (!target) continue;
        printf("tank %d fires at tank %d from x = %.0f\n", number_of(gunner), number_of(target), gunner->position[0]);
        const float bearing = jn_atan2((float)(target->position[1] - gunner->position[1]),
                                       (float)(target->position[0] - gunner->position[0]));
        require(jn_recoil(world, jn_one(gunner->unit), jn_same(bearing), jn_same(0.4), &error) == JN_OK);
        explode(target->position);
        gunner->loaded_at = step + RELOAD_STEPS;
    }
}

// An order ends in exactly one event for each of its units, which carries its tag.
static size_t report_ended_orders(void) {
    size_t ended = 0;
    jn_event event;
    for (uint64_t cursor = 0; jn_next_event(world, &cursor, &event);) {
        if (event.tag != ATTACK) continue;
        const tank *t = tank_of(event.unit);
        printf("tank %d: %s at x = %.0f\n", number_of(t), jn_event_name(event.type), t->position[0]);
        ended++;
    }
    return ended;
}

int main(void) {
    jn_terrain *terrain = create_terrain();
    require(terrain != NULL);
    world = jn_world_create(terrain, NULL, &error);
    require(world != NULL);
    deploy();

    size_t under_way = REDS;
    for (int step = 0; step < MAX_STEPS && under_way > 0; step++) {
        fight(step);
        require(jn_step(world, 1.0 / STEP_RATE, &error) == JN_OK);
        under_way -= report_ended_orders();
    }
    for (const tank *t = tanks; t < tanks + TANKS; t++) {
        if (t->team != WRECKS) continue;
        printf("tank %d is a wreck, in a crater %.1f m deep\n", number_of(t),
               -jn_terrain_height(jn_world_terrain(world), t->position[0], t->position[1]));
    }

    jn_world_destroy(world);
    jn_terrain_destroy(terrain);
    return under_way == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
