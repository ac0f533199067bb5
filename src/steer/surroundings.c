#include "steer/surroundings.h"

#include "path/deck_edges.h"
#include "steer/walking.h"

_Static_assert(offsetof(jn_body, speed) == 4 * sizeof(float) && offsetof(jn_body, slide) == 5 * sizeof(float),
               "the kernel reads a body as floats");

/// Adds a contact with something that is `gap` metres away, comes nearer at `approach` metres a second, and will not give.
static void add_solid(jn_surroundings *around, jn_vec towards, float gap, float approach, uint32_t unit) {
    const float margin = JN_WALKER_WALL_MARGIN * around->outlook.radius;
    // From the inner half of the margin it moves out again, so that small errors never add up to a collision.
    const float room = gap > margin ? gap - margin : jn_clampf(gap - margin / 2, -margin / 2, 0);
    const float closing = room / around->outlook.easing - approach;
    if (closing < around->outlook.speed) jn_add_contact(&around->contacts, (jn_contact){towards, closing, unit});
}

void jn_add_retreat(jn_surroundings *around, jn_retreat retreat) {
    const jn_retreat *old = &around->retreat;
    if (retreat.depth > old->depth || (retreat.depth == old->depth && retreat.unit < old->unit)) around->retreat = retreat;
}

static void add_fixture(jn_surroundings *around, uint32_t slot, float gap) {
    if (gap > around->sight || (around->wish.is_on_track && around->thought->nav->agents[slot].blocker)) return;
    int at = around->fixture_count;
    around->fixture_count += at < JN_MOST_FIXTURES;
    for (; at > 0; at--) {
        const jn_fixture before = around->fixtures[at - 1];
        if (before.gap < gap || (before.gap == gap && before.slot < slot)) break;
        if (at < JN_MOST_FIXTURES) around->fixtures[at] = before;
    }
    if (at < JN_MOST_FIXTURES) around->fixtures[at] = (jn_fixture){gap, slot};
}

/// Out of a hull by its nearest side, from a place inside it or outside.
static jn_vec away_from(const jn_rectangle *hull, jn_vec place) {
    const jn_vec local = jn_into(jn_sub(place, hull->centre), hull->direction);
    jn_vec past = {fabsf(local.x) - hull->half.x, fabsf(local.y) - hull->half.y};
    if (jn_minf(past.x, past.y) <= JN_GEOMETRY_TOLERANCE) past = past.x > past.y ? (jn_vec){1, 0} : (jn_vec){0, 1};
    return jn_out_of(jn_normalised((jn_vec){past.x * jn_signf(local.x), past.y * jn_signf(local.y)}), hull->direction);
}

/// How fast the end of a hull that drives a bend swings out towards a place, which lies in the direction `away` from it.
static float swing_towards(const jn_nav *nav, uint32_t slot, jn_vec place, jn_vec away) {
    const jn_agent *agent = &nav->agents[slot];
    if (agent->envelope.length == 0 || agent->envelope.piece >= agent->plan.piece_count) return 0;
    const jn_motion motion = agent->plan.pieces[agent->envelope.piece].motion;
    const float turn_rate = motion.length == 0 ? 0 : nav->bodies[slot].speed * motion.turn / motion.length;
    return jn_maxf(turn_rate * jn_cross(jn_sub(place, nav->bodies[slot].place), away), 0);
}

static JN_NO_INLINE void add_vehicle(jn_surroundings *around, uint32_t slot) {
    const jn_nav *nav = around->thought->nav;
    const jn_outlook *own = &around->outlook;
    const jn_rectangle hull = jn_hull_of(nav, slot);
    const float gap = jn_rectangle_distance(&hull, own->place) - own->radius;
    const jn_vec away = away_from(&hull, own->place);
    add_solid(around, jn_times(away, -1), gap, swing_towards(nav, slot, own->place, away), slot + 1);
    // A hull counts as deeper than its lane, since that is the first thing to get out of.
    if (gap < -JN_WALKER_GIVE * own->radius)
        jn_add_retreat(around, (jn_retreat){away, 2 * hull.half.y - gap, slot + 1, JN_FAR});
    if (fabsf(nav->bodies[slot].speed) < JN_SKIRTED_SPEED * own->speed) add_fixture(around, slot, gap);
    if (!around->wish.retreats) jn_heed_vehicle(around, slot);
}

