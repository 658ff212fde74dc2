// A bake in memory. It is in Burnish's own axes; export/ converts it to an engine's.
#ifndef IBL_IBL_H
#define IBL_IBL_H

#include <stdatomic.h>

#include "burnish/ibl.h"
#include "environment/cube.h"

// burnish_ibl_destroy() releases a zeroed block and whichever cubes have been created in it.
struct burnish_ibl {
    int level_count;
    cube specular[BURNISH_MAX_LEVELS];   // Each half the size of the one before.
    float roughness[BURNISH_MAX_LEVELS]; // Of each level: from 0, never falling.
    cube irradiance;                     // E / pi
    cube skybox;                         // For backgrounds. Size 0 means that specular[0] serves.
    float skybox_roughness;
    cube sheen[BURNISH_MAX_LEVELS]; // The Charlie lobe, level for level. Size 0 unless asked for.
    float sh_radiance[9][3];
    burnish_light sun; // Intensity 0 unless it was extracted from the maps.

    // Caches of the above that renders make on first use. Each is one block, released with free().
    _Atomic(void *) lookup_maps, sampling_maps;
};

#endif
