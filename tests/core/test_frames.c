// One physical scene, told in every frame, must come out as the same scene.
#include "support.h"

/// The scene's east, north and up, as vectors in the game's axes. The scene's heading 0 faces the game's forward.
typedef struct basis {
    jn_frame frame;
    double axes[3][3];
} basis;

static basis basis_for(jn_frame frame) {
    basis b = {.frame = frame};
    double *east = b.axes[0], *north = b.axes[1], *up = b.axes[2];
    east[(frame.forward - 1) % 3] = frame.forward > JN_AXIS_Z ? -1 : 1;
    up[(frame.up - 1) % 3] = frame.up > JN_AXIS_Z ? -1 : 1;
    for (int k = 0; k < 3; k++)
        north[k] =
            (up[(k + 1) % 3] * east[(k + 2) % 3] - up[(k + 2) % 3] * east[(k + 1) % 3]) * (frame.left_handed ? -1 : 1);
    return b;
}

static void to_game(const basis *b, const double ours[3], double game[3]) {
    for (int k = 0; k < 3; k++)
        game[k] = (b->axes[0][k] * ours[0] + b->axes[1][k] * ours[1] + b->axes[2][k] * ours[2]) * b->frame.units_per_metre;
}

static void check_vector(const basis *b, const double got[3], const double ours[3]) {
    double want[3];
    to_game(b, ours, want);
    for (int k = 0; k < 3; k++)
        NEAR(got[k], want[k], 1e-3 * b->frame.units_per_metre);
}

static jn_terrain *plane_in(const basis *b) {
    const int up = (int)(b->frame.up - 1) % 3, first = up == 0 ? 1 : 0, second = up == 2 ? 1 : 2;
    const double scale = b->frame.units_per_metre;
    float heights[41][31];
    for (int row = 0; row < 41; row++)
        for (int column = 0; column < 31; column++) {
            const double p = -45 + 3.0 * column, q = -40 + 2.0 * row;
            heights[row][column] = (float)(scale * plane(b->axes[0][first] * p + b->axes[0][second] * q,
                                                         b->axes[1][first] * p + b->axes[1][second] * q));
        }
    jn_terrain *terrain =
        jn_terrain_create(JN_DEF(jn_terrain_def, .heights = *heights, .columns = 31, .rows = 41,
                                 .cell = {3 * scale, 2 * scale}, .origin = {-45 * scale, -40 * scale}, .frame = b->frame),
                          &error);
    NEAR(jn_terrain_height(terrain, -42 * scale, -36 * scale), heights[2][1], 1e-4 * scale);
    float normal[3];
    jn_terrain_normal(terrain, 1, 2, normal);
    check_vector(b, (double[]){normal[0] * scale, normal[1] * scale, normal[2] * scale},
                 (double[]){-0.2 / sqrt(1.05), -0.1 / sqrt(1.05), 1 / sqrt(1.05)});
    return terrain;
}

static void turn_by_quaternion(const double q[4], const double v[3], double turned[3]) {
    double twice[3];
    for (int k = 0; k < 3; k++)
        twice[k] = 2 * (q[(k + 1) % 3] * v[(k + 2) % 3] - q[(k + 2) % 3] * v[(k + 1) % 3]);
    for (int k = 0; k < 3; k++)
        turned[k] = v[k] + q[3] * twice[k] + q[(k + 1) % 3] * twice[(k + 2) % 3] - q[(k + 2) % 3] * twice[(k + 1) % 3];
}

