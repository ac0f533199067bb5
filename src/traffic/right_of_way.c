#include "traffic/right_of_way.h"

typedef struct lookout {
    const jn_nav *nav;
    const jn_party *own;
    float reach;           ///< Nothing further along its trajectory can make it brake yet.
    jn_rectangle near_box; ///< Around its strokes up to `reach`.
    float close_reach;     ///< As `reach`, for vehicles that go its way, which it comes closer to.
    jn_rectangle close_box;
    float stands_at; ///< Where it will have to wait, or JN_FAR.
    float crossing;  ///< The first place where it would cross in front of another vehicle.
    jn_sight sight;
    jn_passage passage;
} lookout;

/// A vehicle's rank in a ring of waiting; the lowest goes on. One that is in a crossing already goes before one that would
/// enter it.
static uint32_t politeness_of(uint32_t slot, uint32_t hold_up) {
    return hold_up == JN_HELD_BY_HULL ? UINT32_MAX : (uint32_t)(hold_up == JN_HELD_BY_CROSSING) << JN_ITEM_BITS | slot;
}

jn_ring jn_find_ring(const jn_nav *nav, uint32_t slot, uint32_t other) {
    jn_ring ring = {1, slot, UINT32_MAX};
    for (; other != slot; ring.length++) {
        const jn_agent *agent = &nav->agents[other];
        if (ring.length == JN_LONGEST_RING || !agent->waits_for || agent->envelope.hold_up == JN_NOT_HELD)
            return (jn_ring){0, slot, UINT32_MAX};
        if (other < ring.lowest) ring.lowest = other;
        ring.lowest_polite = (uint32_t)jn_min_size(ring.lowest_polite, politeness_of(other, agent->envelope.hold_up));
        other = agent->waits_for - 1;
    }
    return ring;
}

static void stop_within(lookout *look, float metres, uint32_t slot, jn_hold_up hold_up) {
    jn_passage *passage = &look->passage;
    metres = jn_maxf(metres, 0);
    // Of equals a hull counts first, since waiting cannot end that; and then the slot, since the order of finding is
    // arbitrary.
    const bool wins_tie = hold_up != passage->hold_up ? hold_up < passage->hold_up : slot + 1 < passage->unit;
    if (metres > passage->free || (metres == passage->free && !wins_tie)) return;
    passage->free = metres;
    passage->unit = slot + 1;
    passage->hold_up = hold_up;
}

/// Stops `gap` metres before a place where it would run into a unit.
static void stop_before(lookout *look, float metres, float gap, uint32_t slot, jn_hold_up hold_up) {
    look->passage.safe = jn_minf(look->passage.safe, metres);
    stop_within(look, metres - gap, slot, hold_up);
}

static void note_nuisance(lookout *look, jn_nuisance nuisance) {
    if (nuisance > look->passage.nuisance) look->passage.nuisance = nuisance;
}

static float queuing_gap(const jn_profile *profile) {
    return JN_QUEUING_GAP_WIDTHS * profile->half.y;
}

/// Where a vehicle would run into a hull that stayed where it is.
static jn_touch touch_of_hull(const jn_party *party, const jn_stroke *hull, float gap, float reach) {
    if (jn_separation(&party->envelope->box, &hull->area) >= JN_HULL_MARGIN + party->speed * JN_REACTION_TIME)
        return JN_NO_TOUCH;
    const float margin = jn_hull_margin(gap);
    jn_touch meeting = jn_first_touch(&party->strokes, hull, 1, margin, reach);
    // The margin has given way, and would do so again with each move closer.
    if (margin < JN_HULL_MARGIN && meeting.distance < 2 * party->profile->radius) meeting.distance = 0;
    return meeting;
}

/// Where a vehicle would first run into any hull of another, if those stayed where they are.
static jn_touch touch_of_party(const jn_party *party, const jn_party *other, float gap, float reach) {
    jn_touch first = touch_of_hull(party, &other->hull, gap, reach);
    for (int k = 0; k < other->profile->trailer_count; k++) {
        jn_stroke hull = jn_standing_stroke(other->trailers[k]);
        hull.storey = other->storeys[k];
        const jn_touch touch = touch_of_hull(party, &hull, gap, reach);
        if (touch.distance < first.distance) first = touch;
    }
    return first;
}

