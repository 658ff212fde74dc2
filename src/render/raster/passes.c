#include "render/raster/passes.h"

#include <string.h>

#include "render/raster/coverage/coverage.h"
#include "render/raster/raster.h"

static burnish_status finish_tile(tile *t, const void *target, burnish_error *error)
{
    const burnish_image *images = ((const pass_view *)target)->images;
    for (const burnish_image *image = images; image < images + BURNISH_PASS_COUNT; image++)
        for (int y = t->y; y < MIN(t->y + TILE_SIDE, image->height); y++)
            memset((char *)image->pixels + y * image->row_bytes + sizeof(float[4]) * t->x, 0,
                   sizeof(float[4]) * MIN(TILE_SIDE, image->width - t->x));
    if (t->is_empty)
        return BURNISH_OK;
    PICK_KERNEL(t->isa, collect_fragments)(t, true);
    tile_sort_fragments(t);
    return tile_run_batches(t, 0, t->runs.count, INTERPOLATE_NORMAL,
                            PICK_KERNEL(t->isa, write_passes), target, error);
}

burnish_status raster_draw_passes(burnish_context *context, const prepared_scene *scene,
                                  const pass_view *view, burnish_error *error)
{
    raster_pass pass = {scene,
                        view->camera,
                        .memory = scene->memory_left,
                        .find_visible = find_visible,
                        .finish_tile = finish_tile,
                        .target = view,
                        .reports_progress = true};
    // This puts each pixel's first sample on its center.
    pass.camera.center_x += ((float)sample_cell_x[0] + 0.5f) / 4 - 0.5f;
    pass.camera.center_y += ((float)sample_cell_y[0] + 0.5f) / 4 - 0.5f;
    return raster_run(context, &pass, error);
}
