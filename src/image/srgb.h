// The piecewise sRGB curve (IEC 61966-2-1) over lanes. The power segment is a minimax polynomial,
// within a fiftieth of an 8-bit step, and exact at 0.
#ifndef IMAGE_SRGB_H
#define IMAGE_SRGB_H

#include "base/lanes/math.h"

#define SRGB_WHITE (255 * 12.92f)

// Decodes 0 to 255 into linear light times SRGB_WHITE. At that scale the linear segment is the
// identity, and the curve is a term added above it, so no select is needed.
LANES_INLINE real srgb_decode_scaled(real byte)
{
    real past = lanes_positive_part(byte - 10.0625f);
    return byte + past * POLYNOMIAL(past, -3.06776734e-05f, 0.0295119192f, 0.000139950949f,
                                    -3.9765418e-07f, 1.02164658e-09f, -1.18972637e-12f);
}

// Decodes 0 to 255 into 0 to 1. The polynomial slightly overshoots, so white clamps to exactly 1.
LANES_INLINE real srgb_decode_byte(real byte)
{
    return lanes_min(srgb_decode_scaled(byte) * (1 / SRGB_WHITE), REAL(1.0f));
}

// Clamps to 0 to 1.
LANES_INLINE real srgb_encode(real linear)
{
    real x = lanes_clamp(linear, REAL(0.0f), REAL(1.0f));
    real curve = POLYNOMIAL(lanes_sqrt(x), -0.0437827244f, 1.62391828f, -2.42572587f, 6.52804075f,
                            -11.8121004f, 12.8430525f, -7.55721664f, 1.84388561f);
    return lanes_select(x <= 0.0031308f, x * 12.92f, lanes_min(curve, REAL(1.0f)));
}

#endif