/// The metres from a vehicle's nose to the tail of a hull that it follows, along that hull. It is negative beside it.
static float gap_to_tail(const jn_party *own, const jn_rectangle *hull) {
    const jn_rectangle *mine = jn_front_of(own);
    const jn_rectangle local = {{0, 0}, jn_into(mine->direction, hull->direction), mine->half};
    return jn_dot(jn_sub(hull->centre, mine->centre), hull->direction) - hull->half.x - jn_rectangle_extent(&local).x;
}

/// A vehicle that is wholly behind another may count on the way that the other needs to stop (Gipps, 1981).
static float distance_behind(const lookout *look, uint32_t slot, const jn_rectangle *hull, jn_touch meeting) {
    const jn_party *own = look->own;
    const jn_order *order = jn_order_of(look->nav, own->slot);
    const float speed = fabsf(look->nav->bodies[slot].speed);
    // A follower that brakes harder than its leader could stop behind it, and yet run into it on the way.
    const float braking = jn_maxf(jn_profile_of(look->nav, slot)->braking, own->profile->braking);
    // A chaser has to close up, and keeps only the rest of its own braking in hand.
    const bool is_chased =
        order && order->params.target && !order->params.escorts && jn_unit_index(order->params.target) == slot;
    const float stop = is_chased ? jn_easy_stop(own->profile, speed) : speed * speed / (2 * braking);
    const float gap = gap_to_tail(own, hull);
    return gap < 0 ? meeting.distance
                   : jn_maxf(meeting.distance, jn_minf(gap, meeting.distance) + stop * meeting.cosine * meeting.cosine);
}

/// A hull on another floor is at least a deck away.
static float gap_to_hull(const jn_party *own, const jn_rectangle *hull, jn_storey storey) {
    const float gap = jn_gap_from(own, hull);
    return jn_are_apart(own->hull.storey, storey) ? jn_maxf(gap, (float)JN_DECK_THICKNESS) : gap;
}

static bool are_stacked(const jn_party *own, const jn_profile *other, float gap) {
    return gap <
           -(other->walks ? JN_STACKED_WALKER_WIDTHS : JN_STACKED_WIDTHS) * jn_minf(own->profile->half.y, other->half.y);
}

/// A vehicle does not pass one of its own column that has only stopped to plan.
static bool keeps_place_behind(const jn_nav *nav, uint32_t slot, uint32_t other) {
    const jn_order *order = jn_order_of(nav, slot);
    const bool waits_for_plan = jn_is_in(&nav->requesting, other) || jn_is_in(&nav->overrunning, other);
    return order && order == jn_order_of(nav, other) && jn_is_column(&order->params) && waits_for_plan &&
           nav->bodies[other].speed_scale > 0 && !nav->orders.queues[other].paused;
}

