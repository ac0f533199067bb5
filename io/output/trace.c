#include "output/digits.h"
#include "scenario/play.h"

#include <jounce/io.h>
#include <string.h>

enum { COLUMNS = 11, LONGEST_ROW = COLUMNS * (LONGEST_NUMBER + 1), BUFFER_BYTES = 32768 };

typedef struct pose {
    double position[3];
    float angles[3], speed;
    uint32_t contacts;
} pose;

jn_status jn_trace_write_header(jn_output *output, jn_error *error) {
    static const char header[] = "step,time,unit,x,y,z,heading_deg,pitch_deg,roll_deg,speed,contacts\n";
    return jn_output_write(output, header, sizeof header - 1, error);
}

static char *then(char *text, char separator) {
    *text = separator;
    return text + 1;
}

static char *put_unit(char *text, size_t index, const pose *unit) {
    text = then(jn_io_put_integer(text, index), ',');
    text = then(jn_io_put_double(text, unit->position[0]), ',');
    text = then(jn_io_put_double(text, unit->position[1]), ',');
    text = then(jn_io_put_float(text, (float)unit->position[2]), ',');
    for (int i = 0; i < 3; i++)
        text = then(jn_io_put_float(text, (float)JN_DEGREES((double)unit->angles[i])), ',');
    text = then(jn_io_put_float(text, unit->speed), ',');
    return then(jn_io_put_integer(text, unit->contacts), '\n');
}

jn_status jn_trace_write_step(jn_output *output, const jn_play *play, jn_error *error) {
    if (!play) return REFUSE(error, NULL, "play is NULL");
    char prefix[2 * (LONGEST_NUMBER + 1)];
    char *prefix_end = then(jn_io_put_integer(prefix, play->steps), ',');
    prefix_end = then(jn_io_put_double(prefix_end, (double)play->steps / play->scenario->rate), ',');
    const size_t prefix_length = (size_t)(prefix_end - prefix);

    pose poses[BATCH_UNITS];
    const jn_readout *readout =
        JN_DEF(jn_readout, .capacity = BATCH_UNITS, .position = jn_to_doubles(poses->position, sizeof *poses),
               .angles = jn_to_floats(poses->angles, sizeof *poses), .speed = jn_to_floats(&poses->speed, sizeof *poses),
               .contacts = jn_to_u32s(&poses->contacts, sizeof *poses));
    char buffer[BUFFER_BYTES], *end = buffer;
    for (unit_batch batch = {.stride = 1}; jn_io_next_batch(play, &batch);) {
        TRY(jn_read(play->world, jn_list(batch.units, batch.count), readout, error));
        for (size_t i = 0; i < batch.count; i++) {
            memcpy(end, prefix, prefix_length);
            end = put_unit(end + prefix_length, batch.index[i], &poses[i]);
            if (end - buffer <= BUFFER_BYTES - LONGEST_ROW) continue;
            TRY(jn_output_write(output, buffer, (size_t)(end - buffer), error));
            end = buffer;
        }
    }
    return jn_output_write(output, buffer, (size_t)(end - buffer), error);
}