/// The walkers that have been found, and not yet weighed.
typedef struct batch {
    jn_neighbours block;
    uint32_t slots[JN_BLOCK];
    int count;
    int64_t dodge[2];
    bool is_piled;
} batch;

/// Walkers that converge on a door face each other too, but they are bound for the same place.
static bool is_bound_elsewhere(const jn_thought *thought, uint32_t slot) {
    const jn_vec own = jn_sub(thought->agent->plan.end, thought->body->place);
    const jn_vec theirs = jn_sub(thought->nav->agents[slot].plan.end, thought->body->place);
    const jn_vec apart = jn_sub(theirs, own);
    return jn_dot(apart, apart) > jn_dot(own, own);
}

/// Two walkers that only cross have no queue to share.
static bool is_merging(const jn_surroundings *around, uint32_t slot) {
    const jn_thought *thought = around->thought;
    return jn_dot(thought->nav->bodies[slot].direction, around->wish.direction) > JN_FOLLOW_COSINE ||
           !is_bound_elsewhere(thought, slot);
}

static void find_stream(jn_surroundings *around, const batch *found) {
    const jn_thought *thought = around->thought;
    for (int k = 0; k < found->count; k++) {
        const uint32_t slot = found->slots[k];
        const jn_body *body = &thought->nav->bodies[slot];
        if (jn_dot(body->direction, thought->agent->walker.lane) <= JN_STREAM_COSINE || !jn_has_older_order(thought, slot))
            continue;
        const float distance = jn_distance(body->place, thought->body->place);
        if (distance < around->stream_distance || (distance == around->stream_distance && slot + 1 < around->stream))
            around->stream = slot + 1, around->stream_distance = distance;
    }
}

static void weigh_batch(jn_surroundings *around, batch *found) {
    const jn_thought *thought = around->thought;
    jn_neighbours *block = &found->block;
    thought->nav->weigh_neighbours(&around->outlook, block, found->count);
    for (int k = 0; k < JN_BLOCK; k++) {
        found->dodge[0] += block->dodge[0][k];
        found->dodge[1] += block->dodge[1][k];
    }
    for (unsigned bits = block->touched; bits; bits &= bits - 1) {
        const uint32_t k = jn_lowest_bit(bits);
        const jn_vec towards = {block->towards[0][k], block->towards[1][k]};
        jn_add_contact(&around->contacts, (jn_contact){towards, block->closing[k], found->slots[k] + 1});
    }
    for (unsigned bits = block->leaders; bits; bits &= bits - 1) {
        const uint32_t k = jn_lowest_bit(bits), unit = found->slots[k] + 1;
        if (around->is_confined && !is_merging(around, unit - 1)) continue;
        if (block->pace[k] < around->pace || (block->pace[k] == around->pace && unit < around->leader))
            around->pace = block->pace[k], around->leader = unit;
    }
    for (unsigned bits = block->oncoming; bits; bits &= bits - 1)
        around->oncoming += is_bound_elsewhere(thought, found->slots[jn_lowest_bit(bits)]);
    if (thought->agent->walker.deferring > 0) find_stream(around, found);
    found->is_piled |= block->piled != 0;
}

static void start_batch(const jn_surroundings *around, batch *found) {
    for (int k = 0; k < JN_BLOCK; k++) {
        found->block.bodies[k] = &around->thought->body->place.x;
        found->block.radius[k] = around->outlook.radius;
        found->block.role[k] = found->block.dodge[0][k] = found->block.dodge[1][k] = 0;
    }
    found->count = 0;
}

