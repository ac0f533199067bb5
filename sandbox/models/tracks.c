// Tracks: a belt on each side, whose lower run follows the road wheels.
#include "parts.h"

#include <math.h>

// A place on the belt's outer face, and the way inwards from it.
typedef struct joint {
    point at;
    float inward_x, inward_z;
} joint;

// The wheels of one side, from the back.
static int list_side(const jn_kind_def *def, float sign, int *order) {
    int count = 0;
    for (int i = 0; i < def->wheel_count; i++) {
        if (def->wheels[i][1] * sign <= 0) continue;
        int place = count++;
        for (; place > 0 && def->wheels[order[place - 1]][0] > def->wheels[i][0]; place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    return count;
}

// `degrees` is from straight down, towards the front.
static joint on_wheel(point hub, float radius, float degrees) {
    const float x = sinf((float)JN_RADIANS(degrees)), z = -cosf((float)JN_RADIANS(degrees));
    hub.x += radius * x;
    hub.z += radius * z;
    return (joint){hub, -x, -z};
}

static void cut_across(joint link, float half_width, float thickness, point *corners) {
    for (int i = 0; i < 4; i++) {
        corners[i] = link.at;
        corners[i].y += i == 0 || i == 3 ? half_width : -half_width;
        corners[i].x += i < 2 ? 0 : thickness * link.inward_x;
        corners[i].z += i < 2 ? 0 : thickness * link.inward_z;
    }
}

static void add_belt(builder *into, const fit *kind, const int *order, int count) {
    const jn_kind_def *def = kind->def;
    const float radius = def->wheel_radius, thickness = TRACK_THICKNESS * radius, idler = 0.9F * radius;
    const float *last = def->wheels[order[0]], *first = def->wheels[order[count - 1]];
    const float axle = kind->arch + thickness - idler;
    const point ends[] = {AT(first[0] + 2.1F * radius, first[1], axle), AT(last[0] - 2.1F * radius, last[1], axle)};
    if (into->plain) {
        add_loft(into, RUBBER, (outline){last[0], first[0], kind->half_tyre, kind->ground, 0, first[1]},
                 (outline){ends[1].x - idler, ends[0].x + idler, kind->half_tyre, kind->arch + thickness, 0, first[1]});
        return;
    }
    joint loop[2 * JN_MAX_WHEELS + 10];
    int joints = 0;
    for (int i = 0; i < count; i++) {
        const point hub = {def->wheels[order[i]][0], def->wheels[order[i]][1], kind->hub, .tie = (int8_t)(order[i] + 1)};
        if (i == 0) loop[joints++] = on_wheel(hub, radius, -45);
        loop[joints++] = on_wheel(hub, 1.03F * radius, -14);
        loop[joints++] = on_wheel(hub, 1.03F * radius, 14);
        if (i == count - 1) loop[joints++] = on_wheel(hub, radius, 45);
    }
    for (int i = 0; i < 8; i++)
        loop[joints++] = on_wheel(ends[i / 4], idler, 45.0F * (float)(i < 4 ? i + 1 : i));
    for (int i = 0; i < joints; i++) {
        point cuts[2][4];
        cut_across(loop[i], 1.15F * kind->half_tyre, thickness, cuts[0]);
        cut_across(loop[(i + 1) % joints], 1.15F * kind->half_tyre, thickness, cuts[1]);
        add_solid(into, i % 2 ? TRACK_PAD : TRACK_PLATE, cuts[0], cuts[1], 4);
    }
    for (int i = 0; i < 2; i++)
        add_tube(into, DARK_ARMOUR, AT(ends[i].x, ends[i].y - kind->half_tyre, axle),
                 AT(ends[i].x, ends[i].y + kind->half_tyre, axle), 0.8F * idler, 0.8F * idler, 8);
}

void add_tracks(builder *into, const fit *kind) {
    for (int side = -1; side <= 1; side += 2) {
        int order[JN_MAX_WHEELS];
        const int count = list_side(kind->def, (float)side, order);
        if (count > 0) add_belt(into, kind, order, count);
    }
}
