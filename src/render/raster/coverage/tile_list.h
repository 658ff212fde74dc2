// Between the frame's bins and one tile's list of triangles.
#ifndef RENDER_RASTER_COVERAGE_TILE_LIST_H
#define RENDER_RASTER_COVERAGE_TILE_LIST_H

#include "render/raster/tile.h"

// Makes `t` tile number `index`, and fills in its triangles and runs. False when memory runs out.
bool list_triangles(tile *t, uint32_t index);

// For occlusion culling: marks in the bins the triangles that hold a sample, and all transparent
// ones. It takes the place of a raster_pass's `finish_tile`, and ignores the target.
burnish_status mark_visible(tile *t, const void *target, burnish_error *error);

#endif
