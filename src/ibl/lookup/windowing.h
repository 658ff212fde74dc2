// Nine harmonics cannot hold a sun's irradiance: they ring, and go negative on the far side.
#ifndef IBL_LOOKUP_WINDOWING_H
#define IBL_LOOKUP_WINDOWING_H

// The polynomial 1, y, z, x, xy, yz, 3z^2 - 1, xz, x^2 - y^2 for E / pi, with its upper bands
// damped just enough that it stays positive (Sloan, Deringing Spherical Harmonics, 2017).
void irradiance_without_ringing(const float sh_radiance[9][3], float polynomial[9][3]);

#endif
