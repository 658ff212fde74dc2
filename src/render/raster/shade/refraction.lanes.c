// The CPU's side of refraction.glsl.h.
#include "render/raster/shade/shade_lanes.h"

typedef const refraction_source *refraction_handle;
#include "render/raster/shade/refraction.glsl.h"

// Not inlined: dispersion needs it in several places.
__attribute__((noinline)) static vec4 read_level(const refraction_source *pyramid, real x, real y,
                                                 ints level)
{
    ints width = (ints)lanes_lookup16(pyramid->shape.width, level);
    ints height = (ints)lanes_lookup16(pyramid->shape.height, level);
    real level_scale = (real)((127 - level) << 23);
    x = clamp(x * level_scale - 0.5f, 0.0f, lanes_to_real(width - 1));
    y = clamp(y * level_scale - 0.5f, 0.0f, lanes_to_real(height - 1));
    ints column = lanes_truncate(x), row = lanes_truncate(y);
    ints top = ((ints)lanes_lookup16(pyramid->level_start, level) + row * width + column) << 2;
    ints right = (column + 1 < width) & 4, bottom = top + ((row + 1 < height) & width << 2);
    const void *texels = pyramid->texels;
    return mix4(
        mix4(lanes_gather4(texels, top), lanes_gather4(texels, top + right), fraction(x)),
        mix4(lanes_gather4(texels, bottom), lanes_gather4(texels, bottom + right), fraction(x)),
        fraction(y));
}

SHADING vec4 refraction_level(refraction_handle source, vec2 at, real level)
{
    const viewport *camera = &source->shape.camera;
    return read_level(source, at.x + camera->center_x, at.y + camera->center_y,
                      lanes_truncate(level));
}

void KERNEL(add_transmission)(const tile *t, const color_target *target, const shading_point *p,
                              transparent_fragment *out)
{
    const frame_view *view = target->view;
    const pyramid_shape *shape = target->refraction ? &target->refraction->shape : NULL;
    const bool shows_color = view->desc.background == BURNISH_BACKGROUND_COLOR;
    refraction_inputs scene = {
        .sky = &view->lit.sky,
        .has_sky = view->lit.sky.maps,
        .shows_sky = view->desc.background == BURNISH_BACKGROUND_ENVIRONMENT,
        .shows_color = shows_color,
        .color = shows_color ? srgb_color(view->desc.background_color) : BLACK,
        .exposure = view->exposure,
        .is_display = target->image.format == BURNISH_PIXELS_RGBA8,
        .has_source = t->batch.material->refracts && shape,
        .source = target->refraction,
        .camera = camera_rays_of(shape ? &shape->camera : &t->binned->camera),
        .height = shape ? (float)shape->camera.height : 0,
        .last_level = shape ? (float)(shape->level_count - 1) : 0};
    *out = transmissive_fragment(scene, *p->m, p->g, p->s, out->color);
}
