// Writes a batch to the data passes. The canvas has put each pixel's first sample on its center,
// and only that sample makes fragments.
#include "base/macros.h"

#include "render/cpu/geometry.h"
#include "render/cpu/parameters.h"

void KERNEL(write_passes)(const tile *t, const program *shader, uint32_t first)
{
    const canvas *image = t->image;
    const batch *in = &t->attributes;
    lens through = lens_of(&image->camera);
    material_lanes materials[BATCH / LANES];
    KERNEL(evaluate_materials)(&image->plan->materials, shader, in, materials);
    for (int at = 0; at < in->count; at += LANES) {
        const material *m = &materials[at / LANES].m;
        hit g;
        load_geometry(image->plan, shader, &through, in, at, &g);
        vec3 values[BURNISH_PASS_COUNT] = {
            [BURNISH_PASS_DEPTH] = gray(lanes_load(in->distance + at)),
            [BURNISH_PASS_NORMAL] = has(shader->features, FEATURE_NORMAL_MAP)
                                        ? mapped_normal(g.frame, m->normal)
                                        : g.frame.n,
            [BURNISH_PASS_ALBEDO] = m->base_color,
            [BURNISH_PASS_ROUGHNESS] = gray(m->roughness),
            [BURNISH_PASS_METALLIC] = gray(m->metallic),
        };
        for (int lane = 0; lane < MIN(in->count - at, LANES); lane++) {
            int pixel = t->places.items[first + at + lane] & (TILE_PIXELS - 1);
            int x = t->x + PIXEL_X(pixel), y = t->y + PIXEL_Y(pixel);
            if (x >= image->camera.width || y >= image->camera.height)
                continue;
            const run *part =
                &t->runs.items[t->triangles.items[t->owners.items[first + at + lane]].run];
            vec3 *id = &values[BURNISH_PASS_ID];
            id->x[lane] = id->y[lane] = id->z[lane] = (float)image->plan->draws[part->draw].id;
            for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
                const burnish_image *target = &image->passes[pass];
                const vec3 *v = &values[pass];
                if (target->pixels)
                    memcpy((char *)target->pixels + y * target->row_bytes + 16 * (size_t)x,
                           (float[]){v->x[lane], v->y[lane], v->z[lane], 1}, 16);
            }
        }
    }
}
