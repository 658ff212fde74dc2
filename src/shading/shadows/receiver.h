// A point that takes shadows.
#ifndef SHADING_SHADOWS_RECEIVER_H
#define SHADING_SHADOWS_RECEIVER_H

// In the shadow space of lookups.h.
STRUCT(receiver)
{
    vec3 position;
    vec3 geometric_normal;  // The triangle's own normal.
    real terminator_offset; // How far the smooth surface that the vertex normals describe is from
                            // the triangle.
};

#endif
