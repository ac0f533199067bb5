#include "golden_scenes.h"

#include "random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 129, MOST_UNITS = 4000 };

static jn_error error;

static void must(jn_status status) {
    if (status == JN_OK) return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(1);
}

typedef struct stage {
    jn_terrain *terrain;
    jn_world *world;
    uint64_t seed;
    size_t count;
    jn_unit units[MOST_UNITS];
    float rows[MOST_UNITS][16];
} stage;

/// Multiples of 1/64, made with integers alone, so that the host's rounding mode cannot change the input.
static float draw(stage *s, int low, int high) {
    return (float)(low * 64 + random_below(&s->seed, (high - low) * 64)) / 64;
}

static jn_in column(stage *s, int first, int width, int low, int high) {
    for (size_t row = 0; row < MOST_UNITS; row++)
        for (int k = first; k < first + width; k++)
            s->rows[row][k] = draw(s, low, high);
    return jn_floats(&s->rows[0][first], sizeof s->rows[0]);
}

static jn_in spots(stage *s) {
    return column(s, 0, 2, 0, 190);
}

static stage *open_stage(const jn_world_def *def, jn_diagonal diagonal, double water) {
    static float heights[SIDE * SIDE];
    static stage s;
    memset(&s, 0, sizeof s);
    must(jn_generate_landscape(JN_DEF(jn_landscape_def, .columns = SIDE, .rows = SIDE, .cell = {3, 4}, .seed = 7), heights,
                               &error));
    s.terrain =
        jn_terrain_create(JN_DEF(jn_terrain_def, .heights = heights, .columns = SIDE, .rows = SIDE, .cell = {1.5, 1.75},
                                 .diagonal = diagonal, .has_water = water != 0, .water_level = water),
                          &error);
    s.world = jn_world_create(s.terrain, def, &error);
    must(s.world ? JN_OK : error.status);
    s.seed = 5;
    return &s;
}

static void enlist(stage *s, jn_kind_def def, size_t count) {
    const jn_kind kind = jn_add_kind(s->world, &def, &error);
    const jn_in position = spots(s), heading = column(s, 3, 1, -4, 4);
    must(jn_add_units(s->world,
                      JN_DEF(jn_units_def, .kind = kind, .count = count, .position = position, .heading = heading),
                      s->units + s->count, &error));
    s->count += count;
}

/// Every nth unit, so that neighbours in a vector do different things.
static jn_selection every(const stage *s, size_t nth, size_t first) {
    return jn_strided(s->units + first, (s->count - first + nth - 1) / nth, nth * sizeof(jn_unit));
}

static void play_between(stage *s, int first, int end) {
    for (int step = first; step < end; step++)
        must(jn_step(s->world, step % 7 ? 1.0 / 64 : 0.125, &error));
}

static void play(stage *s, int steps) {
    play_between(s, 0, steps);
}

/// What is read must have the same bits too.
static uint64_t close_stage(stage *s) {
    uint64_t hash = jn_world_hash(s->world);
    for (int pass = 0; pass < 2; pass++) {
        jn_readout readout = {.struct_size = sizeof readout, .capacity = MOST_UNITS};
        *(pass ? &readout.matrix : &readout.quaternion) = jn_to_floats(*s->rows, sizeof s->rows[0]);
        must(jn_read(s->world, jn_all(), &readout, &error));
        for (size_t k = 0; k < jn_count(s->world, jn_all()) * 16; k++) {
            uint32_t bits = 0;
            memcpy(&bits, &s->rows[k / 16][k % 16], sizeof bits);
            hash = golden_mix(hash, bits);
        }
    }
    jn_world_destroy(s->world);
    jn_terrain_destroy(s->terrain);
    return hash;
}

static void cruise_and_place(stage *s) {
    const jn_in speed = column(s, 4, 1, -5, 15), turn = column(s, 5, 1, -1, 1), heading = column(s, 3, 1, -4, 4);
    must(jn_cruise(s->world, every(s, 2, 0), speed, turn, &error));
    play(s, 10);
    for (int round = 0; round < 4; round++) {
        must(jn_place(s->world, every(s, 7, 1), column(s, 0, 2, 60, 62), heading, &error));
        const jn_in position = spots(s), velocity = column(s, 6, 2, -9, 9);
        must(jn_place_moving(s->world, every(s, 11, 2), position, heading, velocity, turn, &error));
        play(s, round * 2);
    }
    must(jn_withdraw(s->world, every(s, 13, 3), &error));
    must(jn_set_kind(s->world, every(s, 5, 4), 2, &error));
    must(jn_teleport(s->world, every(s, 26, 3), spots(s), heading, &error));
    must(jn_remove(s->world, every(s, 17, 5), &error));
    play(s, 16);
}

static uint64_t planar_motion(const jn_world_def *def) {
    stage *s = open_stage(def, JN_DIAGONAL_ALTERNATE, 0);
    jn_kind_def classic = jn_preset(JN_APC);
    classic.ride = JN_RIDE_CLASSIC;
    enlist(s, classic, 1203);
    enlist(s, jn_preset(JN_INFANTRY), 301);
    cruise_and_place(s);
    return close_stage(s);
}

