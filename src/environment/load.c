// Environments from files and from the caller's pixels: settling a picture's layout, and wrapping
// it around the sphere.
#include <stdlib.h>

#include "base/macros.h"
#include "environment/analysis/sanitize.h"
#include "environment/face_files.h"
#include "environment/layout.h"
#include "environment/resample/projection.h"
#include "environment/source_image.h"

// A small projection still gets a cube of this size, so that its light stays where it was.
#define LEAST_PROJECTED_SIZE 128

// A gradient sky is often saved a pixel or a few across.
#define WIDEST_GRADIENT 16
#define GRADIENT_COLUMNS 256

static void repair(burnish_context *context, const char *name, burnish_environment *environment)
{
    repairs counts = {0};
    repair_rows(context, &environment->pixels, environment->width, &counts);
    repair_report(context, name, &counts);
}

static bool make_cube(burnish_context *context, const char *name, burnish_environment *picture)
{
    burnish_layout layout = picture->layout;
    int size = picture->width / MAX(layout_grid_of(layout).across, 1);
    if (layout_is_projected(layout)) {
        int detail = layout == BURNISH_LAYOUT_OPENEXR_CUBE ? size : MAX(size, picture->height) / 2;
        size = cube_size_for(MAX(detail, LEAST_PROJECTED_SIZE));
        repair(context, name, picture);
    }
    cube faces;
    if (!cube_create(size, &faces))
        return false;
    float_rows saved = picture->pixels;
    projection image = {layout, picture->width, picture->height, 0, saved};
    picture->is_cube = true;
    picture->width = size, picture->height = 6 * size;
    picture->pixels = cube_as_rows(&faces);
    rows_fault_in(context, &picture->pixels, size);
    bool has_memory = true;
    if (layout_is_projected(layout)) {
        has_memory = projection_to_cube(context, &image, &faces);
    } else {
        layout_take_faces(context, layout, &saved, &faces);
        repair(context, name, picture);
    }
    free(saved.planes[0]);
    return has_memory;
}

// A bake takes each pixel as a point, so a gradient's light would all come from a few meridians.
static bool widen_gradient(burnish_environment *panorama)
{
    if (panorama->width > WIDEST_GRADIENT || panorama->height < 2 * panorama->width)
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

static burnish_status choose_layout(burnish_environment *picture, burnish_layout asked,
                                    burnish_error *error)
{
    if (picture->is_cube && asked && asked != BURNISH_LAYOUT_CUBE)
        return FAIL(error, BURNISH_ERROR_FORMAT, "holds a cube; leave out --layout");
    if (asked)
        picture->layout = asked;
    if (!picture->layout)
        return layout_from_shape(picture->width, picture->height, &picture->layout, error);
    return layout_check_shape(picture->layout, picture->width, picture->height, error);
}

static burnish_status wrap(burnish_context *context, const char *name, burnish_environment *picture,
                           burnish_layout asked, burnish_error *error)
{
    bool is_guess = !asked && !picture->layout;
    TRY(AT(error, choose_layout(picture, asked, error), "%s", name));
    bool is_panorama = picture->layout == BURNISH_LAYOUT_PANORAMA;
    if (is_panorama && picture->reader && picture->reader->block_rows <= MOST_BAND_ROWS &&
        (int64_t)picture->width * picture->height > MAX_HELD_PIXELS)
        return BURNISH_OK;
    TRY(picture_hold(context, picture, error));
    if (is_panorama || picture->is_cube) {
        repair(context, name, picture);
        return picture->is_cube || widen_gradient(picture) ? BURNISH_OK : FAIL_MEMORY(error);
    }
    if (is_guess)
        TRY(AT(error, layout_check_cross(picture, error), "%s", name));
    return make_cube(context, name, picture) ? BURNISH_OK : FAIL_MEMORY(error);
}

// A square that is named as a face, and has the others beside it, stands for all six.
static burnish_status open_any(burnish_context *context, const char *path, burnish_layout asked,
                               burnish_environment **out, burnish_error *error)
{
    bool is_folder = path_is_folder(path);
    if (!is_folder) {
        TRY(picture_open(context, path, out, error));
        if ((*out)->width != (*out)->height || (asked && asked != BURNISH_LAYOUT_CUBE))
            return BURNISH_OK;
    }
    face_files files;
    TRY(face_files_find(path, &files, error));
    if (!files.count && asked)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "%s: is not named as a cube's face; use px, nx, py, ny, pz and nz", path);
    if (files.count < 2 && !asked && !is_folder)
        return BURNISH_OK;
    burnish_environment_destroy(*out);
    return face_files_read(context, &files, out, error);
}

static burnish_status asked_layout(const burnish_environment_desc *desc, burnish_layout *out,
                                   burnish_error *error)
{
    *out = desc ? desc->layout : BURNISH_LAYOUT_AUTO;
    if (!burnish_layout_name((int)*out))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "unknown layout %d", (int)*out);
    return BURNISH_OK;
}

static burnish_status finish(burnish_context *context, const char *name, burnish_layout asked,
                             burnish_status status, burnish_environment **out, burnish_error *error)
{
    if (status == BURNISH_OK)
        status = wrap(context, name, *out, asked, error);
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
    *out = NULL;
    burnish_layout asked;
    TRY(asked_layout(desc, &asked, error));
    return finish(context, path, asked, open_any(context, path, asked, out, error), out, error);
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
    *out = NULL;
    burnish_layout asked;
    TRY(asked_layout(desc, &asked, error));
    burnish_status status =
        AT(error, picture_from_image(context, image, out, error), "environment");
    return finish(context, "environment", asked, status, out, error);
}
