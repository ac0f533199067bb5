// Planar motion along an exact arc, and the stance that it leaves for the ride.

typedef struct lanes_coordinate {
    ints fixed;
    lanes rest;
    mask inside; ///< The edge did not stop it.
} lanes_coordinate;

/// Moves by `distance`, in fixed-point units, and stops at the map's edge.
JN_INLINE lanes_coordinate moved_along(const int32_t *fixed, const float *rest, lanes distance, int32_t last) {
    const lanes total = lanes_within(lanes_add(lanes_load(rest), distance), 0x1.FFFFp29F);
    const ints whole = lanes_floor(total), moved = ints_add(ints_load(fixed), whole);
    const mask before = ints_less(moved, ints_of(0)), short_of_last = ints_less(moved, ints_of(last));
    const mask inside = mask_but(short_of_last, before);
    return (lanes_coordinate){ints_select(short_of_last, ints_keep(inside, moved), ints_of(last)),
                              lanes_keep(inside, lanes_sub(total, lanes_from(whole))), inside};
}

JN_INLINE void store_in_cells(const jn_grid *grid, mask where, lanes_coordinate along, int32_t *cell, float *part) {
    const lanes fraction = lanes_from(ints_and(along.fixed, ints_of((1 << grid->shift) - 1)));
    ints_store_where(where, cell, ints_right(along.fixed, grid->shift));
    lanes_store_where(where, part, lanes_scale(lanes_add(fraction, along.rest), grid->cells_per_fixed));
}

JN_INLINE void store_stance(jn_batch *batch, int at, mask where, lanes_coordinate x, lanes_coordinate y,
                            lanes_pair facing) {
    store_in_cells(batch->grid, where, x, batch->column + at, batch->u + at);
    store_in_cells(batch->grid, where, y, batch->row + at, batch->v + at);
    lanes_store_where(where, batch->cosine + at, facing.x);
    lanes_store_where(where, batch->sine + at, facing.y);
}

/// The stance of units as they are, for a ride that takes no time.
static void stand(jn_batch *batch) {
    FOR_EACH_SLICE (batch, at) {
        const jn_block *unit = jn_slice(batch, at);
        store_stance(batch, at, mask_all(), (lanes_coordinate){ints_load(unit->x), lanes_load(unit->x_rest), mask_all()},
                     (lanes_coordinate){ints_load(unit->y), lanes_load(unit->y_rest), mask_all()},
                     direction_of(ints_load(unit->heading)));
        lanes_store(batch->push_ahead + at, lanes_zero());
        lanes_store(batch->push_left + at, lanes_zero());
    }
}

/// A driven unit that runs into the map's edge keeps only the speed that lies along it.
JN_INLINE void scrape_edge(jn_block *unit, mask moves, lanes_pair gone, mask inside_x, mask inside_y) {
    const lanes whole = pair_length_squared(gone);
    const lanes along = pair_length_squared((lanes_pair){lanes_keep(inside_x, gone.x), lanes_keep(inside_y, gone.y)});
    const mask scrapes = mask_and(mask_and(moves, ints_have(ints_load(unit->flags), JN_DRIVEN)), lanes_less(along, whole));
    const lanes kept = lanes_div(along, whole);
    lanes_store_where(scrapes, unit->speed, lanes_snap(lanes_mul(lanes_load(unit->speed), kept)));
    lanes_store_where(scrapes, unit->slide, lanes_snap(lanes_mul(lanes_load(unit->slide), kept)));
}

/// The lanes in `stands` get a stance `seconds` further along their arc, and those in `moves` go there too.
JN_INLINE void move_slice(jn_batch *batch, int at, jn_block *unit, lanes seconds, mask stands, mask moves) {
    const jn_grid *grid = batch->grid;
    const lanes half_turn = lanes_within(lanes_mul(lanes_load(unit->turn), lanes_scale(seconds, 0.5F)), 1.2F);
    const ints heading = ints_add(ints_load(unit->heading), angle_of(lanes_add(half_turn, half_turn)));
    const lanes_pair facing = direction_of(heading);

    const lanes square = lanes_mul(half_turn, half_turn), sinc = small_sinc(square), chord = lanes_mul(seconds, sinc);
    const lanes_pair halfway = pair_turn_back(facing, (lanes_pair){small_cosine(square), lanes_mul(half_turn, sinc)});
    const lanes_pair gone = pair_turn(
        (lanes_pair){lanes_mul(lanes_load(unit->speed), chord), lanes_mul(lanes_load(unit->slide), chord)}, halfway);
    const lanes_coordinate x =
        moved_along(unit->x, unit->x_rest, lanes_scale(gone.x, grid->fixed_per_metre[0]), grid->last_fixed[0]);
    const lanes_coordinate y =
        moved_along(unit->y, unit->y_rest, lanes_scale(gone.y, grid->fixed_per_metre[1]), grid->last_fixed[1]);

    if (mask_any(mask_not(mask_and(x.inside, y.inside)))) scrape_edge(unit, moves, gone, x.inside, y.inside);
    store_stance(batch, at, stands, x, y, facing);
    ints_store_where(moves, unit->heading, heading);
    ints_store_where(moves, unit->x, x.fixed);
    ints_store_where(moves, unit->y, y.fixed);
    lanes_store_where(moves, unit->x_rest, x.rest);
    lanes_store_where(moves, unit->y_rest, y.rest);
}

/// Placed units that stay put only give the ride its stance.
static void move_mixed_slice(jn_batch *batch, int at) {
    jn_block *unit = jn_slice(batch, at);
    const mask placed = ints_have(ints_load(unit->flags), JN_PLACED), stays = stays_put(unit, placed);
    move_slice(batch, at, unit, lanes_select(stays, seconds_past_place(batch, unit), lanes_of(batch->h)), mask_all(),
               mask_not(stays));
    lanes_store_where(placed, batch->push_ahead + at, lanes_load(unit->push_ahead));
    lanes_store_where(placed, batch->push_left + at, lanes_load(unit->push_left));
}

static void move(jn_batch *batch) {
    FOR_EACH_SLICE (batch, at) {
        jn_block *unit = jn_slice(batch, at);
        jn_fetch_ahead(batch, (LANES + 1) / 2);
        if (mask_any(ints_have(ints_load(unit->flags), JN_PLACED)))
            move_mixed_slice(batch, at);
        else
            move_slice(batch, at, unit, lanes_of(batch->h), mask_all(), mask_all());
    }
}

/// Takes back the last substep of units that ran into a wall, and stops them dead.
static void move_back(jn_batch *batch, int at, mask crashed) {
    jn_block *unit = jn_slice(batch, at);
    move_slice(batch, at, unit, lanes_of(-batch->h), crashed, crashed);
    lanes_store_where(crashed, batch->push_ahead + at, lanes_scale(lanes_load(unit->speed), -1 / batch->h));
    lanes_store_where(crashed, unit->speed, lanes_zero());
    lanes_store_where(crashed, unit->slide, lanes_zero());
    lanes_store_where(crashed, unit->turn, lanes_zero());
}
