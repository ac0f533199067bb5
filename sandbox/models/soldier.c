// A soldier, drawn 1.8 m tall and 0.6 m square with the feet at zero, and then fitted.
#include "parts.h"

#include <math.h>

static point limb(float x, float y, float z, int stride) {
    return (point){x, y, z, .stride = (int8_t)stride};
}

static void add_limbs(builder *into) {
    const point knee = limb(0.03F, 0.1F, 0.5F, 17), elbow = limb(-0.02F, 0.27F, 1.16F, -9);
    const point wrist = limb(0.1F, 0.27F, 0.94F, -19);
    into->mirrored = true;
    add_tube(into, ARMOUR, AT(0, 0.09F, 0.98F), knee, 0.11F, 0.085F, 5);
    add_tube(into, ARMOUR, knee, limb(0, 0.1F, 0.1F, 32), 0.085F, 0.065F, 5);
    point sole[4], instep[4];
    make_outline((outline){-0.08F, 0.19F, 0.06F, 0, 0, 0.1F}, false, sole);
    make_outline((outline){-0.08F, 0.08F, 0.06F, 0.14F, 0, 0.1F}, false, instep);
    for (int i = 0; i < 4; i++)
        sole[i].stride = instep[i].stride = 32;
    add_solid(into, RUBBER, sole, instep, 4);
    add_tube(into, TEAM, AT(0, 0.23F, 1.46F), elbow, 0.075F, 0.06F, 5);
    add_tube(into, ARMOUR, elbow, wrist, 0.06F, 0.05F, 5);
    add_tube(into, SKIN, wrist, limb(0.14F, 0.27F, 0.86F, -22), 0.05F, 0.04F, 4);
    into->mirrored = false;
}

static void add_figure(builder *into) {
    add_loft(into, TEAM, (outline){-0.11F, 0.11F, 0.18F, 0.92F, 0.05F, 0},
             (outline){-0.13F, 0.14F, 0.23F, 1.49F, 0.07F, 0});
    add_loft(into, DARK_ARMOUR, (outline){-0.14F, 0.14F, 0.13F, into->plain ? 1.5F : 1.66F, 0.07F, 0},
             (outline){-0.09F, 0.08F, 0.08F, 1.8F, 0.045F, 0});
    if (into->plain) {
        into->mirrored = true;
        add_tube(into, ARMOUR, AT(0, 0.09F, 0.95F), limb(0, 0.1F, 0, 32), 0.13F, 0.09F, 3);
        into->mirrored = false;
        return;
    }
    add_limbs(into);
    add_tube(into, SKIN, AT(0.01F, 0, 1.48F), AT(0.01F, 0, 1.68F), 0.075F, 0.11F, 6);
    add_box(into, CHASSIS, AT(-0.125F, -0.195F, 0.92F), AT(0.125F, 0.195F, 1));
    add_box(into, CANVAS, AT(-0.29F, -0.15F, 1.05F), AT(-0.11F, 0.15F, 1.44F));
    add_tube(into, RUBBER, AT(0.17F, -0.17F, 1), AT(0.17F, 0.24F, 1.6F), 0.045F, 0.018F, 4);
}

void make_soldier(builder *into, const fit *kind) {
    add_figure(into);
    const float scale[] = {kind->nose / 0.3F, kind->side / 0.3F, kind->height / 1.8F};
    for (size_t i = 0; i < into->mesh.count; i++) {
        model_vertex *vertex = &into->mesh.vertices[i];
        float *normal = vertex->normal;
        for (int axis = 0; axis < 3; axis++) {
            vertex->position[axis] *= scale[axis];
            normal[axis] /= scale[axis];
        }
        const float length = hypotf(hypotf(normal[0], normal[1]), normal[2]);
        for (int axis = 0; axis < 3; axis++)
            normal[axis] /= length;
        vertex->position[2] += kind->ground;
        vertex->stride = (int8_t)fmaxf(-127, fminf(127, scale[2] * (float)vertex->stride));
    }
}
