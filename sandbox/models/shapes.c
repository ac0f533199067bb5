#include "shapes.h"

#include <math.h>
#include <stdlib.h>

static point minus(point a, point b) {
    return AT(a.x - b.x, a.y - b.y, a.z - b.z);
}

static point cross(point a, point b) {
    return AT(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static float dot(point a, point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// Zero stays zero.
static point unit(point a) {
    const float length = sqrtf(dot(a, a));
    return length > 0 ? AT(a.x / length, a.y / length, a.z / length) : a;
}

static point mirror(point a) {
    a.y = -a.y;
    a.stride = (int8_t)-a.stride;
    return a;
}

static void add_vertex(builder *into, uint32_t paint, point at, point normal) {
    if (into->failed) return;
    if (into->mesh.count == into->capacity) {
        into->capacity = 2 * into->capacity + 96;
        model_vertex *grown = realloc(into->mesh.vertices, into->capacity * sizeof *grown);
        into->failed = !grown;
        if (!grown) return;
        into->mesh.vertices = grown;
    }
    into->mesh.vertices[into->mesh.count++] = (model_vertex){
        .position = {at.x, at.y, at.z},
        .normal = {normal.x, normal.y, normal.z},
        .colour = {(uint8_t)(paint >> 16), (uint8_t)(paint >> 8), (uint8_t)paint},
        .team_share = (uint8_t)((paint >> 24) * 255 / 100),
        .wheel = (int8_t)(at.tie - 1),
        .stride = at.stride,
    };
}

static void add_triangle(builder *into, uint32_t paint, point a, point b, point c, point inside) {
    const point normal = unit(cross(minus(b, a), minus(c, a)));
    if (dot(normal, normal) < 0.5F) return;
    const bool outwards = dot(normal, minus(a, inside)) >= 0;
    const point corners[] = {a, outwards ? b : c, outwards ? c : b};
    for (int i = 0; i < 3; i++)
        add_vertex(into, paint, corners[i], outwards ? normal : minus(AT(0, 0, 0), normal));
}

void add_face(builder *into, uint32_t paint, const point *corners, int count, point inside) {
    for (int i = 2; i < count; i++) {
        add_triangle(into, paint, corners[0], corners[i - 1], corners[i], inside);
        if (into->mirrored)
            add_triangle(into, paint, mirror(corners[0]), mirror(corners[i - 1]), mirror(corners[i]), mirror(inside));
    }
}

void add_solid(builder *into, uint32_t paint, const point *first, const point *second, int count) {
    const float share = 0.5F / (float)count;
    point centre = AT(0, 0, 0);
    for (int i = 0; i < count; i++) {
        centre.x += share * (first[i].x + second[i].x);
        centre.y += share * (first[i].y + second[i].y);
        centre.z += share * (first[i].z + second[i].z);
    }
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        add_face(into, paint, (point[]){first[i], first[next], second[next], second[i]}, 4, centre);
    }
    add_face(into, paint, first, count, centre);
    add_face(into, paint, second, count, centre);
}

int make_outline(outline shape, bool bevelled, point *corners) {
    static const float signs[4][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    const float bevel = fminf(shape.bevel, 0.9F * fminf(shape.half_width, (shape.front - shape.back) / 2));
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const float x = signs[i][0] > 0 ? shape.front : shape.back, y = shape.y + signs[i][1] * shape.half_width;
        const point on_end = AT(x, y - signs[i][1] * bevel, shape.z), on_side = AT(x - signs[i][0] * bevel, y, shape.z);
        if (bevelled) {
            corners[count++] = i % 2 ? on_side : on_end;
            corners[count++] = i % 2 ? on_end : on_side;
        } else {
            corners[count++] = AT(x, y, shape.z);
        }
    }
    return count;
}

void add_loft(builder *into, uint32_t paint, outline lower, outline upper) {
    const bool bevelled = !into->plain && (lower.bevel > 0 || upper.bevel > 0);
    point rings[2][8];
    make_outline(lower, bevelled, rings[0]);
    add_solid(into, paint, rings[0], rings[1], make_outline(upper, bevelled, rings[1]));
}

void add_box(builder *into, uint32_t paint, point low, point high) {
    const float half_width = (high.y - low.y) / 2, y = (high.y + low.y) / 2;
    add_loft(into, paint, (outline){low.x, high.x, half_width, low.z, 0, y},
             (outline){low.x, high.x, half_width, high.z, 0, y});
}

void make_ring(point centre, point axis, float radius, int sides, point *corners) {
    axis = unit(axis);
    const point across = unit(cross(axis, fabsf(axis.z) < 0.7F ? AT(0, 0, 1) : AT(1, 0, 0))), up = cross(axis, across);
    for (int i = 0; i < sides; i++) {
        const float angle = (float)JN_RADIANS(360.0 * (i + 0.5) / sides);
        const float u = radius * cosf(angle), v = radius * sinf(angle);
        corners[i] = centre;
        corners[i].x += u * across.x + v * up.x;
        corners[i].y += u * across.y + v * up.y;
        corners[i].z += u * across.z + v * up.z;
    }
}

void add_tube(builder *into, uint32_t paint, point from, point to, float from_radius, float to_radius, int sides) {
    point rings[2][MOST_CORNERS];
    make_ring(from, minus(to, from), from_radius, sides, rings[0]);
    make_ring(to, minus(to, from), to_radius, sides, rings[1]);
    add_solid(into, paint, rings[0], rings[1], sides);
}

void add_duct(builder *into, uint32_t paint, point centre, float radius, float length) {
    enum { SIDES = 12 };
    point rings[4][SIDES];
    for (int i = 0; i < 4; i++)
        make_ring(AT(centre.x + (i < 2 ? length : -length) / 2, centre.y, centre.z), AT(1, 0, 0),
                  i == 0 || i == 3 ? radius : 0.86F * radius, SIDES, rings[i]);
    for (int i = 0; i < SIDES; i++) {
        const int next = (i + 1) % SIDES;
        add_solid(into, paint, (point[]){rings[0][i], rings[1][i], rings[2][i], rings[3][i]},
                  (point[]){rings[0][next], rings[1][next], rings[2][next], rings[3][next]}, 4);
    }
}
