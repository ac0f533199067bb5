// Building a cost tile: its edges, then its nodes and their links, and last its regions and portals.
#include "path/clearance.h"
#include "path/deck_edges.h"
#include "path/node_costs.h"

#include <stdlib.h>

/// A tile also works out the ring of nodes around it, just as its neighbours do, so that both agree on their border.
enum { RING_SIDE = JN_RING_SIDE };

typedef struct tile_node {
    jn_vec place;
    float clearance; ///< Of its place on the grid, squared until the edges are all in.
    int8_t offset[2];
    uint8_t links;
    bool open;
} tile_node;

typedef struct tile_builder {
    jn_space space;
    jn_cost_tile *tile;
    jn_node first; ///< Of the ring.
    jn_bounds apron;
    size_t edge_count;
    bool failed;
    bool shows_decks; ///< The layer shows decks, which hide the edges under them.
    float top;        ///< The top of the thing whose edges are being added.
    uint32_t sort;    ///< Of the edges that are being added.
    jn_node last;     ///< Of the map.
    bool has_nodes;   ///< `nodes` is filled in. Open ground needs none.
    uint8_t costs[RING_SIDE][RING_SIDE];
    tile_node (*nodes)[RING_SIDE];
} tile_builder;

static jn_node ring_node(const tile_builder *build, int i, int j) {
    return (jn_node){build->first.i + i, build->first.j + j};
}

static bool is_on_map(const tile_builder *build, jn_node node) {
    return node.i >= 0 && node.j >= 0 && node.i <= build->last.i && node.j <= build->last.j;
}

static void start_nodes(tile_builder *build) {
    if (build->has_nodes) return;
    build->has_nodes = true;
    build->space.work += JN_TILE_NODES_WORK;
    for (int j = 0; j < RING_SIDE; j++)
        for (int i = 0; i < RING_SIDE; i++) {
            const jn_node node = ring_node(build, i, j);
            build->nodes[j][i] =
                (tile_node){jn_grid_place(&build->space, node), JN_FAR * JN_FAR, .open = is_on_map(build, node)};
        }
}

static void keep_edge(tile_builder *build, jn_edge edge) {
    jn_cost_grid *grid = build->space.grid;
    if (!jn_bounds_meet(jn_including(jn_including(JN_NO_BOUNDS, edge.from), edge.to), build->apron)) return;
    build->failed |= jn_grow_spare(grid->heap, &grid->edges, build->edge_count + 1, sizeof edge, NULL) != JN_OK;
    if (!build->failed) grid->edges[build->edge_count++] = edge;
}

static void keep_part_of_edge(void *context, jn_vec from, jn_vec to) {
    tile_builder *build = context;
    keep_edge(build, (jn_edge){from, to, build->sort});
}

static void add_edge(tile_builder *build, jn_edge edge) {
    build->sort = edge.sort;
    if (build->shows_decks && build->top < JN_FAR)
        jn_trace_unhidden(&build->space, edge.from, edge.to, build->top, build->apron, keep_part_of_edge, build);
    else
        keep_edge(build, edge);
}

static bool is_node_hidden(const tile_builder *build, const tile_node *node) {
    return build->shows_decks && jn_is_hidden(&build->space, node->place, build->top);
}

static void add_hard_edge(void *build, jn_vec from, jn_vec to) {
    add_edge(build, (jn_edge){from, to, JN_HARD_EDGE});
}

static void add_ground_edge(void *build, jn_vec from, jn_vec to) {
    add_edge(build, (jn_edge){from, to, JN_GROUND_EDGE});
}

static void add_unit_edge(void *build, jn_vec from, jn_vec to) {
    add_edge(build, (jn_edge){from, to, JN_UNIT_EDGE});
}

/// The ring's nodes whose places on the grid may be in a box.
static void nodes_in(const tile_builder *build, jn_bounds box, jn_node *first, jn_node *last) {
    const jn_node low = jn_node_near(&build->space, box.low), high = jn_node_near(&build->space, box.high);
    *first = (jn_node){jn_max_int(low.i - build->first.i, 0), jn_max_int(low.j - build->first.j, 0)};
    *last = (jn_node){jn_min_int(high.i + 1 - build->first.i, RING_SIDE - 1),
                      jn_min_int(high.j + 1 - build->first.j, RING_SIDE - 1)};
}

