#include "orders/formations.h"

#include "base/sort.h"

/// A layout in the making. `order->keys` lists the members in the order of their slots, by their rows on entry.
typedef struct draft {
    jn_order *order;
    jn_site *site;
    jn_layout *layout;
    uint32_t count;
    bool mixes; ///< Vehicles of all kinds share their files.
} draft;

jn_vec jn_pitch_of(const jn_order_params *params, jn_vec half) {
    const float share = params->formation ? JN_FORMATION_ROOM : 1;
    if (params->spacing > 0) return (jn_vec){2 * half.x + params->spacing, 2 * half.y + params->spacing};
    return (jn_vec){share * (JN_RANK_LENGTHS * half.x + JN_RANK_WIDTHS * half.y), share * JN_FILE_WIDTHS * half.y};
}

static const jn_formation_slot *member_at(const draft *d, uint32_t k) {
    return &d->order->slots[(uint32_t)d->order->keys[k]];
}

static const jn_profile *profile_at(const draft *d, uint32_t k) {
    return &d->site->profiles[member_at(d, k)->kind - 1];
}

static jn_vec pitch_at(const draft *d, uint32_t k) {
    return jn_pitch_of(&d->order->params, profile_at(d, k)->half);
}

/// Gives the kth member its place, ahead of the anchor and to the left of it.
static void put(const draft *d, uint32_t k, jn_vec local) {
    d->order->slots[(uint32_t)d->order->keys[k]].place = local;
}

static jn_vec place_of(const draft *d, jn_vec local) {
    return jn_add(d->layout->anchor, jn_out_of(local, d->layout->direction));
}

/// Sorts a run of the members by how far they are along an axis of the group.
static void sort_along(const draft *d, uint32_t first, uint32_t end, jn_vec axis) {
    for (uint32_t k = first; k < end; k++)
        d->order->keys[k] = jn_key_of(jn_dot(member_at(d, k)->march, axis), (uint32_t)d->order->keys[k]);
    jn_sort_keys(d->order->keys + first, end - first);
}

static const jn_vec from_right = {0, 1}, from_front = {-1, 0};

/// Members stand in blocks, one for each kind. Vehicles that mix are in block 0.
static uint32_t block_of(const draft *d, const jn_formation_slot *member) {
    return d->mixes && !d->site->profiles[member->kind - 1].walks ? 0 : member->kind;
}

static uint32_t end_of_kind(const draft *d, uint32_t first) {
    uint32_t end = first + 1;
    while (end < d->count && block_of(d, member_at(d, end)) == block_of(d, member_at(d, first)))
        end++;
    return end;
}

/// Puts each kind together, in the order of their middles along an axis. Returns how far apart the outer middles are.
static float sort_by_kind(const draft *d, jn_vec axis, bool walkers_outside) {
    float low = JN_FAR, high = -JN_FAR;
    uint64_t *keys = d->order->keys;
    for (uint32_t k = 0; k < d->count; k++)
        keys[k] = (uint64_t)block_of(d, &d->order->slots[k]) << 32 | k;
    jn_sort_keys(keys, d->count);
    for (uint32_t first = 0, end = 0; first < d->count; first = end) {
        end = end_of_kind(d, first);
        double total = 0;
        for (uint32_t k = first; k < end; k++)
            total += jn_dot(member_at(d, k)->march, axis);
        const float mean = (float)(total / (end - first));
        low = jn_minf(low, mean), high = jn_maxf(high, mean);
        // The top 16 bits of the mean leave room for the kind, which keeps equals apart.
        const bool goes_outside = walkers_outside && profile_at(d, first)->walks;
        const uint64_t side = jn_key_of(goes_outside ? jn_signf(mean) * JN_FAR : mean, 0) >> 48 << 48;
        for (uint32_t k = first; k < end; k++)
            keys[k] |= side;
    }
    jn_sort_keys(keys, d->count);
    return high - low;
}

static void sort_kinds_from_right(const draft *d) {
    for (uint32_t first = 0, end = 0; first < d->count; first = end) {
        end = end_of_kind(d, first);
        sort_along(d, first, end, from_right);
    }
}

