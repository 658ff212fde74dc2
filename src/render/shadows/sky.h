// An environment clustered into a few dozen directional lights, each of which gets a shadow map.
#ifndef RENDER_SHADOWS_SKY_H
#define RENDER_SHADOWS_SKY_H

#include "environment/cube.h"
#include "render/lighting/shadow_maps.h"

typedef struct sky_lights {
    shadow_light_record lights[MAX_SKY_LIGHTS]; // With their direction, spread and color.
    int sun_count, count;                       // The suns come first.
    float flux;
} sky_lights;

// False when memory runs out. A black sky has no lights.
bool cluster_sky(burnish_context *context, const cube *radiance, float rotation_rad,
                 sky_lights *out);

// For each column of a face, sums over rows [first, end): the flux in red, green and blue, then the
// gray flux times each coordinate of its direction along the face's right, down and normal.
#define FLUX_SUMS 6
DECLARE_KERNEL(void, sum_flux_columns,
               (const cube *radiance, int face, int first, int end, float *const sums[FLUX_SUMS]));

#define CELLS_ACROSS 32
#define MAX_CELLS (6 * CELLS_ACROSS * CELLS_ACROSS)

// Which light each cell of the sky is nearest to.
typedef struct cell_clusters {
    int count;
    float direction[3][MAX_CELLS];
    float cosine[MAX_CELLS];
    int32_t owner[MAX_CELLS];
} cell_clusters;

// Gives a light the cells that are nearer to it than to their owners. It keeps to its own side
// of the horizon, since a floor hides all of one side and none of the other.
DECLARE_KERNEL(void, assign_cells, (cell_clusters * clusters, const float direction[3], int light));

#endif
