// What a caller may ask of a render: the names of its choices, and the checks on them.
#ifndef RENDER_SETTINGS_H
#define RENDER_SETTINGS_H

#include "burnish/render.h"

typedef struct debug_view {
    const char *name;
    bool is_light; // It is exposed and tone-mapped.
    bool is_color; // It is encoded in sRGB.
} debug_view;

extern const debug_view debug_views[]; // One for each burnish_debug_view.

burnish_status settings_check(const burnish_render_desc *desc, burnish_error *error);
// *out is the target with its row_bytes filled in.
burnish_status target_check(const burnish_image *target, burnish_image *out, burnish_error *error);

#endif
