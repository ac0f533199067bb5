// What the stages share about where a slice stands.

JN_INLINE lanes_spot spot_at(const jn_batch *batch, int at) {
    return (lanes_spot){ints_load(batch->column + at), ints_load(batch->row + at), lanes_load(batch->u + at),
                        lanes_load(batch->v + at)};
}

/// The lowest that a wheel's point can be over the anchor, for the water.
JN_INLINE lanes float_line(const jn_batch *batch, lanes anchor) {
    const jn_kind_def *def = &batch->model->def;
    if (!batch->grid->has_water || !def->floats) return lanes_of(-FLT_MAX);
    return lanes_sub(lanes_sub(lanes_of(batch->grid->water), anchor), lanes_of(def->draft));
}
