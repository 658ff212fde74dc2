// The settings with which a canvas is developed.
#ifndef RENDER_CPU_DEVELOP_H
#define RENDER_CPU_DEVELOP_H

#include "render/cpu/frame.h"
#include "render/cpu/rays.h"
#include "render/shared/develop.h"

SHADING developer developer_of(const canvas *image)
{
    const frame_plan *plan = image->plan;
    burnish_background background =
        image->is_backdrop ? BURNISH_BACKGROUND_TRANSPARENT : plan->desc.background;
    bool has_color = background == BURNISH_BACKGROUND_COLOR;
    return (developer){.has_sky = background == BURNISH_BACKGROUND_ENVIRONMENT,
                       .has_color = has_color,
                       .is_display = image->target.format == BURNISH_PIXELS_RGBA8,
                       .exposure = image->is_backdrop ? 1 : plan->exposure,
                       .tonemap = plan->tonemap,
                       .color = has_color ? srgb_color(plan->desc.background_color) : BLACK};
}

#endif
