// A few blocks of one kind on their way through the kernels, with what one stage leaves for the next.
// Each stage is a short loop over the batch: that keeps more work in flight than one long chain for each vector.
#ifndef JN_BATCH_H
#define JN_BATCH_H

#include "terrain/terrain.h"
#include "units/block.h"
#include "units/model.h"

enum { JN_BATCH = 2 * JN_BLOCK };

typedef float jn_batch_reals[JN_BATCH];

/// A plane that a unit stands on: its height in metres over the map's first sample, and its rise over a cell.
typedef struct jn_deck {
    double height;
    float rise[2];
} jn_deck;

typedef struct jn_batch {
    // Where the ride takes place, from the planar stage: whole cells and the rest, and the heading's direction.
    JN_ALIGNED int32_t column[JN_BATCH];
    int32_t row[JN_BATCH];
    jn_batch_reals u, v, cosine, sine;
    jn_batch_reals push_ahead, push_left; ///< The planar acceleration that the tyres supply.

    // From the ride's look at the ground.
    jn_batch_reals pitch_cosine, pitch_sine, roll_cosine, roll_sine;
    jn_batch_reals gaps[JN_MAX_WHEELS]; ///< The ground's height over each wheel's point.

    const jn_grid *grid;
    const jn_model *model;
    const jn_deck *decks; ///< By slot; NULL if no unit ever stood on one.
    char *blocks;
    size_t block_bytes;
    const char *upcoming, *end; ///< The part of the next batch that is not yet asked for.
    int count;                  ///< Lanes past it hold harmless leftovers, which are computed and ignored.
    float step;                 ///< Seconds in the whole step,
    float h;                    ///< in this substep,
    float left;                 ///< and in the substeps after it.
} jn_batch;

#define FOR_EACH_SLICE(batch, at) for (int at = 0, at##_end = (batch)->count; at < at##_end; at += LANES)

JN_INLINE jn_block *jn_slice(const jn_batch *batch, int at) {
    return jn_lane_of(batch->blocks + (size_t)at / JN_BLOCK * batch->block_bytes, (size_t)at % JN_BLOCK);
}

/// Asks for a few more cache lines of the next batch. Spread over the stages, the wait for them hides behind the work.
JN_INLINE void jn_fetch_ahead(jn_batch *batch, int lines) {
    if (batch->upcoming >= batch->end) return;
    JN_UNROLLED for (int line = 0; line < lines; line++) JN_PREFETCH(batch->upcoming + (ptrdiff_t)line * 64);
    batch->upcoming += (ptrdiff_t)lines * 64;
}

#endif
