// Evaluates one stage of a compiled material (render/prepare/material.h). Its numbers are in a
// uniform block, and its steps are in MATERIAL_STEPS, a list of the macros below. Materials with
// the same steps share a shader.
#include "render/gl/shaders/attributes.glsl"
#include "render/surface/footprint.glsl.h"

layout(std140, binding = BLOCK_MATERIAL) uniform material_block
{
    material_record compiled;
    vec4 constants[LAYER_COUNT * LAYER_ROWS];
    read_record reads[READ_COUNT + 1];
};

#if TEXTURE_COUNT
layout(binding = UNIT_MATERIAL) uniform sampler2D textures[TEXTURE_COUNT];
#endif

struct placed_footprint {
    footprint shape;
    vec2 middle;
};

placed_footprint find_footprint(read_record read, uv_pair uv)
{
    dual u = transform_uv(read.to_u.x, read.to_u.y, read.to_u.z, uv.u, uv.v);
    dual v = transform_uv(read.to_v.x, read.to_v.y, read.to_v.z, uv.u, uv.v);
    footprint shape = footprint_of(read.how, u, v);
    shape.level = shape.is_magnified ? 0.0 : max(shape.level, read.min_level);
    return placed_footprint(shape, vec2(u.value, v.value));
}

vec4 read_sample(sampler2D image, placed_footprint placed, float index)
{
    vec2 at = sample_position(placed.shape, placed.middle.x, placed.middle.y, index);
    return textureLod(image, at, placed.shape.level) / placed.shape.sample_count;
}

#define LAYER(number)                          \
    for (int row = 0; row < LAYER_ROWS; row++) \
        rows[row] = constants[number * LAYER_ROWS + row];
#define TAPS(read, set)                                  \
    placed = find_footprint(reads[read], uv_of(f, set)); \
    index = 0.0;                                         \
    do {
#define READ(read, unit) values[read] += read_sample(textures[unit], placed, index);
#define END_TAPS                                \
    }                                           \
    while (++index < placed.shape.sample_count) \
        ;
#define TOKSVIG(read) values[read].w = scale_toksvig(values[read].w, placed.shape.toksvig_scale);
#define BIND(parameter, read, channel, slot) \
    rows[parameter / 4][parameter % 4] =     \
        reads[read].biases[slot] + reads[read].scales[slot] * values[read][channel];
#define END_BOTTOM_LAYER p = rows;
#define END_LAYER                                                               \
    rows[OPACITY_PARAMETER / 4][OPACITY_PARAMETER % 4] = P1(OPACITY_PARAMETER); \
    for (int row = 0; row < LAYER_ROWS; row++)                                  \
        p[row] += (rows[row] - p[row]) * rows[MASK_PARAMETER / 4][MASK_PARAMETER % 4];

#define P1(i) p[(i) / 4][(i) % 4]
#define P2(i) vec2(P1(i), P1(i + 1))
#define P3(i) vec3(P1(i), P1(i + 1), P1(i + 2))

// Puts the stage's layers over `p`.
void run_steps(fragment f, inout vec4 p[LAYER_ROWS])
{
    vec4 rows[LAYER_ROWS], values[READ_COUNT + 1];
    for (int read = 0; read < READ_COUNT; read++)
        values[read] = vec4(0.0);
    placed_footprint placed;
    float index;
    MATERIAL_STEPS
}

// The alpha test: the coverage mask of the samples that pass.
uint alpha_test(fragment f, uint location)
{
    vec4 alpha = vec4(constants[OPACITY_PARAMETER / 4][OPACITY_PARAMETER % 4]);
    if (HAS_COLORS)
        alpha *= color_of(f).w;
#ifdef OPACITY_READ
    uv_pair uv = uv_of(f, OPACITY_UV_SET);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        vec2 shift =
            corner_of(pixel_of(location)) + vec2(frame.sample_x[i], frame.sample_y[i]) - f.at;
        placed_footprint placed =
            find_footprint(reads[OPACITY_READ], uv_pair(at_sample(uv.u, shift.x, shift.y),
                                                        at_sample(uv.v, shift.x, shift.y)));
        float sum = 0.0, index = 0.0;
        do
            sum += read_sample(textures[OPACITY_UNIT], placed, index).w;
        while (++index < placed.shape.sample_count);
        alpha[i] *= sum;
    }
#endif
    uint kept = coverage_of(location);
    for (int i = 0; i < SAMPLE_COUNT; i++)
        kept &= ~(uint(fails_alpha_test(alpha[i], compiled.alpha_cutoff)) << i);
    return kept;
}
