// What a footprint needs to know of a texture and its sampler. This file needs no prelude.
#ifndef RENDER_PREPARE_FILTERING_GLSL_H
#define RENDER_PREPARE_FILTERING_GLSL_H

// The flags are ints so that a uniform block can hold it as it is.
struct filtering {
    float width, height, last_level;
    int has_levels, blends_levels, is_anisotropic;
};
#ifdef __STDC__
typedef struct filtering filtering;
#endif

#endif
