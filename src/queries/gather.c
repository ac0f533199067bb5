#include "queries/gather.h"

jn_status jn_start_gathering(jn_gathering *gathering, const jn_world *world, const double origin[3], double rewind,
                             jn_error *error) {
    if (fabs(rewind - 0.5) < 0.5001) rewind = jn_clamp(rewind, 0, 1); // A game's clock rounds.
    JN_TRY(jn_check_range("rewind", rewind, 0, 1, error));
    for (int k = 0; k < 3; k++)
        JN_TRY(jn_check_range("origin", origin[k], -FLT_MAX, FLT_MAX, error));
    *gathering = (jn_gathering){.world = world, .origin = {origin[0], origin[1], origin[2]}, .rewind = (float)rewind};
    return JN_OK;
}

void jn_gather(jn_gathering *gathering, uint32_t slot) {
    jn_block *copy = jn_lane_of(&gathering->block, (size_t)gathering->count);
    const jn_block *unit = jn_unit_in(gathering->world, slot);
    jn_copy_fields(copy, unit, 0, JN_FIELD(was_x));
    if (gathering->rewind > 0) jn_copy_fields(copy, unit, JN_FIELD(was_x), JN_FIELD(speed));
    gathering->slots[gathering->count++] = slot;
}

void jn_pose_gathered(jn_gathering *gathering, const jn_block *block, bool quaternions) {
    const jn_world *world = gathering->world;
    jn_block *own = jn_lane_of(&gathering->block, 0);
    if (!block) block = own;
    if (gathering->rewind > 0) world->kernels->rewind(block, gathering->count, gathering->rewind, own);
    gathering->posed = gathering->rewind > 0 ? own : block;
    world->kernels->pose(gathering->posed, gathering->count, world->terrain->axes.forward, quaternions, &gathering->poses);
}

jn_framing jn_framing_for(const jn_gathering *gathering) {
    const jn_terrain *terrain = gathering->world->terrain;
    const jn_axes *axes = &terrain->axes;
    jn_framing framing = {.near_height = 0};
    for (int k = 0; k < 3; k++) {
        framing.axis[k] = axes->axis[k];
        framing.body_axis[k] = axes->body_axis[k];
        framing.sign[k] = (float)axes->sign[k];
        framing.body_sign[k] = (float)axes->body_sign[k];
    }
    for (int k = 0; k < 2; k++) {
        const double origin = gathering->origin[axes->axis[k]], scale = terrain->cell[k] * terrain->grid.cells_per_fixed;
        framing.near_fixed[k] = (int32_t)jn_clamp((origin - terrain->origin[k]) / scale, 0, terrain->grid.last_fixed[k]);
        framing.scale[k] = (float)scale;
        framing.near[k] = (float)(terrain->origin[k] + framing.near_fixed[k] * scale - origin);
    }
    const double height = gathering->origin[axes->axis[2]], scale = axes->scale * axes->sign[2];
    framing.near_height = (float)(int32_t)jn_clamp(height / scale, -JN_MAX_HEIGHT, JN_MAX_HEIGHT);
    framing.scale[2] = (float)scale;
    framing.near[2] = (float)(framing.near_height * scale - height);
    return framing;
}

void jn_position_of(const jn_gathering *gathering, int lane, double position[3]) {
    const jn_terrain *terrain = gathering->world->terrain;
    const jn_block *unit = jn_gathered(gathering, lane);
    const double cells_per_fixed = terrain->grid.cells_per_fixed;
    const double ours[3] = {terrain->origin[0] + (*unit->x + (double)*unit->x_rest) * cells_per_fixed * terrain->cell[0],
                            terrain->origin[1] + (*unit->y + (double)*unit->y_rest) * cells_per_fixed * terrain->cell[1],
                            (*unit->anchor + (double)*unit->z) * terrain->axes.scale};
    jn_vector_out(&terrain->axes, ours, 1, position);
    for (int k = 0; k < 3; k++)
        position[k] -= gathering->origin[k];
}

void jn_body_axes_of(const jn_gathering *gathering, int lane, double body[3][3]) {
    for (int axis = 0; axis < 3; axis++)
        for (int k = 0; k < 3; k++)
            body[axis][k] = gathering->poses.axes[axis][k][lane];
}

jn_transform jn_transform_of(const jn_axes *axes, double body[3][3], const double position[3]) {
    jn_transform transform = {.columns[3] = {position[0], position[1], position[2], 1}};
    for (int k = 0; k < 3; k++)
        jn_vector_out(axes, body[k], axes->body_sign[k], transform.columns[axes->body_axis[k]]);
    return transform;
}

void jn_offset_transform(const jn_axes *axes, jn_transform *transform, const float offset[3]) {
    for (int axis = 0; axis < 3; axis++) {
        const double distance = offset[axis] * axes->body_sign[axis] * axes->scale;
        for (int k = 0; k < 3; k++)
            transform->columns[3][k] += transform->columns[axes->body_axis[axis]][k] * distance;
    }
}
