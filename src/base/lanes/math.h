// Elementary functions over lanes, as minimax polynomials good to about 3e-7.
#ifndef BASE_LANES_MATH_H
#define BASE_LANES_MATH_H

#include "base/lanes/lanes.h"

#define PI 3.14159265358979f

// Horner's rule; the constant term comes first.
LANES_INLINE real lanes_polynomial(real x, const float *coefficients, int count)
{
    real sum = REAL(coefficients[count - 1]);
#pragma GCC unroll 16
    for (int power = count - 2; power >= 0; power--)
        sum = sum * x + coefficients[power];
    return sum;
}

#define POLYNOMIAL(x, ...)                            \
    lanes_polynomial(x, (const float[]){__VA_ARGS__}, \
                     (int)(sizeof((const float[]){__VA_ARGS__}) / sizeof(float)))

// Gives 0 below 2^-126.5, and at most 2^127.
LANES_INLINE real lanes_exp2(real x)
{
    x = lanes_clamp(x, REAL(-127.0f), REAL(127.0f));
    ints whole = lanes_round(x);
    real f = x - lanes_to_real(whole);
    real rest =
        POLYNOMIAL(f, 0.693147215f, 0.240222345f, 0.0555030724f, 0.00967188579f, 0.00134077383f);
    return (1.0f + f * rest) * (real)((whole + 127) << 23);
}

// For x >= 0. Zero gives -127.
LANES_INLINE real lanes_log2(real x)
{
    const int32_t root_half = 0x3f3504f3; // Centers the mantissa's range on 1.
    ints shifted = (ints)x - root_half;
    real f = (real)((shifted & 0x7fffff) + root_half) - 1.0f;
    return lanes_to_real(shifted >> 23) +
           f * POLYNOMIAL(f, 1.44269492f, -0.721352487f, 0.480931162f, -0.360263463f, 0.286868892f,
                          -0.248322806f, 0.235709499f, -0.149733114f);
}

// For x >= 0.
LANES_INLINE real lanes_pow(real x, real exponent)
{
    return lanes_exp2(lanes_log2(x) * exponent);
}

// sin(2 pi turns).
LANES_INLINE real lanes_sin_turns(real turns)
{
    real t = turns - lanes_to_real(lanes_round(turns));
    real size = lanes_abs(t);
    real x = lanes_flip_sign(lanes_min(size, 0.5f - size), t);
    return x * POLYNOMIAL(x * x, 6.28318528f, -41.3416807f, 81.6024851f, -76.5813964f, 39.7616171f);
}

LANES_INLINE real lanes_cos_turns(real turns)
{
    return lanes_sin_turns(turns + 0.25f);
}

LANES_INLINE real lanes_atan2(real y, real x)
{
    real abs_x = lanes_abs(x), abs_y = lanes_abs(y);
    real t = lanes_min(abs_x, abs_y) / lanes_max(lanes_max(abs_x, abs_y), REAL(1e-37f));
    real angle = t * POLYNOMIAL(t * t, 0.999999911f, -0.333320935f, 0.199713749f, -0.140294186f,
                                0.0994275653f, -0.0599046856f, 0.0245571071f, -0.00478045145f);
    angle = lanes_select(abs_y > abs_x, PI / 2 - angle, angle);
    return lanes_flip_sign(lanes_select(x < 0.0f, PI - angle, angle), y);
}

#endif