static void enlist_every_preset(stage *s, size_t each) {
    for (jn_preset_id preset = 0; jn_preset_name(preset); preset++)
        enlist(s, jn_preset(preset), each);
}

static uint64_t every_ride(const jn_world_def *def) {
    stage *s = open_stage(def, JN_DIAGONAL_NW_SE, 0);
    enlist_every_preset(s, 101);
    jn_kind_def conforming = jn_preset(JN_TRUCK);
    conforming.ride = JN_RIDE_CONFORM;
    enlist(s, conforming, 99);
    must(jn_stand_on_plane(s->world, every(s, 9, 1), jn_point(90, 90, 30), jn_point(1, -1, 8), &error));
    cruise_and_place(s);
    return close_stage(s);
}

static uint64_t driving(const jn_world_def *def) {
    stage *s = open_stage(def, JN_DIAGONAL_SW_NE, 0);
    enlist_every_preset(s, 150);
    must(jn_set_scales(s->world, every(s, 4, 0), column(s, 8, 1, 0, 3), jn_same(2), &error));
    for (size_t round = 0; round < 4; round++) {
        const jn_in throttle = column(s, 4, 1, -1, 1), steer = column(s, 5, 1, -1, 1);
        must(jn_drive(s->world, every(s, 2, round), throttle, steer, jn_none(), &error));
        must(jn_stop(s->world, every(s, 7, round), &error));
        must(jn_impulse(s->world, every(s, 5, round), column(s, 6, 3, -12, 12), &error));
        must(jn_recoil(s->world, every(s, 3, round), steer, jn_same(0.5), &error));
        play(s, 14);
        jn_kind_def retuned = jn_preset(round % 2 ? JN_APC8 : JN_APC);
        retuned.damping = 0.25F;
        must(jn_retune_kind(s->world, 1, &retuned, &error));
    }
    return close_stage(s);
}

static uint64_t edits_and_water(const jn_world_def *def) {
    stage *s = open_stage(def, JN_DIAGONAL_ALTERNATE, 9);
    enlist_every_preset(s, 120);
    jn_kind_def fussy = jn_preset(JN_JEEP);
    fussy.surface_speed[1] = 0, fussy.surface_speed[2] = 0.5F;
    enlist(s, fussy, 200);
    const jn_in throttle = column(s, 4, 1, -1, 1), steer = column(s, 5, 1, -1, 1);
    must(jn_drive(s->world, every(s, 2, 0), throttle, steer, jn_none(), &error));
    for (int round = 0; round < 6; round++) {
        const float x = draw(s, 0, 190), y = draw(s, 0, 190);
        const jn_area area = {{{x, y}, {x + 40, y - 25}}, draw(s, -3, 3)};
        must(jn_crater(s->world, jn_point(y, x, 0), 14, 3, &error));
        must(round % 2 ? jn_raise(s->world, area, 1.5, &error) : jn_flatten(s->world, area, 12, 9, &error));
        must(jn_paint(s->world, area, (uint8_t)(round % 3), &error));
        play(s, 10);
    }
    return close_stage(s);
}

/// Moves the stage to a new terrain and world through a snapshot, and returns the hash of its bytes.
static uint64_t save_and_resume(stage *s, const jn_world_def *def) {
    static uint8_t bytes[1 << 21];
    size_t size = 0;
    must(jn_save(s->world, JN_WITH_MAP, bytes, sizeof bytes, &size, &error));
    jn_world_destroy(s->world);
    jn_terrain_destroy(s->terrain);
    s->terrain = jn_snapshot_terrain(bytes, size, NULL, &error);
    s->world = s->terrain ? jn_world_create(s->terrain, def, &error) : NULL;
    must(s->world ? jn_restore(s->world, bytes, size, &error) : error.status);
    uint64_t hash = size;
    for (size_t k = 0; k < size; k++)
        hash = golden_mix(hash, bytes[k]);
    return hash;
}

/// Given `saved`, it breaks off one step after new orders, among queued ones and searches.
static uint64_t battle(const jn_world_def *def, uint64_t *saved) {
    stage *s = open_stage(def, JN_DIAGONAL_SW_NE, 4);
    enlist_every_preset(s, 30);
    must(jn_set_team(s->world, every(s, 2, 0), jn_same(1), &error));
    must(jn_hold(s->world, every(s, 19, 0), &error));
    // A table, since clang converts a size_t of 0 to -0.0 when the host rounds down.
    static const double angles[] = {0, 1, 2, 3, 4};
    for (size_t round = 0; round < 5; round++) {
        const float x = draw(s, 0, 190), y = draw(s, 0, 190);
        must(jn_add_obstacle(s->world, (jn_area){{{y, x}, {y + 30, x + 6}}, angles[round]},
                             round ? JN_EVERYONE : JN_CATEGORY_FOOT, &error)
                 ? JN_OK
                 : error.status);
        must(jn_move(s->world, every(s, 3, round),
                     JN_DEF(jn_order_def, .to = {x, y}, .queue = round > 2, .formation = (jn_formation)round,
                            .has_facing = round % 2),
                     &error));
        must(jn_move(s->world, every(s, 23, round), JN_DEF(jn_order_def, .target = s->units[round + 1]), &error));
        must(jn_follow(s->world, every(s, 29, round), spots(s), 4, NULL, &error));
        must(jn_crater(s->world, jn_point(x, x, 0), 9, 4, &error));
        play(s, 1);
        if (saved && round == 3) *saved = save_and_resume(s, def);
        play_between(s, 1, 24);
    }
    return close_stage(s);
}

