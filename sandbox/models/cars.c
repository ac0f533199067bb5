// The unarmoured styles. l, w and h are half the length, half the width and the height.
#include "parts.h"

#include <math.h>

// Glass between four pillars, under a roof in the team's colour.
static void add_cabin(builder *into, outline sill, outline top, float pillar) {
    outline lid = top;
    lid.z += 1.6F * pillar;
    if (into->plain) {
        add_loft(into, TEAM, sill, lid);
        return;
    }
    add_loft(into, GLASS, sill, top);
    into->mirrored = true;
    for (int i = 0; i < 3; i++) {
        const float share = (float)i / 2;
        add_tube(into, ARMOUR, AT(sill.back + share * (sill.front - sill.back), sill.half_width, sill.z - pillar),
                 AT(top.back + share * (top.front - top.back), top.half_width, top.z), pillar, pillar, 4);
    }
    into->mirrored = false;
    add_loft(into, TEAM, (outline){top.back - pillar, top.front + pillar, top.half_width + pillar, top.z, 0, 0}, lid);
}

// A grille, a bumper and lamps, below `top`.
static void add_front(builder *into, const fit *kind, float top) {
    const float l = kind->nose, w = kind->side;
    add_box(into, RUBBER, AT(0.9F * l, -0.5F * w, top - 0.38F * w), AT(1.005F * l, 0.5F * w, top));
    add_box(into, STEEL, AT(0.96F * l, -0.95F * w, top - 0.58F * w), AT(1.03F * l, 0.95F * w, top - 0.42F * w));
    add_lamps(into, kind, top);
    add_axles(into, kind);
}

void make_jeep(builder *into, const fit *kind) {
    const float l = kind->nose, w = kind->side, h = kind->height, radius = kind->def->wheel_radius;
    const float waist = fmaxf(0.36F * h, kind->arch + 0.12F * h);
    add_underbody(into, kind, ARMOUR, 0.14F * l);
    add_loft(into, ARMOUR, (outline){-l, l, w, kind->arch, 0, 0}, (outline){-l, 0.94F * l, 0.92F * w, waist, 0, 0});
    add_cabin(into, (outline){-0.5F * l, 0.36F * l, 0.85F * w, waist, 0, 0},
              (outline){-0.48F * l, 0.22F * l, 0.76F * w, waist + 0.42F * h, 0, 0}, 0.06F * w);
    if (into->plain) return;
    add_front(into, kind, kind->arch);
    add_loft(into, DARK_ARMOUR, (outline){0.36F * l, 0.92F * l, 0.58F * w, waist, 0, 0},
             (outline){0.36F * l, 0.82F * l, 0.5F * w, waist + 0.05F * h, 0, 0});
    add_box(into, CANVAS, AT(-0.92F * l, -0.1F * w, waist), AT(-0.58F * l, 0.7F * w, waist + 0.2F * h));
    add_box(into, DARK_ARMOUR, AT(-0.85F * l, -0.7F * w, waist), AT(-0.6F * l, -0.3F * w, waist + 0.26F * h));
    add_tube(into, RUBBER, AT(-l, 0, kind->arch), AT(-l - 0.5F * radius, 0, kind->arch), 0.85F * radius, 0.8F * radius, 12);
    add_tube(into, ARMOUR, AT(-l, 0, kind->arch), AT(-l - 0.55F * radius, 0, kind->arch), 0.45F * radius, 0.4F * radius, 8);
}

void make_truck(builder *into, const fit *kind) {
    const float l = kind->nose, w = kind->side, h = kind->height;
    const float floor = kind->arch, sill = floor + 0.32F * h, rail = floor + 0.26F * h, eaves = floor + 0.68F * h;
    const float cab = 0.47F * l, bed = 0.4F * l;
    add_underbody(into, kind, CHASSIS, 0.08F * l);
    add_loft(into, ARMOUR, (outline){cab, l, w, floor, 0, 0}, (outline){cab, 0.98F * l, 0.96F * w, sill, 0, 0});
    add_cabin(into, (outline){1.03F * cab, 0.96F * l, 0.9F * w, sill, 0, 0},
              (outline){1.03F * cab, 0.89F * l, 0.84F * w, floor + 0.6F * h, 0, 0}, 0.06F * w);
    const outline shoulder = {-0.99F * l, bed, 0.96F * w, eaves, 0, 0};
    add_loft(into, CANVAS, (outline){-0.99F * l, bed, 0.97F * w, into->plain ? floor : rail, 0, 0}, shoulder);
    if (into->plain) return;
    add_loft(into, CANVAS, shoulder, (outline){-0.98F * l, 0.98F * bed, 0.62F * w, eaves + 0.12F * h, 0, 0});
    add_box(into, ARMOUR, AT(-l, -w, floor), AT(1.02F * bed, w, rail));
    add_box(into, TEAM, AT(-0.995F * l, -0.985F * w, rail), AT(1.01F * bed, 0.985F * w, rail + 0.09F * h));
    add_front(into, kind, floor + 0.2F * h);
    for (int hoop = 0; hoop < 4; hoop++) {
        const float x = (0.33F * (float)hoop - 0.8F) * l;
        add_box(into, DARK_ARMOUR, AT(x, -1.01F * w, floor + 0.01F * h), AT(x + 0.02F * l, 1.01F * w, eaves));
    }
    add_tube(into, STEEL, AT(0.435F * l, -0.8F * w, floor), AT(0.435F * l, -0.8F * w, eaves + 0.1F * h), 0.06F * w,
             0.06F * w, 6);
}