static bool is_in_same_file(const jn_formation_slot *a, const jn_formation_slot *b) {
    return a->kind == b->kind && a->place.y == b->place.y;
}

/// Deals each file's places from its far end to those that are furthest ahead.
static void deal_files(const draft *d, uint32_t count) {
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        jn_formation_slot *slots = d->order->slots;
        // The file's places are in order from its far end. `direction` is not in use yet, and holds them meanwhile.
        for (end = first; end < count && is_in_same_file(member_at(d, end), member_at(d, first)); end++)
            slots[end].direction = member_at(d, end)->place;
        if (block_of(d, member_at(d, first)) == 0) continue;
        sort_along(d, first, end, from_front);
        for (uint32_t k = first; k < end; k++)
            put(d, k, slots[k].direction);
    }
}

static bool has_room(const draft *d, const jn_profile *profile, jn_pose pose, jn_vec seen_from) {
    jn_space space = jn_space_in(d->site->grid, profile, d->site->goal.layer);
    const float ample = jn_ample_clearance(profile);
    // Checking every line of a vast crowd would cost more than the few slots behind obstacles do.
    const bool is_far = jn_distance(pose.place, seen_from) > JN_CHECKED_SLOT_NODES * profile->spacing;
    // A rig is laid out by its middle, but arrives with its leader.
    const jn_vec leader = jn_along(pose.place, pose.direction, (d->order->params.reverse ? -0.5F : 0.5F) * profile->tail);
    const bool fits = jn_is_on_map(space.grid, pose.place) && !jn_is_closed(&space, pose.place) &&
                      jn_hull_clearance(&space, pose, 0, ample, (const float[]){0, 0}) >= ample &&
                      (is_far || jn_is_line_clear(&space, seen_from, leader, JN_LEAST_CLEARANCE));
    d->site->work += JN_SLOT_WORK + space.work;
    return fits;
}

/// The pose on the route that is so many metres before its end.
static jn_pose pose_on_route(const jn_site *site, float metres) {
    for (uint32_t corner = site->route.count - 1;; corner--) {
        const jn_vec to = site->route.points[corner], from = corner ? site->route.points[corner - 1] : site->start;
        const jn_vec direction = jn_normalised(jn_sub(to, from));
        if (corner == 0 || metres <= jn_distance(from, to)) return (jn_pose){jn_along(to, direction, -metres), direction};
        metres -= jn_distance(from, to);
    }
}

// ---- Crowds

/// One try at fitting a crowd into a width.
typedef struct attempt {
    float radius;   ///< Half the width.
    jn_vec shift;   ///< Of its middle from the anchor: away from a narrow entrance, and so as to centre the files.
    float rear;     ///< No place is further back than this from the anchor.
    bool looks;     ///< It looks at the ground. Otherwise every place counts as free.
    bool is_choosy; ///< It keeps clear of parked units and of the entrance, and keeps each kind in a block.
    float left;     ///< The result: where the last file ends.
} attempt;

static bool is_free(const draft *d, const attempt *with, const jn_profile *profile, jn_vec local) {
    const jn_pose pose = {place_of(d, local), d->layout->direction};
    const jn_goal *goal = &d->site->goal;
    if (goal->range > 0 && jn_distance_to_goal(goal, pose.place) > goal->range - JN_ARRIVAL_TOLERANCE) return false;
    if (!with->looks) return true;
    if (-local.x > with->rear || (with->is_choosy && jn_is_at_entrance(d->layout, profile, pose.place))) return false;
    const jn_vec half =
        jn_times(jn_add(jn_pitch_of(&(jn_order_params){0}, profile->half), jn_times(profile->half, 2)), 0.25F);
    return has_room(d, profile, pose, d->layout->anchor) &&
           !(with->is_choosy &&
             d->site->is_occupied(d->site->context, &(jn_rectangle){pose.place, pose.direction, half}, goal->layer));
}

/// How far ahead of the anchor a file comes into range.
static float entry_of_file(const draft *d, float left) {
    enum { ROUNDS = 8 };
    const jn_goal *goal = &d->site->goal;
    float ahead = 0;
    for (int round = 0; round < ROUNDS; round++)
        ahead += jn_distance_to_goal(goal, place_of(d, (jn_vec){ahead, left})) - goal->range;
    return ahead;
}

