// Where triangles lie many deep, a tile draws the nearest first, and most of the rest fail at once.
#ifndef RENDER_CPU_CROWD_H
#define RENDER_CPU_CROWD_H

#include "render/cpu/tile.h"

// Lists triangles [first, end) in t->sequence, and sets t->is_crowded if they are many deep. The
// order changes no sample. False when memory runs out.
bool order_crowd(tile *t, draw_pass pass, uint32_t first, uint32_t end);

#endif
