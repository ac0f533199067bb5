#include "frame.h"

/// In metres. Every texture on the ground repeats a whole number of times in it.
#define GRAIN_PERIOD 2048.0
/// A flatter map than this is all lowland.
#define LEAST_RELIEF 40.0

static void aim_camera(frame *now, float farthest) {
    const viewpoint *view = &now->settings->view;
    for (int k = 0; k < 3; k++)
        now->ahead[k] = (float)(view->target[k] - view->eye[k]);
    now->focus = glm_vec3_norm(now->ahead);
    glm_vec3_normalize(now->ahead);
    now->focal = (float)view->height / (2 * tanf(view->field_of_view / 2));

    const float near = fmaxf(0.2f, 0.1f * fminf(now->focus, -frame_ground_z(now, 0, 0)));
    const bool vertical = hypotf(now->ahead[0], now->ahead[1]) < 1e-5f;
    mat4 turn, lens;
    glm_look(GLM_VEC3_ZERO, now->ahead, vertical ? GLM_YUP : GLM_ZUP, turn);
    glm_perspective(view->field_of_view, (float)view->width / (float)view->height, near, 2 * farthest + 1000, lens);
    glm_mat4_mul(lens, turn, now->uniforms.to_clip);
    glm_frustum_planes(now->uniforms.to_clip, now->planes);
    // Rounding makes the far plane unreliable, and nothing lies beyond it.
    glm_vec4_copy(now->planes[GLM_NEAR], now->planes[GLM_FAR]);
}

void frame_begin(frame *now, const jn_world *world, const jn_terrain_info *map, const render_settings *settings) {
    const double *eye = settings->view.eye;
    *now = (frame){.settings = settings, .world = world, .terrain = jn_world_terrain(world), .eye = eye};
    frame_uniforms *shared = &now->uniforms;
    const double span[2] = {(map->columns - 1) * map->cell[0], (map->rows - 1) * map->cell[1]};
    vec3 farthest = {0, 0, (float)fmax(fabs(map->min - eye[2]), fabs(map->max - eye[2]))};
    for (int k = 0; k < 2; k++) {
        shared->map_box[k] = (float)(map->origin[k] - eye[k]);
        shared->map_box[k + 2] = (float)(map->origin[k] + span[k] - eye[k]);
        shared->grain_offset[k] = (float)fmod(eye[k], GRAIN_PERIOD);
        farthest[k] = fmaxf(fabsf(shared->map_box[k]), fabsf(shared->map_box[k + 2]));
    }
    aim_camera(now, glm_vec3_norm(farthest));

    jn_world_info info = {.struct_size = sizeof info};
    (void)jn_world_describe(world, &info, NULL);
    const double lowest = map->has_water ? fmax(map->water_level, map->min) : map->min;
    const double relief = fmax(map->max - lowest, LEAST_RELIEF);
    glm_vec3_normalize_to((vec3){0.5f, -0.58f, 0.64f}, shared->sun);
    shared->relief = (float)relief;
    shared->height_to_top[0] = (float)(1 / relief);
    shared->height_to_top[1] = (float)((eye[2] - lowest) / relief);
    shared->water_z = map->has_water ? (float)(map->water_level - eye[2]) : -1e8f;
    // The air clears as the camera draws back, so that an overview is not lost in it.
    shared->haze_density = (float)(1 / (1200 + 0.6 * fmax(span[0], span[1]) + 5 * now->focus));
    shared->seconds = (float)fmod(info.time, 1000);
}
