// Evaluating a compiled material at a batch of points.
#ifndef RENDER_SURFACE_MATERIAL_H
#define RENDER_SURFACE_MATERIAL_H

#include "render/surface/batch.h"
#include "shading/prelude_lanes.h"

#include "shading/bsdf/material.h"

// A material by name, as the shading model reads it, and by number, as it is filled in.
typedef union material_lanes {
    material m;
    real parameters[PARAMETER_COUNT + 1];
} material_lanes;

// Fills the first `parameter_count` reals of one material for each vector of the batch.
void KERNEL(evaluate_materials)(const material_set *set, const compiled_material *compiled,
                                const surface_batch *in, material_lanes out[BATCH / LANES]);

#endif
