#include "traffic/strokes.h"

/// Fills in the area and the padding, from the chord's direction and the rest.
JN_INLINE void wrap_stroke(jn_stroke *stroke, jn_vec chord) {
    const float turn = fabsf(stroke->motion.turn);
    const jn_vec half = stroke->half;
    // The hull's ends swing out by half of the turn each way, and the arc bulges from its chord.
    stroke->padding = turn * (jn_maxf(half.x, half.y) / 2 + fabsf(stroke->motion.length) / 8);
    stroke->area = (jn_rectangle){jn_along(stroke->start.place, chord, stroke->slide / 2),
                                  chord,
                                  {half.x + stroke->slide / 2 + half.y * turn / 2, half.y + stroke->padding}};
}

jn_stroke jn_stroke_of(jn_vec half, jn_pose start, jn_motion motion, float from) {
    const float turn = fabsf(motion.turn), length = fabsf(motion.length);
    jn_stroke stroke = {.slide = length,
                        .from = from,
                        .span = length > 0 ? length : turn * jn_length(half),
                        .start = start,
                        .motion = motion,
                        .half = half,
                        .half_turn = {1, 0}};
    if (turn > 0) {
        stroke.half_turn = jn_direction_at(motion.turn / 2);
        stroke.slide *= turn < 0.2F ? 1 - turn * turn / 24 : 2 * fabsf(stroke.half_turn.y) / turn;
    }
    wrap_stroke(&stroke, jn_times(jn_out_of(stroke.half_turn, start.direction), jn_signf(motion.length)));
    return stroke;
}

/// The first half, by the half-angle formulas, which are far quicker than a sine.
JN_INLINE jn_stroke first_half_of(const jn_stroke *whole) {
    jn_stroke part = *whole;
    const float cosine = sqrtf((1 + whole->half_turn.x) / 2), shrinking = 0.5F / cosine;
    part.half_turn = (jn_vec){cosine, whole->half_turn.y * shrinking};
    part.slide *= shrinking;
    part.span /= 2;
    part.motion = (jn_motion){whole->motion.length / 2, whole->motion.turn / 2};
    wrap_stroke(&part, jn_into(whole->area.direction, part.half_turn));
    return part;
}

/// Turns a first half into the second.
JN_INLINE void go_on_to_second_half(jn_stroke *part, const jn_stroke *whole) {
    part->from += part->span;
    part->start = (jn_pose){jn_along(part->start.place, part->area.direction, part->slide),
                            jn_out_of(whole->half_turn, whole->start.direction)};
    part->area.direction = jn_out_of(part->half_turn, whole->area.direction);
    part->area.centre = jn_along(part->start.place, part->area.direction, part->slide / 2);
}

jn_stroke jn_part_of_stroke(const jn_stroke *stroke, float first, float last) {
    const jn_motion motion = {stroke->motion.length * (last - first), stroke->motion.turn * (last - first)};
    jn_stroke part = jn_stroke_of(stroke->half, jn_pose_along(stroke->start, stroke->motion, first), motion,
                                  stroke->from + first * stroke->span);
    part.flags = stroke->flags;
    part.storey = stroke->storey;
    return part;
}

int jn_parts_for_padding(const jn_stroke *stroke, float padding) {
    const float bulge = fabsf(stroke->motion.turn * stroke->motion.length) / 8;
    return 1 + (int)jn_minf((stroke->padding - bulge) / padding + sqrtf(bulge / padding), JN_MOST_STROKES);
}

/// The share of a piece that a hull has behind it.
static float share_done(const jn_piece *piece, jn_pose pose) {
    if (piece->motion.length != 0) return jn_metres_into(piece, pose.place) / fabsf(piece->motion.length);
    return piece->motion.turn == 0 ? 1 : jn_turn_between(piece->start.direction, pose.direction) / piece->motion.turn;
}

void jn_list_strokes(jn_strokes *strokes, const jn_piece *pieces, uint32_t count, jn_pose pose, jn_vec half, float metres) {
    strokes->count = 0;
    float from = 0;
    for (uint32_t k = 0; k < count && from < metres && strokes->count < JN_MOST_STROKES; k++) {
        const jn_piece *piece = &pieces[k];
        const bool may_be_on_it = strokes->count == 0 && jn_gear_of(piece->motion) == jn_gear_of(pieces->motion);
        // A turn on the spot starts from the hull's own heading, even if that is short of the piece.
        const float first = may_be_on_it ? jn_maxf(share_done(piece, pose), piece->motion.length == 0 ? -JN_FAR : 0) : 0;
        const float span =
            piece->motion.length != 0 ? fabsf(piece->motion.length) : fabsf(piece->motion.turn) * jn_length(half);
        if (first >= 1 || span == 0) continue;
        const float share = jn_minf(1 - first, (metres - from) / span);
        jn_stroke *stroke = &strokes->items[strokes->count++];
        *stroke = jn_stroke_of(half, first == 0 ? piece->start : jn_pose_along(piece->start, piece->motion, first),
                               (jn_motion){piece->motion.length * share, piece->motion.turn * share}, from);
        stroke->flags = piece->flags;
        stroke->storey = piece->storey;
        stroke->piece = k;
        from += (1 - first) * span;
    }
}

/// A straight stroke is cut to `reach`.
static jn_rectangle area_within(const jn_stroke *stroke, float reach) {
    const jn_rectangle *area = &stroke->area;
    const float cut = stroke->padding == 0 ? jn_maxf(stroke->from + stroke->slide - reach, 0) / 2 : 0;
    return (jn_rectangle){
        jn_along(area->centre, area->direction, -cut), area->direction, {area->half.x - cut, area->half.y}};
}

