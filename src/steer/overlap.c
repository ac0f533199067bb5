#include "steer/overlap.h"

#include "path/ground.h"

bool jn_is_vacant(const jn_nav *nav, const jn_rectangle *hull, uint32_t slot) {
    JN_FOR_EACH_NEARBY (&nav->crowd, hull->centre, jn_length(hull->half), near) {
        jn_rectangle other = jn_hull_of(nav, near.item);
        if (near.item != slot && jn_separation(hull, &other) < 0 && !jn_are_on_other_floors(nav, slot, near.item))
            return false;
    }
    return true;
}

/// Others that are on their way out have claimed their exits.
static bool is_claimed(const jn_nav *nav, const jn_rectangle *hull, uint32_t slot, float distance) {
    JN_FOR_EACH_NEARBY (&nav->crowd, hull->centre, 2 * distance + jn_length(hull->half), near) {
        const jn_agent *agent = &nav->agents[near.item];
        jn_rectangle other = jn_hull_of(nav, near.item);
        if (near.item == slot || agent->escaping <= 0 || jn_distance(other.centre, hull->centre) > 2 * distance) continue;
        other.centre = agent->exit;
        if (jn_separation(hull, &other) < 0) return true;
    }
    return false;
}

static bool is_clear_exit(const jn_nav *nav, const jn_profile *profile, const jn_rectangle *hull) {
    const float berth = JN_EXIT_CLEARANCE_WIDTHS * profile->half.y;
    return jn_is_on_map(&nav->grid, hull->centre) &&
           jn_obstacle_clearance(&nav->obstacles, hull, profile->category, berth) >= berth;
}

bool jn_find_exit(jn_nav *nav, uint32_t slot, jn_vec *exit) {
    enum { WAYS = 16 };
    const jn_profile *profile = jn_profile_of(nav, slot);
    const jn_rectangle start = jn_hull_of(nav, slot);
    const jn_space space = jn_space_of(&nav->grid, profile);
    const bool is_fussy = nav->penetrating.count <= JN_MOST_FUSSY_ESCAPES;
    // No exit is nearer than the hull is deep in one obstacle.
    const float depth = jn_maxf(-jn_obstacle_clearance(&nav->obstacles, &start, profile->category, 0), 0);
    int rings_left = -1;
    for (float beyond = 0; rings_left != 0 && depth + beyond<jn_length(nav->grid.extent); rings_left -= rings_left> 0) {
        beyond = JN_EXIT_RING_GROWTH * beyond + JN_EXIT_RING_WIDTHS * profile->half.y;
        for (uint32_t k = 0; k < WAYS; k++) { // Ahead and behind first, which looks like driving.
            const jn_angle turn = (k & 1) << 31 | (k & 2) << 29 | (k & 4) << 27 | (k & 8) << 25;
            const jn_vec way = jn_out_of(jn_direction_of(turn), start.direction);
            jn_rectangle hull = {jn_along(start.centre, way, depth + beyond), start.direction, start.half};
            if (!is_clear_exit(nav, profile, &hull)) continue;
            if (rings_left < 0) *exit = hull.centre, rings_left = is_fussy ? JN_FUSSY_EXIT_RINGS : 2;
            // A crowd stays spread out if each unit goes as far past the rim as it was inside.
            if (!is_fussy) hull.centre = jn_along(hull.centre, way, jn_minf(depth, JN_MIRRORED_RADII * profile->radius));
            if (jn_is_ground_closed(&space, hull.centre)) continue;
            const bool will_do = is_fussy ? jn_is_vacant(nav, &hull, slot) && !is_claimed(nav, &hull, slot, depth + beyond)
                                          : is_clear_exit(nav, profile, &hull);
            if (!will_do) continue;
            *exit = hull.centre;
            return true;
        }
    }
    return rings_left >= 0;
}

/// A walker is a disc.
static float gap_between(const jn_rectangle *hull, const jn_rectangle *other, bool other_walks) {
    return other_walks ? jn_rectangle_distance(hull, other->centre) - other->half.y : jn_separation(hull, other);
}

static jn_rectangle hull_after(const jn_nav *nav, uint32_t slot, float seconds) {
    const jn_body *body = &nav->bodies[slot];
    jn_rectangle hull = jn_hull_of(nav, slot);
    hull.centre = jn_along(hull.centre, jn_out_of((jn_vec){body->speed, body->slide}, body->direction), seconds);
    return hull;
}

bool jn_would_ram(const jn_nav *nav, uint32_t slot, float turn, float seconds) {
    const jn_rectangle hull = jn_hull_of(nav, slot);
    jn_rectangle next = hull_after(nav, slot, seconds);
    next.direction = jn_out_of(jn_direction_at(turn * seconds), next.direction);
    JN_FOR_EACH_NEARBY (&nav->crowd, next.centre, jn_length(hull.half), near) {
        const jn_rectangle other = hull_after(nav, near.item, seconds);
        const bool round = jn_profile_of(nav, near.item)->walks;
        const float gap = gap_between(&next, &other, round),
                    give = (round ? JN_WALKER_GIVE_WIDTHS : JN_HULL_GIVE_WIDTHS) * jn_minf(hull.half.y, other.half.y);
        if (gap < -give && !jn_disregards(nav, slot, near.item) && !jn_are_on_other_floors(nav, slot, near.item) &&
            gap < gap_between(&hull, &other, round) - JN_GEOMETRY_TOLERANCE)
            return true;
    }
    return false;
}
