// Chooses among a fan of ways, by how far each is free of hulls, buildings and closed ground.
#include "base/bits.h"
#include "base/sort.h"
#include "nav/think.h"

/// Sideways acceleration that a vehicle is comfortable with, in metres a second squared.
#define CORNERING 4.5F

typedef struct lookout {
    jn_fan fan;
    jn_thought *thought;
    jn_vec way; ///< That it is in gear for.
    float speed, horizon, margin;
    int found;
    uint64_t keys[JN_MOST_NEIGHBOURS]; ///< The most pressing things found, in order.
} lookout;

#define BUILDING 0x80000000U

/// Which are kept does not depend on the order in which they come.
static void consider(lookout *look, float urgency, uint32_t thing) {
    const uint64_t key = jn_key_of(urgency, thing);
    if (look->found < JN_MOST_NEIGHBOURS) {
        look->keys[look->found++] = key;
        return;
    }
    int least = 0;
    for (int k = 1; k < JN_MOST_NEIGHBOURS; k++)
        least = look->keys[k] > look->keys[least] ? k : least;
    look->keys[least] = key < look->keys[least] ? key : look->keys[least];
}

/// By counting, which for so few is faster than any sort that branches.
static void sort_by_urgency(lookout *look) {
    uint64_t keys[JN_MOST_NEIGHBOURS];
    memcpy(keys, look->keys, sizeof keys);
    for (int k = 0; k < look->found; k++) {
        int rank = 0;
        for (int other = 0; other < look->found; other++)
            rank += keys[other] < keys[k];
        look->keys[rank] = keys[k];
    }
}

static void find_hazards(lookout *look) {
    const jn_thought *thought = look->thought;
    const jn_nav *nav = thought->nav;
    const jn_vec place = thought->body->place, ahead = jn_along(place, look->way, 0.5F * look->horizon);
    const float reach = 0.55F * look->horizon + thought->profile->radius + look->margin;
    JN_FOR_EACH_NEARBY (&nav->crowd, ahead, reach, near) {
        const jn_listing *other = &nav->crowd.listings[near.thing];
        const jn_vec apart = jn_sub(other->centre, place);
        if (near.thing != thought->decision->slot)
            consider(look, jn_length(apart) - 2 * other->radius - 0.4F * jn_dot(apart, look->way), near.thing);
    }
    JN_FOR_EACH_NEARBY (&nav->walls.locator, ahead, reach, near) {
        const jn_wall *wall = &nav->walls.items[near.thing];
        if (wall->stops & thought->profile->category && !wall->holder && jn_outline_distance(&wall->outline, ahead) < reach)
            consider(look, jn_outline_distance(&wall->outline, place) - 0.5F * look->horizon, BUILDING | near.thing);
    }
    sort_by_urgency(look);
}

/// A vehicle is counted on only for as far as it could not help going, so that there is always room to stop behind it.
/// Walkers trust each other further.
static void describe_unit(const lookout *look, uint32_t slot, jn_hazard *hazard) {
    const jn_thought *thought = look->thought;
    const jn_body *other = &thought->nav->bodies[slot];
    const jn_profile *profile = jn_profile_of(thought->nav, slot);
    const bool behind = hazard->outline.centre.x < -0.3F * (profile->half.x + thought->profile->half.x);
    hazard->slot = slot + 1;
    hazard->round = profile->walks && thought->profile->walks;
    hazard->velocity = behind ? (jn_vec){0, 0} : jn_out_of((jn_vec){other->speed, other->slide}, hazard->outline.way);
    hazard->lasting = !other->driven ? 3 : hazard->round ? 1.5F : fabsf(other->speed) / (2 * profile->braking) + 0.25F;
    if (hazard->round) hazard->gap = 0.05F * (profile->half.y + thought->profile->half.y);
}

