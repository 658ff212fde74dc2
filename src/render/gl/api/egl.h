// An OpenGL 4.5 context with no window, through EGL's devices.
#ifndef RENDER_GL_API_EGL_H
#define RENDER_GL_API_EGL_H

#include "burnish/gpu.h"

typedef struct headless headless;

// Leaves the context current, and says in `desc` how to find its functions. The caller owns *out,
// which is NULL on failure.
burnish_status headless_open(headless **out, burnish_gpu_desc *desc, burnish_error *error);
void headless_close(headless *device);

void headless_make_current(const headless *device);

#endif
