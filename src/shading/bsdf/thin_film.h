// The reflectance of a surface under a thin film (Belcour and Barla 2017), with the simplifications
// of KHR_materials_iridescence: Schlick's curve, no polarization and two orders of interference.
#ifndef SHADING_BSDF_THIN_FILM_H
#define SHADING_BSDF_THIN_FILM_H

#include "shading/bsdf/fresnel.h"

// The Fourier transform of one Gaussian of the fit to the eye's sensitivity. `path` is in
// micrometers, `center` in waves a micrometer, and `variance` is the square of that unit.
SHADING real film_band(real path, float area, float center, float variance)
{
    const float falloff = -4.0f * PI * PI * 1.44269504f; // The last factor is log2(e).
    return area * cos_turns(center * path) * exp2(falloff * variance * square(path));
}

// The color of light that interferes with itself over a difference in path.
SHADING vec3 film_sensitivity(real path)
{
    vec3 xyz = vec3(film_band(path, 0.846590f, 1.6810f, 4.3278e-3f) +
                        film_band(path, 0.153868f, 2.2399f, 4.5282e-3f),
                    film_band(path, 1.000222f, 1.7953f, 9.3046e-3f),
                    film_band(path, 1.001122f, 2.2084f, 6.6121e-3f));
    return vec3(dot(xyz, vec3(3.2404542f, -1.5371385f, -0.4985314f)),
                dot(xyz, vec3(-0.9692660f, 1.8760108f, 0.0415560f)),
                dot(xyz, vec3(0.0556434f, -0.2040259f, 1.0572252f)));
}

// What a film does, whatever lies under it.
STRUCT(thin_film)
{
    real ior;
    real top;           // The reflectance of its upper face.
    real inner_weight;  // Schlick's weight at its lower face.
    vec3 first, second; // The sensitivity for one round trip, and for two.
};

SHADING thin_film thin_film_at(real n_dot_v, real ior, real thickness_nm)
{
    // A film that thins to nothing must vanish, which the formulas alone do not give.
    const float vanishing_nm = 0.03f;
    thin_film film;
    film.ior = mix(1.0f, ior, saturate(thickness_nm * (1.0f / vanishing_nm)));
    real cos_inside = sqrt(saturate(1.0f - (1.0f - square(n_dot_v)) / square(film.ior)));
    real path = 2e-3f * film.ior * thickness_nm * cos_inside;
    film.top = mix(f0_between(film.ior, REAL(1.0f)), 1.0f, schlick_weight(n_dot_v));
    film.inner_weight = schlick_weight(cos_inside);
    film.first = film_sensitivity(path);
    film.second = film_sensitivity(2.0f * path);
    return film;
}

SHADING real film_channel(thin_film film, real base_f0, real first, real second)
{
    const float almost_one = 0.9999f; // A perfect mirror has no finite index.
    real root = sqrt(min(base_f0, almost_one));
    real base_ior = (1.0f + root) / (1.0f - root);
    real bottom = mix(f0_between(base_ior, film.ior), 1.0f, film.inner_weight);
    real round_trip = min(film.top * bottom, almost_one), entering = 1.0f - film.top;
    real from_below = square(entering) * bottom / (1.0f - round_trip);
    // Each round trip turns the phase by half a wave, unless the base is thinner than the film.
    real amplitude = select(base_ior < film.ior, 1.0f, -1.0f) * sqrt(round_trip);
    return saturate(film.top + from_below +
                    2.0f * (from_below - entering) * amplitude * (first + amplitude * second));
}

// The film's reflectance is taken at n.v, as the extension says, so it is the same for every l.
SHADING reflectance under_film(reflectance base, thin_film film, real strength)
{
    vec3 f = vec3(film_channel(film, base.f0.x, film.first.x, film.second.x),
                  film_channel(film, base.f0.y, film.first.y, film.second.y),
                  film_channel(film, base.f0.z, film.first.z, film.second.z));
    return mix_reflectance(base, reflectance_of(f, f), strength);
}

#endif
