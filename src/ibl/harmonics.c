// Irradiance from spherical harmonics, and windowing it against ringing.
#include "ibl/harmonics.h"

#include <math.h>

#define DIRECTIONS 256

void harmonics_to_irradiance(const float radiance[9][3], float polynomial[9][3])
{
    for (int i = 0; i < 9; i++)
        for (int c = 0; c < 3; c++)
            polynomial[i][c] = (float)(radiance[i][c] * harmonic_norm[i] * harmonic_cosine_lobe(i));
}

void harmonics_window(float polynomial[9][3])
{
    // A Gaussian blur scales band l by w^(l (l + 1) / 2).
    float w = 1;
    for (int i = 0; i < DIRECTIONS; i++) {
        float z = 1 - (2.0f * i + 1) / DIRECTIONS, ring = sqrtf(1 - z * z);
        float angle = 2.39996323f * i, x = ring * cosf(angle), y = ring * sinf(angle);
        for (int c = 0; c < 3; c++) {
            float(*p)[3] = polynomial;
            float linear = p[1][c] * y + p[2][c] * z + p[3][c] * x;
            float quadratic = p[4][c] * x * y + p[5][c] * y * z + p[6][c] * (3 * z * z - 1) +
                              p[7][c] * x * z + p[8][c] * (x * x - y * y);
            while (w > 0.01f && p[0][c] + w * linear + w * w * w * quadratic < 0)
                w *= 0.99f;
        }
    }
    for (int i = 1; i < 9; i++)
        for (int c = 0; c < 3; c++)
            polynomial[i][c] *= i < 4 ? w : w * w * w;
}
