// Makes one level of the refraction source's pyramid from the one before it.
#include "render/gl/shaders/frame.glsl"
#include "render/raster/shade/pyramid.glsl.h"

layout(local_size_x = TILE_SIZE, local_size_y = TILE_SIZE) in;
layout(rgba32f, binding = IMAGE_TARGET) restrict uniform image2D levels;

vec4 finer(int x, int y)
{
    ivec4 box = frame.refraction_levels[frame.blurred_level - 1];
    return imageLoad(levels, box.xy + clamp(ivec2(x, y), ivec2(0), box.zw - 1));
}

vec4 column(int x, int y)
{
    return BINOMIAL(finer(x, y - 1), finer(x, y), finer(x, y + 1), finer(x, y + 2));
}

void main()
{
    ivec4 box = frame.refraction_levels[frame.blurred_level];
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), from = 2 * pixel;
    if (all(lessThan(pixel, box.zw)))
        imageStore(levels, box.xy + pixel,
                   BINOMIAL(column(from.x - 1, from.y), column(from.x, from.y),
                            column(from.x + 1, from.y), column(from.x + 2, from.y)));
}
