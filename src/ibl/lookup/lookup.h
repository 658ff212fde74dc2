// A bake in the form that the CPU renderer reads; lookup_lanes.h does the reading.
#ifndef IBL_LOOKUP_LOOKUP_H
#define IBL_LOOKUP_LOOKUP_H

#include "base/geometry.h"
#include "ibl/ibl.h"

#define CUBEMAP_MAX_LEVELS 16 // The size of a lane lookup table.

// A cube map with its mip levels. Every face has a border of one texel from its
// neighbors, so that filtering has no seams and no special cases. A texel is two words that hold
// the top 21 bits of three floats: the whole range of a float, and one load for two texels.
typedef struct packed_cubemap {
    uint32_t *words;
    int size, level_count;
    int32_t level_start[CUBEMAP_MAX_LEVELS]; // In texels.
} packed_cubemap;

// Lays the levels out from `words`, and returns how many words they take. `words` may be NULL.
size_t cubemap_layout(packed_cubemap *chain, int size, int level_count, uint32_t *words);
void cubemap_fill(burnish_context *context, const packed_cubemap *chain, int level,
                  const cube *source);

// Packs one row, counted through all the faces.
DECLARE_KERNEL(void, pack_cube_row, (const cube *source, int row, uint32_t *out));

typedef struct lookup_maps {
    packed_cubemap specular, irradiance;
    packed_cubemap background; // The skybox, or else the same as `specular`.
    // The level for a roughness is the sum of saturate((alpha - start) * rate) over the steps.
    float step_start[BURNISH_MAX_LEVELS], step_rate[BURNISH_MAX_LEVELS];
    float harmonics[9][3]; // Of E / pi, with the constants of the basis folded in.
} lookup_maps;

// The maps belong to `ibl`, and are made by the first call. NULL when memory runs out.
const lookup_maps *ibl_lookup_maps(burnish_context *context, const burnish_ibl *ibl);

// An importance-sampled direction, and the radiance from it.
typedef struct importance_sample {
    float direction[3], radiance[3];
} importance_sample;

// An environment as one frame sees it.
typedef struct environment_view {
    const lookup_maps *maps;
    float rotation_cos, rotation_sin; // Of its rotation about +Y.
    bool use_harmonics;
    // Only for the integrators that sample; see sampling.h.
    const packed_cubemap *radiance;
    importance_sample *points;
    int point_count;
    float point_density;
} environment_view;

// From the bake's axes to the world's.
static inline dvec3 environment_to_world(const environment_view *sky, dvec3 d)
{
    return (dvec3){sky->rotation_cos * d.x + sky->rotation_sin * d.z, d.y,
                   sky->rotation_cos * d.z - sky->rotation_sin * d.x};
}

#endif
