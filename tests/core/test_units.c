// Handles, storage and refusals.
#include "support.h"

typedef struct shadow {
    jn_unit unit;
    jn_kind kind;
    bool withdrawn;
    double x, speed;
} shadow;

enum { MOST = 90 };

static void change_at_random(scene *s, shadow *one, uint64_t *seed) {
    const int choice = random_below(seed, 6);
    const jn_selection selected = jn_one(one->unit);
    if (!one->unit) {
        *one = (shadow){.kind = s->kind, .x = random_between(seed, 10, 20)};
        one->unit = add_unit(s, one->x, 5, 0);
        OK(jn_set_user(s->world, jn_one(one->unit), jn_u64s(&one->unit, 0), &error));
    } else if (choice == 0) {
        OK(jn_remove(s->world, jn_list((jn_unit[]){one->unit, one->unit}, 2), &error));
        assert_false(jn_exists(s->world, one->unit));
        one->unit = 0;
    } else if (choice == 1) {
        OK(jn_withdraw(s->world, selected, &error));
        one->withdrawn = true, one->speed = 0;
    } else if (choice == 2) {
        *one = (shadow){one->unit, one->kind, false, random_between(seed, 10, 20), 0};
        OK(jn_teleport(s->world, selected, jn_point(one->x, 5, 0), jn_none(), &error));
    } else if (choice == 3) {
        one->kind = 1 + (jn_kind)random_below(seed, 2);
        OK(jn_set_kind(s->world, selected, one->kind, &error));
    } else if (!one->withdrawn) {
        one->speed = choice == 4 ? 0 : random_between(seed, -0.1, 0.1);
        OK(jn_cruise(s->world, selected, jn_same(one->speed), jn_none(), &error));
    }
}

static void check_against(const scene *s, const shadow *shadows, jn_selection selection) {
    struct row {
        jn_unit unit, user;
        uint32_t kind;
        double at[3];
    } rows[MOST];
    OK(jn_read(s->world, selection,
               JN_DEF(jn_readout, .capacity = MOST, .unit = jn_to_u64s(&rows->unit, sizeof *rows),
                      .user = jn_to_u64s(&rows->user, sizeof *rows), .kind = jn_to_u32s(&rows->kind, sizeof *rows),
                      .position = jn_to_doubles(rows->at, sizeof *rows)),
               &error));
    const size_t count = jn_count(s->world, selection);
    size_t found = 0;
    for (size_t row = 1; row < count; row++)
        assert_true(rows[row - 1].unit < rows[row].unit);
    for (const shadow *one = shadows; one < shadows + MOST; one++) {
        if (!one->unit || one->withdrawn != (selection.selector == JN_SELECT_WITHDRAWN) ||
            (selection.kind && one->kind != selection.kind))
            continue;
        const struct row *row = rows;
        while (row < rows + count && row->unit != one->unit)
            row++;
        assert_true(row < rows + count && row->user == one->unit && row->kind == one->kind);
        NEAR(row->at[0], one->x, 1e-5), NEAR(row->at[2], one->kind == 1 ? 1.2 : 0.9, 1e-5);
        found++;
    }
    assert_int_equal(found, count);
}

TEST(units_keep_their_identity_through_any_changes) {
    scene s = scene_of(level, 30, rig(JN_RIDE_CLASSIC));
    const jn_kind_def infantry = jn_preset(JN_INFANTRY);
    assert_int_equal(jn_add_kind(s.world, &infantry, &error), 2);
    shadow shadows[MOST] = {0};
    uint64_t seed = 3;
    for (int step = 0; step < 600; step++) {
        for (int n = random_below(&seed, 12); n > 0; n--)
            change_at_random(&s, &shadows[random_below(&seed, MOST)], &seed);
        run(&s, 0.1, 10);
        for (int k = 0; k < MOST; k++)
            shadows[k].x += shadows[k].speed / 10;
        check_against(&s, shadows, jn_all());
        check_against(&s, shadows, jn_all_of(2));
        check_against(&s, shadows, jn_withdrawn());
    }
    BETWEEN((double)info_of(s.world).awake, 1, (double)jn_count(s.world, jn_all()) - 1);
    end_scene(&s);
}

TEST(a_removed_unit_stays_stale_when_its_index_is_used_again) {
    scene s = scene_of(level, 10, rig(JN_RIDE_CLASSIC));
    const jn_unit first = add_unit(&s, 1, 1, 0), second = add_unit(&s, 2, 2, 0);
    OK(jn_remove(s.world, jn_all(), &error));
    const jn_unit third = add_unit(&s, 3, 3, 0);
    assert_true(jn_unit_index(third) == jn_unit_index(first) && third != first);
    const jn_unit stale[] = {0, first, second, UINT64_MAX, third + ((jn_unit)1 << 60)};
    for (size_t k = 0; k < COUNT_OF(stale); k++)
        REFUSED(JN_STALE, "row 1", jn_remove(s.world, jn_list((jn_unit[]){third, stale[k]}, 2), &error));
    assert_true(jn_exists(s.world, third));
    end_scene(&s);
}

