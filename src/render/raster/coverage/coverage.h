// Coverage and the depth test (z-buffer): which triangle each sample of a tile shows.
#ifndef RENDER_RASTER_COVERAGE_COVERAGE_H
#define RENDER_RASTER_COVERAGE_COVERAGE_H

#include "render/raster/tile.h"

// tile_list.c. Makes `t` tile number `index`, and fills in its triangles and runs. False when
// memory runs out.
bool list_triangles(tile *t, uint32_t index);
// For occlusion culling: marks in the bins the triangles that hold a sample, and all transparent
// ones. It takes the place of a raster_pass's `finish_tile`, and ignores the target.
burnish_status mark_visible(tile *t, const void *target, burnish_error *error);

// visibility.c. The first three are a raster_pass's `find_visible`. Each leaves the nearest opaque
// or masked triangle in every sample.
burnish_status find_visible(tile *t, burnish_error *error);
// For the refraction source: only what lies behind the nearest refracting surface.
burnish_status find_visible_behind_glass(tile *t, burnish_error *error);
// For an image that reads the refraction source: refracting surfaces hide what is straight behind
// them, and leave only their depth.
burnish_status find_visible_before_glass(tile *t, burnish_error *error);

// Replaces the tile's fragments with the transparent ones that pass the depth and alpha tests.
burnish_status rasterize_transparent(tile *t, burnish_error *error);

// front_to_back.c. Lists triangles [first, end) in t->sequence. Where there is much overdraw they
// are sorted front to back and t->uses_hi_z is set, so that most are rejected early. The order
// changes no sample. False when memory runs out.
bool sort_front_to_back(tile *t, draw_phase phase, uint32_t first, uint32_t end);

// Fills in the depth planes and the boxes of the triangles from `first` on.
DECLARE_KERNEL(void, find_depth_planes, (tile * t, uint32_t first));

DECLARE_KERNEL(void, clear_samples, (tile * t));
// Depth peeling: from now on only what lies behind the present samples is drawn. Clears them.
DECLARE_KERNEL(void, peel_samples, (tile * t));
// Takes the triangles from `first` on out of the samples, but leaves their depths.
DECLARE_KERNEL(void, discard_triangles, (tile * t, uint32_t first));
// Draws `count` triangles into the samples. Of two at one depth, the later in the tile's list wins.
DECLARE_KERNEL(void, rasterize_opaque, (tile * t, const int32_t *sequence, int count));
// Appends the fragments of one triangle that pass the depth test. There is room for a tile of them.
DECLARE_KERNEL(void, rasterize_fragments, (tile * t, uint32_t triangle));
// The same, but a fragment keeps its occluded samples, so that its centroid and its alpha do not
// depend on the order of drawing.
DECLARE_KERNEL(void, rasterize_whole_fragments, (tile * t, uint32_t triangle));

// Replaces the tile's fragments with those that its samples hold, or only its first samples.
DECLARE_KERNEL(void, collect_fragments, (tile * t, bool is_single_sample));

// Two batch_functions, with no target. The first takes the samples that fail the alpha test out of
// the batch's fragments. The second draws what is left into the samples.
DECLARE_KERNEL(void, alpha_test, (tile * t, const void *target));
DECLARE_KERNEL(void, depth_test_fragments, (tile * t, const void *target));

#endif
