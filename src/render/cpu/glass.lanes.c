#include "render/cpu/glass.h"
#include "render/cpu/rays.h"

typedef const backdrop *backdrop_set;
#include "render/shared/glass.h"

// Not inlined: dispersion needs it in several places.
__attribute__((noinline)) static vec4 read_level(const backdrop *pyramid, real x, real y,
                                                 ints level)
{
    ints width = (ints)lanes_lookup16(pyramid->shape.width, level);
    ints height = (ints)lanes_lookup16(pyramid->shape.height, level);
    real shrink = (real)((127 - level) << 23);
    x = clamp(x * shrink - 0.5f, 0.0f, lanes_to_real(width - 1));
    y = clamp(y * shrink - 0.5f, 0.0f, lanes_to_real(height - 1));
    ints column = lanes_truncate(x), row = lanes_truncate(y);
    ints top = ((ints)lanes_lookup16(pyramid->level_start, level) + row * width + column) << 2;
    ints right = (column + 1 < width) & 4, bottom = top + ((row + 1 < height) & width << 2);
    const void *texels = pyramid->texels;
    return mix4(
        mix4(lanes_gather4(texels, top), lanes_gather4(texels, top + right), fraction(x)),
        mix4(lanes_gather4(texels, bottom), lanes_gather4(texels, bottom + right), fraction(x)),
        fraction(y));
}

SHADING vec4 backdrop_level(backdrop_set behind, vec2 at, real level)
{
    const viewport *camera = &behind->shape.camera;
    return read_level(behind, at.x + camera->center_x, at.y + camera->center_y,
                      lanes_truncate(level));
}

void KERNEL(see_through)(const canvas *image, const program *shader, const material *m,
                         const hit *g, const surface *s, veil *out)
{
    const frame_plan *plan = image->plan;
    const backdrop_shape *shape = image->behind ? &image->behind->shape : NULL;
    beyond world = {&plan->lit.sky,
                    plan->lit.sky.maps,
                    plan->desc.background == BURNISH_BACKGROUND_ENVIRONMENT,
                    plan->desc.background == BURNISH_BACKGROUND_COLOR,
                    plan->desc.background == BURNISH_BACKGROUND_COLOR
                        ? srgb_color(plan->desc.background_color)
                        : BLACK,
                    plan->exposure,
                    image->target.format == BURNISH_PIXELS_RGBA8,
                    shader->refracts && shape,
                    image->behind,
                    lens_of(shape ? &shape->camera : &image->camera),
                    shape ? (float)shape->camera.height : 0,
                    shape ? (float)(shape->level_count - 1) : 0};
    *out = glass_veil(world, *m, *g, *s, out->color);
}
