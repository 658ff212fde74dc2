// Reading a batch's attributes as the input of hit_of().
#ifndef RENDER_SURFACE_HIT_H
#define RENDER_SURFACE_HIT_H

#include "render/surface/material.h"

#include "render/surface/hit.glsl.h"

SHADING vec3 load3(const float from[3][BATCH_ROOM], int at)
{
    return vec3(lanes_load(from[0] + at), lanes_load(from[1] + at), lanes_load(from[2] + at));
}

SHADING interpolated load_interpolated(const surface_batch *in, int at)
{
    return (interpolated){load3(in->normal, at),
                          with_alpha(load3(in->tangent, at), lanes_load(in->tangent[3] + at)),
                          lanes_load(in->normal_variance + at), lanes_load(in->scale + at)};
}

#endif
