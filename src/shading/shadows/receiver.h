// A point that takes shadows.
#ifndef SHADING_SHADOWS_RECEIVER_H
#define SHADING_SHADOWS_RECEIVER_H

// In the shadow space of shadow_lookups.h.
STRUCT(receiver)
{
    vec3 position;
    vec3 facet; // The triangle's own normal.
    real bulge; // How far the smooth surface that the vertex normals describe is from the triangle.
};

#endif
