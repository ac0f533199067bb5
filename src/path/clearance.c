#include "path/clearance.h"

#include "path/deck_edges.h"

/// The edges near a point, a row of buckets at a time. An edge may come more than once.
typedef struct edge_walk {
    const jn_tile_detail *detail;
    int first, last, row, last_row;
    const jn_edge *edge, *end;
} edge_walk;

static int bucket_at(const jn_space *space, float coordinate, int tile) {
    const float nodes = coordinate * space->profile->per_spacing - (float)(tile * JN_TILE_NODES) + JN_APRON + 0.5F;
    return (int)jn_clampf(nodes / JN_BUCKET_NODES, 0, JN_BUCKETS_A_SIDE - 1);
}

/// Finds all edges that come within `radius` of `centre` and into the box `half` around it. Returns false if there is none.
JN_INLINE bool start_edges_near(edge_walk *walk, jn_space *space, jn_vec centre, float radius, jn_vec half) {
    const jn_node node = jn_node_near(space, centre);
    const jn_cost_tile *tile = space->only ? space->only : jn_tile_with(space, node);
    space->work += 2;
    if (!tile || !tile->detail) return false;
    if (!space->only && radius * space->profile->per_spacing < JN_LONGEST_REACH + 0.5F) {
        const float known =
            (float)tile->detail->clearance[jn_index_in_tile(node)] * space->profile->spacing / JN_NODE_PARTS;
        if (known - jn_distance(centre, jn_grid_place(space, node)) >= radius) return false;
    }
    *walk = (edge_walk){tile->detail,
                        bucket_at(space, centre.x - half.x, tile->at.i),
                        bucket_at(space, centre.x + half.x, tile->at.i),
                        bucket_at(space, centre.y - half.y, tile->at.j),
                        bucket_at(space, centre.y + half.y, tile->at.j),
                        NULL,
                        NULL};
    return true;
}

JN_INLINE bool next_edge_row(edge_walk *walk, jn_space *space) {
    if (walk->row > walk->last_row) return false;
    const uint32_t *starts = &walk->detail->bucket_starts[walk->row++ * JN_BUCKETS_A_SIDE];
    walk->edge = walk->detail->edges + starts[walk->first];
    walk->end = walk->detail->edges + starts[walk->last + 1];
    space->work += 1 + (walk->end - walk->edge) / 2;
    return true;
}

JN_INLINE float squared_distance_to(jn_vec from, jn_vec to, jn_vec point) {
    const jn_vec apart = jn_sub(jn_nearest_on_line(from, to, point), point);
    return jn_dot(apart, apart);
}

JN_INLINE float point_clearance(jn_space *space, jn_vec point, float reach, bool soft_only, jn_vec *nearest) {
    edge_walk walk;
    if (!start_edges_near(&walk, space, point, reach, (jn_vec){reach, reach})) return reach;
    const jn_edge *best = NULL;
    float least = reach * reach;
    while (next_edge_row(&walk, space))
        for (const jn_edge *edge = walk.edge; edge < walk.end; edge++) {
            const float squared = squared_distance_to(edge->from, edge->to, point);
            if (squared < least && (edge->sort != JN_HARD_EDGE || !soft_only)) best = edge, least = squared;
        }
    if (!best) return reach;
    if (nearest) *nearest = jn_nearest_on_line(best->from, best->to, point);
    return sqrtf(least);
}

float jn_clearance_at(jn_space *space, jn_vec point, float reach, jn_vec *nearest) {
    return point_clearance(space, point, reach, false, nearest);
}

float jn_soft_clearance_at(jn_space *space, jn_vec point, float reach) {
    return point_clearance(space, point, reach, true, NULL);
}

void jn_visit_edges(jn_space *space, jn_vec point, float reach, void (*visit)(void *, const jn_edge *), void *context) {
    edge_walk walk;
    if (!start_edges_near(&walk, space, point, reach, (jn_vec){reach, reach})) return;
    while (next_edge_row(&walk, space))
        for (const jn_edge *edge = walk.edge; edge < walk.end; edge++)
            visit(context, edge);
}

