// Where an order leads, and what is to blame when a unit does not get there.
#include "steer/agents.h"

static bool locate_goal(const jn_nav *nav, const jn_order *order, uint32_t slot, jn_goal *goal) {
    const jn_order_params *params = &order->params;
    const jn_profile *profile = jn_profile_of(nav, slot);
    *goal = jn_goal_at(params->point_count ? order->points[params->point_count - 1] : params->to, params->within);
    if (params->target) {
        const uint32_t target = jn_unit_index(params->target);
        if (!jn_has_handle(nav->handles, params->target) || nav->handles->slots[target].withdrawn) return false;
        if (params->escorts) {
            *goal = jn_goal_at(
                jn_station_of(nav, params, (jn_pose){nav->bodies[target].place, nav->bodies[target].direction}), 0);
            return true;
        }
        const float touching = profile->radius + jn_profile_of(nav, target)->radius + JN_CONTACT_GAP;
        *goal = jn_goal_at(nav->bodies[target].place, jn_maxf(params->within, touching));
    } else if (params->obstacle) {
        if (!jn_has_obstacle(&nav->obstacles, params->obstacle)) return false;
        *goal = jn_goal_around(&nav->obstacles, jn_obstacle_index(params->obstacle),
                               jn_maxf(params->within, profile->radius + JN_CONTACT_GAP));
    }
    return true;
}

bool jn_goal_of(const jn_nav *nav, const jn_order *order, uint32_t slot, jn_goal *goal) {
    const jn_order_params *params = &order->params;
    if (!locate_goal(nav, order, slot, goal)) return false;
    goal->any_floor = params->within > 0 || params->obstacle || params->point_count;
    if (nav->decks.count > 0)
        goal->layer = params->target ? jn_layer_of(nav->bodies[jn_unit_index(params->target)].storey)
                                     : jn_layer_nearest(&nav->decks, &nav->grid.terrain->grid, params->to, params->height);
    return true;
}

bool jn_is_on_floor_of(const jn_nav *nav, const jn_order *order, uint32_t slot, const jn_goal *goal) {
    if (!goal->any_floor && order->params.target)
        return !jn_are_on_other_floors(nav, slot, jn_unit_index(order->params.target));
    return goal->any_floor || jn_is_in_layer(nav->bodies[slot].storey, goal->layer);
}

float jn_fleeing_speed(const jn_nav *nav, const jn_order *order, uint32_t slot) {
    if (!order->params.target) return 0;
    const jn_body *target = &nav->bodies[jn_unit_index(order->params.target)];
    return jn_maxf(target->speed * jn_dot(target->direction, jn_normalised(jn_sub(target->place, nav->bodies[slot].place))),
                   0);
}

jn_vec jn_aim_of(const jn_nav *nav, const jn_order *order, uint32_t slot, const jn_goal *goal) {
    const uint32_t place = nav->agents[slot].formation_slot;
    if (place) {
        // All of a column drive through a waypoint itself, or each would turn in another place.
        const bool files_through = jn_is_column(&order->params) && jn_next_order(&nav->orders, slot);
        return files_through ? order->layout.anchor : order->slots[place - 1].place;
    }
    if (order->params.escorts) return jn_aim_of_escort(nav, order, slot, goal->shape.centre);
    if (jn_fleeing_speed(nav, order, slot) == 0) return goal->shape.centre;
    const jn_body *target = &nav->bodies[jn_unit_index(order->params.target)];
    return jn_onto_map(&nav->grid, jn_along(target->place, target->direction, target->speed * JN_CHASE_LEAD));
}

bool jn_facing_of(const jn_nav *nav, const jn_order *order, uint32_t slot, jn_vec *facing) {
    const jn_order_params *params = &order->params;
    const uint32_t place = nav->agents[slot].formation_slot;
    const bool faces_as_formation = !params->has_facing && params->formation && place && params->within == 0;
    *facing =
        faces_as_formation ? jn_times(order->slots[place - 1].direction, params->reverse ? -1.0F : 1.0F) : params->facing;
    return (params->has_facing || faces_as_formation) && !jn_next_order(&nav->orders, slot);
}

