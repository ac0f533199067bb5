// Finding a way: first over the sectors' regions, then over the nodes of the sectors along that, and then pulled straight.
// A search keeps nothing from one call to the next, so there is no half-done one to save.
#ifndef JN_SEARCH_H
#define JN_SEARCH_H

#include "nav/chart.h"

/// JN_WIDEST_SEARCH regions cover some 4 km square for a vehicle. A way that needs more is found a part at a time.
enum { JN_ROUTE_POINTS = 32, JN_WIDEST_SEARCH = 8192 };

typedef struct jn_route {
    jn_vec points[JN_ROUTE_POINTS]; ///< From the start.
    int32_t count;
    jn_vec end;      ///< The goal, or else the nearest place to it that can be reached, as far as is known.
    int32_t partial; ///< The points stop short of `end`.
    int32_t certain; ///< No further search would change `end`.
} jn_route;

/// A region that the coarse search has met.
typedef struct jn_landmark {
    jn_sector *sector;
    jn_vec entry;
    float cost;
    uint32_t parent;
    uint8_t region;
    bool closed;
} jn_landmark;

/// Scratch memory, kept for the next search.
typedef struct jn_searcher {
    jn_landmark *landmarks;
    uint32_t landmark_count;
    uint64_t *heap;
    size_t heap_count, heap_room;
    uint32_t *trail; ///< Landmarks, from the end of the coarse way back to its start.
    float *costs;    ///< These three are for the fine search.
    uint8_t *came_from;
    uint32_t *steps;
} jn_searcher;

void jn_searcher_free(jn_searcher *searcher, jn_heap *heap);

/// Sets the chart's `failed` if there is no memory.
void jn_push_open(jn_searcher *searcher, jn_chart *chart, float estimate, uint32_t index);

/// The coarse search. It fills `trail`, and moves `goal` to the nearest node that it reached. It returns the trail's
/// length, or 0 if it needs more than `limit` regions. `*exhaustive` is false if it gave up at JN_WIDEST_SEARCH.
uint32_t jn_find_trail(jn_searcher *searcher, jn_reader *reader, jn_node start, jn_node *goal, uint32_t limit,
                       bool *exhaustive);

/// Whether a straight line is open, and too cheap for a search to be worth it.
bool jn_is_plain_sailing(jn_reader *reader, jn_vec from, jn_vec to);

/// False if it needs more than `limit` regions.
bool jn_find_route(jn_searcher *searcher, jn_reader *reader, jn_vec from, jn_vec to, uint32_t limit, jn_route *route);

#endif
