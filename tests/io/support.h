// Each test runs in an empty folder of its own.
#ifndef JOUNCE_TESTS_IO_SUPPORT_H
#define JOUNCE_TESTS_IO_SUPPORT_H

#include <jounce/io.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// It needs the headers above.
#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TEST(name) static void name(__attribute__((unused)) void **state)
#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, delete_folder)

#define assert_near(got, want, within)                                                                          \
    do {                                                                                                        \
        const double seen = (got);                                                                              \
        if (!(fabs(seen - (want)) <= (within))) fail_msg("%s is %.12g, not %.12g", #got, seen, (double)(want)); \
    } while (0)

#define assert_says(text, part)                                                      \
    do {                                                                             \
        if (!strstr(text, part)) fail_msg("\"%s\" does not say \"%s\"", text, part); \
    } while (0)

int enter_new_folder(void **state);
int delete_folder(void **state);
int count_files(void);

void save_bytes(const char *name, const void *bytes, size_t count);
void save_text(const char *name, const char *text);
// The text lasts until the next call.
const char *text_of(const char *name);

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

// A snapshot or a replay. The caller frees its bytes.
saved read_saved(const char *name);

// Takes ' for ", which spares the tests a thicket of backslashes. The text lasts until the next call.
const char *json(const char *text);

// A level map, 100 m square.
#define LEVEL "'terrain': {'heights': [[0, 0], [0, 0]], 'cell': 100}"

typedef struct game {
    jn_scenario *scenario;
    jn_play *play;
} game;

// The text is for json().
game start_game(const char *text);
void play_to(game running, uint64_t step);
void end_game(game running);

typedef struct pose {
    double position[3], angles[3], speed, turn_rate;
    uint32_t kind, team;
} pose;

// Of the unit that the scenario counts as `index`.
pose pose_of(game running, size_t index);

#endif