/// Round a point the files fill a disc; with a range they fill a band just inside it.
static float depth_of_file(const draft *d, const attempt *with, float left) {
    return d->site->goal.range > 0 ? JN_BAND_DEPTH * with->radius
                                   : 2 * sqrtf(jn_maxf(with->radius * with->radius - left * left, 0));
}

/// Places members from the kth on in one file, up to the `end` of their kind. Returns the next without a place.
static uint32_t fill_file(const draft *d, const attempt *with, float left, uint32_t k, uint32_t end, float longest) {
    const jn_profile *profile = profile_at(d, k);
    const float pitch = pitch_at(d, k).x;
    const bool has_range = d->site->goal.range > 0;
    const float depth = depth_of_file(d, with, left);
    const float room = jn_maxf((float)jn_floorf(depth / pitch + 0.5F), 1),
                wanted = jn_minf(jn_minf(room, longest), (float)(end - k));
    const float y = left + with->shift.y;
    const float far =
        has_range ? entry_of_file(d, y) + profile->half.x + (wanted - 1) * pitch : with->shift.x + (wanted - 1) / 2 * pitch;
    // Where ground is closed, the rest of the file's room on the near side is tried too.
    const int spare = (int)(room - wanted), nearer = has_range ? 0 : spare / 2, ranks = (int)wanted + nearer;
    const uint32_t last = k + (uint32_t)wanted;
    for (int rank = 0; rank < ranks && k < last; rank++) {
        const jn_vec local = {far - (float)rank * pitch, y};
        if (is_free(d, with, profile, local)) put(d, k++, local);
    }
    return k;
}

/// As fill_file(), for vehicles of several kinds. They keep their order from front to rear, and each takes its own length.
static uint32_t fill_mixed_file(const draft *d, const attempt *with, float left, uint32_t k, uint32_t end) {
    const float depth = depth_of_file(d, with, left), y = left + with->shift.y;
    uint32_t last = k + 1;
    float length = pitch_at(d, k).x;
    while (last < end && length + pitch_at(d, last).x / 2 < depth)
        length += pitch_at(d, last++).x;
    sort_along(d, k, last, from_front);
    const float far = d->site->goal.range > 0 ? entry_of_file(d, y) + length : with->shift.x + length / 2;
    for (float used = 0; k < last && used < jn_maxf(length, (length + depth) / 2);) {
        const float pitch = pitch_at(d, k).x;
        const jn_vec local = {far - used - pitch / 2, y};
        if (is_free(d, with, profile_at(d, k), local)) put(d, k++, local);
        used += pitch;
    }
    return k;
}

/// Returns how many members it has found a place for.
static uint32_t fill_files(const draft *d, attempt *with) {
    uint32_t k = 0;
    float longest = 1;
    with->left = -with->radius;
    float pitch = 0;
    for (uint32_t end = 0; k < d->count && with->left + pitch_at(d, k).y / 2 < with->radius;) {
        const bool is_mixed = block_of(d, member_at(d, k)) == 0;
        if (k >= end) {
            end = end_of_kind(d, k);
            pitch = 0;
            for (uint32_t other = k; other < end; other++)
                pitch = jn_maxf(pitch, pitch_at(d, other).y);
            if (is_mixed) sort_along(d, k, end, from_right);
            // A few small hulls beside large ones stand in a block, and not in one long file.
            const float square = sqrtf((float)(end - k) * pitch / pitch_at(d, k).x);
            longest = with->is_choosy && end - k < d->count ? (float)jn_floorf(JN_LONGEST_FILE * square) + 1 : JN_FAR;
        }
        k = is_mixed ? fill_mixed_file(d, with, with->left + pitch / 2, k, end)
                     : fill_file(d, with, with->left + pitch / 2, k, end, longest);
        with->left += pitch;
    }
    return k;
}

