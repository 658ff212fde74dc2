// Resampling by area between a cube and any other projection of the sphere.
//
// Each pixel of the projection becomes one or more quads of great arcs, which are straight lines on
// the cube's faces, so its overlap with each texel is exact. Neighbors share their corners: no
// light is lost or counted twice, however small a sun is.
#ifndef ENVIRONMENT_RESAMPLE_PROJECTION_H
#define ENVIRONMENT_RESAMPLE_PROJECTION_H

#include "environment/environment.h"

typedef struct projection {
    // A panorama, an angular or octahedral map, or one of the two cubes with its faces stacked.
    burnish_layout layout;
    int width, height;
    double rotation_rad; // Applied to the direction of each pixel.
    float_rows rows;     // Every row of a source, or the band to fill of a result.
} projection;

// Each fills its last argument, and is false when memory runs out.
bool projection_to_cube(burnish_context *context, const projection *image, const cube *out);
bool projection_from_cube(burnish_context *context, const cube *faces, float scale,
                          const projection *out);

// The rest is shared with the kernels.

typedef struct projection_plan {
    const projection *image;
    const cube *faces;
    float scale;
    int subdivisions;    // Each pixel is split into this many quads each way, to follow its curves.
    int chart_height;    // Of a face, or of the whole image.
    cube_face frames[6]; // Of each chart.
    size_t corner_floats; // In one coordinate of a row of corners.
} projection_plan;

// `scratch` starts with two rows of corners. Then come four floats for each texel of the face, or
// for each quad of the row.
DECLARE_KERNEL(void, project_to_face, (const projection_plan *all, int face, float *scratch));
DECLARE_KERNEL(void, project_to_row, (const projection_plan *all, int row, float *scratch));

#endif