/// In the frame of a line that runs `half` metres each way along x.
JN_INLINE float squared_distance_from_axis(float half, jn_vec a, jn_vec b) {
    if ((a.y < 0) != (b.y < 0) && fabsf(a.x + (b.x - a.x) * a.y / (a.y - b.y)) <= half) return 0;
    const jn_vec past_a = {jn_maxf(fabsf(a.x) - half, 0), a.y}, past_b = {jn_maxf(fabsf(b.x) - half, 0), b.y};
    return jn_minf(jn_minf(jn_dot(past_a, past_a), jn_dot(past_b, past_b)),
                   jn_minf(squared_distance_to(a, b, (jn_vec){half, 0}), squared_distance_to(a, b, (jn_vec){-half, 0})));
}

/// Whether both ends are beyond the same side of a box around the origin.
JN_INLINE bool is_outside_box(jn_vec a, jn_vec b, jn_vec half) {
    return (int)(jn_minf(a.x, b.x) > half.x) | (jn_maxf(a.x, b.x) < -half.x) | (jn_minf(a.y, b.y) > half.y) |
           (jn_maxf(a.y, b.y) < -half.y);
}

static float short_line_clearance(jn_space *space, jn_pose middle, float half, float reach) {
    edge_walk walk;
    const jn_vec extent = {fabsf(middle.direction.x) * half + reach, fabsf(middle.direction.y) * half + reach};
    if (!start_edges_near(&walk, space, middle.place, half + reach, extent)) return reach;
    float least = reach * reach;
    bool found = false;
    while (next_edge_row(&walk, space))
        for (const jn_edge *edge = walk.edge; edge < walk.end; edge++) {
            const jn_vec a = jn_into(jn_sub(edge->from, middle.place), middle.direction),
                         b = jn_into(jn_sub(edge->to, middle.place), middle.direction);
            if (is_outside_box(a, b, (jn_vec){half + reach, reach})) continue;
            const float squared = squared_distance_from_axis(half, a, b);
            found |= squared < least;
            least = jn_minf(least, squared);
        }
    return found ? sqrtf(least) : reach;
}

/// How far a line from `point` stays in a tile that has no edges; 0 in any other.
static float distance_through_empty_tile(jn_space *space, jn_vec point, jn_vec direction) {
    const jn_cost_tile *tile = space->only ? NULL : jn_tile_with(space, jn_node_near(space, point));
    if (!tile || tile->detail) return 0;
    const float spacing = space->profile->spacing, middle = (JN_TILE_NODES - 1) / 2.0F,
                half = JN_TILE_NODES / 2.0F * spacing;
    const jn_vec local = {point.x - ((float)(tile->at.i * JN_TILE_NODES) + middle) * spacing,
                          point.y - ((float)(tile->at.j * JN_TILE_NODES) + middle) * spacing};
    space->work += 4;
    return jn_minf((half - local.x * jn_signf(direction.x)) / jn_maxf(fabsf(direction.x), 1e-6F),
                   (half - local.y * jn_signf(direction.y)) / jn_maxf(fabsf(direction.y), 1e-6F));
}

/// It stops at the first clearance that is below `least`.
static float clearance_along(jn_space *space, jn_vec from, jn_vec to, float reach, float least) {
    const jn_vec direction = jn_normalised(jn_sub(to, from));
    const float length = jn_distance(from, to), stride = 2 * (JN_APRON * space->profile->spacing - reach);
    JN_ASSERT(stride > 0);
    for (float done = 0; reach > 0 && reach >= least;) {
        const float skipped = distance_through_empty_tile(space, jn_along(from, direction, done), direction);
        const float part = jn_minf(jn_maxf(skipped, stride), length - done);
        if (skipped < part)
            reach = short_line_clearance(space, (jn_pose){jn_along(from, direction, done + part / 2), direction}, part / 2,
                                         reach);
        if (part >= length - done || done + part == done) break;
        done += part;
    }
    return reach;
}

float jn_line_clearance(jn_space *space, jn_vec from, jn_vec to, float reach) {
    return clearance_along(space, from, to, reach, 0);
}

