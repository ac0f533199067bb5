// Two peers play one match, and send each other only commands. The guest's reach the host late, so the host rolls back
// and plays those steps again. The guest waits for the host's instead, and never rolls back. Their hashes must agree.
#include <inttypes.h>
#include <jounce/jounce.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HOST, GUEST, PEERS };
enum { STEPS = 600, LAG = 6, KEPT = LAG + 1, SQUAD = 4, COMMANDS = 5 };

typedef struct command {
    int step, sender;
    enum { MOVE, SHELL } verb;
    double x, y;
} command;

// Every peer gives a step's commands in this order, whenever they arrived.
static const command commands[COMMANDS] = {{0, HOST, MOVE, 80, 70},
                                           {20, GUEST, MOVE, 20, 30},
                                           {150, GUEST, SHELL, 45, 45},
                                           {153, HOST, SHELL, 60, 55},
                                           {300, GUEST, MOVE, 50, 85}};

typedef struct snapshot {
    void *bytes;
    size_t size, capacity;
} snapshot;

typedef struct peer {
    jn_world *world;
    jn_unit squads[PEERS][SQUAD];
    bool knows[COMMANDS];
    snapshot before[KEPT];  // A ring: the world before each of the last steps, and before that step's commands.
    uint64_t hashes[STEPS]; // After each step.
} peer;

static jn_error error;

static void check(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static void join(peer *self, const jn_terrain *terrain) {
    static const float starts[PEERS][SQUAD][3] = {{{10, 20}, {10, 26}, {10, 32}, {10, 38}},
                                                  {{90, 60}, {90, 66}, {90, 72}, {90, 78}}};
    const jn_kind_def jeep = jn_preset(JN_JEEP);
    self->world = jn_world_create(terrain, NULL, &error);
    check(self->world != NULL);
    const jn_kind kind = jn_add_kind(self->world, &jeep, &error);
    check(kind != 0);
    for (int side = 0; side < PEERS; side++) {
        const jn_units_def *squad = JN_DEF(jn_units_def, .kind = kind, .count = SQUAD, .team = jn_same(side),
                                           .position = jn_floats(*starts[side], 0), .heading = jn_same(side * JN_PI));
        check(jn_add_units(self->world, squad, self->squads[side], &error) == JN_OK);
    }
}

static void leave(peer *self) {
    for (int i = 0; i < KEPT; i++)
        free(self->before[i].bytes);
    jn_world_destroy(self->world);
}

static jn_status give(peer *self, const command *order) {
    if (order->verb == SHELL) return jn_crater(self->world, jn_point(order->x, order->y, 0), 8, 1, &error);
    return jn_move(self->world, jn_list(self->squads[order->sender], SQUAD),
                   JN_DEF(jn_order_def, .to = {order->x, order->y}), &error);
}

static void play(peer *self, int step) {
    for (int i = 0; i < COMMANDS; i++)
        if (self->knows[i] && commands[i].step == step) check(give(self, &commands[i]) == JN_OK);
    check(jn_step(self->world, 1.0 / 60, &error) == JN_OK);
    self->hashes[step] = jn_world_hash(self->world);
}

static void save_and_play(peer *self, int step) {
    snapshot *slot = &self->before[step % KEPT];
    check(jn_save(self->world, JN_WITHOUT_MAP, NULL, 0, &slot->size, &error) == JN_OK);
    if (slot->size > slot->capacity) {
        free(slot->bytes);
        slot->capacity = 2 * slot->size;
        slot->bytes = malloc(slot->capacity);
        if (!slot->bytes) error = (jn_error){JN_NO_MEMORY, "out of memory"};
        check(slot->bytes != NULL);
    }
    check(jn_save(self->world, JN_WITHOUT_MAP, slot->bytes, slot->capacity, &slot->size, &error) == JN_OK);
    play(self, step);
}

// Stands in for the network. Returns the earliest step that the news concerns, or `now` if there is none.
static int receive(peer *self, int name, int now) {
    int earliest = now;
    for (int i = 0; i < COMMANDS; i++) {
        if (commands[i].step + (commands[i].sender == name ? 0 : LAG) != now) continue;
        self->knows[i] = true;
        if (commands[i].step < earliest) earliest = commands[i].step;
    }
    return earliest;
}

static void roll_back(peer *self, int from, int now) {
    const snapshot *slot = &self->before[from % KEPT];
    check(jn_restore(self->world, slot->bytes, slot->size, &error) == JN_OK);
    for (int step = from; step < now && step < STEPS; step++)
        save_and_play(self, step);
    printf("at step %d the host went back to step %d\n", now, from);
}

// With --no-rollback the host ignores late commands, which shows how a desync is caught.
int main(int argc, char **argv) {
    const bool rolls_back = argc < 2 || strcmp(argv[1], "--no-rollback") != 0;
    static const float hill[3 * 3] = {0, 2, 0, 2, 9, 2, 0, 2, 0};
    static peer host, guest;
    jn_terrain *terrain =
        jn_terrain_create(JN_DEF(jn_terrain_def, .heights = hill, .columns = 3, .rows = 3, .cell = {50, 50}), &error);
    check(terrain != NULL);
    join(&host, terrain);
    join(&guest, terrain);

    bool agree = true;
    for (int now = 0; agree && now < STEPS + LAG; now++) {
        const int earliest = receive(&host, HOST, now);
        if (earliest < now && rolls_back) roll_back(&host, earliest, now);
        if (now < STEPS) save_and_play(&host, now);

        // Both peers have every command of the settled step, so its hashes are final.
        const int settled = now - LAG;
        receive(&guest, GUEST, now);
        if (settled < 0) continue;
        play(&guest, settled);
        agree = host.hashes[settled] == guest.hashes[settled];
        if (!agree) printf("the hashes differ after step %d\n", settled);
    }
    if (agree) printf("all %d hashes agree; the last is %016" PRIx64 "\n", STEPS, host.hashes[STEPS - 1]);

    leave(&host);
    leave(&guest);
    jn_terrain_destroy(terrain);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
