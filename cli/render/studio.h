// What all the models of a run share. It is made once, and only read from then on.
#ifndef CLI_RENDER_STUDIO_H
#define CLI_RENDER_STUDIO_H

#include "render/output_names.h"

typedef struct studio {
    burnish_context *context;
    const render_settings *settings;
    output_names names;
    burnish_transforms cameras; // Of --cameras.
    burnish_ibl *ibl;
    burnish_light_set *light_set;
    burnish_gpu *gpu; // NULL on the CPU.
} studio;

#endif