static void add_shapes(tile_builder *build, const jn_shapes *shapes, bool are_units) {
    const jn_vec centre = jn_between(build->apron.low, build->apron.high, 0.5F);
    const float radius = jn_distance(centre, build->apron.low);
    JN_FOR_EACH_NEARBY (&shapes->grid, centre, radius, near) {
        const jn_shape *shape = &shapes->items[near.item];
        const jn_rectangle *outline = &shape->outline;
        if (!jn_is_stopped_by(build->space.profile, shape) || jn_shape_distance(shape, centre) > radius) continue;
        if (shape->hidden_in >> build->space.layer & 1) continue;
        start_nodes(build);
        build->top = jn_obstacle_top(shape);
        jn_trace_shape(shape, build->apron, are_units ? add_unit_edge : add_hard_edge, build);
        // A node between a circle and the edges around it would move away from those, and so inwards.
        const float skin = shape->form == JN_OBSTACLE_CIRCLE ? 2 * (float)JN_CIRCLE_ERROR : 0;
        jn_node first, last;
        nodes_in(build, jn_widened(jn_bounds_around(outline->centre, jn_rectangle_extent(outline)), skin), &first, &last);
        for (int j = first.j; j <= last.j; j++)
            for (int i = first.i; i <= last.i; i++)
                build->nodes[j][i].open &=
                    jn_shape_distance(shape, build->nodes[j][i].place) > skin || is_node_hidden(build, &build->nodes[j][i]);
    }
}

static void add_decks(tile_builder *build) {
    const jn_decks *decks = build->space.grid->decks;
    const jn_vec centre = jn_between(build->apron.low, build->apron.high, 0.5F);
    build->sort = JN_HARD_EDGE;
    bool has_any = false;
    JN_FOR_EACH_NEARBY (&decks->grid, centre, jn_distance(centre, build->apron.low), near) {
        const jn_rectangle surround = jn_deck_surround(&decks->items[near.item]);
        if (jn_rectangle_distance(&surround, centre) > jn_distance(centre, build->apron.low)) continue;
        jn_trace_deck(&build->space, &decks->items[near.item], build->apron, keep_part_of_edge, build);
        build->space.work += JN_DECK_WORK;
        has_any = true;
    }
    if (!has_any) return;
    start_nodes(build);
    for (int j = 0; j < RING_SIDE; j++)
        for (tile_node *node = build->nodes[j]; node < build->nodes[j] + RING_SIDE; node++)
            node->open = node->open && !jn_is_closed_by_decks(&build->space, node->place);
}

static int compare_edges(const void *first, const void *second) {
    const jn_edge *a = first, *b = second;
    const float keys[][2] = {{a->from.x, b->from.x}, {a->from.y, b->from.y}, {a->to.x, b->to.x}, {a->to.y, b->to.y}};
    for (size_t k = 0; k < JN_COUNT_OF(keys); k++)
        if (keys[k][0] != keys[k][1]) return keys[k][0] < keys[k][1] ? -1 : 1;
    return (int)a->sort - (int)b->sort;
}

static void gather_edges(tile_builder *build) {
    jn_cost_grid *grid = build->space.grid;
    add_shapes(build, grid->obstacles, false);
    add_shapes(build, grid->blockers, true);
    if (grid->decks->count > 0) add_decks(build);
    build->top = -JN_FAR;
    // The spatial hash gives shapes in an order that has a history.
    if (build->edge_count > 1) qsort(grid->edges, build->edge_count, sizeof *grid->edges, compare_edges);
    jn_ground_patch ground;
    build->failed |= !jn_classify_ground(&ground, &build->space, build->apron);
    build->space.work += ground.work;
    if (build->failed || !ground.any_closed) return;
    start_nodes(build);
    jn_trace_ground(&ground, add_ground_edge, build);
    for (int j = 0; j < RING_SIDE; j++)
        for (tile_node *node = build->nodes[j]; node < build->nodes[j] + RING_SIDE; node++)
            node->open = node->open && (!jn_is_closed_in(&ground, node->place) || is_node_hidden(build, node));
}

