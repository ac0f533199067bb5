// Buildings, wire and wrecks: turned boxes that stop some categories of unit.
#ifndef JN_OBSTACLES_H
#define JN_OBSTACLES_H

#include "jounce/paths.h"
#include "nav/locator.h"

typedef struct jn_wall {
    jn_outline outline;
    jn_area area;   ///< As the game gave it.
    uint32_t stops; ///< 0 if the entry is free.
    uint32_t generation;
    uint32_t holder; ///< One more than the slot of the unit that it stands for, or 0. Such a one only bends paths.
} jn_wall;

typedef struct jn_walls {
    jn_wall *items;
    jn_locator locator;
    uint32_t used, count;
    uint32_t first_free; ///< No earlier entry is free.
} jn_walls;

jn_status jn_walls_reserve(jn_walls *walls, jn_heap *heap, size_t count, jn_error *error);
void jn_walls_free(jn_walls *walls, jn_heap *heap);
void jn_relist_walls(jn_walls *walls);

/// Takes the lowest free entry, for which there is room.
uint32_t jn_add_wall(jn_walls *walls, jn_wall wall);
void jn_drop_wall(jn_walls *walls, uint32_t index);

/// The least separation of an outline from the buildings that stop `category`, or `reach` if that is less.
float jn_wall_clearance(const jn_walls *walls, const jn_outline *hull, uint32_t category, float reach);

#endif
