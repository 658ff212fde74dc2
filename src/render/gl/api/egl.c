#include "render/gl/api/egl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/platform/system.h"

#define MAX_DEVICES 64
#define ADVICE "install a driver (Debian: libegl1, and libegl-mesa0 or the card's), or use the CPU"

struct headless {
    PFNEGLGETPROCADDRESSPROC find;
    EGLDisplay display;
    EGLContext context;
};

#define EGL(device, name) ((__typeof__(egl##name) *)(device)->find("egl" #name))

static bool has_context(headless *device, EGLDeviceEXT hardware)
{
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     4,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     5,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)device->find("eglGetPlatformDisplayEXT");
    device->display = get_display(EGL_PLATFORM_DEVICE_EXT, hardware, NULL);
    EGLConfig config;
    EGLint count = 0;
    if (!device->display || !EGL(device, Initialize)(device->display, NULL, NULL) ||
        !EGL(device, BindAPI)(EGL_OPENGL_API) ||
        !EGL(device, ChooseConfig)(device->display, wanted, &config, 1, &count) || !count)
        return false;
    device->context = EGL(device, CreateContext)(device->display, config, EGL_NO_CONTEXT, version);
    return device->context;
}

static bool is_software(const headless *device, EGLDeviceEXT hardware)
{
    const char *extensions =
        ((PFNEGLQUERYDEVICESTRINGEXTPROC)device->find("eglQueryDeviceStringEXT"))(hardware,
                                                                                  EGL_EXTENSIONS);
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static burnish_status open_chosen(headless *device, const EGLDeviceEXT *all, int count,
                                  const char *choice, burnish_error *error)
{
    char *end;
    long index = strtol(choice, &end, 10);
    if (*end || index < 0 || index >= count)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "BURNISH_GPU is '%s', but EGL's devices are numbered from 0 to %d", choice,
                    count - 1);
    if (!has_context(device, all[index]))
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "EGL's device %ld has no OpenGL 4.5; set BURNISH_GPU to another", index);
    return BURNISH_OK;
}

static burnish_status open_best(headless *device, burnish_error *error)
{
    // Drivers keep threads and exit handlers, so the library is never unloaded.
    void *library = library_open("libEGL.so.1");
    device->find =
        library ? (PFNEGLGETPROCADDRESSPROC)library_symbol(library, "eglGetProcAddress") : NULL;
    if (!device->find)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "no GPU: libEGL.so.1 is missing; " ADVICE);

    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)device->find("eglQueryDevicesEXT");
    EGLDeviceEXT all[MAX_DEVICES];
    EGLint count = 0;
    if (!query || !query(MAX_DEVICES, all, &count) || !count)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "no GPU: EGL has no devices; " ADVICE);
    const char *choice = getenv("BURNISH_GPU");
    if (choice && *choice)
        return open_chosen(device, all, count, choice, error);
    for (int takes_software = 0; takes_software < 2; takes_software++)
        for (int i = 0; i < count; i++)
            if (is_software(device, all[i]) == takes_software && has_context(device, all[i]))
                return BURNISH_OK;
    return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "no GPU: no device has OpenGL 4.5; " ADVICE);
}

burnish_status headless_open(headless **out, burnish_gpu_desc *desc, burnish_error *error)
{
    *out = NULL;
    headless device = {0};
    TRY(open_best(&device, error));
    *out = memory_copy(&device, 1, sizeof device);
    if (!*out) {
        EGL(&device, DestroyContext)(device.display, device.context);
        return FAIL_MEMORY(error);
    }
    headless_make_current(*out);
    desc->find_function = device.find;
    return BURNISH_OK;
}

// The display stays initialized, since every user of the device in this process has the same one.
void headless_close(headless *device)
{
    if (!device)
        return;
    EGL(device, MakeCurrent)(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    EGL(device, DestroyContext)(device->display, device->context);
    free(device);
}

void headless_make_current(const headless *device)
{
    if (EGL(device, GetCurrentContext)() != device->context)
        EGL(device, MakeCurrent)(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, device->context);
}
