// The image that screen-space refraction samples, as a Gaussian pyramid for every degree of blur.
// In each sample it holds the scene behind the nearest refracting surface, so nothing in front
// bleeds into it. Other glass back there filters the light without bending it.
#ifndef RENDER_RASTER_SHADE_REFRACTION_SOURCE_H
#define RENDER_RASTER_SHADE_REFRACTION_SOURCE_H

#include "render/prepare/scene.h"
#include "render/raster/shade/pyramid.glsl.h"
#include "render/view/viewport.h"

// A level's side is half the last one's, rounded up.
typedef struct pyramid_shape {
    viewport camera;
    int level_count;
    int32_t width[PYRAMID_LEVELS], height[PYRAMID_LEVELS];
} pyramid_shape;

pyramid_shape pyramid_shape_for(const viewport *camera);

// Premultiplied RGBA.
typedef struct refraction_source {
    pyramid_shape shape;
    float (*texels)[4]; // Released with free().
    int32_t level_start[PYRAMID_LEVELS];
} refraction_source;

// Takes its bytes from `memory`.
burnish_status refraction_source_create(const burnish_scene *scene, const viewport *camera,
                                        size_t *memory, refraction_source *out,
                                        burnish_error *error);
void refraction_source_blur(burnish_context *context, const refraction_source *pyramid);

#endif
