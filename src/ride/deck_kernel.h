// Units that stand on a plane of their own.

typedef struct lanes_deck {
    mask stands;
    lanes height; ///< At the corner of the stance's cell, above the unit's anchor.
    lanes_pair rise;
} lanes_deck;

/// Whether any unit of the slice stands on one.
JN_INLINE bool find_decks(const jn_batch *batch, const lanes_slice *slice, lanes_deck *found) {
    if (!batch->decks) return false;
    const jn_block *unit = slice->unit;
    found->stands = ints_have(ints_load(unit->flags), JN_ON_DECK);
    if (!mask_any(found->stands)) return false;
    int32_t columns[LANES], rows[LANES];
    ints_store(columns, slice->spot.column);
    ints_store(rows, slice->spot.row);
    float height[LANES] = {0}, rise[2][LANES] = {{0}};
    for (int lane = 0; lane < slice->count; lane++) {
        if (!(mask_bits(found->stands) >> lane & 1)) continue;
        const jn_deck *deck = &batch->decks[unit->slot[lane]];
        const double corner = deck->height + deck->rise[0] * (double)columns[lane] + deck->rise[1] * (double)rows[lane];
        height[lane] = (float)(jn_clamp(corner, -4 * JN_MAX_HEIGHT, 4 * JN_MAX_HEIGHT) - unit->anchor[lane]);
        rise[0][lane] = deck->rise[0];
        rise[1][lane] = deck->rise[1];
    }
    found->height = lanes_load(height);
    found->rise = pair_load(rise[0], rise[1]);
    return true;
}

JN_INLINE lanes deck_height(const lanes_deck *deck, lanes u, lanes v) {
    return lanes_madd(deck->rise.x, u, lanes_madd(deck->rise.y, v, deck->height));
}
