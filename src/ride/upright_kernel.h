// The upright ride: a fixed height over the ground under the centre.

JN_INLINE void stand_upright(const jn_batch *batch, int at, const lanes_probe *probe) {
    jn_block *unit = jn_slice(batch, at);
    const lanes_spot spot = spot_at(batch, at);
    const mask driven = ints_have(ints_load(unit->flags), JN_DRIVEN);
    lanes ground = read_height(probe, lanes_load(unit->anchor));
    lanes_pair rise = mask_any(driven) ? read_rise(batch->grid, probe, spot) : (lanes_pair){ground, ground};
    const lanes lowest = float_line(batch, lanes_load(unit->anchor));
    const mask aground = lanes_less(lowest, ground);
    ground = lanes_max(ground, lowest);
    rise = (lanes_pair){lanes_keep(aground, rise.x), lanes_keep(aground, rise.y)};
    lanes_deck deck;
    if (find_decks(batch, at, &deck)) {
        ground = lanes_select(deck.stands, deck_height(&deck, spot.u, spot.v), ground);
        rise = (lanes_pair){lanes_select(deck.stands, deck.rise.x, rise.x), lanes_select(deck.stands, deck.rise.y, rise.y)};
    }
    lanes_store(unit->z, lanes_add(ground, lanes_of(batch->model->def.ride_height)));
    lanes_store(unit->pitch, lanes_zero());
    lanes_store(unit->roll, lanes_zero());
    if (!mask_any(driven)) return;
    rise = (lanes_pair){lanes_scale(rise.x, batch->grid->cells_per_metre[0]),
                        lanes_scale(rise.y, batch->grid->cells_per_metre[1])};
    const lanes_pair grade = pair_turn_back(rise, pair_load(batch->cosine + at, batch->sine + at));
    lanes_store_where(driven, unit->grade_ahead, grade.x);
    lanes_store_where(driven, unit->grade_left, grade.y);
}

static void ride_upright(jn_batch *batch) {
    const jn_grid grid = *batch->grid;
    lanes_probe probes[JN_BATCH / LANES];
    FOR_EACH_SLICE (batch, at)
        find_cell(&grid, spot_at(batch, at), &probes[at / LANES]);
    FOR_EACH_SLICE (batch, at) {
        jn_fetch_ahead(batch, LANES);
        stand_upright(batch, at, &probes[at / LANES]);
    }
}
