// The ground through the io library: edits in scenarios, what the outputs show of them, and mesh files.
#include "support.h"

#include <png.h>

// Level, 40 m square, with 1 m cells.
static game start_field(const char *terrain_keys, const char *commands) {
    static const float level[41 * 41];
    save_bytes("level.r32", level, sizeof level);
    char text[1000];
    snprintf(text, sizeof text,
             "{'terrain': {'file': 'level.r32' %s}, 'kinds': {'k': {'max_speed': 4, 'surface_speed': {'7': 0.25}}},"
             "'units': [{'kind': 'k', 'at': [5, 35]}], 'commands': [%s]}",
             terrain_keys, commands);
    return start_game(text);
}

static void finish(jn_output *output) {
    assert_int_equal(jn_output_commit(output, NULL), JN_OK);
    jn_output_destroy(output);
}

TEST(edits_reshape_the_ground_at_their_time) {
    const game running =
        start_field("", "{'do': 'crater', 'at': [-1, 10], 'radius': 4, 'depth': 2},"
                        "{'do': 'raise', 'area': [[25, 11], [15, 9]], 'heading_deg': 90, 'by': 3},"
                        "{'time': 1, 'do': 'flatten', 'area': [[30, 20], [34, 24]], 'height': 5, 'margin': 4}");
    play_to(running, 60);
    const jn_terrain *ground = jn_world_terrain(jn_play_world(running.play));
    assert_near(jn_terrain_height(ground, 1, 10), -2 * (1 - 0.25), 1e-6);
    assert_near(jn_terrain_height(ground, 20, 14), 3, 0);
    assert_near(jn_terrain_height(ground, 24, 10), 0, 0);
    assert_near(jn_terrain_height(ground, 32, 22), 0, 0);
    play_to(running, 61);
    assert_near(jn_terrain_height(ground, 32, 22), 5, 0);
    assert_near(jn_terrain_height(ground, 36, 22), 2.5, 1e-6);
    end_game(running);
}

TEST(paint_slows_a_kind_and_shows_under_its_wheels) {
    const game running =
        start_field("", "{'do': 'paint', 'area': [[0, 30], [40, 40]], 'surface': 7}, {'do': 'drive', 'throttle': 1}");
    jn_output *output = jn_output_open("w.csv", NULL);
    assert_int_equal(jn_trace_write_header(output, JN_TRACE_WHEELS, running.play, NULL), JN_OK);
    play_to(running, 180);
    assert_near(pose_of(running, 0).speed, 4 * 0.25, 0.01);
    assert_int_equal(jn_trace_write_step(output, JN_TRACE_WHEELS, running.play, NULL), JN_OK);
    finish(output);
    assert_says(text_of("w.csv"), ",contact,surface\n");
    assert_says(text_of("w.csv"), ",1,7\n");
    end_game(running);
}

