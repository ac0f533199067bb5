// Work on one block that takes no time: bringing hulls to the ground, and looking at it.

static void start_standing(jn_batch *batch, const jn_run *run) {
    start_batch(batch, run, 0);
    batch->step = batch->h = 0.1F; // Any length serves that lets a tilt go most of its way.
    batch->left = 0;
    stand(batch);
}

static void touch_run(const jn_run *run, bool carries) {
    jn_batch batch;
    start_standing(&batch, run);
    if (run->model->def.ride == JN_RIDE_SPRUNG) touch_ground(&batch, carries);
}

static void settle_run(const jn_run *run) {
    const jn_ride ride = run->model->def.ride;
    jn_batch batch;
    start_standing(&batch, run);
    ride_upright(&batch);
    FOR_EACH_SLICE (&batch, at)
        reanchor(jn_slice(&batch, at));
    if (ride != JN_RIDE_UPRIGHT) conform(&batch, ride == JN_RIDE_CLASSIC ? 6 : 2);
    if (ride != JN_RIDE_SPRUNG) return;
    relax(&batch);
    touch_ground(&batch, false);
}

static void measure_run(const jn_run *run, jn_reals *gaps) {
    jn_batch batch;
    start_standing(&batch, run);
    take_tilts(&batch);
    measure_gaps(&batch);
    for (int wheel = 0; wheel < run->model->def.wheel_count; wheel++)
        memcpy(gaps[wheel], batch.gaps[wheel], run->count * sizeof(float));
}
