// One unit's thought, in three parts: the guide says where to aim, the pilot how to drive there, and the lookout which
// way is free.
#ifndef JN_THINK_H
#define JN_THINK_H

#include "nav/fan.h"
#include "nav/nav.h"

/// The share of its braking that a unit plans with.
#define JN_EASY_BRAKING 0.6F

typedef struct jn_thought {
    const jn_nav *nav;
    jn_decision *decision;
    jn_agent *agent;
    const jn_body *body;
    const jn_profile *profile;
    const jn_order *order; ///< NULL while it makes way.
    jn_reader reader;
    float period;
} jn_thought;

typedef struct jn_aim {
    jn_vec point;
    float stop;      ///< The metres after which it must stand, or JN_FAR.
    float tolerance; ///< How near to `point` will do; 0 if that only gives a direction.
    float speed;     ///< The most.
    bool crowded;    ///< It is near enough for a hold-up to end its order, so it asks nothing of its group.
} jn_aim;

/// False if the unit should stand, or its order has ended.
bool jn_guide(jn_thought *thought, jn_aim *aim);

void jn_pilot(jn_thought *thought, const jn_aim *aim);
/// Turns towards a heading without leaving `place`.
void jn_square_up(jn_thought *thought, jn_vec place, float error);
void jn_make_way(jn_thought *thought);

typedef struct jn_course {
    float gear;   ///< 1 or -1.
    float turn;   ///< From the way that it is in gear for.
    float speed;  ///< The most that is wanted.
    float stop;   ///< As in jn_aim.
    bool insists; ///< No other turn will do.
} jn_course;

typedef struct jn_outlook {
    float turn, free, radius;
    float ahead;              ///< How far straight on is free of hazards.
    float merit;              ///< 1 if the wanted way is free, down to 0.
    uint32_t blocker, wanted; ///< One more than the slot of the unit in the chosen way, and in the wanted one; or 0.
} jn_outlook;

jn_outlook jn_look_out(jn_thought *thought, const jn_course *wanted);

#endif