/// A unit that has no trajectory is taken to go straight on, and it goes first. For a trailer, the rig's leader counts.
static void meet_free_unit(lookout *look, uint32_t part) {
    const jn_party *own = look->own;
    const uint32_t slot = jn_leader_of(&look->nav->rigs, part);
    const jn_body *body = &look->nav->bodies[part];
    const jn_profile *profile = jn_profile_of(look->nav, slot);
    const jn_rectangle outline = jn_hull_seen_by(look->nav, part, own->hull.area.direction);
    const float speed = fabsf(body->speed), gap = gap_to_hull(own, &outline, body->storey);
    const float stop = speed * speed / (2 * profile->braking);
    const float coasts = profile->walks
                             ? 0
                             : jn_maxf(stop, look->nav->bodies[slot].coasting && !jn_is_in(&look->nav->busy, slot)
                                                 ? 0
                                                 : speed * JN_COASTING_SECONDS);
    if (jn_separation(&own->envelope->box, &outline) > coasts + JN_HULL_MARGIN || are_stacked(own, profile, gap)) return;
    look->passage.brushes_walker |= profile->walks && gap < JN_ENVELOPE_MARGIN;
    jn_stroke hull = jn_standing_stroke(outline);
    hull.storey = body->storey;
    // A trajectory may pass as close to a unit that paths lead round as to a wall.
    const jn_touch meeting = look->nav->agents[part].blocker && speed == 0
                                 ? jn_first_touch(&own->strokes, &hull, 1, jn_minf(gap, 0) - JN_LEAST_CLEARANCE, JN_FAR)
                                 : touch_of_hull(own, &hull, gap, JN_FAR);
    if (meeting.distance < JN_FAR) {
        const bool leads = !profile->round && speed > JN_CREEPING_SPEED && meeting.cosine > JN_ALIGNED_COSINE;
        // The vehicle keeps the room to steer round a unit that stays.
        const float room = profile->walks || leads ? 0 : look->own->envelope->keeps_room * jn_room_of(own->profile);
        stop_before(look, leads ? distance_behind(look, slot, &outline, meeting) : meeting.distance,
                    queuing_gap(own->profile) + room, slot, JN_HELD_BY_HULL);
        jn_passage *passage = &look->passage;
        if (meeting.distance < passage->obstruction_distance ||
            (meeting.distance == passage->obstruction_distance && slot + 1 < passage->obstruction))
            passage->obstruction_distance = meeting.distance, passage->obstruction = slot + 1;
        if ((!profile->walks || !jn_is_in(&look->nav->busy, slot)) && !keeps_place_behind(look->nav, own->slot, slot))
            note_nuisance(look, !leads                                           ? JN_STANDING_UNIT
                                : jn_slowness_of(look->nav, slot, own->slot) > 0 ? JN_SLOWER_UNIT
                                                                                 : JN_NO_NUISANCE);
        if (leads) return;
    }
    if (coasts < JN_HULL_MARGIN) return;
    const jn_vec velocity = jn_out_of((jn_vec){body->speed, body->slide}, body->direction);
    jn_stroke way = jn_stroke_of(outline.half, (jn_pose){body->place, jn_normalised(velocity)}, (jn_motion){coasts, 0}, 0);
    way.storey = body->storey;
    const jn_touch crossing = jn_first_touch(&own->strokes, &way, 1, JN_HULL_MARGIN, JN_FAR);
    if (crossing.distance < JN_FAR && crossing.cosine < -JN_OPPOSED_COSINE) note_nuisance(look, JN_ONCOMING_UNIT);
    // Stopping in the other unit's way would not help.
    if (crossing.distance < JN_FAR && crossing.distance > own->hard_stop)
        stop_before(look, crossing.distance, queuing_gap(own->profile), slot, JN_HELD_BY_PRIORITY);
}

/// What two vehicles know of each other. In each pair, index 0 is the vehicle that looks, and 1 is the other.
typedef struct encounter {
    const jn_party *parties[2];
    jn_touch hulls[2]; ///< Where each would meet the other's hull.
    jn_touch envelope; ///< Where the first would meet the other's envelope.
    float margin;      ///< Between the two envelopes.
    bool go_same_way;
    float lead; ///< How far the first is ahead, if they go the same way.
} encounter;

/// The metres along the other vehicle's trajectory to this vehicle's envelope.
static float distance_of_other(const encounter *meeting, float reach) {
    const jn_strokes *own = &meeting->parties[0]->strokes;
    return jn_first_touch(&meeting->parties[1]->strokes, own->items, own->count, meeting->margin, reach).distance;
}

/// A vehicle's slack is the way left to brake before the other's envelope, and the lower goes first. Speed keeps a stream
/// flowing, until the other has stood long enough. All that are within `near` count as equally near, so that the vehicles
/// at one junction have one order.
static float slack_of(const jn_party *party, float distance, float near) {
    return jn_maxf(distance, near) - party->easy_stop - JN_FLOWING_SECONDS * party->speed -
           JN_SLACK_A_SECOND_STOOD * party->profile->radius * party->envelope->stood;
}

