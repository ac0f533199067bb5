#include <jounce/jounce.h>
#include <stdio.h>

int main(void) {
    const float hill[3 * 3] = {0, 2, 0, 2, 9, 2, 0, 2, 0}; // Heights in metres, 50 m apart.
    const float starts[2][3] = {{10, 30}, {20, 60}};
    const jn_kind_def apc = jn_preset(JN_APC);
    jn_error error = {0}; // Written only by a call that fails.

    jn_terrain *terrain =
        jn_terrain_create(JN_DEF(jn_terrain_def, .heights = hill, .columns = 3, .rows = 3, .cell = {50, 50}), &error);
    jn_world *world = jn_world_create(terrain, NULL, &error);
    const jn_kind kind = jn_add_kind(world, &apc, &error);
    jn_add_units(world, JN_DEF(jn_units_def, .kind = kind, .count = 2, .position = jn_floats(*starts, 0)), NULL, &error);
    jn_cruise(world, jn_all(), jn_same(8), jn_same(0), &error); // 8 m/s, straight ahead.

    float matrices[2][16] = {0}; // Column after column, ready for instanced drawing.
    for (int frame = 0; frame < 5 * 60; frame++) {
        jn_step(world, 1.0 / 60, &error);
        jn_read(world, jn_all(), JN_DEF(jn_readout, .capacity = 2, .matrix = jn_to_floats(*matrices, 0)), &error);
    }
    for (int i = 0; i < 2; i++)
        printf("APC %d is at %.1f, %.1f, %.1f\n", i, matrices[i][12], matrices[i][13], matrices[i][14]);

    if (error.status) fprintf(stderr, "%s\n", error.message);
    jn_world_destroy(world);
    jn_terrain_destroy(terrain);
    return error.status != JN_OK;
}