bool jn_is_line_clear(jn_space *space, jn_vec from, jn_vec to, float needed) {
    return clearance_along(space, from, to, needed, needed) >= needed;
}

/// The widest gap between an edge and a box around the origin, along their axes. Beside a corner it is less than the
/// distance.
JN_INLINE float separation_from_box(jn_vec half, jn_vec a, jn_vec b) {
    const float along = jn_maxf(jn_minf(a.x, b.x), -jn_maxf(a.x, b.x)) - half.x;
    const float across = jn_maxf(jn_minf(a.y, b.y), -jn_maxf(a.y, b.y)) - half.y;
    const jn_vec direction = jn_normalised(jn_sub(b, a));
    const float normal = fabsf(jn_cross(direction, a)) - half.x * fabsf(direction.y) - half.y * fabsf(direction.x);
    return jn_maxf(jn_maxf(along, across), normal);
}

static float part_clearance(jn_space *space, const jn_rectangle *part, float reach, const float allowances[JN_EDGE_SORTS]) {
    edge_walk walk;
    const jn_vec wider = {part->half.x + reach, part->half.y + reach};
    const jn_vec extent = jn_rectangle_extent(&(jn_rectangle){part->centre, part->direction, wider});
    if (!start_edges_near(&walk, space, part->centre, jn_length(wider), extent)) return reach;
    const float straight = part->half.x - part->half.y;
    while (next_edge_row(&walk, space))
        for (const jn_edge *edge = walk.edge; edge < walk.end; edge++) {
            const jn_vec a = jn_into(jn_sub(edge->from, part->centre), part->direction),
                         b = jn_into(jn_sub(edge->to, part->centre), part->direction);
            if (is_outside_box(a, b, wider)) continue;
            const float gap = space->profile->round ? sqrtf(squared_distance_from_axis(straight, a, b)) - part->half.y
                                                    : separation_from_box(part->half, a, b);
            reach = jn_minf(reach, gap + allowances[edge->sort]);
        }
    return reach;
}

static float box_clearance(jn_space *space, jn_vec half, jn_pose pose, float ahead, float reach,
                           const float allowances[JN_EDGE_SORTS]) {
    const jn_profile *profile = space->profile;
    // A long shape is tested in parts that each lie within one tile's apron. A disc's parts overlap by their round ends.
    const float ends = profile->round ? half.y : 0;
    const float length = fabsf(ahead) + (profile->round ? 0 : 2 * half.x);
    const int parts = 1 + (int)(length / (4.2F * profile->spacing - 2 * ends));
    const float pitch = length / (float)parts, rear = ahead / 2 - length / 2;
    for (int k = 0; k < parts; k++) {
        const jn_vec centre = jn_along(pose.place, pose.direction, rear + ((float)k + 0.5F) * pitch);
        reach =
            part_clearance(space, &(jn_rectangle){centre, pose.direction, {pitch / 2 + ends, half.y}}, reach, allowances);
        if (reach <= 0) break;
    }
    return reach;
}

float jn_hull_clearance(jn_space *space, jn_pose pose, float ahead, float reach, const float allowances[2]) {
    const jn_profile *profile = space->profile;
    const float hard = allowances[0], soft = allowances[1];
    if (space->overhang_reach == 0 || jn_distance(pose.place, space->overhang_place) > space->overhang_reach + fabsf(ahead))
        return box_clearance(space, profile->own_half, pose, ahead, reach, (const float[]){hard, soft, soft});
    const float solid = box_clearance(space, profile->own_half, pose, ahead, reach, (const float[]){hard, JN_FAR, soft});
    return solid <= 0 ? solid
                      : box_clearance(space, profile->stance, pose, ahead, solid, (const float[]){JN_FAR, soft, JN_FAR});
}

static bool is_in_shapes(const jn_space *space, const jn_shapes *shapes, jn_vec point) {
    JN_FOR_EACH_NEARBY (&shapes->grid, point, 0, near) {
        const jn_shape *shape = &shapes->items[near.item];
        if (jn_is_stopped_by(space->profile, shape) && jn_shape_distance(shape, point) < 0 &&
            !(shape->hidden_in >> space->layer & 1) && !jn_is_hidden(space, point, jn_obstacle_top(shape)))
            return true;
    }
    return false;
}