/// One that is too near already may be left, but not neared.
static void measure_slack(const lookout *look, jn_hazard *hazard, bool is_solid) {
    const jn_vec half = look->fan.half;
    const jn_outline self =
        look->fan.walks ? (jn_outline){{0, 0}, hazard->outline.way, {half.y, half.y}} : (jn_outline){{0, 0}, {1, 0}, half};
    float now = hazard->round ? 0 : jn_separation(&self, &hazard->outline);
    // Hulls that overlap could slide through each other with no change in their separation, so their centres must part.
    hazard->round |= hazard->slot && is_solid && now < -0.1F * self.half.y;
    if (hazard->round) now = jn_length(hazard->outline.centre) - self.half.y - hazard->outline.half.y;
    hazard->gap = jn_minf(hazard->round && !look->thought->profile->walks ? JN_FAR : hazard->gap,
                          now - (now > 0.5F * look->margin && now < 1.1F * look->margin ? 0.1F * look->margin : 0.0002F));
    hazard->slack = now - hazard->gap;
}

/// Of two vehicles whose ways merge or cross, the one that is further on has the right of way. The other keeps off the
/// ground that it is about to use, and off that behind it, where it may need to back up. So crowds zip instead of jam.
static void give_way_to(lookout *look, const jn_hazard *unit) {
    const jn_thought *thought = look->thought;
    const jn_vec ours = jn_into(thought->decision->intent, look->way),
                 theirs = jn_into(thought->nav->agents[unit->slot - 1].intent, look->way);
    const jn_outline *hull = &unit->outline;
    if (jn_dot(ours, ours) == 0 || jn_dot(theirs, theirs) == 0 || jn_dot(ours, theirs) < -0.6F ||
        jn_dot(hull->centre, jn_add(ours, theirs)) <= 0)
        return;
    const uint32_t awaited = thought->nav->agents[unit->slot - 1].waits_for;
    if (awaited && awaited - 1 != thought->decision->slot && jn_dot(ours, theirs) < 0.5F) return; // It is not about to go.
    const float speed = fabsf(thought->nav->bodies[unit->slot - 1].speed), ahead = 1.6F * hull->half.x + 0.8F * speed,
                behind = speed < 2 ? 0.8F * hull->half.x : 0;
    const jn_vec way = jn_way_along(jn_along(theirs, hull->way, jn_maxf(jn_dot(theirs, hull->way), 0)));
    jn_hazard claim = {
        {jn_along(hull->centre, way, (ahead - behind) / 2), way, {hull->half.x + (ahead + behind) / 2, hull->half.y}},
        .gap = look->margin,
        .slot = unit->slot};
    if (behind == 0) claim.velocity = unit->velocity, claim.lasting = unit->lasting;
    measure_slack(look, &claim, false);
    if (claim.gap + claim.slack > -0.5F * hull->half.y && look->fan.hazard_count < JN_MOST_HAZARDS)
        look->fan.hazards[look->fan.hazard_count++] = claim;
}

/// Those of the buildings that were found, or of the units.
static void describe_hazards(lookout *look, bool buildings, float margin) {
    const jn_thought *thought = look->thought;
    for (int k = 0; k < look->found && look->fan.hazard_count < JN_MOST_HAZARDS; k++) {
        const uint32_t thing = (uint32_t)look->keys[k];
        if (!(thing & BUILDING) == buildings) continue;
        const jn_outline outline =
            buildings ? thought->nav->walls.items[thing & ~BUILDING].outline : jn_hull_of(thought->nav, thing);
        jn_hazard *hazard = &look->fan.hazards[look->fan.hazard_count++];
        *hazard = (jn_hazard){{jn_into(jn_sub(outline.centre, thought->body->place), look->way),
                               jn_into(outline.way, look->way), outline.half},
                              .gap = margin};
        if (!buildings) describe_unit(look, thing, hazard);
        measure_slack(look, hazard, true);
    }
}

static void spread_ways(jn_fan *fan, const jn_course *course, bool pivots) {
    static const float offsets[JN_WAYS] = {0, -0.2F, 0.2F, -0.5F, 0.5F, -1.05F, 1.05F};
    const float middle = pivots ? course->turn : jn_clampf(course->turn, -0.9F, 0.9F);
    memset(fan->turn, 0, sizeof fan->turn);
    for (int way = 1; way < JN_WAYS - 1; way++)
        fan->turn[way] = middle + offsets[way] * (pivots ? 1.25F : 1);
    fan->turn[0] = course->turn;
    // With the goal behind it, a wheeled unit may have room to turn only the other way.
    if (!pivots && fabsf(course->turn) > 2) fan->turn[course->turn > 0 ? 5 : 6] = -jn_signf(course->turn) * 3;
}

