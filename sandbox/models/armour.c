// The armoured styles. l, w and h are half the length, half the width and the height.
#include "parts.h"

#include <math.h>

// `mount` is the middle of its floor; `size` is half its width.
static void add_turret(builder *into, point mount, float size, float height, float barrel) {
    const float x = mount.x, cheek = mount.z + 0.3F * height, roof = mount.z + height, bore = 0.075F * size;
    const outline widest = {x - 1.35F * size, x + 1.15F * size, size, into->plain ? mount.z : cheek, 0.45F * size, 0};
    add_loft(into, TEAM, widest, (outline){x - 1.2F * size, x + 0.6F * size, 0.76F * size, roof, 0.3F * size, 0});
    const float z = mount.z + 0.5F * height, root = x + 0.7F * size, muzzle = root + barrel;
    add_tube(into, CHASSIS, AT(root, 0, z), AT(muzzle, 0, z), 1.2F * bore, bore, into->plain ? 3 : 6);
    if (into->plain) return;
    add_loft(into, DARK_ARMOUR, (outline){x - 0.9F * size, x + 0.9F * size, 0.85F * size, mount.z, 0.45F * size, 0},
             widest);
    add_tube(into, DARK_ARMOUR, AT(root, 0, z), AT(root + 0.7F * size, 0, z), 0.36F * height, 0.24F * height, 6);
    add_tube(into, DARK_ARMOUR, AT(root + 0.55F * barrel, 0, z), AT(root + 0.68F * barrel, 0, z), 1.7F * bore, 1.7F * bore,
             6);
    add_tube(into, ARMOUR, AT(x - 0.4F * size, -0.3F * size, roof), AT(x - 0.4F * size, -0.3F * size, roof + 0.15F * size),
             0.32F * size, 0.27F * size, 8);
    add_box(into, GLASS, AT(x + 0.1F * size, 0.25F * size, roof), AT(x + 0.35F * size, 0.5F * size, roof + 0.14F * size));
    add_box(into, CANVAS, AT(x - 1.6F * size, -0.5F * size, cheek),
            AT(x - 1.2F * size, 0.5F * size, roof - 0.15F * height));
    add_tube(into, CHASSIS, AT(x - size, 0.5F * size, roof), AT(x - 1.15F * size, 0.5F * size, roof + 2.2F * height),
             0.04F * height, 0.015F * height, 3);
}

// `glacis` is where the roof ends, and `turret` where that stands, as shares of l.
static void add_carrier(builder *into, const fit *kind, float glacis, float turret, float barrel) {
    const float l = kind->nose, w = kind->side, h = kind->height;
    const float waist = kind->arch + 0.07F * h, roof = fmaxf(0.52F * h, waist + 0.3F * h);
    const outline widest = {-l, l, w, into->plain ? kind->arch : waist, 0, 0};
    add_underbody(into, kind, ARMOUR, 0.2F * l);
    add_loft(into, ARMOUR, widest, (outline){-0.92F * l, glacis * l, 0.72F * w, roof, 0.12F * w, 0});
    add_turret(into, AT(turret * l, 0, roof), 0.52F * w, 0.3F * h, barrel * l);
    if (into->plain) return;
    add_loft(into, DARK_ARMOUR, (outline){-l, l, w, kind->arch, 0, 0}, widest);
    add_axles(into, kind);
    add_lamps(into, kind, waist + 0.03F * h);
    const float slit = waist + 0.62F * (roof - waist), slope = l + 0.7F * (glacis - 1) * l;
    into->mirrored = true;
    add_loft(into, GLASS, (outline){glacis * l, slope + 0.05F * l, 0.22F * w, slit, 0, 0.3F * w},
             (outline){glacis * l - 0.02F * l, glacis * l + 0.04F * l, 0.2F * w, roof - 0.01F * h, 0, 0.3F * w});
    add_box(into, DARK_ARMOUR, AT(-0.86F * l, 0.08F * w, roof), AT(-0.58F * l, 0.55F * w, roof + 0.03F * h));
    add_box(into, DARK_ARMOUR, AT(-0.8F * l, 0.7F * w, waist), AT(-0.45F * l, 0.97F * w, slit));
    for (int port = 0; port < 3; port++) {
        const float x = (0.2F * (float)port - 0.3F) * l;
        add_box(into, GLASS, AT(x, 0.7F * w, slit), AT(x + 0.08F * l, 0.84F * w, slit + 0.06F * h));
    }
    into->mirrored = false;
}

void make_apc(builder *into, const fit *kind) {
    add_carrier(into, kind, 0.45F, 0.08F, 0.5F);
}

void make_apc8(builder *into, const fit *kind) {
    add_carrier(into, kind, 0.3F, -0.12F, 0.72F);
}

void make_tank(builder *into, const fit *kind) {
    const float l = kind->nose, w = kind->side, h = kind->height;
    const float fender = kind->arch + 1.1F * TRACK_THICKNESS * kind->def->wheel_radius;
    const float deck = fmaxf(0.3F * h, fender + 0.24F * h);
    add_tracks(into, kind);
    add_loft(into, ARMOUR, (outline){-l, l, 0.97F * w, fender, 0, 0},
             (outline){-0.96F * l, 0.6F * l, 0.88F * w, deck, 0, 0});
    add_turret(into, AT(0.02F * l, 0, deck), 0.7F * w, 0.52F * h, 1.2F * l);
    if (into->plain) return;
    add_loft(into, DARK_ARMOUR, (outline){-0.85F * l, 0.78F * l, kind->tub, kind->belly, 0, 0},
             (outline){-l, l, kind->tub, fender, 0, 0});
    add_lamps(into, kind, fender + 0.06F * h);
    float skirt = 0.94F * w;
    for (int i = 0; i < kind->def->wheel_count; i++)
        skirt = fmaxf(skirt, fabsf(kind->def->wheels[i][1]) + 1.2F * kind->half_tyre);
    into->mirrored = true;
    for (int plate = 0; plate < 5; plate++) {
        const float back = (0.36F * (float)plate - 0.9F) * l;
        add_box(into, plate == 4 ? TEAM : ARMOUR, AT(back, skirt, fender - 0.18F * h),
                AT(back + 0.35F * l, skirt + 0.03F * w, fender));
    }
    add_box(into, CHASSIS, AT(-0.9F * l, 0.08F * w, deck), AT(-0.58F * l, 0.66F * w, deck + 0.025F * h));
    into->mirrored = false;
}
