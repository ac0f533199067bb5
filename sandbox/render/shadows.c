#include "shadows.h"

enum { SHADOW_SIZE = 1536 };

void shadow_map_create(shadow_map *shadows) {
    glGenTextures(1, &shadows->depths);
    shader_sampling(shadows->depths, GL_LINEAR, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, GLM_VEC4_ONE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SHADOW_SIZE, SHADOW_SIZE, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT,
                 NULL);
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glGenFramebuffers(1, &shadows->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadows->framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows->depths, 0);
    glDrawBuffer(GL_NONE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
}

void shadow_map_destroy(shadow_map *shadows) {
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteTextures(1, &shadows->depths);
}

void shadow_map_aim(frame *now) {
    // The map grows in steps and moves by whole texels, so that edges hold still as the camera glides.
    const float radius = exp2f(ceilf(2 * log2f(glm_clamp(now->focus, 30, 250))) / 2);
    const double texel = 2.0 * radius / SHADOW_SIZE;
    mat4 turn, lens;
    vec3 centre;
    glm_lookat(GLM_VEC3_ZERO, (vec3){-now->uniforms.sun[0], -now->uniforms.sun[1], -now->uniforms.sun[2]}, GLM_ZUP, turn);
    glm_vec3_scale(now->ahead, now->focus, centre);
    glm_mat4_mulv3(turn, centre, 1, centre);
    for (int k = 0; k < 2; k++) {
        const double eye = turn[0][k] * now->eye[0] + turn[1][k] * now->eye[1] + turn[2][k] * now->eye[2];
        centre[k] = (float)(round((eye + centre[k]) / texel) * texel - eye);
    }
    glm_ortho(centre[0] - radius, centre[0] + radius, centre[1] - radius, centre[1] + radius, -centre[2] - 3 * radius,
              -centre[2] + 3 * radius, lens);
    glm_mat4_mul(lens, turn, now->uniforms.to_shadow);
}

bool shadow_map_holds(frame *now, vec3 centre, float radius) {
    vec4 *to_shadow = now->uniforms.to_shadow;
    vec3 at;
    glm_mat4_mulv3(to_shadow, centre, 1, at);
    glm_vec3_abs(at, at);
    return glm_vec3_max(at) + radius * glm_vec3_norm((vec3){to_shadow[0][0], to_shadow[1][0], to_shadow[2][0]}) < 1;
}

void shadow_map_begin(const shadow_map *shadows) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadows->framebuffer);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    glClear(GL_DEPTH_BUFFER_BIT);
}
