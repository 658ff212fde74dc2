// Writes a batch of fragments to the data passes.
#include "render/raster/passes.h"
#include "base/macros.h"
#include "render/raster/shade/shade_lanes.h"

void KERNEL(write_passes)(tile *t, const void *target)
{
    const pass_view *view = target;
    const compiled_material *compiled = t->batch.material;
    const surface_batch *in = &t->batch.surface;
    const uint32_t first = t->batch.first;
    camera_rays camera = camera_rays_of(&t->binned->camera);
    material_lanes materials[BATCH / LANES];
    KERNEL(evaluate_materials)(&t->binned->scene->materials, compiled, in, materials);
    for (int at = 0; at < in->count; at += LANES) {
        const material *m = &materials[at / LANES].m;
        hit g = load_hit(&camera, &t->batch, at, false, INTEGRATOR_SPLIT_SUM);
        vec3 values[BURNISH_PASS_COUNT] = {
            [BURNISH_PASS_DEPTH] = gray(lanes_load(t->batch.screen[2] + at)),
            [BURNISH_PASS_NORMAL] = has(compiled->features, FEATURE_NORMAL_MAP)
                                        ? mapped_normal(g.frame, m->normal)
                                        : g.frame.n,
            [BURNISH_PASS_ALBEDO] = m->base_color,
            [BURNISH_PASS_ROUGHNESS] = gray(m->roughness),
            [BURNISH_PASS_METALLIC] = gray(m->metallic),
        };
        for (int lane = 0; lane < MIN(in->count - at, LANES); lane++) {
            int pixel = t->fragments.items[first + at + lane] & (TILE_PIXELS - 1);
            int x = t->x + PIXEL_X(pixel), y = t->y + PIXEL_Y(pixel);
            if (x >= view->camera.width || y >= view->camera.height)
                continue;
            uint32_t run_index =
                t->triangles.items[t->fragment_triangles.items[first + at + lane]].run;
            vec3 *id = &values[BURNISH_PASS_ID];
            id->x[lane] = id->y[lane] = id->z[lane] = (float)draw_of(t, run_index)->id;
            for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
                const burnish_image *image = &view->images[pass];
                const vec3 *v = &values[pass];
                if (image->pixels)
                    memcpy((char *)image->pixels + y * image->row_bytes + 16 * (size_t)x,
                           (float[]){v->x[lane], v->y[lane], v->z[lane], 1}, 16);
            }
        }
    }
}
