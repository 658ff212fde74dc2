// Checking the environments of a light file's probes, and baking them.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "burnish/export.h"
#include "environment/face_files.h"
#include "ibl/ibl.h"
#include "image/file.h"
#include "scene/import/lights/light_file.h"

#define MAX_BAKED_TEXELS (1 << 26)    // Over the faces of all the bakes: about 1 GiB.
#define MAX_PANORAMA_PIXELS (1 << 30) // Each bake reads its own.

// A file that is missing is reported when it is read.
static burnish_status check_inside(const confinement *allowed, const char *path,
                                   burnish_error *error)
{
    char *real;
    burnish_status status = confinement_resolve(allowed, path, &real, error);
    free(real);
    return status == BURNISH_ERROR_IO ? BURNISH_OK : status;
}

// Any file of a baked folder may be a link.
static burnish_status check_folder(const confinement *allowed, const char *path,
                                   burnish_error *error)
{
    folder_listing names;
    if (!fs_list(allowed->context, path, &names))
        return FAIL(error, BURNISH_ERROR_IO, "%s: cannot list: %s", path, strerror(errno));
    burnish_status status = BURNISH_OK;
    for (size_t i = 0; status == BURNISH_OK && i < names.count; i++) {
        char inner[PATH_MAX + NAME_MAX];
        snprintf(inner, sizeof inner, "%s/%s", path, names.items[i]);
        status = check_inside(allowed, inner, error);
    }
    folder_listing_destroy(&names);
    return status;
}

// What is wrong with an image shows when it is loaded.
static burnish_status count_pixels(burnish_context *context, const char *path, size_t *total,
                                   burnish_error *error)
{
    int width, height;
    burnish_status status = image_read_size(context, path, &width, &height, NULL);
    *total += status == BURNISH_OK ? (size_t)width * height : 0;
    return status == BURNISH_ERROR_MEMORY ? FAIL_MEMORY(error) : BURNISH_OK;
}

// One face of a cube, or its folder, stands for all six.
static burnish_status check_images(const confinement *allowed, const char *path, size_t *pixels,
                                   burnish_error *error)
{
    face_files faces;
    TRY(face_files_find(allowed->context, path, &faces, error));
    if (faces.count < 6)
        return count_pixels(allowed->context, path, pixels, error);
    for (int face = 0; face < 6; face++) {
        TRY(check_inside(allowed, faces.paths[face], error));
        TRY(count_pixels(allowed->context, faces.paths[face], pixels, error));
    }
    return BURNISH_OK;
}

static burnish_status check_sources(const confinement *allowed, const probe_source *sources,
                                    size_t count, burnish_error *error)
{
    size_t texels = 0, pixels = 0;
    for (const probe_source *each = sources; each < sources + count; each++) {
        texels += each->is_baked ? 0 : cube_texels(each->bake.face_size);
        if (each->is_baked)
            TRY(check_folder(allowed, each->path, error));
        else if (!burnish_environment_is_builtin(each->path))
            TRY(check_images(allowed, each->path, &pixels, error));
    }
    if (texels > MAX_BAKED_TEXELS)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "come to %zu texels, but the limit is %d; lower their \"face_size\"", texels,
                    MAX_BAKED_TEXELS);
    if (pixels > MAX_PANORAMA_PIXELS)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "their bakes read %zu pixels, but the limit is %d; use smaller panoramas",
                    pixels, MAX_PANORAMA_PIXELS);
    return BURNISH_OK;
}

typedef struct probe_bake_work {
    burnish_context *context;
    probe_source *sources;
} probe_bake_work;

static burnish_status bake_source(void *data, size_t index, burnish_error *error)
{
    burnish_context *context = ((const probe_bake_work *)data)->context;
    probe_source *source = &((const probe_bake_work *)data)->sources[index];
    if (source->is_baked) {
        TRY(burnish_ibl_load(context, source->path, &source->ibl, error));
        if (source->ibl->sun.intensity > 0)
            context_warn(context,
                         "%s: a probe does not bring back an extracted sun; add it as a light, "
                         "or bake without --extract-sun",
                         source->path);
        return BURNISH_OK;
    }
    burnish_environment *environment;
    TRY(burnish_environment_is_builtin(source->path)
            ? burnish_environment_builtin(context, source->path, &environment, error)
            : burnish_environment_load(context, source->path, NULL, &environment, error));
    burnish_status status =
        burnish_ibl_bake(context, environment, &source->bake, &source->ibl, error);
    burnish_environment_destroy(environment);
    return status;
}

burnish_status probe_sources_load(const confinement *allowed, probe_source *sources, size_t count,
                                  burnish_error *error)
{
    TRY(AT(error, check_sources(allowed, sources, count, error), "probes"));
    probe_bake_work work = {allowed->context, sources};
    return burnish_context_run(work.context, count, bake_source, &work, error);
}
