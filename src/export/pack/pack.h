// From the floats of a bake to the texels of a file.
#ifndef EXPORT_PACK_PACK_H
#define EXPORT_PACK_PACK_H

#include "environment/cube.h"
#include "export/targets.h"
#include "image/container/container.h"

typedef struct cube_levels {
    const cube *levels;
    const float *roughness;
    int count;
} cube_levels;

// A sun beyond the format's range is clamped as in energy_clamp.h, in the levels where it is sharp.
// In a rough level that would change the lobe, so it is an error, except in RGBD, which no sun
// fits. Release *out with container_close(), after a failure too.
burnish_status pack_cubes(burnish_context *context, cube_levels chain, const target_info *target,
                          texel_format format, container *out, burnish_error *error);

burnish_status pack_lut(burnish_context *context, const burnish_lut_desc *desc, container *out,
                        burnish_error *error);

#endif
