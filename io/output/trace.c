// The traces of a play: poses, wheels and events.
#include "output/rows.h"

#include <stdlib.h>

enum { WHEEL_BATCH_UNITS = 32, BATCH_WHEELS = WHEEL_BATCH_UNITS * JN_MAX_WHEELS };

typedef struct pose {
    double position[3];
    float angles[3], speed;
    uint32_t contacts;
} pose;

static jn_status add_poses(rows *table, const jn_play *play, jn_error *error) {
    pose poses[BATCH_UNITS];
    const jn_readout *readout =
        JN_DEF(jn_readout, .capacity = BATCH_UNITS, .position = jn_to_doubles(poses->position, sizeof *poses),
               .angles = jn_to_floats(poses->angles, sizeof *poses), .speed = jn_to_floats(&poses->speed, sizeof *poses),
               .contacts = jn_to_u32s(&poses->contacts, sizeof *poses));
    for (unit_batch batch = {.stride = 1}; jn_io_next_batch(play, &batch);) {
        TRY(jn_read(play->world, jn_list(batch.units, batch.count), readout, error));
        for (size_t i = 0; i < batch.count; i++) {
            begin_row(table, batch.index[i]);
            add_position(table, poses[i].position);
            for (int axis = 0; axis < 3; axis++)
                add_degrees(table, poses[i].angles[axis]);
            add_float(table, poses[i].speed);
            add_integer(table, poses[i].contacts);
            TRY(end_row(table, error));
        }
    }
    return JN_OK;
}

typedef struct wheel {
    double hub[3];
    float compression, steer, spin;
    uint32_t contact, surface;
} wheel;

static jn_status add_wheel(rows *table, size_t unit, size_t number, const wheel *state, bool with_surface,
                           jn_error *error) {
    begin_row(table, unit);
    add_integer(table, number);
    add_position(table, state->hub);
    add_float(table, state->compression);
    add_degrees(table, state->steer);
    add_degrees(table, state->spin);
    add_integer(table, state->contact);
    if (with_surface) add_integer(table, state->surface);
    return end_row(table, error);
}

static jn_status add_wheels(rows *table, const jn_play *play, jn_error *error) {
    wheel wheels[BATCH_WHEELS];
    const size_t stride = sizeof *wheels;
    const jn_wheel_readout *readout =
        JN_DEF(jn_wheel_readout, .capacity = BATCH_WHEELS, .hub = jn_to_doubles(wheels->hub, stride),
               .compression = jn_to_floats(&wheels->compression, stride), .steer = jn_to_floats(&wheels->steer, stride),
               .spin = jn_to_floats(&wheels->spin, stride), .contact = jn_to_u32s(&wheels->contact, stride),
               .surface = jn_to_u32s(&wheels->surface, stride));
    for (unit_batch batch = {.stride = 1, .most = WHEEL_BATCH_UNITS}; jn_io_next_batch(play, &batch);) {
        TRY(jn_read_wheels(play->world, jn_list(batch.units, batch.count), readout, error));
        const wheel *next = wheels;
        for (size_t i = 0; i < batch.count; i++) {
            const size_t count = jn_count_wheels(play->world, jn_one(batch.units[i]));
            for (size_t number = 0; number < count; number++)
                TRY(add_wheel(table, batch.index[i], number, next++, play->scenario->has_surfaces, error));
        }
    }
    return JN_OK;
}

static jn_status add_event(rows *table, const jn_play *play, const jn_event *event, jn_error *error) {
    size_t index;
    if (!jn_play_index(play, event->unit, &index)) return JN_OK;
    begin_row(table, index);
    add_word(table, jn_event_name(event->type));
    return end_row(table, error);
}

static jn_status add_events(rows *table, const jn_play *play, jn_error *error) {
    const size_t count = jn_get_events(play->world, NULL, 0);
    if (count == 0) return JN_OK;
    jn_event *events = calloc(count, sizeof *events);
    if (!events) return OUT_OF_MEMORY(error, NULL);
    jn_get_events(play->world, events, count);
    jn_status status = JN_OK;
    for (size_t i = 0; i < count && status == JN_OK; i++)
        status = add_event(table, play, &events[i], error);
    free(events);
    return status;
}

static const struct {
    const char *header;
    bool timed;
    jn_status (*add_rows)(rows *table, const jn_play *play, jn_error *error);
} traces[] = {
    [JN_TRACE_POSES] = {"step,time,unit,x,y,z,heading_deg,pitch_deg,roll_deg,speed,contacts", true, add_poses},
    [JN_TRACE_WHEELS] = {"step,unit,wheel,x,y,z,compression,steer_deg,spin_deg,contact", false, add_wheels},
    [JN_TRACE_EVENTS] = {"step,time,unit,event", true, add_events},
};

static jn_status check_trace(jn_trace trace, const jn_play *play, jn_error *error) {
    if (!play) return REFUSE(error, NULL, "play is NULL");
    return (size_t)trace < COUNT_OF(traces) ? JN_OK : REFUSE(error, NULL, "trace %d does not exist", (int)trace);
}

jn_status jn_trace_write_header(jn_output *output, jn_trace trace, const jn_play *play, jn_error *error) {
    TRY(check_trace(trace, play, error));
    const char *end = trace == JN_TRACE_WHEELS && play->scenario->has_surfaces ? ",surface\n" : "\n";
    TRY(jn_output_write(output, traces[trace].header, strlen(traces[trace].header), error));
    return jn_output_write(output, end, strlen(end), error);
}

jn_status jn_trace_write_step(jn_output *output, jn_trace trace, const jn_play *play, jn_error *error) {
    TRY(check_trace(trace, play, error));
    rows table;
    start_rows(&table, output, play, traces[trace].timed);
    TRY(traces[trace].add_rows(&table, play, error));
    return flush_rows(&table, error);
}
