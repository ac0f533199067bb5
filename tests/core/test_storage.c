// Where and in what order units are stored must never show, whichever way a call goes through them.
#include "support.h"

enum { UNITS = 2500, SIDE = 600 };

typedef struct field {
    scene s;
    jn_unit units[UNITS];
    double places[UNITS][3], headings[UNITS];
} field;

/// Every third unit is of a second kind, whose model has an offset.
static field *field_of(size_t units_a_call, bool two_kinds) {
    field *f = test_calloc(1, sizeof *f);
    f->s = scene_of(bumpy, SIDE, rig(JN_RIDE_SPRUNG));
    uint64_t seed = 7;
    for (int k = 0; k < UNITS; k++) {
        f->places[k][0] = random_between(&seed, 40, SIDE - 40), f->places[k][1] = random_between(&seed, 40, SIDE - 40);
        f->headings[k] = random_between(&seed, -3, 3);
    }
    for (size_t k = 0; k < UNITS; k += units_a_call)
        OK(jn_add_units(f->s.world,
                        JN_DEF(jn_units_def, .kind = 1, .count = units_a_call, .position = jn_doubles(f->places[k], 0),
                               .heading = jn_doubles(f->headings + k, 0)),
                        f->units + k, &error));
    jn_kind_def other = jn_preset(JN_TRUCK);
    other.model_offset[0] = 1, other.model_offset[1] = -2, other.model_offset[2] = 0.5F;
    if (two_kinds)
        OK(jn_set_kind(f->s.world, jn_strided(f->units, UNITS / 3, 3 * sizeof(jn_unit)),
                       jn_add_kind(f->s.world, &other, &error), &error));
    return f;
}

static void end_field(field *f) {
    end_scene(&f->s);
    test_free(f);
}

TEST(sorting_while_units_move_changes_nothing) {
    field *sorted = field_of(UNITS, false), *jumbled = field_of(1, false);
    for (int turn = 0; turn < 2; turn++) {
        field *f = turn ? sorted : jumbled;
        OK(jn_cruise(f->s.world, jn_all(), jn_same(20), jn_same(0.2), &error));
        run(&f->s, 2, 50);
    }
    assert_true(jn_world_hash(sorted->s.world) == jn_world_hash(jumbled->s.world));
    for (int k = 0; k < UNITS; k++) // Each handle still leads to the unit that turned by 0.4 radians from its start.
        NEAR(turn_between(pose_of(&jumbled->s, jumbled->units[k]).heading, jumbled->headings[k] + 0.4), 0, 1e-4);
    end_field(sorted), end_field(jumbled);
}

static void check_matrices(const field *f, jn_selection units) {
    static float matrices[UNITS + 1][17], alone[16];
    static jn_unit handles[UNITS];
    const size_t count = jn_count(f->s.world, units);
    memset(matrices, 0, sizeof matrices);
    jn_readout out = *JN_DEF(jn_readout, .capacity = UNITS, .rewind = 0.3, .origin = {200, 300, 4});
    out.matrix = jn_to_floats(*matrices, sizeof *matrices), out.unit = jn_to_u64s(handles, 0);
    OK(jn_read(f->s.world, units, &out, &error));
    for (size_t row = 0; row < count; row++) {
        double exact[16];
        out.unit = (jn_out){0}, out.matrix = jn_to_doubles(exact, 0);
        OK(jn_read(f->s.world, jn_one(handles[row]), &out, &error));
        out.matrix = jn_to_floats(alone, 0);
        OK(jn_read(f->s.world, jn_one(handles[row]), &out, &error));
        assert_memory_equal(matrices[row], alone, sizeof alone);
        for (int k = 0; k < 16; k++)
            NEAR(alone[k], exact[k], 3e-7 * (fabs(exact[k]) + 4));
        assert_true(matrices[row][16] == 0);
    }
    assert_true(matrices[count][15] == 0);
}

TEST(a_bulk_read_gives_each_row_what_its_unit_gives_alone) {
    field *f = field_of(UNITS, true);
    OK(jn_cruise(f->s.world, jn_list(f->units, UNITS / 2), jn_same(9), jn_same(0.3), &error));
    run(&f->s, 1, 20);
    BETWEEN(info_of(f->s.world).awake, UNITS / 2.0, UNITS - 100.0);
    check_matrices(f, jn_all());
    OK(jn_remove(f->s.world, jn_list(f->units, 30), &error));
    OK(jn_withdraw(f->s.world, jn_list(f->units + 30, 200), &error));
    jn_unit backwards[600];
    for (int k = 0; k < 600; k++)
        backwards[k] = f->units[UNITS - 1 - 4 * k];
    const jn_selection selections[] = {jn_all(), jn_all_of(2), jn_withdrawn(), jn_list(backwards, 600),
                                       jn_list(backwards, 20)};
    for (size_t k = 0; k < COUNT_OF(selections); k++)
        check_matrices(f, selections[k]);
    backwards[5] = backwards[500];
    check_matrices(f, jn_list(backwards, 600));
    check_matrices(f, jn_all_of(1));
    end_field(f);
}

TEST(placing_in_bulk_is_placing_one_by_one) {
    field *bulk = field_of(UNITS, true), *single = field_of(UNITS, true);
    for (int frame = 0; frame < 12; frame++) {
        const size_t first = frame % 2 ? 100 : 0, count = UNITS - first;
        for (int k = 0; k < UNITS; k++) // Half stand still until they sleep, and are then woken.
            bulk->places[k][0] += k % 2 || frame > 9 ? 0.4 : 0;
        OK(jn_place(bulk->s.world, first ? jn_list(bulk->units + first, count) : jn_all(),
                    jn_doubles(bulk->places[first], 0), jn_doubles(bulk->headings + first, 0), &error));
        for (size_t k = first; k < UNITS; k++)
            OK(jn_place(single->s.world, jn_one(single->units[k]), jn_doubles(bulk->places[k], 0),
                        jn_same(bulk->headings[k]), &error));
        run(&bulk->s, 0.1, 10), run(&single->s, 0.1, 10);
        assert_true(jn_world_hash(bulk->s.world) == jn_world_hash(single->s.world));
        if (frame == 9) assert_true(info_of(bulk->s.world).awake < UNITS - 100);
    }
    NEAR(pose_of(&bulk->s, bulk->units[200]).x, bulk->places[200][0], 1e-5);
    end_field(bulk), end_field(single);
}

TEST(an_edit_far_away_changes_no_ride) {
    field *plain = field_of(UNITS, true), *edited = field_of(UNITS, true);
    OK(jn_crater(edited->s.world, jn_point(5, 5, 0), 3, 1, &error));
    for (int turn = 0; turn < 2; turn++) {
        field *f = turn ? plain : edited;
        OK(jn_cruise(f->s.world, jn_all(), jn_same(10), jn_same(0.2), &error));
        run(&f->s, 0.5, 60);
    }
    for (int k = 0; k < UNITS; k++) {
        const pose a = pose_of(&plain->s, plain->units[k]), b = pose_of(&edited->s, edited->units[k]);
        assert_true(a.z == b.z && a.pitch == b.pitch && a.roll == b.roll);
    }
    end_field(plain), end_field(edited);
}
