// Free space: where a hull of some width fits, and at what cost. It is built a tile at a time, when first needed.
//
// A tile has the exact edges of everything that stops the kind, and a grid of nodes. A node that lies too near an edge
// moves away from it, and nodes are linked only where the hull's width passes between them. So a gap is open wherever it
// lies on the grid. The grid is only a cache: it follows from the ground and the obstacles, and no result depends on what
// is in it.
#ifndef JN_COST_GRID_H
#define JN_COST_GRID_H

#include "obstacles/floors.h"
#include "obstacles/outlines.h"
#include "path/ledger.h"
#include "path/profile.h"
#include "terrain/terrain.h"

/// In nodes: a tile's side; how far past it a tile knows the edges; and the side of the buckets that hold those.
enum { JN_NODE_SHIFT = 5, JN_TILE_NODES = 1 << JN_NODE_SHIFT, JN_APRON = 4, JN_BUCKET_NODES = 4 };
enum { JN_TILE_AREA = JN_TILE_NODES * JN_TILE_NODES, JN_BUCKETS_A_SIDE = (JN_TILE_NODES + 2 * JN_APRON) / JN_BUCKET_NODES };
/// Clearances and offsets are stored in this many parts of the nodes' spacing.
enum { JN_NODE_PARTS = 64, JN_OPEN_CLEARANCE = 250 };
/// A node's weight is its ground's cost and its tightness in one whole number. Plain, open ground has JN_PLAIN_WEIGHT.
enum { JN_TIGHTNESS_PARTS = 128, JN_PLAIN_WEIGHT = JN_PLAIN_COST * JN_TIGHTNESS_PARTS };

/// The sides of a node or a tile. A side's opposite is `side ^ 2`.
enum { JN_EAST, JN_NORTH, JN_WEST, JN_SOUTH, JN_SIDES };

/// Obstacles and decks have hard edges. The others are soft, since a hull may find itself across them.
enum { JN_HARD_EDGE, JN_GROUND_EDGE, JN_UNIT_EDGE, JN_EDGE_SORTS };

/// A straight piece of the border of the free space.
typedef struct jn_edge {
    jn_vec from, to;
    uint32_t sort; ///< From JN_HARD_EDGE to JN_UNIT_EDGE.
} jn_edge;

/// What a tile needs only if there are edges near it.
typedef struct jn_tile_detail {
    uint8_t clearance[JN_TILE_AREA]; ///< From the node's place on the grid to the nearest edge.
    uint8_t tightness[JN_TILE_AREA]; ///< The extra cost of that clearance, in parts of JN_TIGHTNESS_PARTS.
    uint8_t links[JN_TILE_AREA];     ///< A bit for each side.
    int8_t offset[JN_TILE_AREA][2];
    uint16_t region[JN_TILE_AREA]; ///< Open nodes that connect within the tile share a number, from 1.
    uint32_t bucket_starts[JN_BUCKETS_A_SIDE * JN_BUCKETS_A_SIDE + 1];
    jn_edge edges[];
} jn_tile_detail;

/// A node at which routes leave the tile by that side. Each stretch of linked border has one.
typedef struct jn_portal {
    uint16_t index;
    uint8_t side;
    uint8_t cost;  ///< The ground's cost at its node, so that a search need not look it up.
    uint32_t work; ///< What its row of `crossings` took; 0 until that is filled in.
} jn_portal;

/// What every look at a tile reads comes first, in one cache line.
typedef struct jn_cost_tile {
    jn_node at; ///< Counts tiles.
    bool stale, recent;
    bool is_prepared; ///< The game has asked for it, so it is never evicted.
    bool is_level;    ///< Its ground has one cost throughout.
    bool uniform;     ///< It has no edges and one surface, so the cheapest way across is nearly straight.
    bool open_around; ///< Neither it nor its neighbours have edges.
    /// A bit for each layer that it stands for. Near decks, the tile of layer 0 owns the tiles of the layers that differ
    /// from it.
    uint8_t layers;
    uint8_t mean_cost;
    uint32_t paid;       ///< The grid's revision at which it was last found in the ledger.
    uint32_t surrounded; ///< The grid's revision at which `around` and `open_around` were last good.
    uint32_t region_count, portal_count;
    jn_tile_detail *detail; ///< NULL if all its nodes are open or, with no regions, all are closed.
    jn_portal *portals;
    float *crossings; ///< The cost from each portal to each, a row at a time. It lies behind the portals in memory.
    jn_node size;     ///< Its nodes that are on the map.

    uint64_t signature;
    uint32_t work;                         ///< What it takes to build, with all its layers.
    uint32_t bytes;                        ///< The memory that it holds, with all its layers.
    struct jn_cost_tile *upper[JN_LAYERS]; ///< NULL where a layer's tile is the one below.
    const struct jn_cost_tile *around[3][3];
    uint8_t cost[JN_TILE_AREA]; ///< Of the ground alone, also at closed nodes.
} jn_cost_tile;

