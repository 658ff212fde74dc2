// The sizes of a bake's maps, and the roughness of each of its mip levels.
#ifndef IBL_BAKE_LEVELS_H
#define IBL_BAKE_LEVELS_H

#include "base/context.h"
#include "burnish/ibl.h"

// Checks `desc`, which may be NULL, and copies it with its defaults filled in.
burnish_status bake_desc_complete(const burnish_environment *environment,
                                  const burnish_bake_desc *desc, burnish_bake_desc *out,
                                  burnish_error *error);

// `desc` is complete.
float level_roughness(const burnish_bake_desc *desc, int level);

#endif
