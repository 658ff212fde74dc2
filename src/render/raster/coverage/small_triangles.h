// Micro triangles and slivers cover too little of any block of pixels to fill its lanes. The
// samples that they cover are listed, as cells, in the tile's arrays of fragments, and then
// depth-tested one by one.
#ifndef RENDER_RASTER_COVERAGE_SMALL_TRIANGLES_H
#define RENDER_RASTER_COVERAGE_SMALL_TRIANGLES_H

#include "render/raster/coverage/edge_functions.h"

#define MICRO_TRIANGLE_CELLS 12 // The longest side of a micro triangle's box.

// Lists the samples of those `candidates` that are micro triangles, and returns a bit for each of
// them.
unsigned KERNEL(list_micro_triangles)(tile *t, ints triangle, mask candidates);
// Lists a triangle's samples if it is less than a pixel thick. False if it is not.
bool KERNEL(list_sliver)(tile *t, uint32_t triangle);
// Draws what has been listed, and empties the list.
void KERNEL(draw_listed)(tile *t);

#endif
