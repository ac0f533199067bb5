// Following a lead: a vehicle joins a known trajectory, and copies as much of it as it can drive. In a column that is the
// trajectory of the vehicle ahead, since searches of their own would each round a bend in another way.
#include "path/search.h"

/// A place on the lead's trajectory.
typedef struct lead_place {
    const jn_piece *piece;
    float metres; ///< Into the piece.
} lead_place;

static jn_pose pose_at(lead_place place) {
    return jn_pose_along(place.piece->start, place.piece->motion, place.metres / fabsf(place.piece->motion.length));
}

/// Shunting suits only the place and the hull that it was planned for, and a deck needs the right layer.
static bool can_copy(const jn_query *query, const jn_piece *piece) {
    return piece < query->lead.pieces + query->lead.count && jn_gear_of(piece->motion) == query->drive.limits.gear &&
           !piece->storey;
}

/// The nearest place within `reach` at which the lead heads the unit's way. Its piece is NULL if there is none.
static lead_place nearest_place(const jn_query *query, float reach) {
    const jn_pose start = query->drive.start;
    lead_place nearest = {NULL, 0};
    for (const jn_piece *piece = query->lead.pieces; piece < query->lead.pieces + query->lead.count; piece++) {
        if (!can_copy(query, piece)) continue;
        const lead_place place = {piece, jn_clampf(jn_metres_into(piece, start.place), 0, fabsf(piece->motion.length))};
        const jn_pose pose = pose_at(place);
        const float distance = jn_distance(pose.place, start.place);
        if (distance < reach && jn_dot(pose.direction, start.direction) > 0) nearest = place, reach = distance;
    }
    return nearest;
}

/// Moves a place on, and lowers `tightest` to the radii on the way. Returns false if it runs out of pieces to copy.
static bool move_on(const jn_query *query, lead_place *place, float metres, float *tightest) {
    for (place->metres += metres; can_copy(query, place->piece); place->piece++) {
        *tightest = jn_minf(*tightest, jn_radius_of(place->piece->motion));
        if (place->metres <= fabsf(place->piece->motion.length)) return true;
        place->metres -= fabsf(place->piece->motion.length);
    }
    return false;
}

static float length_so_far(const jn_pieces *pieces) {
    float length = 0;
    for (uint32_t k = 0; k < pieces->count; k++)
        length += fabsf(pieces->items[k].motion.length);
    return length;
}

/// The share of a motion that the unit can drive, `run_up` metres after its start.
static float drivable_share(jn_search *search, const jn_allowance *allowance, jn_pose start, jn_motion motion,
                            float run_up) {
    const jn_trajectory_query *drive = &search->query.drive;
    const float radius = jn_radius_of(motion), fastest = jn_speed_on_circle(&drive->limits, radius) / JN_TURN_RATE_SHARE;
    const float squared_speed = drive->speed * drive->speed - 2 * JN_HARD_BRAKING * search->space.profile->braking * run_up;
    if (radius < drive->limits.radius * (1 - JN_GEOMETRY_TOLERANCE) || squared_speed > fastest * fastest) return 0;
    // The lead's own search has already kept as far from the edges as its hull could.
    const float margin =
        search->query.lead.is_alike ? JN_LEAST_CLEARANCE - JN_SWEEP_ERROR : jn_ample_clearance(search->space.profile) / 2;
    return jn_sweep(&search->space, allowance, start, motion, margin, true).share;
}

/// The shortest curve of an arc, a line and an arc. Returns false if it is over `longest` metres long.
static bool find_short_curve(const jn_trajectory_query *drive, jn_pose to, float radius, float longest, jn_curve *best) {
    static const float sides[4][2] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    bool is_found = false;
    for (size_t k = 0; k < JN_COUNT_OF(sides); k++) {
        jn_curve curve;
        if (!jn_arc_line_arc(drive->start, to, radius, drive->limits.gear, sides[k], &curve)) continue;
        float length = 0;
        for (int n = 0; n < curve.count; n++)
            length += fabsf(curve.motions[n].length);
        if (length < longest) *best = curve, longest = length, is_found = true;
    }
    return is_found;
}

/// Makes a curve to the pose the search's pieces, if the unit can drive one that makes no loop.
static bool join_at(jn_search *search, const jn_allowance *allowance, jn_pose to, float radius, float longest) {
    jn_pose pose = search->query.drive.start;
    jn_curve curve = {0};
    search->pieces.count = 0;
    search->space.work += JN_JOINING_WORK;
    if (!find_short_curve(&search->query.drive, to, radius, longest, &curve)) return false;
    for (int k = 0; k < curve.count; pose = jn_pose_along(pose, curve.motions[k++], 1)) {
        if (drivable_share(search, allowance, pose, curve.motions[k], length_so_far(&search->pieces)) < 1) return false;
        jn_append_motion(&search->pieces, &search->space, pose, curve.motions[k]);
    }
    return true;
}

