// The levels of a bake.
#ifndef IBL_BAKE_LEVELS_H
#define IBL_BAKE_LEVELS_H

#include "base/context.h"
#include "burnish/ibl.h"

// Checks `desc`, which may be NULL, and copies it with its defaults filled in.
burnish_status bake_desc_complete(const burnish_bake_desc *desc, burnish_bake_desc *out,
                                  burnish_error *error);

burnish_status check_turn_and_exposure(float rotation_rad, float exposure_ev, burnish_error *error);

// `desc` is complete.
float level_roughness(const burnish_bake_desc *desc, int level);

#endif