/// The order of two vehicles when neither is on the other's trajectory yet.
static bool goes_first(const encounter *meeting) {
    const jn_party *own = meeting->parties[0], *other = meeting->parties[1];
    const bool yields = own->envelope->yields_to == other->slot + 1,
               is_yielded_to = other->envelope->yields_to == own->slot + 1;
    if (yields != is_yielded_to) return (yields ? own : other)->envelope->is_yielding ? yields : is_yielded_to;
    if (own->envelope->is_yielding != other->envelope->is_yielding) return own->envelope->is_yielding;
    const float tie = own->slot < other->slot ? JN_ORDER_TIE : -JN_ORDER_TIE;
    if (meeting->go_same_way) return meeting->lead + tie > 0;
    if (own->envelope->is_jammed != other->envelope->is_jammed) return other->envelope->is_jammed;
    const float near = JN_JUNCTION_RADII * (own->profile->radius + other->profile->radius);
    return slack_of(own, meeting->envelope.distance, near) - tie <
           slack_of(other, distance_of_other(meeting, JN_FAR), near);
}

/// In a ring of waiting, the lowest of those who could go on does so.
static bool may_break_ring(const lookout *look, uint32_t other, jn_hold_up hold_up) {
    const jn_ring ring = jn_find_ring(look->nav, look->own->slot, other);
    return ring.length > 0 && politeness_of(look->own->slot, hold_up) < ring.lowest_polite;
}

/// Keeps out of the ground that the other cannot stop short of.
static void respect_claim(lookout *look, const encounter *meeting) {
    const jn_party *own = meeting->parties[0], *other = meeting->parties[1];
    const float claim = other->hard_stop / JN_HARD_BRAKING;
    if (claim == 0 || (meeting->hulls[1].distance < JN_FAR && meeting->hulls[1].cosine > 0)) return;
    if (meeting->go_same_way &&
        claim < own->hard_stop + meeting->lead - own->profile->half.x - other->profile->half.x - own->profile->tail)
        return;
    if (distance_of_other(meeting, claim) == JN_FAR) return;
    jn_strokes claimed;
    jn_list_strokes_of(&claimed, look->nav, other->slot, claim);
    const float distance =
        jn_first_touch(&own->strokes, claimed.items, claimed.count, JN_HULL_MARGIN, look->reach).distance;
    // A vehicle that the other would hit where it is had better get out of that ground. At its very edge it is safer to
    // stay.
    if (distance < JN_FAR && (distance > 0 || meeting->hulls[1].distance == JN_FAR))
        stop_before(look, distance, queuing_gap(own->profile), other->slot, JN_HELD_BY_PRIORITY);
}

/// For when the other vehicle is on this vehicle's trajectory.
static void stay_behind(lookout *look, const encounter *meeting) {
    const jn_party *own = meeting->parties[0], *other = meeting->parties[1];
    const jn_touch hull = meeting->hulls[0];
    const float gap = queuing_gap(own->profile);
    if (hull.cosine > JN_ALIGNED_COSINE) {
        stop_before(look, distance_behind(look, other->slot, jn_rear_of(other), hull), gap, other->slot, JN_HELD_BY_HULL);
        const bool is_slower = jn_slowness_of(look->nav, other->slot, own->slot) > 0;
        if (is_slower && !(own->envelope->stretch & other->envelope->stretch & JN_PIECE_IS_NARROW))
            note_nuisance(look, JN_SLOWER_UNIT);
        return;
    }
    const bool is_mutual = meeting->hulls[1].distance < JN_FAR;
    const float closing = is_mutual ? other->easy_stop : 0;
    const float room = is_mutual ? own->envelope->keeps_room * jn_room_of(own->profile) : 0;
    stop_before(look, hull.distance - closing, gap + room, other->slot, JN_HELD_BY_HULL);
    if (other->envelope->yields_to == own->slot + 1 && other->envelope->is_yielding) return;
    if (is_mutual || other->envelope->is_jammed)
        note_nuisance(look, other->speed > JN_CREEPING_SPEED ? JN_ONCOMING_UNIT : JN_STANDING_UNIT);
}