JN_INLINE void add_walker(jn_surroundings *around, batch *found, uint32_t slot, float radius) {
    const jn_nav *nav = around->thought->nav;
    const jn_body *body = &nav->bodies[slot];
    const bool is_fixture = body->speed == 0 && jn_is_fixture(around->thought, slot);
    if (is_fixture)
        add_fixture(around, slot, jn_distance(body->place, around->outlook.place) - radius - around->outlook.radius);
    found->block.bodies[found->count] = &body->place.x;
    found->block.radius[found->count] = radius;
    found->block.role[found->count] = is_fixture ? JN_FIXTURE : jn_is_in(&nav->busy, slot) ? JN_BUSY_WALKER : JN_BYSTANDER;
    found->slots[found->count] = slot;
    found->count += body != around->thought->body;
    if (found->count < JN_BLOCK) return;
    weigh_batch(around, found);
    start_batch(around, found);
}

static bool is_confined(jn_thought *thought, jn_vec direction) {
    if (thought->space.window->open_around) return false;
    const float reach = JN_LONGEST_REACH * thought->profile->spacing;
    return jn_clearance_at(&thought->space, jn_along(thought->body->place, direction, reach / 2), reach, NULL) < reach;
}

static jn_outlook outlook_of(const jn_thought *thought, jn_wish wish, bool confined) {
    const jn_body *body = thought->body;
    const float radius = thought->profile->half.y, now = fabsf(body->speed);
    const float wished = JN_VIEW_RADII * radius + JN_WISHED_VIEW_SECONDS * wish.speed;
    const float view = jn_maxf(wished, confined ? JN_CONFINED_VIEW_RADII * radius : 0) + JN_VIEW_SECONDS * now;
    const jn_following merging = {JN_MERGE_COSINE, JN_MERGE_WIDTH, JN_MERGE_GAP * radius, 0, JN_MERGE_CREEP};
    const jn_following following = {JN_FOLLOW_COSINE, JN_FOLLOW_WIDTH, 0, JN_OVERTAKING_GAIN, JN_FOLLOW_CREEP};
    return (jn_outlook){
        .place = body->place,
        .velocity = jn_out_of((jn_vec){body->speed, body->slide}, body->direction),
        .direction = wish.direction,
        .speed = jn_maxf(jn_maxf(wish.speed, now), JN_CREEPING_SPEED),
        .radius = radius,
        .view = jn_clampf(wish.stop, JN_GEOMETRY_TOLERANCE, view),
        .period = thought->period,
        .easing = jn_maxf(JN_EASING_SECONDS, 2 * thought->period),
        .give = confined ? JN_WALKER_SQUEEZE : JN_WALKER_GIVE,
        .following = confined ? merging : following,
    };
}

/// The circle reaches to the end of the view, and as far behind as the walker could step.
static jn_circle circle_to_search(const jn_surroundings *around) {
    const jn_outlook *own = &around->outlook;
    const float stride = own->speed * own->easing, ahead = jn_maxf(own->view, stride);
    // The outline of fixtures can lead any way.
    if (around->thought->agent->walker.skirting > 0)
        return (jn_circle){own->place, jn_maxf(ahead, around->sight) + own->radius, 0};
    const bool faces_ahead = jn_dot(around->thought->body->direction, own->direction) > 0;
    const float behind = faces_ahead ? JN_SIDESTEP_SHARE * stride : stride;
    return (jn_circle){jn_along(own->place, own->direction, (ahead - behind) / 2), (ahead + behind) / 2 + own->radius, 0};
}

