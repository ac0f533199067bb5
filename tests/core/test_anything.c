// Random kinds on random ground, at random rates, under random commands: no NaN, no sinking and no runaway.
#include "support.h"

enum { SIDE = 48, UNITS = 12 };

static float scaled(uint64_t *seed, double low, double high) {
    return (float)(low * pow(high / low, random_between(seed, 0, 1)));
}

static jn_kind_def random_kind(uint64_t *seed) {
    for (;;) {
        jn_kind_def def = rig(random_below(seed, 5) ? JN_RIDE_SPRUNG : JN_RIDE_CONFORM);
        const float length = scaled(seed, 0.3, 20);
        def.wheel_count = 3 + random_below(seed, 18);
        for (int k = 0; k < 2 * def.wheel_count; k++)
            def.wheels[k / 2][k % 2] = length * (float)random_between(seed, -0.5, 0.5);
        for (int k = 0; k < 3; k++)
            def.size[k] = length * scaled(seed, 0.1, 2);
        def.steering = random_below(seed, 3);
        def.ride_height = length * scaled(seed, 0.02, 1), def.travel = scaled(seed, 0.002, 2);
        def.frequency = scaled(seed, 0.1, 20), def.damping = random_below(seed, 8) ? scaled(seed, 0.02, 4) : 0;
        def.lean = (float)random_between(seed, 0, 2), def.max_speed = scaled(seed, 1, 30),
        def.acceleration = scaled(seed, 0.1, 1000);
        def.turn_radius = scaled(seed, 0.1, 30), def.turn_rate = scaled(seed, 0.1, 100),
        def.max_slope = scaled(seed, 0.1, 1.57);
        if (jn_kind_check(&def, NULL) == JN_OK) return def;
    }
}

static jn_terrain *random_ground(uint64_t *seed, double *top) {
    float heights[SIDE * SIDE];
    const double rough = scaled(seed, 0.01, 3), wall = scaled(seed, 0.1, 20), cell = scaled(seed, 0.5, 4);
    for (int k = 0; k < SIDE * SIDE; k++)
        heights[k] = (float)(random_between(seed, 0, rough) + (k % SIDE > 20 ? wall : 0));
    *top = rough + wall;
    return jn_terrain_create(JN_DEF(jn_terrain_def, .heights = heights, .columns = SIDE, .rows = SIDE, .cell = {cell},
                                    .diagonal = random_below(seed, 3)),
                             &error);
}

/// Returns the upward speed that it gave.
static double random_command(scene *s, jn_unit unit, uint64_t *seed) {
    const jn_selection one = jn_one(unit);
    const double a = random_between(seed, -1, 1), b = random_between(seed, -1, 1);
    const pose p = pose_of(s, unit);
    switch (random_below(seed, 8)) {
    case 0: OK(jn_cruise(s->world, one, jn_same(30 * a), jn_same(3 * b), &error)); break;
    case 1:
        OK(jn_place_moving(s->world, one, jn_point(p.x + a, p.y + b, 0), jn_same(p.heading + a),
                           jn_point(20 * b, 20 * a, 0), jn_same(b), &error));
        break;
    case 2: OK(jn_teleport(s->world, one, jn_point(11 + 10 * a, 11 + 10 * b, 0), jn_same(9 * a), &error)); break;
    case 3: OK(jn_impulse(s->world, one, jn_point(9 * a, 9 * b, 9 * a), &error)); return fmax(p.velocity[2] + 9 * a, 0);
    case 4: OK(jn_recoil(s->world, one, jn_same(9 * a), jn_same(50 + 50 * b), &error)); break;
    case 5: OK(jn_stop(s->world, one, &error)); break;
    default: drive(s, unit, a, b, 0);
    }
    return 0;
}

static void play_at_random(uint64_t seed) {
    double top = 0, fastest[UNITS] = {0};
    jn_terrain *terrain = random_ground(&seed, &top);
    scene s = scene_on(terrain, random_kind(&seed));
    const bool sprung = s.def.ride == JN_RIDE_SPRUNG;
    const double rebound = JN_GRAVITY / (2 * JN_PI * s.def.frequency), longest = scaled(&seed, 0.004, 0.2);
    jn_unit units[UNITS];
    for (int k = 0; k < UNITS; k++)
        units[k] = add_unit(&s, 1 + 1.5 * k, 10, k);
    for (int step = 0; step < 80; step++) {
        const int chosen = random_below(&seed, UNITS);
        fastest[chosen] = fmax(fastest[chosen], random_command(&s, units[chosen], &seed));
        for (int k = 0; k < UNITS; k++)
            fastest[k] = fmax(fastest[k], fabs(pose_of(&s, units[k]).speed));
        OK(jn_step(s.world, random_between(&seed, 0.2, 1) * longest, &error));
        for (int k = 0; k < UNITS; k++) {
            const pose p = pose_of(&s, units[k]);
            NEAR(p.pitch, 0, JN_MAX_TILT + 1e-5), NEAR(p.roll, 0, JN_MAX_TILT + 1e-5), NEAR(p.speed, 0, 100);
            fastest[k] = fmax(fastest[k], fabs(p.speed));
            const double most = fmax(fmax(fastest[k], fmaxf(s.def.max_speed, s.def.reverse_speed)), rebound) + 0.01;
            BETWEEN(p.z, -60, top + 2 * s.def.ride_height + 120 + most * most);
            if (sprung) BETWEEN(p.velocity[2], -1000, most);
            // Near the tilt's limit the kernel's sine is 1e-4 off, which a wall can multiply by its slope.
            if (sprung)
                BETWEEN(widest_gap(&s, &p), -1e4, s.def.travel + (fmax(fabs(p.pitch), fabs(p.roll)) > 0.7 ? 0.1 : 0.005));
        }
    }
    end_scene(&s);
}

TEST(nothing_that_is_accepted_explodes) {
    const char *cases = getenv("JOUNCE_CASES");
    for (long seed = cases ? strtol(cases, NULL, 10) : 60; seed > 0; seed--)
        play_at_random((uint64_t)seed * 7919);
}
