// Between the frame's bins and one tile's list of triangles.
#ifndef RENDER_CPU_LISTING_H
#define RENDER_CPU_LISTING_H

#include "render/cpu/tile.h"

// Fills in the sources, triangles and runs of tile number `index`. False when memory runs out.
bool list_triangles(tile *t, uint32_t index);

// Marks in the bins those that hold a sample, and all from `first_blended` on. Spoils the sources.
void mark_seen(tile *t, uint32_t index, uint32_t first_blended);

#endif
