// The last step's events. A takeoff or landing is only a bit for its unit, so a step never needs room for them.
#include "jounce/events.h"
#include "base/bits.h"
#include "world/world.h"

static jn_event flight_event(const jn_world *world, uint32_t slot) {
    const int32_t flags = *jn_unit_in(world, slot)->flags;
    jn_event event = {
        .unit = jn_handle_of(&world->roster, slot), .user = world->roster.users[slot], .type = JN_EVENT_TAKEOFF};
    if (flags & JN_KNOWN_AIRBORNE) return event;
    event.type = JN_EVENT_LANDED;
    event.impact = (float)(((flags & JN_IMPACT_BITS) >> JN_IMPACT_SHIFT) * world->terrain->axes.scale / 4);
    return event;
}

static void put_event(jn_event *events, size_t capacity, size_t *count, jn_event event) {
    if (events && *count < capacity) events[*count] = event;
    ++*count;
}

static JN_NO_INLINE size_t get_events(const jn_world *world, jn_event *events, size_t capacity) {
    if (!world) return 0;
    const jn_nav *nav = &world->nav;
    size_t count = 0, closed = 0;
    for (size_t word = 0; world->any_flight_news && word < jn_words_for(world->roster.used); word++)
        for (uint64_t bits = world->roster.flight_news[word]; bits; bits &= bits - 1) {
            const jn_event flight = flight_event(world, (uint32_t)word * 64 + jn_lowest_bit(bits));
            while (closed < nav->reported && nav->closings[closed].event.unit <= flight.unit)
                put_event(events, capacity, &count, nav->closings[closed++].event);
            put_event(events, capacity, &count, flight);
        }
    while (closed < nav->reported)
        put_event(events, capacity, &count, nav->closings[closed++].event);
    return count;
}

size_t jn_get_events(const jn_world *world, jn_event *events, size_t capacity) {
    JN_RETURN_STRICT(size_t, get_events(world, events, capacity));
}

const char *jn_event_name(jn_event_type type) {
    static const char *const names[] = {"takeoff", "landed", "arrived", "unreachable", "stuck", "cancelled"};
    return (size_t)type < JN_COUNT_OF(names) ? names[type] : NULL;
}
