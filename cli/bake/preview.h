// The sheet of `burnish bake --preview`.
#ifndef CLI_BAKE_PREVIEW_H
#define CLI_BAKE_PREVIEW_H

#include "burnish/burnish.h"

// Each level and then the irradiance as a cross, above the material chart lit by them. The caller
// releases *sheet, after a failure too.
burnish_status draw_bake_preview(burnish_context *context, const burnish_ibl *ibl,
                                 burnish_image *sheet, burnish_error *error);

#endif