/// Leads the search's pieces onto the lead's trajectory, and moves `place` to where they meet it. It joins as early as it
/// can without a bend that slows it more than the lead's own bends do.
static bool join_lead(jn_search *search, const jn_allowance *allowance, lead_place *place, float room) {
    const jn_trajectory_query *drive = &search->query.drive;
    const jn_pose nearest = pose_at(*place);
    const float distance = jn_distance(nearest.place, drive->start.place);
    const float askew = fabsf(jn_cross(nearest.direction, drive->start.direction));
    if (distance + askew * room < JN_LEAST_CLEARANCE) return true;
    const jn_limits *limits = &drive->limits;
    const float speed =
        jn_clampf(drive->pace, JN_BEND_SPEED_SHARE * limits->top[limits->gear < 0], limits->top[limits->gear < 0]);
    const float least = jn_maxf(limits->radius, search->space.profile->radius);
    const float easy = jn_maxf(jn_radius_at_speed(limits, speed), least);
    float tightest = easy, along = 0;
    for (int k = 0; k < JN_JOINING_TRIES; k++) {
        const float stride = k == 0 ? 0 : jn_maxf(along / 2, room / 2);
        along += stride;
        if (!move_on(&search->query, place, stride, &tightest)) return false;
        const float longest = JN_LONGEST_JOIN * (distance + along);
        if (join_at(search, allowance, pose_at(*place), easy, longest)) return true;
        if (tightest < easy && join_at(search, allowance, pose_at(*place), jn_maxf(tightest, least), longest)) return true;
    }
    return false;
}

/// Joins up the parts of an arc, or each vehicle of a long column would split the one ahead's further.
static void append_copy(jn_search *search, const jn_piece *part, bool continues) {
    jn_pieces *pieces = &search->pieces;
    jn_piece *last = continues && pieces->count > 0 ? &pieces->items[pieces->count - 1] : NULL;
    const float turn = last ? last->motion.turn + part->motion.turn : 0;
    if (last && last->motion.turn * part->motion.turn > 0 && fabsf(turn) <= JN_HALF_TURN / 2 &&
        fabsf(jn_radius_of(last->motion) - jn_radius_of(part->motion)) < JN_GEOMETRY_TOLERANCE)
        last->motion = (jn_motion){last->motion.length + part->motion.length, turn};
    else if (fabsf(part->motion.length) > JN_GEOMETRY_TOLERANCE)
        jn_append_motion(pieces, &search->space, part->start, part->motion);
}

/// Copies from `place` on, and sets each piece's `after`. Returns whether that was all of the lead's trajectory.
static bool copy_lead(jn_search *search, const jn_allowance *allowance, lead_place place) {
    const jn_query *query = &search->query;
    const jn_piece *piece = place.piece;
    float run_up = length_so_far(&search->pieces), share = 1;
    float after = piece->after + fabsf(piece->motion.length) - place.metres;
    for (; share == 1 && can_copy(query, piece) && !search->space.grid->failed; piece++) {
        const jn_piece whole =
            jn_part_of_piece(piece, piece == place.piece ? place.metres / fabsf(piece->motion.length) : 0, 1);
        if (fabsf(whole.motion.length) <= JN_GEOMETRY_TOLERANCE) continue;
        share = drivable_share(search, allowance, whole.start, whole.motion, run_up);
        const jn_piece part = jn_part_of_piece(&whole, 0, share);
        append_copy(search, &part, piece > place.piece && piece[-1].flags & JN_PIECE_IS_PART);
        run_up += fabsf(part.motion.length);
        after = part.after;
    }
    jn_count_back(&search->pieces, after - query->lead.ahead);
    return share == 1 && piece == query->lead.pieces + query->lead.count;
}

static void number_corners(jn_search *search) {
    const jn_query *query = &search->query;
    const jn_vec *corners = query->corners;
    uint32_t corner = 0;
    for (jn_piece *piece = search->pieces.items; piece < search->pieces.items + search->pieces.count; piece++) {
        const jn_vec end = jn_end_of_piece(piece).place;
        while (corner + 1 < query->corner_count &&
               jn_is_past_corner(end, corner ? corners[corner - 1] : query->origin, corners[corner], corners[corner + 1]))
            corner++;
        piece->corner = corner;
    }
}

bool jn_follow_lead(jn_search *search) {
    const jn_query *query = &search->query;
    const jn_profile *profile = search->space.profile;
    jn_pieces *pieces = &search->pieces;
    const float room = jn_turning_room(profile, &query->drive.limits), speed = query->drive.speed;
    if (profile->trailer_count > 0 && query->drive.limits.gear < 0) return false; // Its curve depends on its own bend.
    search->space.work += JN_JOINING_WORK * (int64_t)query->lead.count;
    lead_place place = nearest_place(query, JN_FARTHEST_LEAD_ROOMS * room);
    if (!place.piece || speed * query->drive.limits.gear < -JN_STANDING_SPEED) return false;
    const jn_allowance allowance = jn_allowance_at(&search->space, query->drive.start);
    if (!join_lead(search, &allowance, &place, room)) return false;
    // Where the lead's search had to overhang closed ground, a like hull may too.
    search->space.overhang_reach = query->lead.is_alike ? JN_FAR : 0;
    const bool is_whole = copy_lead(search, &allowance, place);
    if (pieces->count == 0) return false;
    // Its own search needs room to take over: for what it could not copy, or for the way into its own goal.
    const bool ends = is_whole && query->lead.ends && query->lead.ahead == 0;
    const float to_goal = query->lead_in + JN_OWN_APPROACH_ROOMS * room - pieces->items[pieces->count - 1].after;
    if (!ends) jn_shorten_pieces(pieces, jn_maxf(to_goal, is_whole ? 0 : JN_OVERLAP_ROOMS * room));
    if (length_so_far(pieces) < speed * speed / (2 * query->drive.limits.braking) + (ends ? 0 : room)) return false;
    if (profile->trailer_count > 0 &&
        !jn_are_trailers_free(&search->space, pieces->items, pieces->count, 0, query->drive.articulation))
        return false;
    number_corners(search);
    search->ends = ends;
    search->end = query->has_slot ? query->slot : query->corners[query->corner_count - 1];
    return true;
}
