// Rays and sight lines from the caller's arrays.
#include "base/columns.h"
#include "jounce/rays.h"
#include "terrain/terrain.h"

static jn_status open_pairs(const jn_terrain *terrain, const char *const names[2], jn_in *first, jn_in *second,
                            size_t count, jn_error *error) {
    JN_NEED(terrain, error);
    JN_TRY(jn_open_vectors(names[0], first, count, &terrain->axes, 3, DBL_MAX, error));
    return jn_open_vectors(names[1], second, count, &terrain->axes, 3, DBL_MAX, error);
}

#define VECTOR_AT(in, row) ((double[]){jn_get(in, row, 0), jn_get(in, row, 1), jn_get(in, row, 2)})

static JN_NO_INLINE jn_status cast_many(const jn_terrain *terrain, jn_in origins, jn_in directions, jn_in reach,
                                        size_t count, const jn_ray_readout *readout, jn_error *error) {
    jn_ray_readout out = {0};
    JN_TRY(jn_take_def("readout", readout, &out, sizeof out, error));
    JN_TRY(open_pairs(terrain, (const char *[]){"origins", "directions"}, &origins, &directions, count, error));
    if (count == 0) return JN_OK;
    if (reach.type == JN_NONE) reach = jn_same(INFINITY);
    JN_TRY(jn_open_numbers("reach", &reach, count, 0, INFINITY, error));
    JN_TRY(jn_open_out("hit", &out.hit, JN_OUT_INTEGER, 1, error));
    JN_TRY(jn_open_out("distance", &out.distance, JN_OUT_REAL, 1, error));
    JN_TRY(jn_open_out("point", &out.point, JN_OUT_REAL, 3, error));
    JN_TRY(jn_open_out("normal", &out.normal, JN_OUT_REAL, 3, error));
    for (size_t row = 0; row < count; row++)
        if (jn_get(&directions, row, 0) == 0 && jn_get(&directions, row, 1) == 0 && jn_get(&directions, row, 2) == 0)
            return JN_FAIL(error, JN_INVALID, "directions has no length in row %zu", row);
    for (size_t row = 0; row < count; row++) {
        jn_hit hit = {0};
        jn_put_integer(
            &out.hit, row,
            jn_cast_ray(terrain, VECTOR_AT(&origins, row), VECTOR_AT(&directions, row), jn_get(&reach, row, 0), &hit));
        jn_put_number(&out.distance, row, hit.distance);
        jn_put(&out.point, row, hit.point, 3);
        jn_put(&out.normal, row, hit.normal, 3);
    }
    return JN_OK;
}

jn_status jn_terrain_rays(const jn_terrain *terrain, jn_in origins, jn_in directions, jn_in reach, size_t count,
                          const jn_ray_readout *readout, jn_error *error) {
    JN_RETURN_STRICT(jn_status, cast_many(terrain, origins, directions, reach, count, readout, error));
}

static JN_NO_INLINE jn_status see_many(const jn_terrain *terrain, jn_in from, jn_in to, size_t count, jn_out clear,
                                       jn_error *error) {
    JN_TRY(open_pairs(terrain, (const char *[]){"from", "to"}, &from, &to, count, error));
    if (count > 0) JN_TRY(jn_open_out("clear", &clear, JN_OUT_INTEGER, 1, error));
    for (size_t row = 0; row < count; row++)
        jn_put_integer(&clear, row, jn_sees(terrain, VECTOR_AT(&from, row), VECTOR_AT(&to, row)));
    return JN_OK;
}

jn_status jn_terrain_sights(const jn_terrain *terrain, jn_in from, jn_in to, size_t count, jn_out clear, jn_error *error) {
    JN_RETURN_STRICT(jn_status, see_many(terrain, from, to, count, clear, error));
}
