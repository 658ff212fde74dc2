// The GGX and Charlie lobes that the bake convolves with, and bounds on their interpolation error.
//
// They take the squared chord u = |n - l|^2 = 2 - 2 n.l, because the cosine loses its precision
// where a narrow lobe peaks. Constant factors are left out, as every sum is normalized.
#ifndef IBL_BAKE_LOBE_H
#define IBL_BAKE_LOBE_H

#include <math.h>

#include "base/lanes/math.h"
#include "ibl/bake/prefilter.h"

// Below this roughness the Charlie lobe is a thin ring on the horizon that barely changes.
#define MIN_SHEEN_ROUGHNESS 0.25f

// The smallest alpha, as a fraction of the spacing of the samples. A narrower peak would fall
// between the samples anyway, and be lost in the rounding of their distances.
#define MIN_LOBE_WIDTH (1.0f / 32)

// Below this GGX is the cosine to within 0.02 %, and rounding would lose more of n.l than that.
#define MIN_SHARPNESS 1e-4f

typedef enum lobe_form {
    FORM_GGX,
    FORM_COSINE, // GGX at roughness 1.
    FORM_CHARLIE,
    FORM_CHARLIE_POW8, // Charlie at its minimum roughness, whose exponent is 8.
} lobe_form;

typedef struct bake_lobe {
    lobe_form form;
    float sharpness; // GGX: (1 - a^2) / 4a^2. Charlie: 1 / 2a.
    float width;     // Of its peak, in radians.
} bake_lobe;

// `samples` is their number along a face.
static inline bake_lobe lobe_for(lobe_kind kind, float roughness, int samples)
{
    float alpha = roughness * roughness;
    if (kind == LOBE_GGX) {
        alpha = fmaxf(alpha, MIN_LOBE_WIDTH / samples);
        float sharpness = (1 - alpha * alpha) / (4 * alpha * alpha);
        return (bake_lobe){sharpness > MIN_SHARPNESS ? FORM_GGX : FORM_COSINE, sharpness,
                           2 * alpha};
    }
    return roughness > MIN_SHEEN_ROUGHNESS ? (bake_lobe){FORM_CHARLIE, 1 / (2 * alpha), 1}
                                           : (bake_lobe){FORM_CHARLIE_POW8, 8, 1};
}

LANES_INLINE bool lobe_is_sheen(bake_lobe shape)
{
    return shape.form == FORM_CHARLIE || shape.form == FORM_CHARLIE_POW8;
}

// The lobes are functions of `spread`, which is lobe_floor() + lobe_stretch() u.
LANES_INLINE float lobe_stretch(bake_lobe shape)
{
    return shape.form == FORM_GGX ? shape.sharpness : 0.5f;
}

LANES_INLINE float lobe_floor(bake_lobe shape)
{
    return shape.form == FORM_GGX ? 1 : 0;
}

// `factor` times D(h), where sin^2 of the half angle is u / 4. GGX is from Walter et al. 2007, and
// Charlie from Estevez and Kulla 2017. `spread` is premultiplied by `scale`, and the GGX result is
// divided by the square of `scale`.
LANES_INLINE real lobe_times_scaled(bake_lobe shape, real factor, real spread, real scale)
{
    if (lobe_is_sheen(shape)) {
        real x = lanes_clamp(spread * (1.0f / scale), REAL(0.0f), REAL(1.0f));
        real x2 = x * x, x4 = x2 * x2;
        return factor *
               (shape.form == FORM_CHARLIE ? lanes_pow(x, REAL(shape.sharpness)) : x4 * x4);
    }
    return shape.form == FORM_COSINE ? factor : factor / (spread * spread);
}

LANES_INLINE real lobe_times(bake_lobe shape, real factor, real u)
{
    return lobe_times_scaled(shape, factor, lobe_floor(shape) + lobe_stretch(shape) * u,
                             REAL(1.0f));
}

// A low estimate of the weight of light that is spread over a sphere whose center is at `u`.
LANES_INLINE real lobe_weight_of_sphere(bake_lobe shape, real u, float radius)
{
    real cosine = lanes_max(1.0f - 0.5f * u - 0.5f * radius, REAL(0.0f));
    return lobe_times(shape, cosine, u + 0.5f * radius * radius);
}

// What the error of interpolating a lobe depends on, over a range of chords.
typedef struct lobe_bounds {
    real height;  // An upper bound on the density.
    real bending; // One over the square of the length within which it changes.
    real peak;    // 1 on the peak and 0 in the tail, which is less smooth for its height.
    real kink;    // The jump in slope at the horizon, if that is in range.
} lobe_bounds;

LANES_INLINE lobe_bounds lobe_bounds_between(bake_lobe shape, real near2, real far2)
{
    const float cosine_bending = 0.12f;
    mask crosses = far2 > 2.0f;
    if (lobe_is_sheen(shape)) {
        // The rougher lobes also have a cusp at u = 0, which counts as a kink.
        real height = lobe_times(shape, REAL(1.0f), far2), close2 = far2 / 16.0f;
        float steepness = 0.2f + 0.05f * shape.sharpness * shape.sharpness;
        real tip = lanes_select(near2 < close2, height / lanes_sqrt(far2), REAL(0.0f));
        return (lobe_bounds){height, cosine_bending + steepness / lanes_max(near2, close2),
                             REAL(0.0f), lanes_select(crosses, REAL(1.0f), tip)};
    }
    real fall = 1.0f / (1.0f + shape.sharpness * near2);
    float at_horizon = 1 / (1 + 2 * shape.sharpness);
    return (lobe_bounds){fall * fall, cosine_bending + shape.sharpness * fall, fall,
                         lanes_select(crosses, REAL(at_horizon * at_horizon), REAL(0.0f))};
}

#endif
