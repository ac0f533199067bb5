#include "support.h"

#include <dirent.h>
#include <ftw.h>
#include <unistd.h>

static char folder[4096];

int enter_new_folder(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/jounce-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int delete_entry(const char *path, const struct stat *about, int type, struct FTW *walk) {
    (void)about;
    (void)type;
    (void)walk;
    return remove(path);
}

int delete_folder(void **state) {
    (void)state;
    return chdir("/") || nftw(folder, delete_entry, 8, FTW_DEPTH | FTW_PHYS) ? -1 : 0;
}

int count_files(void) {
    DIR *listing = opendir(".");
    if (!listing) return -1;
    int count = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(listing);
    return count;
}

void save_bytes(const char *name, const void *bytes, size_t count) {
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
}

void save_text(const char *name, const char *text) {
    save_bytes(name, text, strlen(text));
}

const char *text_of(const char *name) {
    static char text[1 << 20];
    FILE *file = fopen(name, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

saved read_saved(const char *name) {
    saved file;
    file.bytes = jn_save_read(name, &file.size, NULL);
    assert_non_null(file.bytes);
    return file;
}

const char *json(const char *text) {
    static char quoted[4096];
    assert_true(snprintf(quoted, sizeof quoted, "%s", text) < (int)sizeof quoted);
    for (char *letter = quoted; *letter; letter++)
        if (*letter == '\'') *letter = '"';
    return quoted;
}

game start_game(const char *text) {
    jn_error error;
    game running = {jn_scenario_load(JN_DEF(jn_scenario_def, .text = json(text)), &error), NULL};
    if (running.scenario) running.play = jn_play_create(running.scenario, NULL, &error);
    if (!running.play) fail_msg("%s", error.message);
    return running;
}

void play_to(game running, uint64_t step) {
    while (jn_play_steps(running.play) < step)
        assert_int_equal(jn_play_step(running.play, NULL), JN_OK);
}

void end_game(game running) {
    jn_play_destroy(running.play);
    jn_scenario_destroy(running.scenario);
}

pose pose_of(game running, size_t index) {
    pose unit = {0};
    const jn_readout *readout = JN_DEF(jn_readout, .capacity = 1, .position = jn_to_doubles(unit.position, 0),
                                       .angles = jn_to_doubles(unit.angles, 0), .speed = jn_to_doubles(&unit.speed, 0),
                                       .turn_rate = jn_to_doubles(&unit.turn_rate, 0), .kind = jn_to_u32s(&unit.kind, 0),
                                       .team = jn_to_u32s(&unit.team, 0));
    assert_int_equal(jn_read(jn_play_world(running.play), jn_one(jn_play_unit(running.play, index)), readout, NULL), JN_OK);
    return unit;
}
