// Triangles that cover too little of any block of pixels to fill its lanes. The samples that they
// cover are listed in the tile's `places` and `owners`, as cells, and then drawn one by one.
#ifndef RENDER_CPU_SPARSE_H
#define RENDER_CPU_SPARSE_H

#include "render/cpu/edges.h"

#define SPECK_CELLS 12 // The longest side of a speck's box.

// Lists the samples of those `candidates` that are specks, and returns a bit for each of them.
unsigned KERNEL(list_specks)(tile *t, ints triangle, mask candidates);
// Lists a triangle's samples if it is less than a pixel thick. False if it is not.
bool KERNEL(list_sliver)(tile *t, uint32_t triangle);
// Draws what has been listed, and empties the list.
void KERNEL(draw_listed)(tile *t);

#endif
