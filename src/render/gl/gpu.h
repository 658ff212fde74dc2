// The GPU back end's entries for the renderer. They are those of burnish/gpu.h, but each call names
// the context whose threads and time limit apply.
#ifndef RENDER_GL_GPU_H
#define RENDER_GL_GPU_H

#include "burnish/gpu.h"

burnish_status gpu_submit(burnish_context *context, burnish_gpu *gpu,
                          const burnish_render_desc *desc, const burnish_image *shape,
                          burnish_error *error);
burnish_status gpu_render_passes(burnish_context *context, burnish_gpu *gpu,
                                 const burnish_camera *camera, const burnish_image *targets,
                                 burnish_error *error);

#endif
