// The classic ride: a rate for each wheel, kept in `wheels`, that its gap feeds and that tilts the hull by degrees.

static void ride_classic(jn_batch *batch) {
    const jn_kind_def *def = &batch->model->def;
    take_tilts(batch);
    measure_gaps(batch);
    feel_grade(batch);
    FOR_EACH_SLICE (batch, at) {
        jn_block *unit = jn_slice(batch, at);
        jn_fetch_ahead(batch, LANES);
        lanes total = lanes_zero(), frontward = lanes_zero(), leftward = lanes_zero();
        for (int wheel = 0; wheel < 4; wheel++) {
            const lanes gap = lanes_load(batch->gaps[wheel] + at);
            const lanes rate =
                lanes_snap(lanes_scale(lanes_madd(gap, lanes_of(0.5F), lanes_load(unit->wheels[wheel])), 0.95F));
            lanes_store(unit->wheels[wheel], rate);
            total = lanes_add(total, gap);
            frontward = lanes_add(frontward, lanes_flip(rate, lanes_bits(lanes_of(def->wheels[wheel][0]))));
            leftward = lanes_add(leftward, lanes_flip(rate, lanes_bits(lanes_of(def->wheels[wheel][1]))));
        }
        const lanes gain = lanes_of((float)JN_RADIANS(1.0 / 8));
        lanes_store(unit->pitch, wrap_radians(lanes_msub(frontward, gain, lanes_load(unit->pitch))));
        lanes_store(unit->roll, wrap_radians(lanes_madd(leftward, gain, lanes_load(unit->roll))));
        lanes_store(unit->z, lanes_madd(total, lanes_of(0.25F), lanes_load(unit->z)));
    }
}
