// Flat-shaded convex solids, from which the models are put together.
#ifndef SANDBOX_SHAPES_H
#define SANDBOX_SHAPES_H

#include "models.h"

enum { MOST_CORNERS = 16 };

// 0xTTRRGGBB, where TT is the share of the team's colour in percent.
enum {
    ARMOUR = 0x0A77825A,
    DARK_ARMOUR = 0x06555E42,
    TEAM = 0x55707858,
    CANVAS = 0x00A89C72,
    CHASSIS = 0x00383B34,
    STEEL = 0x00585C5E,
    RUBBER = 0x00262728,
    TREAD = 0x00434342,
    TRACK_PLATE = 0x007C6650,
    TRACK_PAD = 0x00A89882,
    GLASS = 0x002C4048,
    LAMP = 0x00F4ECC0,
    TAIL_LAMP = 0x00B03020,
    SKIN = 0x00D2A07C,
};

typedef struct point {
    float x, y, z;
    int8_t tie;    // 1 + the wheel that it moves with, or 0.
    int8_t stride; // As in model_vertex.
} point;

#define AT(along, across, up) ((point){.x = (along), .y = (across), .z = (up)})

typedef struct builder {
    model_mesh mesh;
    size_t capacity;
    bool failed;
    bool plain;    // Only the main masses are wanted, with square corners.
    bool mirrored; // Each face is added on the other side too, with the opposite stride.
} builder;

// A level rectangle about y, with its corners cut off by `bevel`.
typedef struct outline {
    float back, front, half_width, z, bevel, y;
} outline;

// A convex polygon that looks away from `inside`.
void add_face(builder *into, uint32_t paint, const point *corners, int count, point inside);
// Joins two rings of `count` corners, and closes both.
void add_solid(builder *into, uint32_t paint, const point *first, const point *second, int count);
void add_box(builder *into, uint32_t paint, point low, point high);
void add_loft(builder *into, uint32_t paint, outline lower, outline upper);
void add_tube(builder *into, uint32_t paint, point from, point to, float from_radius, float to_radius, int sides);
// An open ring about the x axis.
void add_duct(builder *into, uint32_t paint, point centre, float radius, float length);

// A ring keeps the tie and the stride of `centre`.
void make_ring(point centre, point axis, float radius, int sides, point *corners);
int make_outline(outline shape, bool bevelled, point *corners);

#endif
