// l, w and h are half the length, half the width and the height.
#include "parts.h"

#include <math.h>

static int8_t tie_to_nearest(const jn_kind_def *def, point at) {
    int8_t tie = 0;
    float least = INFINITY;
    for (int i = 0; i < def->wheel_count; i++) {
        const float distance = hypotf(def->wheels[i][0] - at.x, def->wheels[i][1] - at.y);
        if (distance >= least) continue;
        least = distance;
        tie = (int8_t)(i + 1);
    }
    return tie;
}

// An outline with a further corner in the middle of each side, so that the hem can bend there.
static void make_skirt_ring(outline shape, point corners[10]) {
    point plain[8];
    make_outline(shape, true, plain);
    for (int i = 0, count = 0; i < 8; i++) {
        corners[count++] = plain[i];
        if (i % 4 == 1) corners[count++] = AT(0, plain[i].y, shape.z);
    }
}

// Its hem follows the kind's wheels.
static void add_skirt(builder *into, const fit *kind, outline deck) {
    const float l = kind->nose, w = kind->side, bulge = deck.z - 0.22F * kind->height;
    const outline hem = {-0.9F * l, 0.9F * l, 0.86F * w, kind->ground + 0.02F * kind->height, 0.4F * w, 0};
    if (into->plain) {
        add_loft(into, RUBBER, hem, deck);
        return;
    }
    point rings[3][10];
    make_skirt_ring(hem, rings[0]);
    make_skirt_ring((outline){-l, l, w, bulge, 0.5F * w, 0}, rings[1]);
    make_skirt_ring(deck, rings[2]);
    for (int i = 0; i < 10; i++)
        rings[0][i].tie = tie_to_nearest(kind->def, rings[0][i]);
    add_solid(into, RUBBER, rings[0], rings[1], 10);
    add_solid(into, TREAD, rings[1], rings[2], 10);
}

static void add_fan(builder *into, point hub, float radius, float deck) {
    add_duct(into, TEAM, hub, radius, 0.7F * radius);
    add_tube(into, STEEL, AT(hub.x - 0.2F * radius, hub.y, hub.z), AT(hub.x + 1.1F * radius, hub.y, hub.z), 0.24F * radius,
             0.14F * radius, 6);
    add_box(into, DARK_ARMOUR, AT(hub.x + 0.4F * radius, hub.y - 0.07F * radius, deck),
            AT(hub.x + 0.9F * radius, hub.y + 0.07F * radius, hub.z));
    add_box(into, ARMOUR, AT(hub.x - 0.9F * radius, hub.y - 0.03F * radius, hub.z - 0.9F * radius),
            AT(hub.x - 0.35F * radius, hub.y + 0.03F * radius, hub.z + 0.9F * radius));
    point tips[5];
    make_ring(hub, AT(1, 0, 0), 0.8F * radius, 5, tips);
    for (int i = 0; i < 5; i++)
        add_tube(into, CHASSIS, hub, tips[i], 0.06F * radius, 0.17F * radius, 3);
}

void make_hovercraft(builder *into, const fit *kind) {
    const float l = kind->nose, w = kind->side, h = kind->height;
    const float rim = kind->ground + kind->def->travel + 0.36F * h, deck = rim + 0.16F * h, sill = deck + 0.32F * h;
    const outline edge = {-0.94F * l, 0.94F * l, 0.88F * w, rim, 0.45F * w, 0};
    add_skirt(into, kind, edge);
    add_loft(into, ARMOUR, edge, (outline){-0.9F * l, 0.84F * l, 0.8F * w, deck, 0.4F * w, 0});
    const outline cabin = {-0.3F * l, 0.62F * l, 0.52F * w, deck, 0.2F * w, 0};
    const outline waist = {-0.3F * l, 0.56F * l, 0.5F * w, sill, 0.2F * w, 0};
    const outline eaves = {-0.28F * l, 0.44F * l, 0.44F * w, sill + 0.24F * h, 0.18F * w, 0};
    const outline roof = {-0.26F * l, 0.38F * l, 0.38F * w, sill + 0.33F * h, 0.16F * w, 0};
    const float radius = 0.38F * w;
    if (into->plain) {
        add_loft(into, TEAM, cabin, roof);
        add_box(into, TEAM, AT(-0.74F * l, -0.75F * w, deck), AT(-0.62F * l, 0.75F * w, deck + 1.9F * radius));
        return;
    }
    add_loft(into, ARMOUR, cabin, waist);
    add_loft(into, GLASS, waist, eaves);
    add_loft(into, TEAM, eaves, roof);
    into->mirrored = true;
    add_fan(into, AT(-0.68F * l, 0.41F * w, deck + 0.95F * radius), radius, deck);
    add_box(into, DARK_ARMOUR, AT(-0.35F * l, 0.58F * w, deck), AT(0.3F * l, 0.75F * w, deck + 0.13F * h));
    into->mirrored = false;
}
