// The upright ride: a fixed height over the ground under the centre.

static void ride_upright(jn_batch *batch) {
    const jn_grid grid = *batch->grid;
    lanes_probe probes[JN_BATCH / LANES];
    FOR_EACH_SLICE (batch, at) {
        const lanes_spot spot = {ints_load(batch->column + at), ints_load(batch->row + at), lanes_load(batch->u + at),
                                 lanes_load(batch->v + at)};
        find_cell(&grid, spot, &probes[at / LANES]);
    }
    FOR_EACH_SLICE (batch, at) {
        jn_block *unit = jn_slice(batch, at);
        const lanes ground = read_height(&probes[at / LANES], lanes_load(unit->anchor));
        lanes_store(unit->z, lanes_add(ground, lanes_of(batch->model->def.ride_height)));
        lanes_store(unit->pitch, lanes_zero());
        lanes_store(unit->roll, lanes_zero());
    }
}