static void keep_out_of_envelope(lookout *look, const encounter *meeting) {
    const jn_party *own = meeting->parties[0], *other = meeting->parties[1];
    const float distance = meeting->envelope.distance, to_hull = meeting->hulls[0].distance;
    const bool follows =
        to_hull < JN_FAR && meeting->envelope.cosine > JN_ALIGNED_COSINE && gap_to_tail(own, jn_rear_of(other)) >= 0;
    if (follows && distance > to_hull - own->profile->half.x) return;
    // A ring through a hull is broken by making way, and not by driving further in.
    if (to_hull == JN_FAR && may_break_ring(look, other->slot, JN_HELD_BY_PRIORITY)) {
        respect_claim(look, meeting);
        return;
    }
    stop_before(look, distance, queuing_gap(own->profile), other->slot,
                to_hull < JN_FAR ? JN_HELD_BY_HULL : JN_HELD_BY_PRIORITY);
}

/// A vehicle does not drive into a crossing that it would have to wait in.
static void keep_crossing_clear(lookout *look, const encounter *meeting) {
    const jn_party *own = meeting->parties[0], *other = meeting->parties[1];
    const jn_touch crossing = meeting->envelope;
    if (fabsf(crossing.cosine) > JN_CROSS_TRAFFIC_COSINE || crossing.distance < own->hard_stop + JN_HULL_MARGIN) return;
    look->crossing = jn_minf(look->crossing, crossing.distance);
    const float across =
        2 * (own->profile->half.x + other->profile->half.y) / sqrtf(1 - crossing.cosine * crossing.cosine) +
        own->profile->tail;
    if (look->stands_at > crossing.distance && look->stands_at < crossing.distance + across &&
        !may_break_ring(look, other->slot, JN_HELD_BY_CROSSING))
        stop_within(look, crossing.distance - queuing_gap(own->profile), other->slot, JN_HELD_BY_CROSSING);
}

/// Returns 1 if it is this one's turn in a narrow stretch, -1 if it is the other's, and 0 if they contest none.
static int take_turn(lookout *look, const encounter *meeting) {
    const jn_party *own = meeting->parties[0], *other = meeting->parties[1];
    if (!((own->envelope->stretch | other->envelope->stretch) & JN_PIECE_IS_NARROW)) return 0;
    const jn_turn turn = jn_turn_in_stretch(own, other);
    if (!turn.is_contested) return 0;
    note_nuisance(look, JN_ONCOMING_UNIT);
    if (turn.is_own || (!turn.other_is_bound && may_break_ring(look, other->slot, JN_HELD_BY_PRIORITY))) return 1;
    look->passage.is_barred |= turn.other_is_bound;
    stop_within(look, turn.line, other->slot, turn.other_is_bound ? JN_HELD_BY_HULL : JN_HELD_BY_PRIORITY);
    return -1;
}

static void settle_encounter(lookout *look, const encounter *meeting) {
    const bool is_behind = meeting->hulls[0].distance < JN_FAR, is_in_front = meeting->hulls[1].distance < JN_FAR;
    const int turn = meeting->go_same_way ? 0 : take_turn(look, meeting);
    if (is_behind) stay_behind(look, meeting);
    if (meeting->envelope.distance == JN_FAR || (is_behind && is_in_front)) return;
    if (!is_behind && !is_in_front && turn <= 0 && meeting->envelope.cosine < -JN_OPPOSED_COSINE)
        note_nuisance(look, JN_ONCOMING_UNIT);
    const bool is_first = turn != 0 ? turn > 0 : is_behind || is_in_front ? is_in_front : goes_first(meeting);
    if (!is_first) {
        if (!is_in_front) keep_out_of_envelope(look, meeting);
        return;
    }
    respect_claim(look, meeting);
    if (!is_in_front) keep_crossing_clear(look, meeting);
}

/// Most vehicles nearby go the same way, and are either behind or too far ahead to matter.
static bool is_out_of_play(const lookout *look, const encounter *meeting, float gap) {
    const jn_party *own = meeting->parties[0], *other = meeting->parties[1];
    if (!meeting->go_same_way || other->envelope->is_yielding || own->envelope->yields_to) return false;
    if (gap > look->close_reach && look->sight != JN_SEES_ALL) return other->hard_stop / JN_HARD_BRAKING < gap;
    const float behind = meeting->lead - own->profile->half.x - other->profile->half.x - own->profile->tail;
    return meeting->lead > JN_ORDER_TIE && other->hard_stop / JN_HARD_BRAKING < jn_maxf(gap, own->hard_stop + behind) &&
           touch_of_party(own, other, gap, JN_FAR).distance == JN_FAR;
}