TEST(bad_commands_are_refused_by_name_and_change_nothing) {
    scene s = scene_of(level, 10, rig(JN_RIDE_CLASSIC));
    add_unit(&s, 1, 1, 0), add_unit(&s, 2, 2, 0);
    const jn_unit away = add_unit(&s, 3, 3, 0);
    OK(jn_withdraw(s.world, jn_one(away), &error));
    const uint64_t hash = jn_world_hash(s.world);
    const jn_in here = jn_point(5, 5, 0);
    float room[16] = {0};
#define ADD(...) jn_add_units(s.world, JN_DEF(jn_units_def, __VA_ARGS__), NULL, &error)
    REFUSED(JN_INVALID, "speed is nan in row 1",
            jn_cruise(s.world, jn_all(), jn_floats((float[]){1, NAN}, 0), jn_none(), &error));
    REFUSED(JN_INVALID, "turn_rate", jn_cruise(s.world, jn_all(), jn_same(1), jn_same(INFINITY), &error));
    REFUSED(JN_INVALID, "stride", jn_cruise(s.world, jn_all(), jn_floats(room, 1), jn_none(), &error));
    REFUSED(JN_INVALID, "NULL", jn_cruise(s.world, jn_list(NULL, 2), jn_same(1), jn_none(), &error));
    REFUSED(JN_INVALID, "withdrawn", jn_cruise(s.world, jn_one(away), jn_same(1), jn_none(), &error));
    REFUSED(JN_INVALID, "position", jn_place(s.world, jn_all(), jn_point(1, -INFINITY, 0), jn_none(), &error));
    REFUSED(JN_INVALID, "heading", jn_place(s.world, jn_all(), here, jn_same(NAN), &error));
    REFUSED(JN_INVALID, "velocity", jn_place_moving(s.world, jn_all(), here, jn_none(), jn_same(1e9), jn_none(), &error));
    REFUSED(JN_INVALID, "off the map", jn_teleport(s.world, jn_all(), jn_point(5, 10.1, 0), jn_none(), &error));
    REFUSED(JN_INVALID, "team", jn_set_team(s.world, jn_all(), jn_same(1.5), &error));
    REFUSED(JN_STALE, "kind", jn_set_kind(s.world, jn_all(), 9, &error));
    REFUSED(JN_INVALID, "position is not given", ADD(.kind = 1, .count = 1));
    REFUSED(JN_INVALID, "height", ADD(.kind = 1, .count = 1, .position = here, .pitch = jn_same(0)));
    REFUSED(JN_INVALID, "team", ADD(.kind = 1, .count = 1, .position = here, .team = jn_same(JN_MAX_TEAMS)));
    REFUSED(JN_LIMIT, "limit", ADD(.kind = 1, .count = SIZE_MAX, .position = here));
    REFUSED(JN_LIMIT, "limit", jn_reserve(s.world, 1, JN_MAX_UNITS + 1, &error));
    REFUSED(JN_INVALID, "dt", jn_step(s.world, 0, &error));
    REFUSED(JN_INVALID, "dt", jn_step(s.world, NAN, &error));
    REFUSED(JN_INVALID, "world", jn_step(NULL, 0.1, &error));
    REFUSED(JN_NO_ROOM, "capacity",
            jn_read(s.world, jn_all(), JN_DEF(jn_readout, .capacity = 1, .matrix = jn_to_floats(room, 0)), &error));
    REFUSED(JN_INVALID, "64-bit",
            jn_read(s.world, jn_all(), JN_DEF(jn_readout, .capacity = 2, .unit = jn_to_floats(room, 0)), &error));
    REFUSED(JN_INVALID, "simd", jn_world_create(s.terrain, JN_DEF(jn_world_def, .simd = 99), &error));
    assert_true(jn_world_hash(s.world) == hash);
    end_scene(&s);
}

TEST(a_definition_from_an_older_header_is_read_no_further_than_its_size) {
    scene s = scene_of(level, 10, rig(JN_RIDE_CLASSIC));
    jn_units_def def = {offsetof(jn_units_def, height), s.kind, 1, jn_point(5, 5, 0), .height = jn_same(NAN)};
    OK(jn_add_units(s.world, &def, NULL, &error));
    jn_world_info info = {.struct_size = offsetof(jn_world_info, awake), .awake = 77};
    OK(jn_world_describe(s.world, &info, &error));
    assert_true(info.units == 1 && info.awake == 77);
    def.struct_size = sizeof def + 8;
    REFUSED(JN_UNSUPPORTED, "struct_size", jn_add_units(s.world, &def, NULL, &error));
    end_scene(&s);
}
