/// Reshaping a world's ground while its units drive. Edits are the world's own, and show at once in jn_world_terrain().
/// One costs by its area, and the first also copies the map's small index. The next step wakes the units that stand
/// there: they fall into a hole, and are lifted by rising ground without being thrown. What lies off the map is ignored.
#ifndef JOUNCE_EDITS_H
#define JOUNCE_EDITS_H

#include "world.h"

JN_BEGIN_C

/// The values are row after row, with no gaps.
JN_API jn_status jn_set_heights(jn_world *world, jn_rect samples, const float *heights, jn_error *error);
JN_API jn_status jn_set_surfaces(jn_world *world, jn_rect cells, const uint8_t *surfaces, jn_error *error);

/// Digs a bowl under a point (one row of 3 numbers): each sample within `radius` sinks by depth · (1 - (distance /
/// radius)²). A negative depth makes a mound.
JN_API jn_status jn_crater(jn_world *world, jn_in point, double radius, double depth, jn_error *error);

/// Adds `by` to each sample in the area, or on its border.
JN_API jn_status jn_raise(jn_world *world, jn_area area, double by, jn_error *error);

/// Sets each sample in the area to `height`, and eases the ground within `margin` of it towards that.
JN_API jn_status jn_flatten(jn_world *world, jn_area area, double height, double margin, jn_error *error);

/// Gives a surface to each cell whose centre is in the area.
JN_API jn_status jn_paint(jn_world *world, jn_area area, uint8_t surface, jn_error *error);

/// Hands over at most `capacity` rectangles of cells whose shape or surface has changed since they were last handed over,
/// and returns how many. Call it until it returns 0. Smooth normals change one cell further out.
JN_API size_t jn_take_changes(jn_world *world, jn_rect *cells, size_t capacity);

JN_END_C
#endif