/// Counts an edge in each bucket that it crosses or, given `edges`, also stores it there.
static void bucket_edge(const tile_builder *build, const jn_edge *edge, uint32_t *counts, jn_edge *edges) {
    const float side = JN_BUCKET_NODES * build->space.profile->spacing;
    const jn_bounds box = jn_including(jn_including(JN_NO_BOUNDS, edge->from), edge->to);
    const jn_vec low = jn_times(jn_sub(box.low, build->apron.low), 1 / side),
                 high = jn_times(jn_sub(box.high, build->apron.low), 1 / side);
    const jn_vec direction = jn_normalised(jn_sub(edge->to, edge->from));
    const float last = JN_BUCKETS_A_SIDE - 1, reach = 0.51F * side * (fabsf(direction.x) + fabsf(direction.y));
    for (int j = (int)jn_clampf(low.y, 0, last); j <= (int)jn_clampf(high.y, 0, last); j++)
        for (int i = (int)jn_clampf(low.x, 0, last); i <= (int)jn_clampf(high.x, 0, last); i++) {
            const jn_vec centre = jn_along(build->apron.low, (jn_vec){(float)i + 0.5F, (float)j + 0.5F}, side);
            if (fabsf(jn_cross(direction, jn_sub(centre, edge->from))) > reach) continue;
            const uint32_t place = counts[j * JN_BUCKETS_A_SIDE + i]++;
            if (edges) edges[place] = *edge;
        }
}

static void store_edges(tile_builder *build) {
    enum { BUCKETS = JN_BUCKETS_A_SIDE * JN_BUCKETS_A_SIDE };
    const jn_cost_grid *grid = build->space.grid;
    uint32_t starts[BUCKETS + 1] = {0};
    for (size_t k = 0; k < build->edge_count; k++)
        bucket_edge(build, &grid->edges[k], starts + 1, NULL);
    for (int k = 0; k < BUCKETS; k++)
        starts[k + 1] += starts[k];
    if (starts[BUCKETS] == 0) return;
    jn_tile_detail *detail = build->tile->detail =
        jn_allocate(grid->heap, sizeof *detail + starts[BUCKETS] * sizeof(jn_edge), 1, NULL);
    build->failed |= !detail;
    if (!detail) return;
    memcpy(detail->bucket_starts, starts, sizeof starts);
    for (size_t k = 0; k < build->edge_count; k++)
        bucket_edge(build, &grid->edges[k], starts, detail->edges);
}

static void measure_clearances(tile_builder *build) {
    const float reach = JN_OPEN_CLEARANCE * build->space.profile->spacing / JN_NODE_PARTS;
    for (size_t k = 0; k < build->edge_count; k++) {
        const jn_edge *edge = &build->space.grid->edges[k];
        const jn_vec line = jn_sub(edge->to, edge->from), per_line = jn_times(line, 1 / jn_maxf(jn_dot(line, line), 1e-9F));
        jn_node first, last;
        nodes_in(build, jn_widened(jn_including(jn_including(JN_NO_BOUNDS, edge->from), edge->to), reach), &first, &last);
        for (int j = first.j; j <= last.j; j++)
            for (tile_node *node = &build->nodes[j][first.i]; node <= &build->nodes[j][last.i]; node++) {
                const jn_vec offset = jn_sub(node->place, edge->from);
                const jn_vec apart = jn_along(offset, line, -jn_clampf(jn_dot(offset, per_line), 0, 1));
                node->clearance = jn_minf(node->clearance, jn_dot(apart, apart));
            }
    }
    for (int j = 0; j < RING_SIDE; j++)
        for (tile_node *node = build->nodes[j]; node < build->nodes[j] + RING_SIDE; node++)
            node->clearance = jn_minf(sqrtf(node->clearance), reach);
}

static int stored_clearance(const tile_builder *build, const tile_node *node) {
    return (int)jn_minf(node->clearance * build->space.profile->per_spacing * JN_NODE_PARTS, JN_OPEN_CLEARANCE);
}

static void fit_nodes(tile_builder *build) {
    const jn_profile *profile = build->space.profile;
    for (int j = 0; j < RING_SIDE; j++)
        for (int i = 0; i < RING_SIDE; i++) {
            tile_node *node = &build->nodes[j][i];
            if (!node->open || node->clearance >= profile->half.y + JN_PROMISED_SPARE) continue;
            jn_vec moved = node->place;
            node->open = jn_make_fit(&build->space, &moved);
            if (!node->open) continue;
            const jn_vec parts = jn_times(jn_sub(moved, node->place), profile->per_spacing * JN_NODE_PARTS);
            node->offset[0] = (int8_t)jn_floorf(parts.x + 0.5F);
            node->offset[1] = (int8_t)jn_floorf(parts.y + 0.5F);
            node->place = jn_offset_place(&build->space, ring_node(build, i, j), node->offset);
        }
}

