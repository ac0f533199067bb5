// From a path to corners: string pulling, which takes a straight line wherever that is open and no dearer.
#include "path/route.h"
#include "path/stairs.h"

/// The layer in which a straight line from the last corner to a point of the path will do, or -1.
static int layer_to_cut_in(const jn_route_search *search, jn_space *space, uint32_t point) {
    const jn_vec from = search->path.points[search->pulled], to = search->path.points[point];
    const unsigned layers = jn_like_layers(space->grid->decks, search->layers[search->pulled], from) &
                            jn_like_layers(space->grid->decks, search->layers[point], to);
    const float most = JN_PULL_TOLERANCE * (search->costs[point] - search->costs[search->pulled]);
    for (uint32_t layer = 0; layer < JN_LAYERS; layer++) {
        if (!(layers >> layer & 1)) continue;
        jn_use_layer(space, layer);
        // What is in the way mostly lies near the far end.
        if (jn_is_line_open(space, to, from) && jn_line_cost(space, &search->closures, from, to) <= most) return (int)layer;
        if (space->grid->decks->count == 0) break;
    }
    return -1;
}

/// Ends the path where it first enters a closure that it did not start in.
static void cut_at_closure(jn_route_search *search) {
    uint32_t point = 0;
    while (point < search->path.count && jn_is_near_closure(&search->closures, search->path.points[point], 0))
        point++;
    const bool never_leaves = point == search->path.count;
    while (point < search->path.count && !jn_is_near_closure(&search->closures, search->path.points[point], 0))
        point++;
    search->cut_short = never_leaves || point < search->path.count;
    search->path.count = never_leaves ? 1 : point;
}

/// A path that went by a portal leaves its last corner beyond the bend. This slides the corner back along the leg that
/// leads to it, for as long as that makes the way on to `next` cheaper. The space is in the layer of both legs.
static void tighten_last_corner(jn_route_search *search, jn_space *space, jn_vec next) {
    jn_vec *corner = &search->corners.points[search->corners.count - 1];
    const jn_vec before = search->corners.count > 1 ? corner[-1] : search->path.points[0];
    const jn_vec back = jn_normalised(jn_sub(before, *corner));
    const float shortest = JN_PATH_STRIDE_NODES / 2 * space->profile->spacing;
    float cost = jn_line_cost(space, &search->closures, *corner, next);
    bool grows = true;
    for (int strides = 1; strides >= 1; strides = grows ? 2 * strides : strides / 2) {
        const float stride = shortest * (float)strides;
        const jn_vec tried = jn_along(*corner, back, stride);
        const bool is_open = stride < jn_distance(before, *corner) && jn_is_line_open(space, tried, next);
        const float own = is_open ? jn_line_cost(space, &search->closures, tried, next) : INFINITY;
        const bool gains = is_open && own < cost + jn_line_cost(space, &search->closures, tried, *corner);
        grows &= gains;
        if (!gains) continue;
        *corner = tried;
        cost = own;
        search->corner_layers[search->corners.count - 1] = (uint8_t)space->layer;
    }
}

/// Puts two corners in the place of the last, if that is clearly cheaper. So a route follows a round outline, and rounds a
/// sharp one in two turns. The space is in the layer of both legs.
static void chamfer_last_corner(jn_route_search *search, jn_space *space, jn_vec next) {
    const uint32_t last = search->corners.count - 1;
    const jn_vec corner = search->corners.points[last],
                 before = last > 0 ? search->corners.points[last - 1] : search->path.points[0];
    const jn_vec back = jn_normalised(jn_sub(before, corner)), onwards = jn_normalised(jn_sub(next, corner));
    const float spacing = space->profile->spacing, saving = 2 - jn_distance(back, onwards);
    float cut = jn_minf(jn_minf(jn_distance(before, corner), jn_distance(corner, next)) / 2, JN_TILE_NODES * spacing);
    while (cut * saving >= JN_LEAST_CHAMFER_GAIN * spacing) {
        const jn_vec from = jn_along(corner, back, cut), to = jn_along(corner, onwards, cut);
        cut *= JN_CHAMFER_SHRINKING;
        if (!jn_is_line_open(space, from, to)) continue;
        const float by_corner =
            jn_line_cost(space, &search->closures, from, corner) + jn_line_cost(space, &search->closures, corner, to);
        if (jn_line_cost(space, &search->closures, from, to) >= by_corner) continue;
        search->corners.count--;
        jn_append_corner(search, space, from, space->layer);
        jn_append_corner(search, space, to, space->layer);
        return;
    }
}

/// Queues are priced along straight lines between portals, so a path may dodge one by a spur into a side street. The pull
/// cannot see past a spur whose tip is round a corner. This drops the corners before the last that only lengthen the way.
static void drop_spurs(jn_route_search *search, jn_space *space) {
    const jn_decks *decks = space->grid->decks;
    jn_vec *corners = search->corners.points;
    uint8_t *layers = search->corner_layers;
    for (uint32_t last = search->corners.count - 1; last > 0 && !space->grid->failed; last--) {
        const jn_vec before = last > 1 ? corners[last - 2] : search->path.points[0];
        if (last == 1 && jn_distance(before, corners[0]) == 0) return; // That corner leads the unit onto the path.
        const unsigned common = jn_like_layers(decks, last > 1 ? layers[last - 2] : search->layers[0], before) &
                                jn_like_layers(decks, layers[last - 1], corners[last - 1]) &
                                jn_like_layers(decks, layers[last], corners[last]);
        if (!common) return;
        jn_use_layer(space, jn_highest_layer(common));
        if (!jn_is_line_open(space, before, corners[last])) return;
        const float by_corner = jn_line_cost(space, &search->closures, before, corners[last - 1]) +
                                jn_line_cost(space, &search->closures, corners[last - 1], corners[last]);
        if (jn_line_cost(space, &search->closures, before, corners[last]) > by_corner) return;
        corners[last - 1] = corners[last];
        layers[last - 1] = layers[last];
        search->corners.count--;
    }
}

/// It doubles the stride while a straight line will do, and then halves it.
bool jn_pull_route(jn_route_search *search, jn_space *space) {
    if (search->pulled == 0) {
        cut_at_closure(search);
        search->last_layer = -1;
        if (search->path.count == 1 || jn_distance(search->from, search->path.points[0]) > space->profile->half.y)
            jn_append_corner(search, space, search->path.points[0], search->layers[0]);
    }
    const uint32_t last = (uint32_t)jn_min_size(search->path.count - 1, search->pulled + JN_LONGEST_LEG);
    uint32_t good = search->pulled + 1, bad = last + 1;
    int layer = -1;
    for (uint32_t stride = JN_FIRST_PULL; good + 1 < bad; stride *= 2) {
        const uint32_t tried = bad > last ? (uint32_t)jn_min_size(good + stride, last) : (good + bad) / 2;
        const int found = layer_to_cut_in(search, space, tried);
        *(found < 0 ? &bad : &good) = tried;
        if (found >= 0) layer = found;
    }
    if (good <= last) {
        if (layer >= 0 && layer == search->last_layer) {
            jn_use_layer(space, (uint32_t)layer);
            tighten_last_corner(search, space, search->path.points[good]);
            chamfer_last_corner(search, space, search->path.points[good]);
        }
        jn_append_corner(search, space, search->path.points[good], search->layers[good]);
        if (search->delays && !space->grid->failed) drop_spurs(search, space);
    }
    search->last_layer = layer;
    search->pulled = good;
    return good + 1 >= search->path.count;
}