/// A crowd stands beyond the last narrow place on its way, and leaves room there for those that follow to fan out.
static void keep_clear_of_entrance(const draft *d, attempt *with) {
    if (d->site->goal.range > 0 || d->layout->outcome.falls_short ||
        jn_dot(d->layout->direction, d->layout->approach) < JN_ALIGNED_SHARE)
        return;
    const jn_profile *widest = profile_at(d, 0);
    for (uint32_t k = 1; k < d->count; k++)
        if (profile_at(d, k)->half.y > widest->half.y) widest = profile_at(d, k);
    jn_space space = jn_space_in(d->site->grid, widest, d->site->goal.layer);
    const float narrow = jn_minf(JN_NARROW_WIDTHS * widest->half.y, JN_LONGEST_REACH * widest->spacing);
    const float room = widest->radius + widest->turn_radius, step = narrow / 2;
    for (int k = 0; (float)k * step < JN_WIDEST_CROWD * with->radius; k++) {
        jn_vec place = pose_on_route(d->site, (float)k * step).place;
        if (!jn_is_on_map(space.grid, place) || jn_retract(&space, &place, narrow) >= narrow - JN_LEAST_CLEARANCE) continue;
        if (k == 0) break; // The goal itself is in a narrow place.
        d->layout->entrance = place;
        d->layout->entrance_room = narrow;
        with->rear = jn_dot(jn_sub(d->layout->anchor, place), d->layout->approach);
        with->shift.x = jn_clampf(with->radius + room - with->rear, 0, JN_FARTHEST_CROWD_SHIFT * with->radius);
        break;
    }
    d->site->work += space.work;
}

/// Returns how many members have a place. The crowd grows until they all do, within a limit.
static uint32_t lay_out_crowd(draft *d) {
    // Kinds that sort themselves out have to cross each other's tracks, and in a large group that ends in gridlock.
    uint32_t vehicles = 0, kind = 0;
    for (const jn_formation_slot *member = d->order->slots; member < d->order->slots + d->count; member++) {
        if (d->site->profiles[member->kind - 1].walks) continue;
        d->mixes |= vehicles++ > 0 && member->kind != kind;
        kind = member->kind;
    }
    d->mixes &= vehicles > JN_MOST_SORTED_VEHICLES;
    float area = 0;
    // Each kind has files of its own, so none has to pass another that came sooner. Walkers keep out of the vehicles' way.
    (void)sort_by_kind(d, from_right, true);
    sort_kinds_from_right(d);
    for (uint32_t k = 0; k < d->count; k++)
        area += pitch_at(d, k).x * pitch_at(d, k).y;
    attempt with = {.radius = sqrtf(area / JN_HALF_TURN), .is_choosy = true};
    const float widest = JN_WIDEST_CROWD * with.radius;
    while (fill_files(d, &with) < d->count && with.radius < widest)
        with.radius *= JN_CROWD_FITTING;
    with.shift.y = (with.radius - with.left) / 2;
    with.looks = true;
    with.rear = JN_FAR;
    const attempt first = with;
    keep_clear_of_entrance(d, &with);
    uint32_t placed = 0;
    while ((placed = fill_files(d, &with)) < d->count && !d->site->grid->failed) {
        const float shortage = sqrtf((float)d->count / (float)(placed + 1));
        with.radius *= jn_clampf(shortage, JN_LEAST_CROWD_GROWTH, JN_MOST_CROWD_GROWTH);
        if (with.radius <= widest) continue;
        if (!with.is_choosy || d->site->goal.range > 0) break;
        with = first;
        with.is_choosy = false;
    }
    deal_files(d, placed);
    return placed;
}

// ---- Formations

/// A line, a column or a wedge is a chain, in which each takes its own room.
static void lay_out_chain(const draft *d) {
    const jn_formation formation = (jn_formation)d->order->params.formation;
    for (uint32_t k = 0; k < d->count; k++)
        d->order->keys[k] = k;
    sort_along(d, 0, d->count, formation == JN_FORMATION_COLUMN ? from_front : from_right);
    jn_vec local = {0, 0};
    for (uint32_t k = 0; k < d->count; k++) {
        const jn_vec step = k > 0 ? jn_between(pitch_at(d, k - 1), pitch_at(d, k), 0.5F) : (jn_vec){0, 0};
        if (formation != JN_FORMATION_COLUMN) local.y += step.y;
        if (formation != JN_FORMATION_LINE)
            local.x += formation == JN_FORMATION_WEDGE && k <= d->count / 2 ? step.x : -step.x;
        put(d, k, local);
    }
}