static bool are_linked(tile_builder *build, const tile_node *a, const tile_node *b) {
    if (!a->open || !b->open) return false;
    const jn_profile *profile = build->space.profile;
    const float least = jn_minf(a->clearance, b->clearance), needed = profile->half.y + JN_PROMISED_SPARE;
    jn_bends bends;
    return least * least >= needed * needed + profile->spacing * profile->spacing / 4 ||
           jn_link(&build->space, a->place, b->place, &bends);
}

static void link_nodes(tile_builder *build) {
    for (int j = 0; j < RING_SIDE; j++)
        for (int i = 0; i < RING_SIDE; i++)
            for (int side = JN_EAST; side <= JN_NORTH; side++) {
                const jn_node other = jn_beside((jn_node){i, j}, side);
                if (other.i == RING_SIDE || other.j == RING_SIDE ||
                    !are_linked(build, &build->nodes[j][i], &build->nodes[other.j][other.i]))
                    continue;
                build->nodes[j][i].links |= (uint8_t)(1 << side);
                build->nodes[other.j][other.i].links |= (uint8_t)(1 << (side ^ 2));
            }
}

static void flood_region(jn_tile_detail *detail, int start, uint16_t region) {
    uint16_t pending[JN_TILE_AREA];
    int count = 0;
    detail->region[pending[count++] = (uint16_t)start] = region;
    while (count > 0) {
        const int at = pending[--count];
        for (int side = 0; side < JN_SIDES; side++) {
            const jn_node next = jn_beside((jn_node){at % JN_TILE_NODES, at / JN_TILE_NODES}, side);
            if (!(detail->links[at] >> side & 1) || (unsigned)(next.i | next.j) >= JN_TILE_NODES) continue;
            const int index = jn_index_in_tile(next);
            if (!detail->region[index]) detail->region[pending[count++] = (uint16_t)index] = region;
        }
    }
}

static const tile_node *own_node(const tile_builder *build, int index) {
    return &build->nodes[1 + index / JN_TILE_NODES][1 + index % JN_TILE_NODES];
}

static void store_nodes(const tile_builder *build) {
    jn_cost_tile *tile = build->tile;
    jn_tile_detail *detail = tile->detail;
    for (int index = 0; index < JN_TILE_AREA; index++) {
        const tile_node *node = own_node(build, index);
        detail->clearance[index] = (uint8_t)stored_clearance(build, node);
        detail->tightness[index] = (uint8_t)jn_tightness_of(build->space.profile, detail->clearance[index]);
        detail->links[index] = node->links;
        memcpy(detail->offset[index], node->offset, sizeof node->offset);
    }
    tile->region_count = 0;
    for (int index = 0; index < JN_TILE_AREA; index++)
        if (own_node(build, index)->open && !detail->region[index])
            flood_region(detail, index, (uint16_t)++tile->region_count);
}

static int border_index(int side, int along) {
    const int across = side == JN_EAST || side == JN_NORTH ? JN_TILE_NODES - 1 : 0;
    return side % 2 ? across * JN_TILE_NODES + along : along * JN_TILE_NODES + across;
}

/// Where in the ring the node on a side of the tile is or, with `across`, its neighbour beyond that side.
static jn_node border_node(int side, int along, bool across) {
    const int index = border_index(side, along);
    const jn_node own = {1 + index % JN_TILE_NODES, 1 + index / JN_TILE_NODES};
    return across ? jn_beside(own, side) : own;
}

static bool has_link(const tile_builder *build, jn_node node, int side) {
    if (build->tile->detail) return build->nodes[node.j][node.i].links >> side & 1;
    const jn_node on_map = ring_node(build, node.i, node.j);
    return build->tile->region_count > 0 && is_on_map(build, on_map) && is_on_map(build, jn_beside(on_map, side));
}

static bool crosses_border(const tile_builder *build, int side, int along) {
    return has_link(build, border_node(side, along, false), side);
}

/// Whether the next crossing of a border joins this one on both sides, and so needs no portal of its own.
static bool continues_stretch(const tile_builder *build, int side, int along) {
    const int onwards = side % 2 ? JN_EAST : JN_NORTH;
    return (along + 1) % JN_PORTAL_STRETCH != 0 && crosses_border(build, side, along + 1) &&
           has_link(build, border_node(side, along, false), onwards) &&
           has_link(build, border_node(side, along, true), onwards);
}

static int weight_in_ring(const tile_builder *build, jn_node node) {
    const int clearance = build->tile->detail ? stored_clearance(build, &build->nodes[node.j][node.i]) : JN_OPEN_CLEARANCE;
    return jn_whole_weight(build->costs[node.j][node.i], jn_tightness_of(build->space.profile, clearance));
}