/// The chart is coarse and careful, so a unit that it has boxed in may venture onto the rim of what it closes. A cliff is
/// closed too widely for that to lead over one.
static bool is_closed(jn_thought *thought, jn_vec place) {
    const jn_node node = jn_node_near(thought->profile, place);
    if (!jn_is_on_chart(thought->reader.chart, place) &&
        jn_distance(place, jn_onto_chart(thought->reader.chart, place)) > 0.01F)
        return true;
    bool closed = jn_cost_at(&thought->reader, node) == JN_IMPASSABLE;
    for (int k = 0; closed && thought->agent->setbacks > 0 && k < 9; k++)
        if (k % 2 || thought->agent->setbacks > 1)
            closed = jn_cost_at(&thought->reader, (jn_node){node.i + k % 3 - 1, node.j + k / 3 - 1}) == JN_IMPASSABLE;
    return closed;
}

/// How far a way stays on ground that the unit can drive. From closed ground, any way is free until it has left that.
static float passable_distance(lookout *look, int way, float most) {
    jn_thought *thought = look->thought;
    const jn_fan *fan = &look->fan;
    jn_vec from = thought->body->place;
    bool leaving = is_closed(thought, from);
    float gone = 0;
    for (int stage = 0; stage < JN_STAGES && gone < most; stage++) {
        const jn_vec to =
            jn_add(thought->body->place, jn_out_of((jn_vec){fan->x[stage][way], fan->y[stage][way]}, look->way));
        const float length = fan->distance[stage] - gone;
        const int steps = 1 + (int)(length * thought->profile->per_spacing);
        for (int k = 1; k <= steps; k++) {
            const bool closed = is_closed(thought, jn_along(from, jn_sub(to, from), (float)k / (float)steps));
            const float reached = gone + length * (float)(k - 1) / (float)steps;
            leaving &= closed && reached < 4 * thought->profile->spacing;
            if (closed && !leaving) return jn_minf(reached, most);
        }
        from = to;
        gone = fan->distance[stage];
    }
    return most;
}

/// What is in the wanted way decides the manners.
typedef enum traffic { NO_TRAFFIC, ONCOMING, QUEUE } traffic;

static traffic traffic_ahead(const lookout *look) {
    const jn_thought *thought = look->thought;
    const uint32_t slot = look->fan.blocker[0] ? look->fan.hazards[look->fan.blocker[0] - 1].slot : 0;
    if (!slot) return NO_TRAFFIC;
    const float alike = jn_dot(thought->nav->agents[slot - 1].intent, thought->decision->intent);
    const jn_profile *other = jn_profile_of(thought->nav, slot - 1);
    const bool overtakes =
        thought->profile->walks || other->walks ||
        (thought->profile->top[0] > 1.25F * other->top[0] && thought->nav->bodies[slot - 1].speed > 0.7F * other->top[0]);
    return alike < -0.5F ? ONCOMING : alike > 0.3F && !overtakes && thought->agent->setbacks == 0 ? QUEUE : NO_TRAFFIC;
}

static float worth_of(const lookout *look, const jn_course *course, int way, traffic ahead) {
    const float turn = look->fan.turn[way], off = fabsf(turn - course->turn);
    if (way == 0) return 1;
    if (course->insists) return 0;
    if (off > 4) return 0.45F;
    if (ahead == QUEUE && fabsf(course->turn) < 2 && off > (way == JN_WAYS - 1 ? 0.55F : 0.3F)) return 0;
    const float worth = jn_maxf(0.96F - 0.42F * off, 0.03F);
    return turn > course->turn ? worth * (ahead == ONCOMING ? 0.55F : 0.98F) : worth;
}