/// Each kind has a box of its own. The boxes are abreast, or one behind the other if the kinds already stand like that.
static void lay_out_boxes(const draft *d) {
    jn_vec corner = {0, 0};
    const float depth = sort_by_kind(d, from_front, false);
    const bool are_abreast = sort_by_kind(d, from_right, false) >= depth;
    if (!are_abreast) (void)sort_by_kind(d, from_front, false);
    sort_kinds_from_right(d);
    for (uint32_t first = 0, end = 0; first < d->count; first = end) {
        end = end_of_kind(d, first);
        const jn_vec pitch = pitch_at(d, first);
        const uint32_t count = end - first, files = (uint32_t)ceil(sqrt(count)), longer = count % files;
        if (!are_abreast) corner.y = -(float)files * pitch.y / 2;
        for (uint32_t file = 0, k = first; file < files; file++) {
            const bool is_longer = file >= (files - longer) / 2 && file < (files - longer) / 2 + longer;
            for (uint32_t rank = 0; rank < count / files + is_longer; rank++)
                put(d, k++, (jn_vec){corner.x - ((float)rank + 0.5F) * pitch.x, corner.y + pitch.y / 2});
            corner.y += pitch.y;
        }
        const uint32_t ranks = count / files + (longer > 0);
        if (!are_abreast) corner.x -= (float)ranks * pitch.x;
    }
    deal_files(d, d->count);
}

static void centre_shape(const draft *d) {
    jn_bounds box = JN_NO_BOUNDS;
    for (uint32_t k = 0; k < d->count; k++)
        box = jn_including(box, member_at(d, k)->place);
    for (uint32_t k = 0; k < d->count; k++)
        d->order->slots[k].shape = jn_sub(d->order->slots[k].place, jn_between(box.low, box.high, 0.5F));
}

static bool is_clear_of_others(const draft *d, uint32_t k, jn_pose pose) {
    const jn_rectangle hull = {pose.place, pose.direction, jn_times(pitch_at(d, k), JN_DISPLACED_ROOM / 2)};
    d->site->work += d->count;
    for (uint32_t other = 0; other < d->count; other++) {
        const jn_rectangle room = {place_of(d, member_at(d, other)->place), member_at(d, other)->direction,
                                   jn_times(pitch_at(d, other), JN_DISPLACED_ROOM / 2)};
        if (other != k && jn_separation(&hull, &room) < 0) return false;
    }
    return true;
}

/// Moves a place that has no room towards the anchor, and by whole ranks to the rear. Returns false if that finds none.
static bool displace(const draft *d, uint32_t k) {
    const jn_vec local = member_at(d, k)->place;
    for (int step = 1; step < JN_SLOT_TRIES + JN_DISPLACED_RANKS; step++)
        for (int rank = jn_max_int(step - JN_SLOT_TRIES, 0); rank <= jn_min_int(step, JN_DISPLACED_RANKS); rank++) {
            const float share = 1 - (float)(step - rank) / JN_SLOT_TRIES;
            const jn_vec tried = {share * local.x - (float)rank * pitch_at(d, k).x, share * local.y};
            const jn_pose pose = {place_of(d, tried), member_at(d, k)->direction};
            if (!is_clear_of_others(d, k, pose) || !has_room(d, profile_at(d, k), pose, d->layout->anchor)) continue;
            put(d, k, tried);
            return true;
        }
    return false;
}

/// The rear of a column rests along its route, round any bend.
static jn_pose pose_in_formation(const draft *d, jn_vec local) {
    const jn_order_params *params = &d->order->params;
    const bool bends =
        params->formation == JN_FORMATION_COLUMN && !params->has_facing && local.x < 0 && d->site->route.count > 1;
    return bends ? pose_on_route(d->site, -local.x) : (jn_pose){place_of(d, local), d->layout->direction};
}