typedef struct jn_tile_entry {
    uint64_t signature;
    jn_node at;
    jn_cost_tile *tile;       ///< NULL where the table is empty.
    const jn_portal *portals; ///< The tile's, so that both can be fetched at once.
} jn_tile_entry;

typedef struct jn_cost_grid {
    const jn_terrain *terrain;
    const jn_shapes *obstacles, *blockers;
    const jn_decks *decks;
    jn_heap *heap;
    jn_vec extent;
    jn_tile_entry *table; ///< Open addressing; `size` is a power of two.
    uint32_t size, count, revision, clock_hand;
    uint32_t prepared_count;
    uint32_t edits; ///< Counts the times that a prepared tile was outdated or let go.
    size_t bytes, prepared_bytes;
    size_t limit;         ///< On `bytes`, as the game has set it.
    jn_bill *bill;        ///< While a step plans: where the tiles that it reads are charged. Otherwise NULL.
    jn_profile *variants; ///< One for each signature among its tiles that no kind may have.
    uint32_t variant_count;
    jn_edge *edges; ///< `edges` and `triangles` are scratch for building a tile.
    uint8_t *triangles;
    bool failed; ///< Memory ran out, so what was read since is not to be trusted.
} jn_cost_grid;

void jn_cost_grid_init(jn_cost_grid *grid, const jn_terrain *terrain, const jn_shapes *obstacles, const jn_shapes *blockers,
                       const jn_decks *decks, jn_heap *heap);
void jn_clear_cost_grid(jn_cost_grid *grid);
/// Frees tiles that were not used lately, while there are more than `units` units need. No pointer to a tile outlives it.
void jn_evict_tiles(jn_cost_grid *grid, size_t units);
/// Frees all tiles with a signature.
void jn_drop_tiles(jn_cost_grid *grid, uint64_t signature);
/// The ground or the obstacles have changed in `box`.
void jn_outdate_tiles(jn_cost_grid *grid, const jn_profile *profile, jn_bounds box);

static inline bool jn_is_stopped_by(const jn_profile *profile, const jn_shape *shape) {
    return shape->stops & profile->category && !jn_crushes(profile, shape->steering_bit, shape->team);
}

/// One kind's view of the grid.
typedef struct jn_space {
    jn_cost_grid *grid;
    const jn_profile *profile;
    /// With a window it sees only the tiles around that one, changes nothing, and so is safe on any thread.
    const jn_cost_tile *window;
    const jn_cost_tile *only; ///< The tile that is being built, which then answers every question.
    const jn_cost_tile *last;
    struct jn_known_slice *slices; ///< NULL, or a cache that lasts while one tile is built.
    uint32_t layer;                ///< Change it with jn_use_layer().
    /// Within `overhang_reach` of `overhang_place` there is no other way, so the hull may overhang closed ground with all
    /// but its wheels.
    float overhang_reach;
    jn_vec overhang_place;
    jn_bounds touched; ///< Holds the first nodes of the tiles that it has read.
    int64_t work;      ///< In units of about 10 ns. It never depends on what was cached.
} jn_space;

static inline jn_space jn_space_of(jn_cost_grid *grid, const jn_profile *profile) {
    return (jn_space){grid, profile, .layer = JN_TOP_LAYER, .touched = JN_NO_BOUNDS};
}

static inline void jn_use_layer(jn_space *space, uint32_t layer) {
    if (layer != space->layer) space->last = NULL;
    space->layer = layer;
}

static inline jn_space jn_space_in(jn_cost_grid *grid, const jn_profile *profile, uint32_t layer) {
    jn_space space = jn_space_of(grid, profile);
    space.layer = layer;
    return space;
}

/// Whether a change in `box` could alter anything that was read through `space`.
bool jn_has_read(const jn_space *space, jn_bounds box);

/// NULL off the map, outside a window, or if memory ran out.
const jn_cost_tile *jn_fetch_tile(jn_space *space, jn_node at);
/// The tile of layer 0 under a point, with `around` filled in. NULL if memory ran out.
const jn_cost_tile *jn_surround(jn_space *space, jn_vec point);
/// Prefetches a tile's portals, if the tile is cached. That changes nothing.
void jn_fetch_ahead(const jn_space *space, jn_node at);
/// The tile of layer 0 if it is cached, even if it is stale; or NULL.
jn_cost_tile *jn_cached_tile(const jn_cost_grid *grid, uint64_t signature, jn_node at);
void jn_mark_prepared(jn_cost_grid *grid, jn_cost_tile *tile, bool is_prepared);
/// Returns false if memory ran out.
bool jn_build_tile(jn_cost_grid *grid, const jn_profile *profile, uint32_t layer, jn_cost_tile *tile);

JN_INLINE jn_node jn_tile_of(jn_node node) {
    return (jn_node){node.i >> JN_NODE_SHIFT, node.j >> JN_NODE_SHIFT};
}

JN_INLINE bool jn_is_same_node(jn_node a, jn_node b) {
    return a.i == b.i && a.j == b.j;
}

