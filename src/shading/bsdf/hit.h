// The geometry of a point that is being shaded.
#ifndef SHADING_BSDF_HIT_H
#define SHADING_BSDF_HIT_H

#include "shading/vectors.h"

// In world space. On the back of a double-sided surface, the whole frame is reversed.
STRUCT(hit)
{
    vec3 position;
    vec3 v;
    basis frame;          // n has unit length. t and b are MikkTSpace's, or zero.
    real normal_variance; // The variance of the normal over the pixel.
    real mesh_scale;      // Meters per unit of the mesh.
};

#endif