/// Whether a box lies wholly to one side of a strip along `own`, which reaches `half_width` each way from its middle line.
JN_INLINE bool is_well_aside(const jn_rectangle *own, float half_width, const jn_rectangle *other) {
    const float c = fabsf(jn_dot(own->direction, other->direction)), s = fabsf(jn_cross(own->direction, other->direction));
    return fabsf(jn_cross(own->direction, jn_sub(other->centre, own->centre))) >
           half_width + other->half.x * s + other->half.y * c;
}

static void meet_vehicle(lookout *look, uint32_t slot) {
    const jn_party *own = look->own;
    const jn_envelope *envelope = &look->nav->agents[slot].envelope;
    const bool is_parallel = jn_dot(own->envelope->box.direction, envelope->box.direction) > JN_SAME_TRAFFIC_COSINE;
    const bool nears_narrows = (own->envelope->stretch | envelope->stretch) & JN_PIECE_IS_NARROW;
    const bool sees_all = look->sight == JN_SEES_ALL || (!is_parallel && (look->sight == JN_SEES_FAR || nears_narrows));
    const float margin = JN_ENVELOPE_MARGIN + (nears_narrows ? own->profile->half.y : 0);
    const float reach = is_parallel ? look->close_reach : look->reach;
    const jn_rectangle *near_box = is_parallel ? &look->close_box : &look->near_box;
    if (jn_separation(sees_all ? &own->envelope->box : near_box, &envelope->box) >= margin) return;
    jn_party other;
    jn_open_party(&other, look->nav, slot, envelope);
    const jn_vec ways[2] = {own->hull.area.direction, other.hull.area.direction};
    // Where a whole block of vehicles turns, those on the inside of the turn lead.
    const jn_vec onwards = jn_add(jn_add(ways[0], ways[1]), jn_add(own->envelope->box.direction, envelope->box.direction));
    float gap = gap_to_hull(own, &other.hull.area, other.hull.storey);
    for (int k = 0; k < other.profile->trailer_count; k++)
        gap = jn_minf(gap, gap_to_hull(own, &other.trailers[k], other.storeys[k]));
    // The margin gives way only until the hulls touch, or two that converge slowly would creep into each other.
    encounter meeting = {{own, &other},
                         .margin = jn_clampf(gap - JN_HULL_MARGIN_GIVE, 0, JN_ENVELOPE_MARGIN),
                         .go_same_way = is_parallel && jn_dot(ways[0], ways[1]) > JN_SAME_TRAFFIC_COSINE,
                         .lead = jn_dot(jn_sub(own->hull.area.centre, other.hull.area.centre), onwards) / 4};
    if (are_stacked(own, other.profile, gap)) {
        if (slot < own->slot && envelope->hold_up == JN_NOT_HELD) stop_within(look, 0, slot, JN_HELD_BY_PRIORITY);
        return;
    }
    if (is_out_of_play(look, &meeting, gap)) return;
    jn_list_strokes_of(&other.strokes, look->nav, slot, envelope->length);
    meeting.envelope =
        jn_first_touch(&own->strokes, other.strokes.items, other.strokes.count, meeting.margin, sees_all ? JN_FAR : reach);
    // An envelope is swept less finely than a hull, and may lag behind one that has strayed.
    const bool is_clear = meeting.envelope.distance == JN_FAR && (meeting.go_same_way || !nears_narrows);
    if (is_clear && (gap > reach || touch_of_party(own, &other, gap, reach).distance == JN_FAR)) return;
    meeting.hulls[0] = touch_of_party(own, &other, gap, JN_FAR);

    meeting.hulls[1] = touch_of_party(&other, own, gap, JN_FAR);
    settle_encounter(look, &meeting);
}

