// Releasing a bake, and viewing its maps.
#include "ibl/ibl.h"

#include <stdlib.h>
#include <string.h>

void burnish_ibl_destroy(burnish_ibl *ibl)
{
    if (!ibl)
        return;
    for (int level = 0; level < BURNISH_MAX_LEVELS; level++) {
        cube_destroy(&ibl->specular[level]);
        cube_destroy(&ibl->sheen[level]);
    }
    cube_destroy(&ibl->irradiance);
    cube_destroy(&ibl->skybox);
    free(ibl->lookup_maps);
    free(ibl->sampling_maps);
    free(ibl);
}

static burnish_cube view_of(const cube *map, float roughness)
{
    return (burnish_cube){map->size, roughness, {map->planes[0], map->planes[1], map->planes[2]}};
}

void burnish_ibl_get_maps(const burnish_ibl *ibl, burnish_ibl_maps *out)
{
    static const burnish_ibl empty;
    if (!out)
        return;
    ibl = ibl ? ibl : &empty;
    *out = (burnish_ibl_maps){.level_count = ibl->level_count,
                              .irradiance = view_of(&ibl->irradiance, 1),
                              .skybox = view_of(&ibl->skybox, ibl->skybox_roughness),
                              .sun = ibl->sun};
    for (int level = 0; level < ibl->level_count; level++) {
        out->specular[level] = view_of(&ibl->specular[level], ibl->roughness[level]);
        out->sheen[level] = view_of(&ibl->sheen[level], ibl->roughness[level]);
    }
    memcpy(out->sh_radiance, ibl->sh_radiance, sizeof out->sh_radiance);
}
