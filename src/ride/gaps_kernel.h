// What every wheeled ride starts from: how far the ground is above each wheel's point.

/// A vector of the hull in the world: cells east, cells north, and metres up.
typedef struct hull_vector {
    jn_batch_reals u, v, z;
} hull_vector;

typedef struct hull_axes {
    JN_ALIGNED hull_vector base; ///< The point of the wheels' plane below the centre of mass.
    hull_vector ahead, left;
} hull_axes;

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

JN_INLINE void find_hull_axes(const jn_batch *batch, int at, hull_axes *hull) {
    const float *cells_per_metre = batch->grid->cells_per_metre;
    const lanes_pair pitch = pitch_at(batch, at), roll = roll_at(batch, at),
                     facing = pair_load(batch->cosine + at, batch->sine + at);
    // Cells east and north for a metre along the heading, and for a metre to its left.
    const lanes along_u = lanes_scale(facing.x, cells_per_metre[0]), along_v = lanes_scale(facing.y, cells_per_metre[1]);
    const lanes across_u = lanes_scale(facing.y, -cells_per_metre[0]), across_v = lanes_scale(facing.x, cells_per_metre[1]);

    lanes_store(hull->ahead.u + at, lanes_mul(along_u, pitch.x));
    lanes_store(hull->ahead.v + at, lanes_mul(along_v, pitch.x));
    lanes_store(hull->ahead.z + at, lanes_neg(pitch.y));

    const lanes skew = lanes_mul(pitch.y, roll.y);
    lanes_store(hull->left.u + at, lanes_madd(along_u, skew, lanes_mul(across_u, roll.x)));
    lanes_store(hull->left.v + at, lanes_madd(along_v, skew, lanes_mul(across_v, roll.x)));
    lanes_store(hull->left.z + at, lanes_mul(pitch.x, roll.y));

    const lanes height = lanes_of(batch->model->def.ride_height), drop = lanes_mul(height, roll.x);
    const lanes back = lanes_mul(drop, pitch.y), aside = lanes_mul(height, roll.y);
    lanes_store(hull->base.u + at, lanes_madd(across_u, aside, lanes_msub(along_u, back, lanes_load(batch->u + at))));
    lanes_store(hull->base.v + at, lanes_madd(across_v, aside, lanes_msub(along_v, back, lanes_load(batch->v + at))));
    lanes_store(hull->base.z + at, lanes_msub(drop, pitch.x, lanes_load(jn_slice(batch, at)->z)));
}

JN_INLINE lanes hull_point(const float *base, const float *ahead, const float *left, int at, lanes x, lanes y) {
    return lanes_madd(lanes_load(left + at), y, lanes_madd(lanes_load(ahead + at), x, lanes_load(base + at)));
}

/// Fills `gaps` from the stance, the stored tilts and each unit's height.
static void measure_gaps(jn_batch *batch) {
    const jn_grid grid = *batch->grid;
    const jn_kind_def *def = &batch->model->def;
    hull_axes hull;
    jn_probes probes;
    FOR_EACH_SLICE (batch, at)
        find_hull_axes(batch, at, &hull);
    for (int wheel = 0; wheel < def->wheel_count; wheel++) {
        const lanes x = lanes_of(def->wheels[wheel][0]), y = lanes_of(def->wheels[wheel][1]);
        FOR_EACH_SLICE (batch, at) {
            const lanes_spot spot = {ints_load(batch->column + at), ints_load(batch->row + at),
                                     hull_point(hull.base.u, hull.ahead.u, hull.left.u, at, x, y),
                                     hull_point(hull.base.v, hull.ahead.v, hull.left.v, at, x, y)};
            find_cell(&grid, spot, &probes, at);
        }
        FOR_EACH_SLICE (batch, at) {
            const lanes ground = read_height(&grid, &probes, at, lanes_load(jn_slice(batch, at)->anchor));
            lanes_store(batch->gaps[wheel] + at,
                        lanes_sub(ground, hull_point(hull.base.z, hull.ahead.z, hull.left.z, at, x, y)));
        }
    }
}

/// Moves the whole metres of `z` to the anchor.
JN_INLINE void reanchor(jn_block *unit) {
    const lanes z = lanes_within(lanes_load(unit->z), 1e7F), whole = lanes_from(lanes_truncate(z));
    lanes_store(unit->anchor, lanes_add(lanes_load(unit->anchor), whole));
    lanes_store(unit->z, lanes_sub(z, whole));
}