/// The shape that is nearest to a point, if it is nearer than `*least`. Of equals it takes the first obstacle or unit.
static const jn_shape *nearest_shape(const jn_shapes *shapes, uint32_t category, jn_vec point, float *least) {
    const jn_shape *best = NULL;
    JN_FOR_EACH_NEARBY (&shapes->grid, point, *least, near) {
        const jn_shape *shape = &shapes->items[near.item];
        const float distance = jn_maxf(jn_shape_distance(shape, point), 0);
        const bool wins_tie =
            best && distance == *least && (shape->owner != best->owner ? shape->owner < best->owner : shape < best);
        if (shape->stops & category && (distance < *least || wins_tie)) best = shape, *least = distance;
    }
    return best;
}

/// Returns whether a unit or an obstacle is within `reach` of the point. A unit is the likelier cause, since it may be
/// what closes a gap between obstacles.
static bool blame_shape(const jn_nav *nav, uint32_t category, jn_vec point, float reach, float unit_reach,
                        jn_event *event) {
    const jn_shape *blocker = nearest_shape(&nav->blockers, category, point, &unit_reach);
    const jn_shape *obstacle = blocker ? NULL : nearest_shape(&nav->obstacles, category, point, &reach);
    if (blocker) event->blocking_unit = jn_handle_of(nav->handles, blocker->owner);
    if (obstacle)
        event->blocking_obstacle = jn_obstacle_handle(&nav->obstacles, (uint64_t)(obstacle - nav->obstacles.items));
    if (event->cause == JN_CAUSE_NONE && (blocker || obstacle)) event->cause = blocker ? JN_CAUSE_UNIT : JN_CAUSE_OBSTACLE;
    return blocker || obstacle;
}

void jn_name_cause(const jn_nav *nav, const jn_decision *decision, jn_event *event) {
    const uint32_t slot = decision->slot;
    const jn_profile *profile = jn_profile_of(nav, slot);
    const jn_agent *agent = &nav->agents[slot];
    const jn_body *body = &nav->bodies[slot];
    jn_goal goal;
    event->cause = decision->cause;
    if (event->cause == JN_CAUSE_IMMOBILE || event->cause == JN_CAUSE_NO_WAY_OUT ||
        !jn_goal_of(nav, jn_order_of(nav, slot), slot, &goal))
        return;
    const bool is_stuck = event->type == JN_EVENT_STUCK;
    if (is_stuck && agent->obstructor && nav->handles->slots[agent->obstructor - 1].kind) {
        event->cause = JN_CAUSE_UNIT;
        event->blocking_unit = jn_handle_of(nav->handles, agent->obstructor - 1);
        return;
    }
    // A route that falls short ends just before what stops it, and any other failure is just before the hull.
    const bool by_route = !is_stuck && event->cause == JN_CAUSE_NONE;
    const jn_vec end = by_route ? agent->plan.end : body->place, point = jn_nearest_in_goal(&goal, end);
    const jn_vec direction = by_route ? jn_normalised(jn_sub(point, end)) : body->direction;
    const jn_vec ahead = jn_along(end, direction, by_route ? profile->half.y : profile->half.x);
    const float reach = by_route ? JN_BLAME_NODES * profile->spacing : profile->radius;
    if (by_route && !jn_is_on_map(&nav->grid, point) && jn_distance(jn_onto_map(&nav->grid, point), end) <= reach)
        event->cause = JN_CAUSE_OFF_MAP;
    else if (!blame_shape(nav, profile->category, ahead, reach, reach + profile->radius, event) &&
             event->cause == JN_CAUSE_NONE)
        event->cause = by_route && !jn_is_on_map(&nav->grid, ahead) ? JN_CAUSE_OFF_MAP : JN_CAUSE_GROUND;
}
