// Wavefront OBJ, in the world's axes.
#include "output/strips.h"

#include <string.h>

static char *put_vertex(char *text, const vertex *corner) {
    text = jn_io_put_double(stpcpy(text, "v "), corner->position[0]);
    text = jn_io_put_double(stpcpy(text, " "), corner->position[1]);
    text = jn_io_put_float(stpcpy(text, " "), (float)corner->position[2]);
    text = stpcpy(text, "\nvn");
    for (int k = 0; k < 3; k++)
        text = jn_io_put_float(stpcpy(text, " "), corner->normal[k]);
    return stpcpy(text, "\n");
}

static char *put_triangle(char *text, const uint32_t corners[3]) {
    text = stpcpy(text, "f");
    for (int k = 0; k < 3; k++) {
        text = jn_io_put_integer(stpcpy(text, " "), corners[k] + 1);
        text = jn_io_put_integer(stpcpy(text, "//"), corners[k] + 1);
    }
    return stpcpy(text, "\n");
}

jn_status jn_io_write_obj(strips *mesh, jn_error *error) {
    static const char header[] = "# jounce terrain, in metres: x east, y north, z up\no terrain\n";
    TRY(jn_output_write(mesh->output, header, sizeof header - 1, error));
    return jn_io_write_strips(mesh, (mesh_encoder){put_vertex, put_triangle}, error);
}
