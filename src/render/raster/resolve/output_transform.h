// A color target's settings, as output_transform.glsl.h takes them.
#ifndef RENDER_RASTER_RESOLVE_OUTPUT_TRANSFORM_H
#define RENDER_RASTER_RESOLVE_OUTPUT_TRANSFORM_H

#include "render/raster/color.h"
#include "render/view/camera_lanes.h"

#include "render/raster/resolve/output_transform.glsl.h"

SHADING output_settings output_settings_of(const color_target *target)
{
    bool has_color = target->background == BURNISH_BACKGROUND_COLOR;
    return (output_settings){.has_sky = target->background == BURNISH_BACKGROUND_ENVIRONMENT,
                             .has_color = has_color,
                             .is_display = target->image.format == BURNISH_PIXELS_RGBA8,
                             .exposure = target->exposure,
                             .tonemap = target->view->tonemap,
                             .color = has_color ? srgb_color(target->view->desc.background_color)
                                                : BLACK};
}

#endif
