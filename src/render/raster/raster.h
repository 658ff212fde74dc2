// The CPU's rasterizer, a tiled one. Triangles are set up and binned by tile (geometry/). Then one
// thread takes each tile through coverage and depth (coverage/), shading (shade/) and the resolve
// (resolve/), within its own cache.
//
// Each kind of image is a raster_pass: color.c, passes.c and shadows/draw.c each define their own.
#ifndef RENDER_RASTER_RASTER_H
#define RENDER_RASTER_RASTER_H

#include "render/raster/tile.h"

typedef struct raster_pass {
    const prepared_scene *scene;
    viewport camera;
    bool is_refraction_source; // See material_is_two_sided().
    size_t memory;             // The bytes that it may take.

    // Leaves the nearest triangle in each sample of a tile that is not empty; see coverage.h.
    burnish_status (*find_visible)(tile *t, burnish_error *error);
    // Turns the tile's samples into its part of `target`.
    burnish_status (*finish_tile)(tile *t, const void *target, burnish_error *error);
    const void *target;

    bool reports_progress;
    burnish_render_times *times; // Optional: added to.
} raster_pass;

burnish_status raster_run(burnish_context *context, const raster_pass *pass, burnish_error *error);

// As jobs_try(), for jobs that share `memory` bytes. Each gets one thread's part. A job that fails
// with BURNISH_ERROR_LIMIT is run again alone with all of it, so what is refused does not depend on
// the thread count.
typedef burnish_status (*budgeted_job)(void *data, size_t index, int worker, size_t memory,
                                       burnish_error *error);
burnish_status run_within_memory(burnish_context *context, size_t count, budgeted_job job,
                                 void *data, size_t memory, burnish_error *error);

#endif
