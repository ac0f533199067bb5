// Snapshots and replays that were altered behind their checksums, as another build would have written them.
#include "../program.h"

// Private to the core.
uint64_t jn_checksum(const void *bytes, size_t size);
uint64_t jn_replay_checksum(uint64_t checksum, const uint8_t *bytes, size_t size);

enum { SIMULATION_VERSION_AT = 12 };

static void put_little_endian(uint8_t bytes[8], uint64_t value) {
    for (int k = 0; k < 8; k++)
        bytes[k] = (uint8_t)(value >> 8 * k);
}

static void flip_byte(const char *name, size_t at) {
    size_t size = 0;
    uint8_t *bytes = jn_save_read(name, &size, NULL);
    assert_non_null(bytes);
    bytes[at] ^= 0x40;
    const size_t end = size - 8;
    put_little_endian(bytes + end, strstr(name, ".jnr") ? jn_replay_checksum(0, bytes, end) : jn_checksum(bytes, end));
    save_bytes(name, bytes, size);
    free(bytes);
}

// Where the replay holds the hash that the last run printed.
static size_t find_hash(const char *name) {
    uint8_t hash[8];
    put_little_endian(hash, strtoull(strstr(text_of("out"), "hash") + strlen("hash"), NULL, 16));
    size_t size = 0, at = 0;
    uint8_t *bytes = jn_save_read(name, &size, NULL);
    assert_non_null(bytes);
    while (at + 8 <= size && memcmp(bytes + at, hash, 8) != 0)
        at++;
    free(bytes);
    assert_true(at + 8 <= size);
    return at;
}

TEST(replay_stops_at_the_step_that_differs_unless_the_version_does) {
    assert_int_equal(jounce("run s.json --record a.jnr"), 0);
    assert_int_equal(jounce("run s.json --steps 37 --save run.jns"), 0);
    flip_byte("a.jnr", find_hash("a.jnr"));
    assert_int_equal(jounce("replay a.jnr --save played.jns"), 1);
    assert_says(text_of("err"), "a.jnr: step 37 is the first that differs");
    assert_int_equal(jounce("diff run.jns played.jns"), 0);

    flip_byte("a.jnr", SIMULATION_VERSION_AT);
    assert_int_equal(jounce("replay a.jnr"), 0);
    assert_says(text_of("err"), "warning: a.jnr is from simulation version");
    assert_says(text_of("out"), "120 of 120");
    assert_null(strstr(text_of("out"), "agree"));
}

TEST(a_snapshot_of_another_version_resumes_with_a_warning) {
    assert_int_equal(jounce("run s.json --steps 37 --save a.jns"), 0);
    assert_int_equal(jounce("run s.json --resume a.jns"), 0);
    assert_string_equal(text_of("err"), "");
    flip_byte("a.jns", SIMULATION_VERSION_AT);
    assert_int_equal(jounce("run s.json --resume a.jns"), 0);
    assert_says(text_of("err"), "warning: a.jns is from simulation version");
    assert_says(text_of("out"), "120 steps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(replay_stops_at_the_step_that_differs_unless_the_version_does),
        IN_FOLDER(a_snapshot_of_another_version_resumes_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