static void check_frame(jn_frame frame, const jn_kind_def *def, const pose *want) {
    const basis b = basis_for(frame);
    const double hand = frame.left_handed ? -1 : 1, scale = frame.units_per_metre;
    scene s = scene_on(plane_in(&b), *def);
    double start[3], muzzle[3], position[3], angles[3], quaternion[4], matrix[4][4], velocity[3], point[3], ours[3];
    to_game(&b, (double[]){4, -3, 0}, start);
    to_game(&b, (double[]){3, 0.5, 1}, muzzle);
    OK(jn_add_units(
        s.world,
        JN_DEF(jn_units_def, .kind = s.kind, .count = 1, .position = jn_doubles(start, 0), .heading = jn_same(0.5 * hand)),
        NULL, &error));
    OK(jn_cruise(s.world, jn_all(), jn_same(5 * scale), jn_same(0.3 * hand), &error));
    run(&s, 1, 30);
    OK(jn_read(s.world, jn_all(),
               JN_DEF(jn_readout, .capacity = 1, .position = jn_to_doubles(position, 0), .angles = jn_to_doubles(angles, 0),
                      .quaternion = jn_to_doubles(quaternion, 0), .matrix = jn_to_doubles(*matrix, 0),
                      .velocity = jn_to_doubles(velocity, 0), .body_point = jn_doubles(muzzle, 0),
                      .world_point = jn_to_doubles(point, 0)),
               &error));
    check_vector(&b, position, (double[]){want->x, want->y, want->z});
    check_vector(&b, velocity, want->velocity);
    NEAR(angles[0], want->heading * hand, 1e-5), NEAR(angles[1], want->pitch, 1e-4), NEAR(angles[2], want->roll, 1e-4);

    body_to_world(want, 3, 0.5, 1, ours);
    check_vector(&b, point, ours);
    turn_by_quaternion(quaternion, muzzle, point);
    check_vector(&b, point, (double[]){ours[0] - want->x, ours[1] - want->y, ours[2] - want->z});
    for (int k = 0; k < 3; k++)
        point[k] = matrix[0][k] * muzzle[0] + matrix[1][k] * muzzle[1] + matrix[2][k] * muzzle[2] + matrix[3][k];
    body_to_world(want, 3 + def->model_offset[0], 0.5 + def->model_offset[1], 1 + def->model_offset[2], ours);
    check_vector(&b, point, ours);
    assert_true(matrix[0][3] == 0 && matrix[1][3] == 0 && matrix[2][3] == 0 && matrix[3][3] == 1);
    end_scene(&s);
}

TEST(every_frame_tells_the_same_story) {
    jn_kind_def def = rig(JN_RIDE_CLASSIC);
    memcpy(def.model_offset, (float[]){0.5F, 0.25F, -1.2F}, sizeof def.model_offset);
    const basis standard = basis_for((jn_frame){JN_AXIS_Z, JN_AXIS_X, false, 1});
    scene s = scene_on(plane_in(&standard), def);
    const jn_unit unit = add_unit(&s, 4, -3, 0.5);
    OK(jn_cruise(s.world, jn_all(), jn_same(5), jn_same(0.3), &error));
    run(&s, 1, 30);
    const pose want = pose_of(&s, unit);
    end_scene(&s);
    for (jn_axis up = JN_AXIS_X; up <= JN_AXIS_MINUS_Z; up++)
        for (jn_axis forward = JN_AXIS_X; forward <= JN_AXIS_MINUS_Z; forward++)
            for (int left = 0; left < 2 && up % 3 != forward % 3; left++)
                check_frame((jn_frame){up, forward, left, left ? 100 : 1}, &def, &want);
}

TEST(an_origin_keeps_floats_precise) {
    scene s = scene_on(terrain_of(level, 3, 3, 100000), rig(JN_RIDE_UPRIGHT));
    add_unit(&s, 150000.001, 7, 0);
    struct {
        char tag;
        float at[3];
    } row = {0};
    OK(jn_read(s.world, jn_all(),
               JN_DEF(jn_readout, .capacity = 1, .origin = {150000}, .position = jn_to_floats(row.at, sizeof row)),
               &error));
    NEAR(row.at[0], 0.001, 1e-7), NEAR(row.at[1], 7, 1e-6);
    end_scene(&s);
}