JN_INLINE const jn_cost_tile *jn_tile_with(jn_space *space, jn_node node) {
    if (space->last && jn_is_same_node(space->last->at, jn_tile_of(node))) return space->last;
    return jn_fetch_tile(space, jn_tile_of(node));
}

JN_INLINE int jn_index_in_tile(jn_node node) {
    return (node.j & (JN_TILE_NODES - 1)) * JN_TILE_NODES + (node.i & (JN_TILE_NODES - 1));
}

JN_INLINE jn_node jn_node_in(const jn_cost_tile *tile, int index) {
    return (jn_node){tile->at.i * JN_TILE_NODES + index % JN_TILE_NODES,
                     tile->at.j * JN_TILE_NODES + index / JN_TILE_NODES};
}

JN_INLINE jn_node jn_beside(jn_node node, int side) {
    return (jn_node){node.i + (side == JN_EAST) - (side == JN_WEST), node.j + (side == JN_NORTH) - (side == JN_SOUTH)};
}

JN_INLINE uint64_t jn_node_key(jn_node node) {
    return (uint64_t)(uint32_t)node.i << 32 | (uint32_t)node.j;
}

JN_INLINE jn_vec jn_onto_map(const jn_cost_grid *grid, jn_vec point) {
    return (jn_vec){jn_clampf(point.x, 0, grid->extent.x), jn_clampf(point.y, 0, grid->extent.y)};
}

JN_INLINE bool jn_is_on_map(const jn_cost_grid *grid, jn_vec point) {
    return point.x >= 0 && point.y >= 0 && point.x <= grid->extent.x && point.y <= grid->extent.y;
}

/// The nearest node of the map.
JN_INLINE jn_node jn_node_near(const jn_space *space, jn_vec point) {
    const jn_vec scaled = jn_times(jn_onto_map(space->grid, point), space->profile->per_spacing);
    return (jn_node){(int)(scaled.x + 0.5F), (int)(scaled.y + 0.5F)};
}

/// The last nodes may lie just off the map, and stand for its edge.
JN_INLINE jn_node jn_last_node(const jn_space *space) {
    const jn_vec scaled = jn_times(space->grid->extent, space->profile->per_spacing);
    return (jn_node){(int)scaled.x + 1, (int)scaled.y + 1};
}

/// Where a node lies before it moves away from edges.
JN_INLINE jn_vec jn_grid_place(const jn_space *space, jn_node node) {
    return jn_onto_map(space->grid, jn_times((jn_vec){(float)node.i, (float)node.j}, space->profile->spacing));
}

JN_INLINE jn_vec jn_offset_place(const jn_space *space, jn_node node, const int8_t offset[2]) {
    return jn_along(jn_grid_place(space, node), (jn_vec){offset[0], offset[1]}, space->profile->spacing / JN_NODE_PARTS);
}

JN_INLINE jn_vec jn_node_place(const jn_space *space, const jn_cost_tile *tile, int index) {
    const jn_node node = jn_node_in(tile, index);
    return tile->detail ? jn_offset_place(space, node, tile->detail->offset[index]) : jn_grid_place(space, node);
}

/// 0 for a closed node.
JN_INLINE uint32_t jn_region_at(const jn_cost_tile *tile, int index) {
    if (tile->detail) return tile->detail->region[index];
    return index % JN_TILE_NODES < tile->size.i && index / JN_TILE_NODES < tile->size.j ? tile->region_count : 0;
}

/// Ground near an edge counts as slower.
JN_INLINE int jn_tightness_of(const jn_profile *profile, int clearance) {
    const float spare = (float)clearance / JN_NODE_PARTS - profile->half.y * profile->per_spacing;
    const float share = jn_clampf(1 - spare / JN_ROOMY_NODES, 0, 1);
    return (int)(JN_TIGHTNESS_PARTS * JN_TIGHTNESS_COST * share * share + 0.5F);
}

JN_INLINE int jn_whole_weight(int cost, int tightness) {
    return cost * (JN_TIGHTNESS_PARTS + tightness);
}

/// A route's cost for a metre at a node, where plain ground has 1.
JN_INLINE float jn_weight_at(const jn_cost_tile *tile, int index) {
    return (float)jn_whole_weight(tile->cost[index], tile->detail ? tile->detail->tightness[index] : 0) / JN_PLAIN_WEIGHT;
}

/// No metre costs the kind less.
JN_INLINE float jn_least_weight(const jn_space *space) {
    const jn_profile *profile = space->profile;
    // A deck is plain ground, whatever the kind's speeds on the map's surfaces.
    const int deck = space->grid->decks->count ? JN_PLAIN_COST : JN_CLOSED;
    const int afloat = space->grid->terrain->grid.has_water ? profile->water_cost : JN_CLOSED;
    return (float)jn_min_int(profile->least_dry_cost, jn_min_int(afloat, deck)) / JN_PLAIN_COST;
}

#endif