jn_rectangle jn_box_around(const jn_strokes *strokes, float reach) {
    const jn_stroke *first = strokes->items, *last = &strokes->items[strokes->count - 1];
    while (last > first && last->from >= reach)
        last--;
    if (last == first) return area_within(first, reach);
    const jn_stroke *const last_of_all = last;
    while (last->flags & JN_STROKE_IS_TOWED)
        last--;
    const jn_vec origin = first->start.place;
    const jn_rectangle end = area_within(last, reach);
    const jn_vec direction = jn_normalised(jn_sub(jn_along(end.centre, end.direction, end.half.x - last->half.x), origin));
    jn_bounds bounds = JN_NO_BOUNDS;
    for (const jn_stroke *stroke = first; stroke <= last_of_all; stroke++) {
        const jn_rectangle area = stroke < last ? stroke->area : area_within(stroke, reach);
        const jn_rectangle local = {jn_into(jn_sub(area.centre, origin), direction), jn_into(area.direction, direction),
                                    area.half};
        const jn_bounds own = jn_bounds_around(local.centre, jn_rectangle_extent(&local));
        bounds = jn_including(jn_including(bounds, own.low), own.high);
    }
    return (jn_rectangle){jn_add(origin, jn_out_of(jn_between(bounds.low, bounds.high, 0.5F), direction)), direction,
                          jn_times(jn_sub(bounds.high, bounds.low), 0.5F)};
}

/// Narrows the range to where a gap of `apart`, which closes by `rate`, is within `reach`.
JN_INLINE void clip_range(float apart, float rate, float reach, float *low, float *high) {
    if (fabsf(rate) < 1e-6F) {
        if (fabsf(apart) >= reach) *high = -JN_FAR;
        return;
    }
    const float middle = apart / rate, half = reach / fabsf(rate);
    *low = jn_maxf(*low, middle - half);
    *high = jn_minf(*high, middle + half);
}

bool jn_slide_range(const jn_rectangle *box, jn_vec direction, const jn_rectangle *other, float margin, float *low,
                    float *high) {
    const jn_vec apart = jn_sub(other->centre, box->centre), a = box->half, b = other->half;
    const jn_vec apart_in_a = jn_into(apart, box->direction), apart_in_b = jn_into(apart, other->direction);
    const jn_vec rate_in_a = jn_into(direction, box->direction), rate_in_b = jn_into(direction, other->direction);
    const float c = fabsf(jn_dot(box->direction, other->direction)), s = fabsf(jn_cross(box->direction, other->direction));
    *low = -JN_FAR;
    *high = JN_FAR;
    clip_range(apart_in_a.x, rate_in_a.x, a.x + b.x * c + b.y * s + margin, low, high);
    clip_range(apart_in_a.y, rate_in_a.y, a.y + b.x * s + b.y * c + margin, low, high);
    clip_range(apart_in_b.x, rate_in_b.x, b.x + a.x * c + a.y * s + margin, low, high);
    clip_range(apart_in_b.y, rate_in_b.y, b.y + a.x * s + a.y * c + margin, low, high);
    return *low < *high;
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves a padding, down to `finest`.
static void meet_within(const jn_stroke *own, const jn_stroke *other, float margin, float finest, jn_touch *first) {
    if (own->from >= first->distance) return;
    const float gap = jn_separation(&own->area, &other->area), doubt = own->padding + other->padding;
    if (gap >= margin) return;
    const float loosest = jn_maxf(own->padding, other->padding);
    const bool is_certain = loosest <= JN_COARSEST_PADDING && gap + 2 * doubt < margin;
    if (!is_certain && loosest > finest) {
        const bool halves_own = own->padding == loosest;
        const jn_stroke *whole = halves_own ? own : other;
        jn_stroke part = first_half_of(whole);
        meet_within(halves_own ? &part : own, halves_own ? other : &part, margin, finest, first);
        go_on_to_second_half(&part, whole);
        meet_within(halves_own ? &part : own, halves_own ? other : &part, margin, finest, first);
        return;
    }
    const jn_rectangle hull = {
        own->start.place, own->area.direction, {own->area.half.x - own->slide / 2, own->area.half.y}};
    float low = 0, high = 0;
    if (!jn_slide_range(&hull, hull.direction, &other->area, is_certain ? margin : margin - doubt, &low, &high) ||
        low > own->slide || high < 0)
        return;
    const float distance = own->from + jn_maxf(low, 0);
    if (distance < first->distance) *first = (jn_touch){distance, jn_dot(hull.direction, other->area.direction)};
}

void jn_meet(const jn_stroke *own, const jn_stroke *other, float margin, jn_touch *first) {
    if (jn_are_apart(own->storey, other->storey)) return;
    meet_within(own, other, margin, other->span == 0 ? JN_FINEST_PADDING : JN_ENVELOPE_PADDING, first);
}

jn_touch jn_first_touch(const jn_strokes *own, const jn_stroke *others, int count, float margin, float reach) {
    jn_touch first = {reach, 0};
    for (int k = 0; k < own->count && own->items[k].from < first.distance; k++) {
        const jn_stroke *stroke = &own->items[k];
        for (int n = 0; n < count; n++) {
            const jn_rectangle *area = &others[n].area;
            const jn_vec apart = jn_into(jn_sub(area->centre, stroke->area.centre), stroke->area.direction);
            const float size = area->half.x + area->half.y + margin;
            if (fabsf(apart.x) < stroke->area.half.x + size && fabsf(apart.y) < stroke->area.half.y + size)
                jn_meet(stroke, &others[n], margin, &first);
        }
    }
    return first.distance < reach ? first : JN_NO_TOUCH;
}
