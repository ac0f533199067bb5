// Right of way: how far a vehicle may go along its trajectory.
//
// Vehicles never leave their trajectories, so two can only meet where their envelopes do. For each such pair both work out
// the same order, and the second stays out of the first one's envelope. That is the scheme of Pecora, Andreasson, Mansouri
// and Petkov, "A loosely-coupled approach for multi-robot coordination, motion planning and control" (2018).
#ifndef JN_RIGHT_OF_WAY_H
#define JN_RIGHT_OF_WAY_H

#include "steer/agents.h"
#include "traffic/strokes.h"

/// One of the two vehicles in a meeting.
typedef struct jn_party {
    uint32_t slot;
    const jn_profile *profile;
    const jn_envelope *envelope;
    jn_stroke hull;                         ///< It points the way that the vehicle travels.
    float speed;                            ///< Never negative.
    float easy_stop;                        ///< The metres in which it stops as planned.
    float hard_stop;                        ///< The metres in which it stops with full braking.
    jn_rectangle trailers[JN_MAX_TRAILERS]; ///< They point the way that the vehicle travels.
    jn_storey storeys[JN_MAX_TRAILERS];     ///< Of the trailers.
    bool backs;
    jn_strokes strokes;
} jn_party;

/// What a change of lane could get a vehicle past. The later ones are more urgent.
typedef enum jn_nuisance { JN_NO_NUISANCE, JN_SLOWER_UNIT, JN_ONCOMING_UNIT, JN_STANDING_UNIT } jn_nuisance;

/// What the other units leave to a vehicle. Units are given as one more than their slots, or 0.
typedef struct jn_passage {
    float free;         ///< The metres within which it must be able to stop.
    uint32_t unit;      ///< The unit that sets `free`.
    jn_hold_up hold_up; ///< Why `unit` holds it up.
    float safe;         ///< The metres within which it could run into something.
    bool is_barred;
    bool brushes_walker; ///< A walker is so close that its next step could take it into the hull's way.
    jn_nuisance nuisance;
    float obstruction_distance; ///< The metres to `obstruction`.
    uint32_t obstruction;       ///< The first unit on its trajectory that has no trajectory of its own.
} jn_passage;

/// The hull that comes first as a vehicle travels, and the one that comes last.
static inline const jn_rectangle *jn_front_of(const jn_party *party) {
    const int count = party->profile->trailer_count;
    return count > 0 && party->backs ? &party->trailers[count - 1] : &party->hull.area;
}

static inline const jn_rectangle *jn_rear_of(const jn_party *party) {
    const int count = party->profile->trailer_count;
    return count > 0 && !party->backs ? &party->trailers[count - 1] : &party->hull.area;
}

/// The least separation from any of a vehicle's hulls.
static inline float jn_gap_from(const jn_party *party, const jn_rectangle *outline) {
    float gap = jn_separation(&party->hull.area, outline);
    for (int k = 0; k < party->profile->trailer_count; k++)
        gap = jn_minf(gap, jn_separation(&party->trailers[k], outline));
    return gap;
}

// envelope.c
/// Fills in all but the strokes.
void jn_open_party(jn_party *party, const jn_nav *nav, uint32_t slot, const jn_envelope *envelope);
/// Lists the strokes of a unit's published trajectory, for up to `metres`.
void jn_list_strokes_of(jn_strokes *strokes, const jn_nav *nav, uint32_t slot, float metres);
/// Works out the ground of a vehicle's envelope for `pieces`, and opens its party with all the envelope's strokes. A
/// vehicle that `halts` only claims the way to its stop.
void jn_draw_envelope(jn_party *party, jn_envelope *envelope, const jn_nav *nav, uint32_t slot, const jn_piece *pieces,
                      uint32_t count, bool halts);
/// Lists a unit's envelope for the others to find, or takes it off the list. Not thread-safe.
void jn_publish_envelope(jn_nav *nav, uint32_t slot);
/// Stores and publishes the envelope that a thought has drawn. Not thread-safe.
void jn_take_envelope(jn_nav *nav, const jn_decision *decision);
/// Draws and publishes the envelope of a new trajectory. Not thread-safe.
void jn_renew_envelope(jn_nav *nav, uint32_t slot);

/// From 0 to 1: how much a unit that moves on is worth passing, because it is held up or is slower by nature.
float jn_slowness_of(const jn_nav *nav, uint32_t other, uint32_t passer);

/// The distance over which a vehicle turns or gets clear, with its steering as the kind has it.
static inline float jn_room_of(const jn_profile *profile) {
    return jn_minf(profile->turn_radius, JN_WIDEST_TURNING_ROOM * profile->radius) + profile->radius;
}

/// The metres in which a vehicle stops as planned.
static inline float jn_easy_stop(const jn_profile *profile, float speed) {
    return speed * (JN_REACTION_TIME + speed / (2 * JN_EASY_BRAKING * profile->braking));
}

