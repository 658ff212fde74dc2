// The lobes that the bake sums, and how far they are from polynomials.
//
// They take the squared chord u = |n - l|^2 = 2 - 2 n.l, because the cosine has lost its digits
// where a narrow lobe peaks. Constant factors are left out, as every sum is normalized.
#ifndef IBL_BAKE_LOBE_H
#define IBL_BAKE_LOBE_H

#include <math.h>

#include "base/lanes/math.h"
#include "base/macros.h"
#include "ibl/bake/prefilter.h"

// Below this roughness the Charlie lobe is a thin ring on the horizon that barely changes.
#define LEAST_SHEEN_ROUGHNESS 0.25f

// In the spacing of the samples. A narrower peak would fall between them all the same, and be lost
// in the rounding of their distances.
#define LEAST_WIDTH (1.0f / 32)

// Below this GGX is the cosine to within 0.02 %, and rounding would lose more of n.l than that.
#define LEAST_SHARPNESS 1e-4f

typedef enum lobe_form {
    FORM_GGX,
    FORM_COSINE, // GGX at roughness 1.
    FORM_CHARLIE,
    FORM_THINNEST_CHARLIE, // It serves the largest maps, and its power is 8.
} lobe_form;

typedef struct lobe {
    lobe_form form;
    float sharpness; // GGX: (1 - a^2) / 4a^2. Charlie: 1 / 2a.
    float width;     // Of its peak, in radians.
} lobe;

// `samples` is their number along a face.
static inline lobe lobe_for(lobe_kind kind, float roughness, int samples)
{
    float alpha = roughness * roughness;
    if (kind == LOBE_GGX) {
        alpha = fmaxf(alpha, LEAST_WIDTH / samples);
        float sharpness = (1 - alpha * alpha) / (4 * alpha * alpha);
        return (lobe){sharpness > LEAST_SHARPNESS ? FORM_GGX : FORM_COSINE, sharpness, 2 * alpha};
    }
    return roughness > LEAST_SHEEN_ROUGHNESS ? (lobe){FORM_CHARLIE, 1 / (2 * alpha), 1}
                                             : (lobe){FORM_THINNEST_CHARLIE, 8, 1};
}

LANES_INLINE bool lobe_is_sheen(lobe shape)
{
    return shape.form == FORM_CHARLIE || shape.form == FORM_THINNEST_CHARLIE;
}

// The lobes are functions of a spread, which is floor + stretch u.
LANES_INLINE float lobe_stretch(lobe shape)
{
    return shape.form == FORM_GGX ? shape.sharpness : 0.5f;
}

LANES_INLINE float lobe_floor(lobe shape)
{
    return shape.form == FORM_GGX ? 1 : 0;
}

// `factor` times D(h), where sin^2 of the half angle is u / 4. GGX is from Walter et al. 2007, and
// Charlie from Estevez and Kulla 2017. `spread` comes multiplied by `scale`, and GGX leaves divided
// by its square.
LANES_INLINE real lobe_times_scaled(lobe shape, real factor, real spread, real scale)
{
    if (lobe_is_sheen(shape)) {
        real x = lanes_clamp(spread * (1.0f / scale), REAL(0.0f), REAL(1.0f));
        real x2 = x * x, x4 = x2 * x2;
        return factor *
               (shape.form == FORM_CHARLIE ? lanes_pow(x, REAL(shape.sharpness)) : x4 * x4);
    }
    return shape.form == FORM_COSINE ? factor : factor / (spread * spread);
}

LANES_INLINE real lobe_times(lobe shape, real factor, real u)
{
    return lobe_times_scaled(shape, factor, lobe_floor(shape) + lobe_stretch(shape) * u,
                             REAL(1.0f));
}

// A low estimate of the weight of light that is spread over a ball, whose center is at `u`.
LANES_INLINE real lobe_weight_of_ball(lobe shape, real u, float radius)
{
    real cosine = lanes_max(1.0f - 0.5f * u - 0.5f * radius, REAL(0.0f));
    return lobe_times(shape, cosine, u + 0.5f * radius * radius);
}

// What the error of interpolating a lobe depends on, over a range of chords.
typedef struct lobe_bounds {
    real height;  // The density is no greater.
    real bending; // One over the square of the length within which it changes.
    real peak;    // 1 on the peak and 0 in the tail, which is less smooth for its height.
    real crease;  // The jump in slope at the horizon, if that is in range.
} lobe_bounds;

LANES_INLINE lobe_bounds lobe_bounds_between(lobe shape, real near2, real far2)
{
    const float cosine_bending = 0.12f;
    mask crosses = far2 > 2.0f;
    if (lobe_is_sheen(shape)) {
        // The rougher lobes also come to a point at u = 0, which counts as a crease.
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
