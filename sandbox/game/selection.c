// The units that the player has selected.
#include "game/session.h"

#include <stdlib.h>
#include <string.h>

bool session_select(session *game, const jn_unit *units, size_t count) {
    progress *now = &game->now;
    jn_unit *copy = calloc(count + 1, sizeof *copy);
    if (!copy) return session_say(game, JN_NO_MEMORY, "out of memory");
    if (count) memcpy(copy, units, count * sizeof *copy);
    if (now->driving) (void)jn_stop(session_world(game), session_selection(game), NULL);
    if (copy[0] != session_lead(game)) now->samples = 0;
    free(now->selected);
    now->selected = copy;
    now->selected_count = count;
    now->driving = false;
    now->steer = 0;
    return true;
}

jn_unit session_lead(const session *game) {
    return game->now.selected_count ? game->now.selected[0] : 0;
}

jn_selection session_selection(const session *game) {
    return jn_list(game->now.selected, game->now.selected_count);
}

bool session_take_over(session *game) {
    jn_play *play = game->now.live.play;
    return session_takes_commands(game) &&
           (!play || jn_play_release(play, session_selection(game), &game->message) == JN_OK);
}

static bool is_withdrawn(const jn_world *world, jn_unit unit) {
    uint32_t state = 0;
    (void)jn_read(world, jn_one(unit), JN_DEF(jn_readout, .capacity = 1, .state = jn_to_u32s(&state, 0)), NULL);
    return state & JN_STATE_WITHDRAWN;
}

void session_prune_selection(session *game) {
    const jn_world *world = session_world(game);
    const bool any_withdrawn = jn_count(world, jn_withdrawn()) > 0;
    progress *now = &game->now;
    size_t kept = 0;
    for (size_t i = 0; i < now->selected_count; i++) {
        const jn_unit unit = now->selected[i];
        if (jn_exists(world, unit) && !(any_withdrawn && is_withdrawn(world, unit))) now->selected[kept++] = unit;
    }
    now->selected_count = kept;
}
