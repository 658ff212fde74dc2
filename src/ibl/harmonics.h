// The first nine spherical harmonics (SH): 1, y, z, x, xy, yz, 3z^2 - 1, xz, x^2 - y^2.
#ifndef IBL_HARMONICS_H
#define IBL_HARMONICS_H

// The factor that makes each polynomial orthonormal.
static const double harmonic_norm[9] = {0.282094792, 0.488602512, 0.488602512,
                                        0.488602512, 1.092548431, 1.092548431,
                                        0.315391565, 1.092548431, 0.546274215};

// The convolution with the cosine lobe, over pi (Ramamoorthi and Hanrahan 2001, eq. 8).
static inline float harmonic_cosine_lobe(int term)
{
    return term == 0 ? 1 : term < 4 ? 2.0f / 3 : 0.25f;
}

// From orthonormal coefficients of radiance to those of the plain polynomial that gives E / pi.
void harmonics_to_irradiance(const float radiance[9][3], float polynomial[9][3]);

// A sun makes that polynomial ring, and go negative on the far side. This damps its upper bands
// just enough that it stays positive (Sloan, Deringing Spherical Harmonics, 2017).
void harmonics_window(float polynomial[9][3]);

#endif