static uint64_t unbroken_battle;

static uint64_t orders(const jn_world_def *def) {
    unbroken_battle = battle(def, NULL);
    return unbroken_battle;
}

/// Comes after `orders`, and must end as that did.
static uint64_t snapshot(const jn_world_def *def) {
    uint64_t saved = 0;
    if (battle(def, &saved) == unbroken_battle) return saved;
    (void)fprintf(stderr, "the battle that was resumed from a snapshot ended differently\n");
    exit(1);
}

/// Rigs and crushers on a viaduct and among towers, with a break for a snapshot. The fog is part of the result.
static uint64_t battlefield(const jn_world_def *def) {
    enum { EACH = 6, CELLS = 48 };
    static const double joints[][3] = {{20, 100, 0}, {70, 110, 7}, {120, 100, 7}, {170, 110, 0}};
    stage *s = open_stage(def, JN_DIAGONAL_SW_NE, 0);
    must(jn_flatten(s->world, (jn_area){{{0, 70}, {190, 140}}, 0}, 0, 50, &error));
    for (int k = 0; k < 3; k++) {
        jn_deck_def deck = {.struct_size = sizeof deck, .width = 9};
        memcpy(deck.from, joints[k], sizeof deck.from), memcpy(deck.to, joints[k + 1], sizeof deck.to);
        must(jn_add_deck(s->world, &deck, &error) ? JN_OK : error.status);
    }
    const jn_obstacle_def tower = {sizeof tower, JN_OBSTACLE_CIRCLE, .height = 9, .centre = {60, 80}, .radius = 6};
    const jn_obstacle_def wedge = {sizeof wedge, JN_OBSTACLE_POLYGON, .height = 4,
                                   .corners = {{120, 120}, {140, 125}, {125, 140}}, .corner_count = 3};
    must(jn_add_shaped_obstacle(s->world, &tower, &error) && jn_add_shaped_obstacle(s->world, &wedge, &error)
             ? JN_OK
             : error.status);
    jn_kind_def crusher = jn_preset(JN_TANK);
    crusher.crushes = JN_STEERING_BIT(JN_STEERING_FOOT);
    enlist(s, jn_preset(JN_TRUCK), EACH), enlist(s, jn_preset(JN_GUN), EACH);
    enlist(s, crusher, EACH), enlist(s, jn_preset(JN_INFANTRY), EACH);
    for (size_t k = 0; k < EACH; k++)
        must(jn_hitch(s->world, s->units[EACH + k], s->units[k], &error));
    must(jn_teleport(s->world, jn_one(s->units[0]), jn_point(62, 108, 9), jn_none(), &error));
    must(jn_teleport(s->world, every(s, 10, 12), jn_point(100, 85, 0), jn_none(), &error));
    must(jn_set_team(s->world, every(s, 1, 20), jn_same(1), &error));
    must(jn_move(s->world, every(s, 2, 0), JN_DEF(jn_order_def, .to = {110, 102, 9}), &error));
    must(jn_move(s->world, every(s, 2, 1), JN_DEF(jn_order_def, .to = {95, 105, 0}), &error));
    play(s, 60);
    uint64_t hash = save_and_resume(s, def);
    play(s, 60);
    static uint8_t cells[CELLS * CELLS];
    must(jn_mark_visible(
        s->world, JN_DEF(jn_observers, .count = 4, .position = spots(s), .eye_height = jn_same(2), .range = jn_same(90)),
        JN_DEF(jn_fog_grid, .cells = cells, .columns = CELLS, .rows = CELLS, .cell = 4, .clear = true), &error));
    for (size_t k = 0; k < sizeof cells; k++)
        hash = golden_mix(hash, cells[k]);
    return golden_mix(hash, close_stage(s));
}

const golden_scene golden_scenes[] = {
    {"planar motion", planar_motion, 0x96249E30CDA9D716U},
    {"every ride", every_ride, 0x5FEB3027D877B894U},
    {"driving", driving, 0x13B7D8A0FD0B4AE6U},
    {"edits and water", edits_and_water, 0xC2E97513C668CF7EU},
    {"battlefield", battlefield, 0x1507C08BAA3EED1AU},
    {"orders", orders, 0xA02F070099A7B7E1U},
    {"snapshot", snapshot, 0x267DA27120CB341DU},
    {NULL, NULL, 0},
};
