// The ground under a lane's point, in two halves: finding the cell, and reading it. Run each over many lanes in turn,
// so that the processor has many loads in flight.

/// A point as whole cells plus a small float, which is as precise at one end of the map as at the other.
typedef struct lanes_spot {
    ints column, row;
    lanes u, v;
} lanes_spot;

typedef struct lanes_probe {
    lanes u, v;
    lanes fold; ///< How much of the cell's twist applies: this is where its two triangles differ.
    const float *corners[LANES];
} lanes_probe;

JN_INLINE lanes onto_map(ints *cell, lanes part, int last) {
    const lanes first = lanes_neg(lanes_from(*cell));
    part = lanes_clamp(part, first, lanes_add(first, lanes_of((float)last)));
    const ints whole = lanes_floor(part);
    *cell = ints_add(*cell, whole);
    return lanes_sub(part, lanes_from(whole));
}

JN_INLINE void find_cell(const jn_grid *grid, lanes_spot spot, lanes_probe *probe) {
    const lanes u = onto_map(&spot.column, spot.u, grid->last[0]), v = onto_map(&spot.row, spot.v, grid->last[1]);
    const ints tile_row = ints_left(ints_right(spot.row, JN_TILE_SHIFT), grid->row_shift);
    const ints i = ints_and(spot.column, ints_of(JN_TILE - 1)), j = ints_and(spot.row, ints_of(JN_TILE - 1));
    int32_t tile[LANES], offset[LANES];
    ints_store(tile, ints_add(tile_row, ints_right(spot.column, JN_TILE_SHIFT)));
    ints_store(offset, ints_left(ints_add(ints_left(j, JN_TILE_SHIFT), ints_add(i, j)), 1));
    JN_THROUGH_MEMORY(tile, offset);
    JN_UNROLLED for (int lane = 0; lane < LANES; lane++) {
        probe->corners[lane] = grid->tiles[tile[lane]] + offset[lane];
        JN_PREFETCH(probe->corners[lane]);
    }

    probe->u = u;
    probe->v = v;
    probe->fold = lanes_min(u, v);
    if (grid->diagonal == JN_DIAGONAL_SW_NE) return;
    const lanes falling = lanes_max(lanes_sub(lanes_add(u, v), lanes_of(1)), lanes_zero());
    probe->fold =
        grid->diagonal == JN_DIAGONAL_NW_SE ? falling : lanes_select(ints_have(ints_add(i, j), 1), falling, probe->fold);
}

/// The height above `anchor`. Taking that off first keeps the result precise on high ground.
JN_INLINE lanes read_height(const lanes_probe *probe, lanes anchor) {
    lanes corners[4];
    lanes_gather_quads(probe->corners, corners);
    const lanes east = lanes_sub(corners[JN_SE], corners[JN_SW]), north = lanes_sub(corners[JN_NW], corners[JN_SW]);
    const lanes twist = lanes_sub(lanes_sub(corners[JN_NE], corners[JN_NW]), east);
    const lanes plane = lanes_madd(east, probe->u, lanes_mul(north, probe->v));
    return lanes_add(plane, lanes_madd(twist, probe->fold, lanes_sub(corners[JN_SW], anchor)));
}

/// The triangle's rise over a cell east and north. `spot` is the one that the probe was made for, and on the map.
JN_INLINE lanes_pair read_rise(const jn_grid *grid, const lanes_probe *probe, lanes_spot spot) {
    lanes corners[4];
    lanes_gather_quads(probe->corners, corners);
    const ints odd = grid->diagonal == JN_DIAGONAL_ALTERNATE ? ints_add(spot.column, spot.row)
                                                             : ints_of(grid->diagonal == JN_DIAGONAL_NW_SE);
    const mask falling = ints_have(odd, 1), beyond = mask_and(falling, lanes_positive(probe->fold));
    const mask above = lanes_less(probe->u, probe->v);
    const mask north = mask_or(beyond, mask_but(above, falling)), east = mask_or(beyond, mask_not(mask_or(above, falling)));
    return (lanes_pair){
        lanes_select(north, lanes_sub(corners[JN_NE], corners[JN_NW]), lanes_sub(corners[JN_SE], corners[JN_SW])),
        lanes_select(east, lanes_sub(corners[JN_NE], corners[JN_SE]), lanes_sub(corners[JN_NW], corners[JN_SW]))};
}
