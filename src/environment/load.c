// Loading an environment: decides the layout of the source image, and converts it to a panorama or
// a cube.
#include <stdlib.h>

#include "base/stream/memory_fs.h"
#include "environment/analysis/sanitize.h"
#include "environment/face_files.h"
#include "environment/layout.h"
#include "environment/resample/projection.h"
#include "environment/source_image.h"

// Even a small projection is resampled to a cube of this size, so that its light is not displaced.
#define MIN_PROJECTED_SIZE 128

// A gradient sky is often saved only a few pixels wide. Its columns are then repeated.
#define MAX_GRADIENT_WIDTH 16
#define GRADIENT_COLUMNS 256

static void sanitize(burnish_context *context, const char *name, burnish_environment *environment)
{
    invalid_counts counts = {0};
    sanitize_rows(context, &environment->pixels, environment->width, &counts);
    sanitize_report(context, name, &counts);
}

static bool make_cube(burnish_context *context, const char *name, burnish_environment *source)
{
    burnish_layout layout = source->layout;
    int size = source->width / MAX(layout_grid_of(layout).across, 1);
    if (layout_is_projected(layout)) {
        int detail = layout == BURNISH_LAYOUT_OPENEXR_CUBE ? size : MAX(size, source->height) / 2;
        size = cube_size_for(MAX(detail, MIN_PROJECTED_SIZE));
        sanitize(context, name, source);
    }
    cube faces;
    if (!cube_create(size, &faces))
        return false;
    float_rows saved = source->pixels;
    projection image = {layout, source->width, source->height, 0, saved};
    source->is_cube = true;
    source->width = size, source->height = 6 * size;
    source->pixels = cube_as_rows(&faces);
    rows_fault_in(context, &source->pixels, size);
    bool has_memory = true;
    if (layout_is_projected(layout)) {
        has_memory = projection_to_cube(context, &image, &faces);
    } else {
        layout_extract_faces(context, layout, &saved, &faces);
        sanitize(context, name, source);
    }
    free(saved.planes[0]);
    return has_memory;
}

// A bake takes each pixel as a point, so a gradient's light would all come from a few meridians.
static bool widen_gradient(burnish_environment *panorama)
{
    if (panorama->width > MAX_GRADIENT_WIDTH || panorama->height < 2 * panorama->width)
        return true;
    int copies = GRADIENT_COLUMNS / panorama->width;
    float_rows wide;
    if (!rows_create(copies * panorama->width, panorama->height, &wide))
        return false;
    panorama->width *= copies;
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < panorama->width * panorama->height; i++)
            wide.planes[c][i] = panorama->pixels.planes[c][i / copies];
    free(panorama->pixels.planes[0]);
    panorama->pixels = wide;
    return true;
}

static burnish_status choose_layout(burnish_environment *source, burnish_layout requested,
                                    burnish_error *error)
{
    if (!burnish_layout_name((int)requested))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "unknown layout %d", (int)requested);
    if (source->is_cube && requested && requested != BURNISH_LAYOUT_CUBE)
        return FAIL(error, BURNISH_ERROR_FORMAT, "holds a cube; leave out --layout");
    if (requested)
        source->layout = requested;
    if (!source->layout)
        return layout_from_shape(source->width, source->height, &source->layout, error);
    return layout_check_shape(source->layout, source->width, source->height, error);
}

static burnish_status apply_layout(burnish_context *context, const char *name,
                                   burnish_environment *source, burnish_layout requested,
                                   burnish_error *error)
{
    bool is_guess = !requested && !source->layout;
    TRY(AT(error, choose_layout(source, requested, error), "%s", name));
    bool is_panorama = source->layout == BURNISH_LAYOUT_PANORAMA;
    if (is_panorama && source->reader && source->reader->block_rows <= MAX_BAND_ROWS &&
        (int64_t)source->width * source->height > MAX_RESIDENT_PIXELS)
        return input_keep(&source->reader->file, error); // It is streamed after the load returns.
    TRY(source_image_read(context, source, error));
    if (is_panorama || source->is_cube) {
        sanitize(context, name, source);
        return source->is_cube || widen_gradient(source) ? BURNISH_OK : FAIL_MEMORY(error);
    }
    if (is_guess)
        TRY(AT(error, layout_check_cross(source, error), "%s", name));
    return make_cube(context, name, source) ? BURNISH_OK : FAIL_MEMORY(error);
}

// A square image that is named like a cube face, with the others beside it, loads all six.
static burnish_status open_any(burnish_context *context, const char *path, burnish_layout requested,
                               burnish_environment **out, burnish_error *error)
{
    bool is_folder = fs_is_folder(context, path);
    if (!is_folder) {
        TRY(source_image_open(context, path, out, error));
        if ((*out)->width != (*out)->height || (requested && requested != BURNISH_LAYOUT_CUBE))
            return BURNISH_OK;
    }
    face_files files;
    TRY(face_files_find(context, path, &files, error));
    if (!files.count && requested)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "%s: is not named as a cube's face; use px, nx, py, ny, pz and nz", path);
    if (files.count < 2 && !requested && !is_folder)
        return BURNISH_OK;
    burnish_environment_destroy(*out);
    return face_files_read(context, &files, out, error);
}

static burnish_status finish(burnish_context *context, const char *name, burnish_layout requested,
                             burnish_status status, burnish_environment **out, burnish_error *error)
{
    if (status == BURNISH_OK)
        status = apply_layout(context, name, *out, requested, error);
    if (status != BURNISH_OK) {
        burnish_environment_destroy(*out);
        *out = NULL;
    }
    return status;
}

burnish_status burnish_environment_load(burnish_context *context, const char *path,
                                        const burnish_environment_desc *desc,
                                        burnish_environment **out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, path);
    const burnish_layout requested = desc ? desc->layout : BURNISH_LAYOUT_AUTO;
    return finish(context, path, requested, open_any(context, path, requested, out, error), out,
                  error);
}

burnish_status burnish_environment_load_memory(burnish_context *context, const burnish_file *files,
                                               size_t count, const burnish_environment_desc *desc,
                                               burnish_environment **out, burnish_error *error)
{
    CLEAR_OUT(out);
    memory_fs fs;
    TRY(memory_fs_for_reading(context, files, count, &fs, error));
    return burnish_environment_load(&fs.context, fs.first_path, desc, out, error);
}

burnish_status burnish_environment_open(burnish_context *context, const char *name,
                                        const burnish_environment_desc *desc,
                                        burnish_environment **out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, name);
    return burnish_environment_is_builtin(name)
               ? burnish_environment_builtin(context, name, out, error)
               : burnish_environment_load(context, name, desc, out, error);
}

burnish_status burnish_environment_create(burnish_context *context, const burnish_image *image,
                                          const burnish_environment_desc *desc,
                                          burnish_environment **out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, image);
    const burnish_layout requested = desc ? desc->layout : BURNISH_LAYOUT_AUTO;
    burnish_status status =
        AT(error, source_image_create(context, image, out, error), "environment");
    return finish(context, "environment", requested, status, out, error);
}