/// A route grazes its corners, and a hull at rest needs a little more room.
static bool fit_on_route(const draft *d, const jn_profile *profile, jn_pose *pose) {
    jn_space space = jn_space_in(d->site->grid, profile, d->site->goal.layer);
    const jn_vec on_route = pose->place;
    (void)jn_retract(&space, &pose->place,
                     jn_minf(profile->radius + jn_ample_clearance(profile), JN_LONGEST_REACH * profile->spacing));
    d->site->work += space.work;
    return has_room(d, profile, *pose, on_route);
}

/// Tries the formation so many metres back from the anchor. Marks the slots without room as taken, and counts them.
static uint32_t try_formation(const draft *d, float back) {
    uint32_t displaced = 0;
    for (uint32_t k = 0; k < d->count; k++) {
        jn_formation_slot *slot = &d->order->slots[(uint32_t)d->order->keys[k]];
        jn_pose pose = pose_in_formation(d, (jn_vec){slot->shape.x - back, slot->shape.y * jn_maxf(d->site->mitre, 1)});
        const bool is_round_bend = jn_distance(pose.direction, d->layout->direction) > JN_GEOMETRY_TOLERANCE;
        const bool fits = is_round_bend ? fit_on_route(d, profile_at(d, k), &pose)
                                        : has_room(d, profile_at(d, k), pose, d->layout->anchor);
        slot->place = jn_into(jn_sub(pose.place, d->layout->anchor), d->layout->direction);
        slot->direction = pose.direction;
        slot->taken = !fits;
        displaced += !fits;
    }
    return displaced;
}

/// A formation whose front has no room stops short, as a whole. Returns false if the site has no room for it.
static bool fit_formation(const draft *d) {
    float depth = 0, best = 0;
    for (uint32_t k = 0; k < d->count; k++)
        depth = jn_maxf(depth, member_at(d, k)->shape.x + pitch_at(d, k).x);
    uint32_t least = try_formation(d, 0);
    for (int step = 1; step <= JN_FORMATION_SETBACKS && least > 0; step++) {
        const float back = depth * (float)step / JN_FORMATION_SETBACKS;
        const uint32_t displaced = try_formation(d, back);
        if (displaced < least) least = displaced, best = back;
    }
    if (least > JN_MOST_DISPLACED_SLOTS) return false;
    if (least > 0) (void)try_formation(d, best);
    for (uint32_t k = 0; k < d->count; k++)
        if (member_at(d, k)->taken && !displace(d, k)) return false;
    return true;
}

/// Puts the slots in the order of the keys, which are used up on the way.
static void sort_slots(const draft *d) {
    jn_formation_slot *slots = d->order->slots;
    uint64_t *keys = d->order->keys;
    for (uint32_t start = 0; start < d->count; start++) {
        const jn_formation_slot held = slots[start];
        for (uint32_t to = start, from = (uint32_t)keys[to]; from != to; to = from, from = (uint32_t)keys[to]) {
            slots[to] = from == start ? held : slots[from];
            keys[to] = to;
        }
    }
}

void jn_lay_out(jn_order *order, jn_site *site, jn_layout *layout, uint32_t count) {
    draft d = {order, site, layout, count, false};
    bool is_formed = order->params.formation && site->goal.range == 0;
    if (is_formed) {
        (order->params.formation == JN_FORMATION_BOX ? lay_out_boxes : lay_out_chain)(&d);
        centre_shape(&d);
        is_formed = fit_formation(&d) || site->files_through;
    }
    layout->slot_count = is_formed ? count : lay_out_crowd(&d);
    sort_slots(&d);
    layout->half_width = 0;
    for (jn_formation_slot *slot = order->slots; slot < order->slots + layout->slot_count; slot++) {
        if (!is_formed) slot->shape = slot->place, slot->direction = layout->direction;
        slot->place = place_of(&d, slot->place);
        const bool marches_in_file = is_formed && jn_marches_in_file(&order->params, layout);
        if (site->mitre == 0 && !marches_in_file)
            slot->shape = jn_into(jn_out_of(slot->shape, layout->direction), layout->approach);
        if (fabsf(slot->shape.y) < JN_GEOMETRY_TOLERANCE) slot->shape.y = 0;
        slot->taken = false;
        layout->half_width = jn_maxf(layout->half_width, fabsf(slot->shape.y));
    }
}
