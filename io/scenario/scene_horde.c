// A hundred regiments of a thousand. All cruise on equal circles, so the formation holds and no two meet.
#include "scenario/draft.h"

enum { REGIMENTS_A_SIDE = 10, REGIMENT = 1000 };

// In metres. The margin is wider than a circle.
#define MARGIN 248.0
#define PITCH 360.0
#define GAP 10.0
#define CIRCLE_RADIUS 100.0
#define SPEED 8.0

void jn_io_draft_horde(draft *scene) {
    static const jn_preset_id vehicles[] = {JN_APC, JN_JEEP, JN_TANK, JN_APC, JN_TRUCK, JN_JEEP, JN_APC8};
    jn_io_draft_key(scene, "seconds", json_integer(30));
    jn_io_draft_key(scene, "terrain", json_pack("{s:{s:i}, s:i}", "generate", "size", 2049, "cell", 2));
    for (int i = 0; i < REGIMENTS_A_SIDE * REGIMENTS_A_SIDE; i++) {
        const int column = i % REGIMENTS_A_SIDE, row = i / REGIMENTS_A_SIDE;
        const double x = MARGIN + PITCH * column, y = MARGIN + PITCH * row;
        jn_io_draft_append(scene, scene->units,
                           json_pack("{s:s, s:i, s:i, s:[[f,f],[f,f]]}", "kind",
                                     jn_preset_name(vehicles[i % COUNT_OF(vehicles)]), "team",
                                     2 * column / REGIMENTS_A_SIDE, "count", REGIMENT, "area", x + GAP / 2, y + GAP / 2,
                                     x + PITCH - GAP / 2, y + PITCH - GAP / 2));
    }
    jn_io_draft_append(
        scene, scene->commands,
        json_pack("{s:s, s:f, s:f}", "do", "cruise", "speed", SPEED, "turn_rate_deg", JN_DEGREES(SPEED / CIRCLE_RADIUS)));
}