void jn_look_around(jn_surroundings *around, jn_thought *thought, jn_wish wish) {
    const jn_nav *nav = thought->nav;
    const jn_outlook *own = &around->outlook;
    around->thought = thought;
    around->wish = wish;
    around->is_confined = is_confined(thought, wish.direction);
    around->outlook = outlook_of(thought, wish, around->is_confined);
    around->sight = jn_minf(wish.stop, JN_SKIRTING_RADII * own->radius);
    around->leader = around->stream = 0;
    around->pace = around->stream_distance = JN_FAR;
    around->retreat = (jn_retreat){.depth = 0};
    around->oncoming = around->contacts.count = around->fixture_count = 0;

    batch found;
    found.dodge[0] = found.dodge[1] = 0;
    found.is_piled = thought->decision->piled_on;
    start_batch(around, &found);
    const jn_circle searched = circle_to_search(around);
    JN_FOR_EACH_NEARBY (&nav->crowd, searched.centre, searched.radius, near) {
        if (thought->decision->piled_on) break;
        if (thought->body->storey && jn_are_on_other_floors(nav, thought->decision->slot, near.item)) continue;
        if (thought->profile->crushes && jn_disregards(nav, thought->decision->slot, near.item)) continue;
        const jn_profile *profile = jn_profile_of(nav, near.item);
        if (profile->walks)
            add_walker(around, &found, near.item, profile->half.y);
        else
            add_vehicle(around, near.item);
    }
    if (found.count > 0) weigh_batch(around, &found);
    around->dodge = (jn_vec){(float)found.dodge[0] / JN_DODGE_PARTS, (float)found.dodge[1] / JN_DODGE_PARTS};
    // Walkers on the very same spot cannot push each other, so they spread by the golden angle.
    if (found.is_piled)
        around->dodge =
            jn_along(around->dodge, jn_direction_of(thought->decision->slot * 0x9E3779B9U), JN_WALKER_PUSH * own->speed);
}

typedef struct wall_search {
    jn_surroundings *around;
    int is_on_closed_ground; ///< -1 until that is needed.
} wall_search;

static void add_wall(void *context, const jn_edge *edge) {
    wall_search *search = context;
    const jn_thought *thought = search->around->thought;
    const jn_vec place = thought->body->place, apart = jn_sub(jn_nearest_on_line(edge->from, edge->to, place), place);
    const float distance = jn_length(apart), radius = thought->profile->half.y;
    if (distance <= JN_GEOMETRY_TOLERANCE ||
        distance - 2 * radius >= search->around->outlook.speed * search->around->outlook.easing)
        return;
    // A walker that is on closed ground, or in a parked hull, has to cross its edge to get off it.
    if (edge->sort != JN_HARD_EDGE && search->is_on_closed_ground < 0)
        search->is_on_closed_ground =
            jn_is_ground_closed(&thought->space, place) && !jn_is_hidden(&thought->space, place, -JN_FAR);
    if (edge->sort != JN_HARD_EDGE && search->is_on_closed_ground) return;
    add_solid(search->around, jn_times(apart, 1 / distance), distance - radius, 0, 0);
}

void jn_feel_for_walls(jn_surroundings *around) {
    jn_thought *thought = around->thought;
    const jn_vec place = thought->body->place, beyond = jn_sub(thought->space.grid->extent, place);
    const float reach =
        thought->profile->half.y * (1 + JN_WALKER_WALL_MARGIN) + around->outlook.speed * around->outlook.easing;
    const bool is_in_hull = around->wish.retreats && around->retreat.depth > 0;
    if (!thought->space.window->open_around)
        jn_visit_edges(&thought->space, place, jn_minf(reach, JN_LONGEST_REACH * thought->profile->spacing), add_wall,
                       &(wall_search){around, is_in_hull ? 1 : -1});
    if (jn_minf(jn_minf(place.x, beyond.x), jn_minf(place.y, beyond.y)) >= reach) return;
    // Only its centre has to stay on the map.
    const float rooms[4] = {beyond.x, beyond.y, place.x, place.y};
    const jn_vec sides[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int k = 0; k < 4; k++)
        jn_add_contact(&around->contacts, (jn_contact){sides[k], jn_maxf(rooms[k], 0) / thought->period, 0});
}