static void look_around(lookout *look) {
    const jn_nav *nav = look->nav;
    const jn_party *own = look->own;
    const jn_rectangle *box = look->sight == JN_SEES_NEAR ? &look->near_box : &own->envelope->box;
    const jn_rectangle *widest = own->envelope->stretch & JN_PIECE_IS_NARROW ? &own->envelope->box : box;
    const jn_rectangle *whole = &own->envelope->box;
    const float half_width = whole->half.y + 2 * JN_ENVELOPE_MARGIN + own->profile->half.y;
    jn_nearby walk;
    jn_start_nearby(&walk, &nav->envelopes, widest->centre, jn_length(widest->half));
    // Most envelopes whose circles meet are long and thin, and lie side by side. A loop without branches drops those.
    while (jn_has_more(&walk) && jn_filter_nearby(&walk)) {
        uint32_t slots[JN_NEARBY_BATCH], count = 0;
        for (uint32_t k = 0; k < walk.count; k++) {
            slots[count] = jn_circle_at(walk.grid, walk.found[k]).item;
            count += is_well_aside(whole, half_width, &nav->agents[slots[count]].envelope.box) ? 0 : 1;
        }
        for (uint32_t k = 0; k < count; k++)
            if (!jn_disregards(nav, own->slot, slots[k])) meet_vehicle(look, slots[k]);
    }
    JN_FOR_EACH_NEARBY (&nav->crowd, box->centre, jn_length(box->half) + own->profile->radius, near)
        if (jn_is_free_unit_for(nav, own->slot, near.item)) meet_free_unit(look, near.item);
}

bool jn_has_oncoming_traffic(const jn_nav *nav, const jn_party *own) {
    const jn_rectangle *box = &own->envelope->box;
    const float reach = jn_maxf(JN_APPROACH_STANDOFFS * jn_standoff_of(own->profile), JN_LANE_WARNING_SECONDS * own->speed);
    JN_FOR_EACH_NEARBY (&nav->envelopes, jn_along(box->centre, box->direction, box->half.x + reach), reach, near)
        if (jn_dot(nav->agents[near.item].envelope.box.direction, box->direction) < -JN_OPPOSED_COSINE) return true;
    return false;
}

static lookout lookout_of(const jn_nav *nav, const jn_party *own, jn_sight sight) {
    const jn_profile *profile = own->profile;
    const float faster = own->speed + profile->acceleration * 2 * JN_REACTION_TIME;
    const float close =
        faster * (2 * JN_REACTION_TIME + faster / (2 * JN_EASY_BRAKING * profile->braking)) + queuing_gap(profile);
    const float reach = close + own->envelope->keeps_room * jn_room_of(profile) + profile->half.x;
    return (lookout){nav,    own,
                     reach,  jn_box_around(&own->strokes, reach),
                     close,  jn_box_around(&own->strokes, close),
                     JN_FAR, JN_FAR,
                     sight,  {.free = JN_FAR, .safe = JN_FAR, .obstruction_distance = JN_FAR}};
}

static void meet_unit(lookout *look, uint32_t slot) {
    if (!jn_spatial_has(&look->nav->crowd, slot) || jn_disregards(look->nav, look->own->slot, slot)) return;
    if (jn_spatial_has(&look->nav->envelopes, slot))
        meet_vehicle(look, slot);
    else
        meet_free_unit(look, slot);
}

jn_passage jn_find_passage(const jn_nav *nav, const jn_party *own, jn_sight sight, uint32_t last_unit) {
    lookout look = lookout_of(nav, own, sight);
    if (last_unit) meet_unit(&look, last_unit - 1);
    // A vehicle that stands needs no more than a reason to go on standing.
    if (own->speed == 0 && sight == JN_SEES_NEAR && jn_is_too_short(own->profile, look.passage.free)) {
        look.passage.is_barred |= own->envelope->is_barred;
        return look.passage;
    }
    const float limit = look.passage.free + queuing_gap(own->profile) + JN_HULL_MARGIN;
    if (limit < look.close_reach) {
        look.close_reach = limit;
        look.close_box = jn_box_around(&own->strokes, limit);
    }
    look_around(&look);
    const uint32_t unit = look.passage.unit;
    if (unit && look.crossing < jn_minf(look.passage.free, look.reach) &&
        (look.passage.hold_up == JN_HELD_BY_PRIORITY || fabsf(nav->bodies[unit - 1].speed) < JN_JAM_SPEED)) {
        look.stands_at = look.passage.free;
        look_around(&look);
    }
    return look.passage;
}