/// The cheapest crossing of a stretch, and of equals the one in the middle. So a road has a portal.
static int best_crossing(const tile_builder *build, int side, int first, int last) {
    int best = first;
    float least = JN_FAR;
    for (int along = first; along <= last; along++) {
        const int pair =
            weight_in_ring(build, border_node(side, along, false)) + weight_in_ring(build, border_node(side, along, true));
        const float weight = (float)pair * (1 + JN_PORTAL_CENTRING * (float)abs(2 * along - first - last));
        if (weight < least) best = along, least = weight;
    }
    return best;
}

static void find_portals(tile_builder *build) {
    jn_portal portals[JN_SIDES * JN_TILE_NODES];
    uint32_t count = 0;
    for (int side = 0; side < JN_SIDES; side++)
        for (int along = 0; along < JN_TILE_NODES; along++) {
            if (!crosses_border(build, side, along)) continue;
            const int first = along;
            while (continues_stretch(build, side, along))
                along++;
            const int index = border_index(side, best_crossing(build, side, first, along));
            portals[count++] = (jn_portal){(uint16_t)index, (uint8_t)side, build->tile->cost[index], 0};
        }
    jn_cost_tile *tile = build->tile;
    tile->portal_count = count;
    if (count == 0) return;
    tile->portals = jn_allocate(build->space.grid->heap, count, sizeof *portals + count * sizeof *tile->crossings, NULL);
    build->failed |= !tile->portals;
    if (!tile->portals) return;
    memcpy(tile->portals, portals, count * sizeof *portals);
    tile->crossings = (float *)(tile->portals + count);
}

static void store_costs(tile_builder *build) {
    jn_cost_tile *tile = build->tile;
    const bool one_surface = jn_price_nodes(&build->space, build->first, build->costs);
    for (ptrdiff_t j = 0; j < JN_TILE_NODES; j++)
        memcpy(&tile->cost[j * JN_TILE_NODES], &build->costs[j + 1][1], JN_TILE_NODES);
    int sum = 0;
    for (int index = 0; index < JN_TILE_AREA; index++)
        sum += tile->cost[index];
    tile->mean_cost = (uint8_t)((sum + JN_TILE_AREA / 2) / JN_TILE_AREA);
    tile->uniform = one_surface && !tile->detail;
    tile->is_level = memcmp(tile->cost, tile->cost + 1, JN_TILE_AREA - 1) == 0;
}

bool jn_build_tile(jn_cost_grid *grid, const jn_profile *profile, uint32_t layer, jn_cost_tile *tile) {
    tile_node nodes[RING_SIDE][RING_SIDE];
    tile_builder build = {
        .space = {grid, profile, .only = tile, .layer = layer}, .tile = tile, .shows_decks = layer > 0, .nodes = nodes};
    jn_known_slice slices[JN_KNOWN_SLICES];
    if (grid->decks->count > 0) build.space.slices = memset(slices, 0, sizeof slices);
    const jn_node origin = jn_node_in(tile, 0), last = build.last = jn_last_node(&build.space);
    const float before = JN_APRON + 0.5F, side = (JN_TILE_NODES + 2 * JN_APRON) * profile->spacing;
    build.first = (jn_node){origin.i - 1, origin.j - 1};
    build.apron.low = jn_times((jn_vec){(float)origin.i - before, (float)origin.j - before}, profile->spacing);
    build.apron.high = jn_add(build.apron.low, (jn_vec){side, side});
    tile->size =
        (jn_node){jn_min_int(last.i + 1 - origin.i, JN_TILE_NODES), jn_min_int(last.j + 1 - origin.j, JN_TILE_NODES)};
    gather_edges(&build);
    if (!build.failed) store_edges(&build);
    if (build.failed) return false;
    store_costs(&build);
    if (tile->detail) {
        start_nodes(&build);
        measure_clearances(&build);
        fit_nodes(&build);
        link_nodes(&build);
        store_nodes(&build);
        build.space.work += JN_TILE_DETAIL_WORK + JN_TILE_EDGE_WORK * (int64_t)build.edge_count;
    } else {
        tile->region_count = !build.has_nodes || own_node(&build, 0)->open;
    }
    find_portals(&build);
    tile->work = (uint32_t)jn_min_size((size_t)(JN_TILE_WORK + build.space.work), JN_MOST_TILE_WORK);
    return !build.failed;
}