TEST(faults_in_edits_and_surface_speeds_are_named) {
    static const char *const faults[][2] = {
        {"'commands': [{'do': 'crater', 'at': [1, 1], 'radius': 0, 'depth': 1}]", "radius"},
        {"'commands': [{'do': 'crater', 'at': [1, 1], 'radius': 1, 'depth': 1, 'units': 'all'}]", "units"},
        {"'commands': [{'do': 'raise', 'area': [1, 1], 'by': 1}]", "area"},
        {"'commands': [{'do': 'flatten', 'area': [[0, 0], [1, 1]]}]", "height"},
        {"'commands': [{'do': 'paint', 'area': [[0, 0], [1, 1]], 'surface': 256}]", "surface"},
        {"'kinds': {'k': {'surface_speed': {'mud': 1}}}", "mud"},
        {"'kinds': {'k': {'surface_speed': {'256': 1}}}", "256"},
        {"'kinds': {'k': {'surface_speed': {'3': -1}}}", "surface_speed"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        char text[300];
        snprintf(text, sizeof text, "{" LEVEL ", %s}", faults[i][0]);
        jn_error error;
        assert_null(jn_scenario_load(JN_DEF(jn_scenario_def, .text = json(text)), &error));
        assert_says(error.message, faults[i][1]);
    }
}

TEST(the_picture_shows_a_flooded_crater) {
    const game running = start_field(", 'water_level': -1", "{'do': 'crater', 'at': [20, 20], 'radius': 9, 'depth': 4}");
    play_to(running, 1);
    jn_picture *picture = jn_picture_create(running.play, JN_DEF(jn_picture_def, .size = 64), NULL);
    jn_output *output = jn_output_open("p.png", NULL);
    assert_int_equal(jn_picture_write(picture, output, NULL), JN_OK);
    finish(output);
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t pixels[64][64][3];
    assert_true(png_image_begin_read_from_file(&image, "p.png") && image.format == PNG_FORMAT_RGB);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_true(pixels[32][32][2] > pixels[32][32][0] + 50 && pixels[60][60][2] < pixels[60][60][0]);
    jn_picture_destroy(picture);
    end_game(running);
}

static jn_terrain *slope(void) {
    static const float heights[] = {0, 2, 4, 0, 2, 4, 0, 2, 4};
    return jn_terrain_create(JN_DEF(jn_terrain_def, .heights = heights, .columns = 3, .rows = 3, .cell = {1.5, 3},
                                    .origin = {5, 7}, .diagonal = JN_DIAGONAL_ALTERNATE),
                             NULL);
}

// The slope is 4 in 3, so its normal is (-0.8, 0, 0.6).
TEST(mesh_files_have_their_own_axes) {
    jn_terrain *terrain = slope();
    jn_output *output = jn_output_open("m.obj", NULL);
    assert_int_equal(jn_mesh_write(terrain, NULL, output, NULL), JN_OK);
    finish(output);
    assert_says(text_of("m.obj"), "v 8 13 4\nvn -0.8 0 0.6\nf 1//1 2//2 5//5\n");
    assert_says(text_of("m.obj"), "f 4//4 5//5 7//7\n");

    output = jn_output_open("m.glb", NULL);
    assert_int_equal(jn_mesh_write(terrain, JN_DEF(jn_mesh_file_def, .format = JN_MESH_GLB, .skip = 2), output, NULL),
                     JN_OK);
    finish(output);
    const char *bytes = text_of("m.glb");
    uint32_t length;
    memcpy(&length, bytes + 8, sizeof length);
    const struct {
        float last_vertex[6];
        uint32_t indices[6];
    } tail = {{8, 4, -13, -0.8F, 0.6F, 0}, {0, 1, 3, 0, 3, 2}};
    assert_memory_equal(bytes + length - sizeof tail, &tail, sizeof tail);
    jn_terrain_destroy(terrain);
}

static bool until_halfway(void *user, double share) {
    ++*(int *)user;
    return share < 0.5;
}

// Its five rows are three of vertices and two of triangles.
TEST(a_mesh_that_is_stopped_leaves_no_file) {
    jn_terrain *terrain = slope();
    jn_output *output = jn_output_open("m.obj", NULL);
    int calls = 0;
    assert_int_equal(
        jn_mesh_write(terrain, JN_DEF(jn_mesh_file_def, .keep_going = until_halfway, .user = &calls), output, NULL),
        JN_BAD_FILE);
    jn_output_destroy(output);
    assert_true(calls == 4 && count_files() == 0);
    jn_terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(edits_reshape_the_ground_at_their_time),
        IN_FOLDER(paint_slows_a_kind_and_shows_under_its_wheels),
        IN_FOLDER(faults_in_edits_and_surface_speeds_are_named),
        IN_FOLDER(the_picture_shows_a_flooded_crater),
        IN_FOLDER(mesh_files_have_their_own_axes),
        IN_FOLDER(a_mesh_that_is_stopped_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
