#include "memory_loop.h"

#include "bench.h"

#include <math.h>
#include <stdlib.h>

// As in jounce: a four-wheeler's 42 fields, of which a step changes 34, in blocks of 16 units; and tiles of paired heights.
enum { LANES = 16, WHEELS = 4, CHANGED = 34, TILE = 32, TILE_PAIRS = TILE * (TILE + 2), BLOCKS_AHEAD = 2 };

typedef struct block {
    uint32_t changed[CHANGED][LANES], constant[4][LANES];
    uint32_t cells[WHEELS][LANES]; ///< Worked out beforehand.
} block;

struct memory_loop {
    block *blocks;
    uint64_t *pairs;
    size_t block_count;
    uint64_t sum;
};

static int in_map_order(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static uint32_t cell_under(const course *path, const float wheel[2], int tiles_a_side) {
    const int column = (int)(path->position[0] + wheel[0] * cos(path->heading) - wheel[1] * sin(path->heading));
    const int row = (int)(path->position[1] + wheel[0] * sin(path->heading) + wheel[1] * cos(path->heading));
    return (uint32_t)((row / TILE * tiles_a_side + column / TILE) * TILE_PAIRS + row % TILE * (TILE + 1) + column % TILE);
}

memory_loop *memory_loop_create(const scene *hills, const jn_kind_def *kind) {
    const int tiles_a_side = (hills->samples - 1) / TILE + 1;
    uint32_t(*cells)[WHEELS] = allocate(hills->units, sizeof *cells);
    for (size_t i = 0; i < hills->units; i++)
        for (int wheel = 0; wheel < WHEELS; wheel++)
            cells[i][wheel] = cell_under(&hills->courses[i], kind->wheels[wheel], tiles_a_side);
    qsort(cells, hills->units, sizeof *cells, in_map_order);

    memory_loop *loop = allocate(1, sizeof *loop);
    loop->block_count = (hills->units + LANES - 1) / LANES;
    loop->blocks = allocate_lines((loop->block_count + BLOCKS_AHEAD) * sizeof(block));
    loop->pairs = allocate_lines((size_t)tiles_a_side * tiles_a_side * TILE_PAIRS * sizeof *loop->pairs);
    for (size_t i = 0; i < hills->units; i++)
        for (int wheel = 0; wheel < WHEELS; wheel++)
            loop->blocks[i / LANES].cells[wheel][i % LANES] = cells[i][wheel];
    free(cells);
    return loop;
}

void memory_loop_destroy(memory_loop *loop) {
    free(loop->blocks);
    free(loop->pairs);
    free(loop);
}

void step_memory_loop(void *context) {
    memory_loop *loop = context;
    uint64_t sum = 0;
    for (block *own = loop->blocks; own < loop->blocks + loop->block_count; own++) {
        for (int wheel = 0; wheel < WHEELS; wheel++)
            for (int lane = 0; lane < LANES; lane++) {
                __builtin_prefetch(&loop->pairs[own[BLOCKS_AHEAD].cells[wheel][lane]]);
                sum += loop->pairs[own->cells[wheel][lane]] + loop->pairs[own->cells[wheel][lane] + 1];
            }
        for (int field = 0; field < CHANGED; field++)
            for (int lane = 0; lane < LANES; lane++)
                own->changed[field][lane] += own->constant[field % 4][lane];
    }
    loop->sum = sum;
}
