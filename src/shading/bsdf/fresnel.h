// Fresnel reflectance.
#ifndef SHADING_BSDF_FRESNEL_H
#define SHADING_BSDF_FRESNEL_H

#include "shading/choices.h"
#include "shading/vectors.h"

// Schlick 1994: the weight of F90 in the reflectance.
SHADING real schlick_weight(real cosine)
{
    real x = saturate(1.0f - cosine);
    return square(square(x)) * x;
}

// The same as a spherical Gaussian (Karis 2013, eq. 5).
SHADING real gaussian_weight(real cosine)
{
    return exp2((-5.55473f * cosine - 6.98316f) * cosine);
}

SHADING real fresnel_weight(int term, real cosine)
{
    return term == FRESNEL_SCHLICK ? schlick_weight(cosine) : gaussian_weight(cosine);
}

// F = mix(f0, f90, fresnel_weight).
STRUCT(reflectance)
{
    vec3 f0, f90;
};

SHADING reflectance reflectance_of(vec3 f0, vec3 f90)
{
    reflectance r;
    r.f0 = f0;
    r.f90 = f90;
    return r;
}

SHADING reflectance mix_reflectance(reflectance a, reflectance b, real t)
{
    return reflectance_of(mix3(a.f0, b.f0, t), mix3(a.f90, b.f90, t));
}

SHADING vec3 fresnel(int term, reflectance r, real v_dot_h)
{
    return mix3(r.f0, r.f90, fresnel_weight(term, v_dot_h));
}

// UE4 takes a reflectance under 2 % to mean shadowing, which dims grazing angles too.
SHADING real f90_ue4(vec3 f0)
{
    return saturate(50.0f * f0.y);
}

// The cosine-weighted mean of Schlick's curve.
SHADING vec3 fresnel_mean(reflectance r)
{
    return mix3(r.f0, r.f90, REAL(1.0f / 21.0f));
}

SHADING real f0_between(real ior, real other_ior)
{
    return square((ior - other_ior) / (ior + other_ior));
}

#endif
