// Environments as images and as files.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/macros.h"
#include "ibl/convert.h"
#include "ibl/face_files.h"
#include "image/container.h"
#include "image/encode.h"

// Copies `height` rows from row `first` on. Returns how many pixels were too bright for bytes.
static size_t fill_pixels(isa set, const projection *from, int first, const burnish_image *out)
{
    size_t clipped = 0;
    for (int y = 0; y < out->height; y++) {
        size_t start = (size_t)(first + y) * from->width;
        const float *rgba[4] = {from->planes[0] + start, from->planes[1] + start,
                                from->planes[2] + start};
        uint8_t *row = (uint8_t *)out->pixels + y * out->row_bytes;
        if (out->format == BURNISH_PIXELS_RGBA32F)
            PICK_KERNEL(set, texels_pack)(TEXEL_RGBA32F, rgba, out->width, row);
        else
            clipped += PICK_KERNEL(set, convert_to_bytes)(rgba, out->width, row);
    }
    return clipped;
}

burnish_status burnish_environment_to_image(burnish_context *context,
                                            const burnish_environment *environment,
                                            const burnish_convert_desc *desc, burnish_image *out,
                                            burnish_error *error)
{
    *out = (burnish_image){0};
    projection image;
    burnish_status status = environment_convert(
        context, environment, desc ? desc : &(burnish_convert_desc){0}, &image, error);
    if (status == BURNISH_OK)
        status =
            burnish_image_create(image.width, image.height, BURNISH_PIXELS_RGBA32F, out, error);
    if (status == BURNISH_OK)
        fill_pixels(context->isa, &image, 0, out);
    free(image.planes[0]);
    return status;
}

typedef struct saving {
    burnish_context *context;
    const char *path, *extension;
    const struct container_type *container; // NULL for an image.
    burnish_pixel_format format;
    projection image;
    burnish_image pixels;
    size_t clipped;
    output files[6];
} saving;

static burnish_status write_ktx2(saving *all, const container *map, burnish_error *error)
{
    return ktx2_write(all->context, map, false, all->files, error);
}

static burnish_status write_ktx1(saving *all, const container *map, burnish_error *error)
{
    return ktx1_write(map, NULL, NULL, all->files, error);
}

static burnish_status write_dds(saving *all, const container *map, burnish_error *error)
{
    return dds_write(map, all->files, error);
}

static const struct container_type {
    const char *extension;
    burnish_status (*write)(saving *all, const container *map, burnish_error *error);
} container_types[] = {{".ktx2", write_ktx2}, {".ktx", write_ktx1}, {".dds", write_dds}};

static burnish_status save_container(saving *all, burnish_error *error)
{
    const burnish_image *pixels = &all->pixels;
    fill_pixels(all->context->isa, &all->image, 0, pixels);
    int faces = all->image.layout == BURNISH_LAYOUT_CUBE ? 6 : 1;
    container map = {TEXEL_RGBA32F,
                     pixels->width,
                     pixels->height / faces,
                     faces,
                     1,
                     .row_bytes = {pixels->row_bytes}};
    for (int face = 0; face < faces; face++)
        map.texels[0][face] = (uint8_t *)pixels->pixels + face * container_face_bytes(&map, 0);
    TRY(output_open(all->context, all->path, all->files, error));
    return all->container->write(all, &map, error);
}

static burnish_status save_image(saving *all, const char *path, int index, burnish_error *error)
{
    const burnish_image *pixels = &all->pixels;
    all->clipped += fill_pixels(all->context->isa, &all->image, index * pixels->height, pixels);
    TRY(output_open(all->context, path, &all->files[index], error));
    const image_type *type;
    TRY(image_type_for(path, &type, error));
    encoding to = {all->context, &all->files[index], pixels->width, pixels->height,
                   .is_cube = all->image.layout == BURNISH_LAYOUT_OPENEXR_CUBE};
    return encoding_add(&to, type, pixels, error);
}

static burnish_status save_faces(saving *all, burnish_error *error)
{
    for (int face = 0; face < 6; face++) {
        char *path;
        if (asprintf(&path, "%.*s_%s%s", (int)(all->extension - all->path), all->path,
                     face_words[face], all->extension) < 0)
            return FAIL_MEMORY(error);
        burnish_status status = save_image(all, path, face, error);
        free(path);
        TRY(status);
    }
    return BURNISH_OK;
}

static burnish_status choose_type(saving *all, burnish_error *error)
{
    all->extension = strrchr(all->path, '.');
    all->format = BURNISH_PIXELS_RGBA32F;
    for (size_t i = 0; all->extension && i < COUNT_OF(container_types); i++)
        if (strcasecmp(all->extension, container_types[i].extension) == 0)
            all->container = &container_types[i];
    if (all->container || (all->extension && burnish_image_format_for_path(all->path, &all->format,
                                                                           NULL) == BURNISH_OK))
        return BURNISH_OK;
    return FAIL(
        error, BURNISH_ERROR_ARGUMENT,
        "%s: unknown type; end the name in .exr, .hdr, .ktx2, .ktx, .dds, .png, .jpg or .webp",
        all->path);
}

static burnish_status save(saving *all, const burnish_environment *environment,
                           burnish_convert_desc desc, burnish_error *error)
{
    TRY(choose_type(all, error));
    if (all->container && !desc.layout)
        desc.layout = BURNISH_LAYOUT_CUBE;
    TRY(environment_convert(all->context, environment, &desc, &all->image, error));
    bool is_faces = !all->container && desc.layout == BURNISH_LAYOUT_CUBE;
    int width = all->image.width, height = is_faces ? width : all->image.height;
    TRY(burnish_image_create(width, height, all->format, &all->pixels, error));
    if (all->container)
        return save_container(all, error);
    return is_faces ? save_faces(all, error) : save_image(all, all->path, 0, error);
}

burnish_status burnish_environment_save(burnish_context *context,
                                        const burnish_environment *environment,
                                        const burnish_convert_desc *desc, const char *path,
                                        burnish_error *error)
{
    saving all = {.context = context, .path = path};
    burnish_status status =
        save(&all, environment, desc ? *desc : (burnish_convert_desc){0}, error);
    status = output_finish(all.files, COUNT_OF(all.files), status, error);
    if (status == BURNISH_OK && all.clipped)
        context_warn(context,
                     "%s: %zu pixels were brighter than white and lost light; use .exr or .hdr to "
                     "keep it",
                     path, all.clipped);
    burnish_image_destroy(&all.pixels);
    free(all.image.planes[0]);
    return status;
}
