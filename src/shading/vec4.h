// Four-component vectors, which the renderer needs beyond the shading model. Include a prelude
// first.
#ifndef SHADING_VEC4_H
#define SHADING_VEC4_H

#include "shading/choices.h"
#include "shading/vectors.h"

#ifdef __STDC__
#include "base/lanes/memory.h"
typedef real4 vec4;
#define vec4(x, y, z, w) ((vec4){REAL(x), REAL(y), REAL(z), REAL(w)})
#endif

SHADING vec4 with_alpha(vec3 color, real alpha)
{
    return vec4(color.x, color.y, color.z, alpha);
}

SHADING vec3 xyz(vec4 v)
{
    return vec3(v.x, v.y, v.z);
}

SHADING vec4 mix4(vec4 a, vec4 b, real t)
{
    return vec4(mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t), mix(a.w, b.w, t));
}

#endif
