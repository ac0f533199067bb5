// What a walker finds around it, and the stages that turn that into its controls.
#ifndef JN_SURROUNDINGS_H
#define JN_SURROUNDINGS_H

#include "steer/contacts.h"
#include "steer/think.h"

enum { JN_MOST_FIXTURES = 16 };

/// The way out of a hull, or out of another unit's lane.
typedef struct jn_retreat {
    jn_vec direction;
    float depth;   ///< In metres; 0 if there is nothing to leave.
    uint32_t unit; ///< One more than that unit's slot.
    float speed;   ///< The most that is needed.
} jn_retreat;

/// A unit that stands, and that a walker has to go round.
typedef struct jn_fixture {
    float gap;
    uint32_t slot;
} jn_fixture;

/// Where a walker wants to go.
typedef struct jn_wish {
    jn_vec direction;
    float speed;
    float stop;       ///< The metres after which it stands, or JN_FAR.
    bool is_on_track; ///< Its trajectory keeps clear of walls, and of the units that paths lead round.
    bool retreats;    ///< It is leaving one lane, and so heeds no other.
} jn_wish;

/// Units are given as one more than their slots, or 0.
typedef struct jn_surroundings {
    jn_thought *thought;
    jn_wish wish;
    jn_outlook outlook;
    bool is_confined; ///< There is a wall near the ground ahead of it.
    float sight;      ///< The metres within which it goes round fixtures.

    jn_vec dodge;    ///< The change of velocity that takes it past other walkers, and out of those that it overlaps.
    uint32_t leader; ///< The walker that it follows most closely.
    float pace;      ///< The speed that keeps it behind `leader`.
    int oncoming;    ///< How many come towards it, in its way or on its right.
    uint32_t stream; ///< The nearest of the walkers that it is deferring to.
    float stream_distance;
    jn_retreat retreat;
    jn_contacts contacts;
    int fixture_count;
    jn_fixture fixtures[JN_MOST_FIXTURES]; ///< The nearest first.
} jn_surroundings;

// surroundings.c
/// Finds the units around a walker.
void jn_look_around(jn_surroundings *around, jn_thought *thought, jn_wish wish);
/// Adds the contacts with obstacles, closed ground and the map's edge.
void jn_feel_for_walls(jn_surroundings *around);
/// Offers a retreat. Only the deepest one is kept.
void jn_add_retreat(jn_surroundings *around, jn_retreat retreat);

// walker_lanes.c
/// Keeps the walker off the ground just ahead of a vehicle.
void jn_heed_vehicle(jn_surroundings *around, uint32_t slot);
/// Keeps a walker that leaves the lane of unit `yields_to` off the ground that any other vehicle could not stop short of.
void jn_heed_other_traffic(jn_surroundings *around, uint32_t yields_to);
/// Keeps the walker out of the lanes of fast vehicles beyond its view, and of the unit that has asked it to make way.
void jn_heed_lanes(jn_surroundings *around);

// skirting.c
/// If fixtures block `direction`, turns it to lead round them and returns true.
bool jn_skirt_fixtures(const jn_surroundings *around, jn_vec *direction);

// gait.c
/// Sets the controls for the velocity `wanted`, as far as the contacts allow it, and returns the velocity that they allow.
/// `straight` is the velocity that the walker would have if it were alone.
jn_vec jn_take_step(const jn_surroundings *around, jn_vec wanted, jn_vec straight, float gear);
/// Takes off the speed that would carry a braking walker into a contact.
void jn_cut_speed(const jn_surroundings *around);

#endif
