// What every wheeled ride starts from: how far the ground is above each wheel's point.

JN_INLINE void store_tilt(jn_batch *batch, int at, lanes_pair pitch, lanes_pair roll) {
    lanes_store(batch->pitch_cosine + at, pitch.x);
    lanes_store(batch->pitch_sine + at, pitch.y);
    lanes_store(batch->roll_cosine + at, roll.x);
    lanes_store(batch->roll_sine + at, roll.y);
}

JN_INLINE lanes_pair pitch_at(const jn_batch *batch, int at) {
    return pair_load(batch->pitch_cosine + at, batch->pitch_sine + at);
}

JN_INLINE lanes_pair roll_at(const jn_batch *batch, int at) {
    return pair_load(batch->roll_cosine + at, batch->roll_sine + at);
}

/// For hulls at any angle.
static void take_tilts(jn_batch *batch) {
    FOR_EACH_SLICE (batch, at) {
        const jn_block *unit = jn_slice(batch, at);
        store_tilt(batch, at, direction_of(wide_angle_of(lanes_load(unit->pitch))),
                   direction_of(wide_angle_of(lanes_load(unit->roll))));
    }
}

/// A vector of the hull in the world: cells east, cells north, and metres up.
typedef struct hull_vector {
    lanes u, v, z;
} hull_vector;

typedef struct hull_axes {
    hull_vector base; ///< The point of the wheels' plane below the centre of mass.
    hull_vector ahead, left;
} hull_axes;

JN_INLINE hull_axes hull_axes_at(const jn_batch *batch, int at) {
    const float *cells_per_metre = batch->grid->cells_per_metre;
    const lanes_pair pitch = pitch_at(batch, at), roll = roll_at(batch, at),
                     facing = pair_load(batch->cosine + at, batch->sine + at);
    // Cells east and north for a metre along the heading, and for a metre to its left.
    const lanes along_u = lanes_scale(facing.x, cells_per_metre[0]), along_v = lanes_scale(facing.y, cells_per_metre[1]);
    const lanes across_u = lanes_scale(facing.y, -cells_per_metre[0]), across_v = lanes_scale(facing.x, cells_per_metre[1]);
    const lanes height = lanes_of(batch->model->def.ride_height), drop = lanes_mul(height, roll.x);
    const lanes back = lanes_mul(drop, pitch.y), aside = lanes_mul(height, roll.y), skew = lanes_mul(pitch.y, roll.y);
    return (hull_axes){
        .base = {lanes_madd(across_u, aside, lanes_msub(along_u, back, lanes_load(batch->u + at))),
                 lanes_madd(across_v, aside, lanes_msub(along_v, back, lanes_load(batch->v + at))),
                 lanes_msub(drop, pitch.x, lanes_load(jn_slice(batch, at)->z))},
        .ahead = {lanes_mul(along_u, pitch.x), lanes_mul(along_v, pitch.x), lanes_neg(pitch.y)},
        .left = {lanes_madd(along_u, skew, lanes_mul(across_u, roll.x)),
                 lanes_madd(along_v, skew, lanes_mul(across_v, roll.x)), lanes_mul(pitch.x, roll.y)},
    };
}

JN_INLINE hull_vector hull_point(const hull_axes *hull, const float wheel[2]) {
    const lanes x = lanes_of(wheel[0]), y = lanes_of(wheel[1]);
    return (hull_vector){lanes_madd(hull->left.u, y, lanes_madd(hull->ahead.u, x, hull->base.u)),
                         lanes_madd(hull->left.v, y, lanes_madd(hull->ahead.v, x, hull->base.v)),
                         lanes_madd(hull->left.z, y, lanes_madd(hull->ahead.z, x, hull->base.z))};
}

static void measure_gaps_to_decks(jn_batch *batch) {
    FOR_EACH_SLICE (batch, at) {
        lanes_deck deck;
        if (!find_decks(batch, at, &deck)) continue;
        const hull_axes hull = hull_axes_at(batch, at);
        for (int wheel = 0; wheel < batch->model->def.wheel_count; wheel++) {
            const hull_vector point = hull_point(&hull, batch->model->def.wheels[wheel]);
            lanes_store_where(deck.stands, batch->gaps[wheel] + at,
                              lanes_sub(deck_height(&deck, point.u, point.v), point.z));
        }
    }
}

/// Fills `gaps` from the stance, the stored tilts and each unit's height.
static void measure_gaps(jn_batch *batch) {
    enum { WHEELS_AT_ONCE = 4 };
    const jn_grid grid = *batch->grid;
    const jn_kind_def *def = &batch->model->def;
    hull_axes hulls[JN_BATCH / LANES];
    lanes_probe probes[JN_BATCH / LANES * WHEELS_AT_ONCE];
    FOR_EACH_SLICE (batch, at)
        hulls[at / LANES] = hull_axes_at(batch, at);
    for (int first = 0; first < def->wheel_count; first += WHEELS_AT_ONCE) {
        const int end = jn_min_int(first + WHEELS_AT_ONCE, def->wheel_count);
        lanes_probe *probe = probes;
        FOR_EACH_SLICE (batch, at) {
            for (int wheel = first; wheel < end; wheel++) {
                const hull_vector point = hull_point(&hulls[at / LANES], def->wheels[wheel]);
                find_cell(&grid, (lanes_spot){ints_load(batch->column + at), ints_load(batch->row + at), point.u, point.v},
                          probe++);
                lanes_store(batch->gaps[wheel] + at, point.z);
            }
        }
        probe = probes;
        FOR_EACH_SLICE (batch, at) {
            jn_fetch_ahead(batch, (LANES + 1) / 2);
            const lanes anchor = lanes_load(jn_slice(batch, at)->anchor), lowest = float_line(batch, anchor);
            for (int wheel = first; wheel < end; wheel++) {
                float *gap = batch->gaps[wheel] + at;
                lanes_store(gap, lanes_sub(lanes_max(read_height(probe++, anchor), lowest), lanes_load(gap)));
            }
        }
    }
    if (batch->decks) measure_gaps_to_decks(batch);
}

/// Moves the whole metres of `z` to the anchor.
JN_INLINE void reanchor(jn_block *unit) {
    const lanes z = lanes_within(lanes_load(unit->z), 1e7F), whole = lanes_from(lanes_truncate(z));
    lanes_store(unit->anchor, lanes_add(lanes_load(unit->anchor), whole));
    lanes_store(unit->z, lanes_sub(z, whole));
}
