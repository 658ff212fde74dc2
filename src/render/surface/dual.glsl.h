// Dual numbers: a value with its derivatives along x and y of the image, for texture filtering and
// specular anti-aliasing. Include a prelude first.
#ifndef RENDER_SURFACE_DUAL_GLSL_H
#define RENDER_SURFACE_DUAL_GLSL_H

#include "shading/vec4.h"

STRUCT(dual)
{
    real value, dx, dy;
};

SHADING dual dual_of(real value, real dx, real dy)
{
    dual c;
    c.value = value;
    c.dx = dx;
    c.dy = dy;
    return c;
}

#endif