bool jn_is_closed(const jn_space *space, jn_vec point) {
    return (jn_is_ground_closed(space, point) && !jn_is_hidden(space, point, -JN_FAR)) ||
           jn_is_closed_by_decks(space, point) || is_in_shapes(space, space->grid->obstacles, point) ||
           is_in_shapes(space, space->grid->blockers, point);
}

/// The largest empty disc, up to the radius `wanted`, that touches the nearest edge where `point` is nearest to it. This is
/// the shrinking ball of Ma, Bae and Choi (2012). Writes the direction away from both edges, where it touches two.
static float largest_disc(jn_space *space, jn_vec *point, float wanted, jn_vec *away) {
    enum { MOST_ROUNDS = 6 };
    jn_vec touch = *point, other = *point;
    const float own = jn_clearance_at(space, *point, wanted, &touch);
    *away = (jn_vec){0, 0};
    if (own >= wanted || own < 1e-4F) return own;
    const jn_vec normal = jn_times(jn_sub(*point, touch), 1 / own);
    float radius = wanted;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const jn_vec centre = jn_along(touch, normal, radius);
        const float clearance = jn_clearance_at(space, centre, radius, &other);
        if (clearance > radius - JN_GEOMETRY_TOLERANCE) {
            *point = centre;
            return clearance < radius ? clearance : radius;
        }
        const jn_vec chord = jn_sub(other, touch);
        radius = jn_clampf(jn_dot(chord, chord) / jn_maxf(2 * jn_dot(chord, normal), 1e-6F), own, radius);
        *away = jn_times(jn_add(normal, jn_normalised(jn_sub(jn_along(touch, normal, radius), other))), 0.5F);
    }
    return own;
}

float jn_retract(jn_space *space, jn_vec *point, float wanted) {
    jn_vec away;
    const float clearance = largest_disc(space, point, wanted, &away);
    if (jn_is_on_map(space->grid, *point)) return clearance;
    *point = jn_onto_map(space->grid, *point);
    return jn_clearance_at(space, *point, wanted, NULL);
}

bool jn_make_fit(jn_space *space, jn_vec *point) {
    enum { MOST_ROUNDS = 3 };
    const float wanted = space->profile->half.y + JN_PROMISED_SPARE, needed = space->profile->half.y + JN_NODE_SPARE;
    const jn_vec start = *point;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        jn_vec away;
        float clearance = largest_disc(space, point, wanted, &away);
        if (!jn_is_on_map(space->grid, *point)) {
            *point = jn_onto_map(space->grid, *point);
            clearance = jn_clearance_at(space, *point, wanted, NULL);
        }
        if (jn_distance(start, *point) > JN_FARTHEST_NODE_SHIFT * space->profile->spacing) return false;
        if (clearance >= needed) return true;
        // In a corner the point goes on along the bisector, by less than its clearance, so that it crosses no edge.
        const float opening = jn_length(away);
        if (opening < JN_LEAST_OPENING) return false;
        *point = jn_onto_map(space->grid,
                             jn_along(*point, away, jn_minf((wanted - clearance) / opening, 0.9F * clearance) / opening));
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): it is JN_LINK_HALVINGS deep.
static bool link_by_halves(jn_space *space, jn_vec from, jn_vec to, int depth, jn_bends *bends) {
    const float needed = space->profile->half.y + JN_LINK_SPARE, clearance = jn_line_clearance(space, from, to, needed);
    if (clearance >= needed) return true;
    jn_vec middle = jn_between(from, to, 0.5F);
    if (depth == 0 || clearance <= 0 || !jn_make_fit(space, &middle) ||
        !link_by_halves(space, from, middle, depth - 1, bends))
        return false;
    bends->points[bends->count++] = middle;
    return link_by_halves(space, middle, to, depth - 1, bends);
}

bool jn_link(jn_space *space, jn_vec from, jn_vec to, jn_bends *bends) {
    bends->count = 0;
    return link_by_halves(space, from, to, JN_LINK_HALVINGS, bends);
}
