// The whole of the GPU's interface, in a build without OpenGL's headers. No device is ever made.
#include "base/error.h"
#include "render/gl/gpu.h"

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

static burnish_status absent(burnish_error *error)
{
    return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                "this build has no GPU back end; use the CPU, or install the headers of OpenGL and "
                "EGL (Debian: libegl-dev) and build again");
}

burnish_status burnish_gpu_create(burnish_context *context, const burnish_gpu_desc *desc,
                                  burnish_gpu **out, burnish_error *error)
{
    CLEAR_OUT(out);
    return absent(error);
}

void burnish_gpu_destroy(burnish_gpu *gpu)
{
}

const char *burnish_gpu_name(const burnish_gpu *gpu)
{
    return NULL;
}

bool burnish_gpu_is_software(const burnish_gpu *gpu)
{
    return false;
}

#define ABSENT(name, ...)                                  \
    burnish_status name(__VA_ARGS__, burnish_error *error) \
    {                                                      \
        return absent(error);                              \
    }

ABSENT(burnish_gpu_set_scene, burnish_gpu *gpu, const burnish_scene *scene)
ABSENT(burnish_gpu_update_pose, burnish_gpu *gpu)
ABSENT(burnish_gpu_set_ibl, burnish_gpu *gpu, const burnish_ibl *ibl)
ABSENT(burnish_gpu_submit, burnish_gpu *gpu, const burnish_render_desc *desc,
       const burnish_image *shape)
ABSENT(burnish_gpu_collect, burnish_gpu *gpu, const burnish_image *target)
ABSENT(burnish_gpu_render, burnish_gpu *gpu, const burnish_render_desc *desc,
       const burnish_image *target)
ABSENT(burnish_gpu_render_passes, burnish_gpu *gpu, const burnish_camera *camera,
       const burnish_image targets[BURNISH_PASS_COUNT])
ABSENT(burnish_gpu_draw, burnish_gpu *gpu, const burnish_render_desc *desc,
       const burnish_image *shape, unsigned *texture_name)
ABSENT(gpu_submit, burnish_context *context, burnish_gpu *gpu, const burnish_render_desc *desc,
       const burnish_image *shape)
ABSENT(gpu_render_passes, burnish_context *context, burnish_gpu *gpu, const burnish_camera *camera,
       const burnish_image *targets)
// NOLINTEND(misc-unused-parameters)