/// How far before a narrow stretch a vehicle waits, so that those who come out can steer round it.
static inline float jn_standoff_of(const jn_profile *profile) {
    return JN_STANDOFF_ROOMS * jn_room_of(profile) + JN_STANDOFF_RADII * profile->radius;
}

/// A hull that points the way that it moves. A disc is a square that points along `view`, so that it turns no corner to a
/// vehicle with that heading.
static inline jn_rectangle jn_hull_seen_by(const jn_nav *nav, uint32_t slot, jn_vec view) {
    const jn_body *body = &nav->bodies[slot];
    const jn_profile *profile = jn_profile_of(nav, slot);
    return (jn_rectangle){body->place, profile->round ? view : jn_times(body->direction, jn_signf(body->speed)),
                          profile->own_half};
}

/// Whether a vehicle has to mind another unit by its hull alone, since that unit has no envelope.
static inline bool jn_is_free_unit_for(const jn_nav *nav, uint32_t slot, uint32_t other) {
    return !jn_spatial_has(&nav->envelopes, jn_leader_of(&nav->rigs, other)) && !jn_disregards(nav, slot, other);
}

/// The width of free space in which two hulls with this profile pass each other.
static inline float jn_passing_width(const jn_profile *profile) {
    return 4 * profile->half.y + 2 * jn_minf(JN_PASSING_SPARE, JN_PASSING_SPARE_WIDTHS * profile->half.y);
}

/// The gap to keep from a hull that is now `gap` away. A hull that is already nearer than usual may stay as near.
static inline float jn_hull_margin(float gap) {
    return jn_minf(JN_HULL_MARGIN, gap - JN_HULL_MARGIN_GIVE);
}

/// The gap that a plan keeps from a hull. It is a little more than jn_hull_margin(), so that driving the plan meets no hull
/// that planning did not.
static inline float jn_planned_hull_margin(float gap) {
    return jn_minf(JN_HULL_MARGIN + JN_HULL_MARGIN_GIVE, gap - JN_HULL_MARGIN_GIVE / 2);
}

// right_of_way.c
typedef enum jn_sight {
    JN_SEES_NEAR, ///< Only what it may have to brake for.
    JN_SEES_FAR,  ///< What it may have to brake for, and the nuisances in all of its envelope.
    JN_SEES_ALL,  ///< As JN_SEES_FAR, but slower vehicles count as nuisances too.
} jn_sight;

/// `last_unit` is the unit that limited the vehicle last time, or 0. It is tried first: it mostly still sets the limit, and
/// nothing beyond it then matters.
jn_passage jn_find_passage(const jn_nav *nav, const jn_party *own, jn_sight sight, uint32_t last_unit);

/// A vehicle does not inch forward.
static inline bool jn_is_too_short(const jn_profile *profile, float metres) {
    return metres < JN_SHORTEST_MOVE_WIDTHS * profile->half.y;
}

/// Whether there is oncoming traffic some way beyond a vehicle's envelope. Getting into lane takes time, so it looks early.
bool jn_has_oncoming_traffic(const jn_nav *nav, const jn_party *own);

/// The vehicles that wait for each other in a ring.
typedef struct jn_ring {
    uint32_t length;        ///< 0 if the waiting does not lead back.
    uint32_t lowest;        ///< The lowest slot in the ring.
    uint32_t lowest_polite; ///< The best rank among the other vehicles that could go on, or UINT32_MAX.
} jn_ring;

/// The ring that would close if the vehicle in `slot` waited for the one in `other`.
jn_ring jn_find_ring(const jn_nav *nav, uint32_t slot, uint32_t other);

// queues.c
/// Whether a vehicle is slowed by others where there is no way round them: before a stretch, or in two-way traffic.
static inline bool jn_is_queuing(const jn_nav *nav, uint32_t slot) {
    const jn_agent *agent = &nav->agents[slot];
    return agent->queuing > 0 && (agent->envelope.stretch || agent->manners.two_way > 0) &&
           fabsf(nav->bodies[slot].speed) < JN_QUEUING_SPEED_SHARE * jn_profile_of(nav, slot)->top[0];
}

/// Maps the queues between a vehicle and its goal, and adds to `work`. Returns false if there are none.
bool jn_map_delays(jn_delays *delays, const jn_nav *nav, uint32_t slot, jn_vec goal, int64_t *work);

// stretches.c
/// Splits the pieces from `first` on where the free space is too narrow for two of the space's hulls to pass, and flags
/// those parts.
void jn_mark_stretches(jn_space *space, jn_pieces *pieces, uint32_t first, jn_pieces *scratch);

/// Whose turn it is in a narrow stretch that two vehicles would drive in opposite directions.
typedef struct jn_turn {
    bool is_contested; ///< False if there is no such stretch, or it is too late for either to stay out.
    bool is_own;
    bool other_is_bound; ///< The other is in the stretch, or on its way in.
    bool own_is_bound;
    float line; ///< The metres to where the vehicle would wait.
} jn_turn;

jn_turn jn_turn_in_stretch(const jn_party *own, const jn_party *other);

#endif
