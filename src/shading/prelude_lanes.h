// What the shading model needs in order to compile as C, where `real` is a vector of lanes.
// prelude.glsl supplies the same names on the GPU, and model.h describes the subset.
#ifndef SHADING_PRELUDE_LANES_H
#define SHADING_PRELUDE_LANES_H

// Before the macros below, which take over some of their names.
#include "base/lanes/math.h"
#include <math.h>
#include <stdlib.h>

#define SHADING LANES_INLINE
#define STRUCT(name)          \
    typedef struct name name; \
    struct name

// As in GLSL, a scalar may stand for any `real` argument of these.
#define abs(x) lanes_abs(x)
#define sqrt(x) lanes_sqrt(REAL(x))
#define floor(x) lanes_floor(x)
#define exp2(x) lanes_exp2(x)
#define log2(x) lanes_log2(x)
#define pow(x, y) lanes_pow(REAL(x), REAL(y))
#define atan2(y, x) lanes_atan2(y, x)
#define sin_turns(x) lanes_sin_turns(x)
#define cos_turns(x) lanes_cos_turns(x)
#define min(a, b) lanes_min(REAL(a), REAL(b))
#define max(a, b) lanes_max(REAL(a), REAL(b))
#define clamp(x, low, high) lanes_clamp(x, REAL(low), REAL(high))
#define mix(a, b, t) lanes_mix(REAL(a), REAL(b), REAL(t))
#define select(m, a, b) lanes_select(m, REAL(a), REAL(b))
#define any(m) lanes_any(m)
#define both(a, b) ((a) & (b))
#define flip_sign(x, s) lanes_flip_sign(REAL(x), s) // -x where s has its sign bit set.
#define to_float(i) ((float)(i))

SHADING real lanes_mix(real a, real b, real t)
{
    return a + (b - a) * t;
}

STRUCT(vec2)
{
    real x, y;
};

STRUCT(vec3)
{
    real x, y, z;
};

#define vec2(x, y) ((vec2){REAL(x), REAL(y)})
#define vec3(x, y, z) ((vec3){REAL(x), REAL(y), REAL(z)})
#define scale(v, factor) lanes_scale(v, REAL(factor))

SHADING vec3 add(vec3 a, vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

SHADING vec3 sub(vec3 a, vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

SHADING vec3 mul(vec3 a, vec3 b)
{
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

SHADING vec3 lanes_scale(vec3 v, real factor)
{
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

SHADING real dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SHADING vec3 cross(vec3 a, vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// The binary digits of `index`, mirrored about the point.
static inline float radical_inverse(int index)
{
    uint32_t bits = __builtin_bswap32((uint32_t)index);
    bits = (bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    return (float)(bits >> 8) * 0x1p-24f;
}

// What the lookups of lookups.h read; ibl/lookup/lookup_lanes.h defines both.
typedef const struct environment_view *environment;

// Likewise for shadows/lookups.h and render/lighting/shadow_lookups.h.
typedef const struct shadow_view *shadow_set;

// 1 over the greatest power of two that is no more than x, for x >= 1.
SHADING real inverse_power_of_two(real x)
{
    return (real)(0x7f000000 - ((ints)x & 0x7f800000));
}

// The same three floats in every lane.
SHADING vec3 splat3(const float v[3])
{
    return vec3(v[0], v[1], v[2]);
}

#endif
