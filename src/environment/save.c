// Converting an environment to an image in memory, or to files.
#include <stdio.h>
#include <string.h>

#include "base/pages.h"
#include "base/stream/memory_fs.h"
#include "environment/face_files.h"
#include "environment/resample/convert.h"
#include "image/container/container.h"
#include "image/encode.h"

#define BAND_ROWS 128

_Static_assert(BAND_ROWS % BAND_ALIGNMENT == 0, "an encoder must take the bands");

typedef struct save_work {
    burnish_context *context;
    const char *path, *extension;
    const container_type *container; // One of these two, or neither for no file.
    const image_codec *type;
    conversion plan;
    bool is_faces;        // Each face goes to a file of its own.
    burnish_image pixels; // The rows that are written at once.
    size_t clipped;
    image_writer to;
    output files[6];
} save_work;

static burnish_status save_container(save_work *all, burnish_error *error)
{
    const burnish_image *pixels = &all->pixels;
    int faces = all->plan.layout == BURNISH_LAYOUT_CUBE ? 6 : 1;
    container map = {TEXEL_RGBA32F,
                     pixels->width,
                     pixels->height / faces,
                     faces,
                     1,
                     .row_bytes = {pixels->row_bytes}};
    for (int face = 0; face < faces; face++)
        map.texels[0][face] = image_row(pixels, face * map.height);
    TRY(output_open(all->context, all->path, all->files, error));
    return all->container->write(&map, (container_extras){0}, all->files, error);
}

static burnish_status open_image(save_work *all, int index, burnish_error *error)
{
    char path[PATH_MAX + 8];
    snprintf(path, sizeof path, "%.*s%s%s%s", (int)(all->extension - all->path), all->path,
             all->is_faces ? "_" : "", all->is_faces ? face_words[index] : "", all->extension);
    const conversion *plan = &all->plan;
    all->to = (image_writer){all->context, &all->files[index], plan->width,
                             all->is_faces ? plan->width : plan->height,
                             .is_cube = plan->layout == BURNISH_LAYOUT_OPENEXR_CUBE};
    return output_open(all->context, path, &all->files[index], error);
}

static burnish_status write_band(void *data, const float_rows *band, burnish_error *error)
{
    save_work *all = data;
    const int top = band->first % all->pixels.height, end = band->first + band->count;
    burnish_image part = image_rows(&all->pixels, top, band->count);
    all->clipped += rows_to_image(all->context, band, &part);
    if (!all->type || (end % all->pixels.height && end < all->plan.height))
        return BURNISH_OK;
    if (all->is_faces || band->first == top)
        TRY(open_image(all, band->first / all->pixels.height, error));
    part = image_rows(&all->pixels, 0, top + band->count);
    return image_writer_add(&all->to, all->type, &part, error);
}

static burnish_status convert(save_work *all, burnish_error *error)
{
    const conversion *plan = &all->plan;
    all->is_faces = all->type && plan->layout == BURNISH_LAYOUT_CUBE;
    const int band_rows = all->is_faces ? plan->width : MIN(BAND_ROWS, plan->height);
    const bool is_whole = !all->is_faces && !(all->type && all->type->write_band);
    TRY(burnish_image_create(plan->width, is_whole ? plan->height : band_rows,
                             all->type ? all->type->format : BURNISH_PIXELS_RGBA32F, &all->pixels,
                             error));
    pages_fault_in(all->context, all->pixels.pixels, all->pixels.row_bytes * all->pixels.height);
    return conversion_run(all->context, plan, band_rows, write_band, all, error);
}

burnish_status burnish_environment_to_image(burnish_context *context,
                                            const burnish_environment *environment,
                                            const burnish_convert_desc *desc, burnish_image *out,
                                            burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, environment);
    save_work all = {.context = context};
    TRY(conversion_plan(environment, desc ? desc : &(burnish_convert_desc){0}, &all.plan, error));
    burnish_status status = convert(&all, error);
    if (status != BURNISH_OK)
        burnish_image_destroy(&all.pixels);
    *out = all.pixels;
    return status;
}

static burnish_status save(save_work *all, const burnish_environment *environment,
                           burnish_convert_desc desc, burnish_error *error)
{
    all->extension = strrchr(all->path, '.');
    all->container = container_type_for(all->path);
    if (!all->container && image_codec_for_path(all->path, &all->type, NULL) != BURNISH_OK)
        return FAIL(
            error, BURNISH_ERROR_ARGUMENT,
            "%s: unknown type; end the name in .exr, .hdr, .ktx2, .ktx, .dds, .png, .jpg or .webp",
            all->path);
    if (all->container && !desc.layout)
        desc.layout = BURNISH_LAYOUT_CUBE;
    TRY(conversion_plan(environment, &desc, &all->plan, error));
    TRY(convert(all, error));
    return all->container ? save_container(all, error) : BURNISH_OK;
}

burnish_status burnish_environment_save(burnish_context *context,
                                        const burnish_environment *environment,
                                        const burnish_convert_desc *desc, const char *path,
                                        burnish_error *error)
{
    REQUIRE(context, environment, path);
    save_work all = {.context = context, .path = path};
    burnish_status status =
        save(&all, environment, desc ? *desc : (burnish_convert_desc){0}, error);
    status = output_finish(all.files, COUNT_OF(all.files), status, error);
    if (status == BURNISH_OK && all.clipped)
        context_warn(context,
                     "%s: %zu pixels were brighter than white and lost light; use .exr or .hdr to "
                     "keep it",
                     path, all.clipped);
    burnish_image_destroy(&all.pixels);
    return status;
}

burnish_status burnish_environment_save_memory(burnish_context *context,
                                               const burnish_environment *environment,
                                               const burnish_convert_desc *desc, const char *name,
                                               burnish_files *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, name);
    memory_fs fs;
    memory_fs_for_writing(context, &fs);
    return memory_fs_finish(
        &fs, burnish_environment_save(&fs.context, environment, desc, name, error), out);
}