static void set_stages(lookout *look, const jn_course *course) {
    const jn_thought *thought = look->thought;
    const jn_profile *profile = thought->profile;
    static const float shares[JN_STAGES] = {0.06F, 0.16F, 0.31F, 0.5F, 0.73F, 1};
    const float speed = jn_maxf(jn_minf(course->speed, look->speed + 0.8F * profile->acceleration), look->speed),
                scale = jn_maxf(thought->body->turn_scale, 0.01F);
    const float stopping = speed * speed / (2 * JN_EASY_BRAKING * profile->braking) + speed * thought->period;
    look->margin = jn_minf(profile->half.y, 1.5F) * (0.25F + 0.03F * look->speed);
    look->horizon = jn_minf(stopping + 0.3F * speed + 1.5F * profile->half.x + 0.5F * profile->turn_radius,
                            course->stop + look->margin);
    look->fan.half = profile->half;
    look->fan.walks = profile->walks;
    look->fan.radius =
        jn_maxf(jn_maxf(profile->turn_radius / scale, look->speed / (profile->turn_rate * scale)),
                profile->walks ? 0.01F : jn_maxf(look->speed * look->speed / CORNERING, 0.2F * profile->half.x));
    for (int k = 0; k < JN_STAGES; k++) {
        look->fan.distance[k] = shares[k] * look->horizon;
        look->fan.time[k] = look->fan.distance[k] / jn_maxf(0.5F * (speed + look->speed), 0.1F);
    }
}

static uint32_t unit_in(const jn_fan *fan, int way) {
    return fan->blocker[way] ? fan->hazards[fan->blocker[way] - 1].slot : 0;
}

/// The ground is dearer to check than the hazards are, so only the best way so far has it checked.
static jn_outlook best_way(lookout *look, const jn_course *course) {
    jn_fan *fan = &look->fan;
    spread_ways(fan, course, look->thought->profile->turn_radius == 0);
    look->thought->nav->sweep(fan);
    float worth[JN_WAYS];
    bool checked[JN_WAYS];
    const traffic ahead = traffic_ahead(look);
    for (int way = 0; way < JN_WAYS; way++) {
        worth[way] = worth_of(look, course, way, ahead) / look->horizon;
        checked[way] = look->thought->reader.window->all_passable;
    }
    for (;;) {
        int best = 0;
        float merit = -1;
        for (int way = 0; way < JN_WAYS; way++) {
            const float own = worth[way] * jn_minf(fan->free[way], look->horizon);
            if (own > merit) merit = own, best = way;
        }
        if (checked[best])
            return (jn_outlook){fan->turn[best], fan->free[best],    fan->radius,    fan->free[JN_WAYS - 1],
                                merit,           unit_in(fan, best), unit_in(fan, 0)};
        const float passable = passable_distance(look, best, fan->free[best]);
        if (passable < fan->free[best]) fan->free[best] = passable, fan->blocker[best] = 0;
        checked[best] = true;
    }
}

/// A vehicle in traffic first settles where it would go alone, so that it waits for that way instead of edging into a
/// dead end beside it.
static void steer_round_walls(lookout *look, jn_course *course) {
    jn_decision *decision = look->thought->decision;
    if (look->thought->profile->walks || jn_dot(decision->intent, decision->intent) == 0 || fabsf(course->turn) > 1.6F)
        return;
    describe_hazards(look, true, look->margin + 0.3F * look->fan.half.y);
    if (look->fan.hazard_count > 0 || !look->thought->reader.window->all_passable) {
        const jn_outlook alone = best_way(look, course);
        if (alone.free >= look->horizon && alone.turn != course->turn) {
            course->turn = alone.turn;
            decision->intent = jn_out_of(jn_way_of(alone.turn), look->way);
        }
    }
    look->fan.hazard_count = 0;
}

jn_outlook jn_look_out(jn_thought *thought, const jn_course *wanted) {
    lookout look;
    jn_course course = *wanted;
    look.thought = thought;
    look.way = jn_times(thought->body->way, course.gear);
    look.speed = jn_maxf(thought->body->speed * course.gear, 0);
    look.found = look.fan.hazard_count = 0;
    set_stages(&look, &course);
    find_hazards(&look);
    if (look.found == 0 && thought->reader.window->all_passable)
        return (jn_outlook){course.turn, JN_FAR, look.fan.radius, JN_FAR, 1, 0, 0};
    if (look.found > 0) steer_round_walls(&look, &course);
    describe_hazards(&look, true, look.margin);
    const int buildings = look.fan.hazard_count;
    describe_hazards(&look, false, look.margin);
    for (int k = buildings, count = look.fan.hazard_count; k < count; k++)
        if (!jn_profile_of(thought->nav, look.fan.hazards[k].slot - 1)->walks) give_way_to(&look, &look.fan.hazards[k]);
    return best_way(&look, &course);
}
