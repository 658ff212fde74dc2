// The table of GPU texture containers, and reading rows from an open one.
#include "image/container/container.h"

#include <stdlib.h>

#include "image/codec.h"
#include "image/container/ktx2.h"
#include "image/container/types.h"
#include "image/texture/texture.h"

static const container_type types[] = {
    {"KTX", ".ktx", KTX1_SIGNATURE, ktx1_open, ktx1_write},
    {"KTX2", ".ktx2", KTX2_SIGNATURE, ktx2_open, ktx2_write},
    {"DDS", ".dds", DDS_SIGNATURE, dds_open, dds_write},
};

const container_type *container_type_for(const char *path)
{
    for (const container_type *each = types; each < types + COUNT_OF(types); each++)
        if (has_extension(path, each->extension))
            return each;
    return NULL;
}

const container_type *container_type_for_content(bytes file)
{
    for (const container_type *each = types; each < types + COUNT_OF(types); each++)
        if (has_signature(file, each->signature))
            return each;
    return NULL;
}

burnish_status container_open(bytes file, container *out, burnish_error *error)
{
    *out = (container){0};
    const container_type *type = container_type_for_content(file);
    if (!type)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is not a KTX, KTX2 or DDS file");
    burnish_status status = AT(error, type->open(file, out, error), "%s", type->name);
    if (status != BURNISH_OK)
        container_close(out);
    return status;
}

void container_close(container *image)
{
    free(image->owned);
    *image = (container){0};
}

int container_rows(const container *image, int level)
{
    return mipmap_side(image->height, level);
}

size_t container_face_bytes(const container *image, int level)
{
    return image->row_bytes[level] * (size_t)container_rows(image, level);
}

size_t container_level_bytes(const container *image, int level)
{
    return (size_t)image->face_count * container_face_bytes(image, level);
}

void container_read_row(isa set, const container *image, int level, int face, int y,
                        float *const rgb[3])
{
    const uint8_t *row = image->texels[level][face] + y * image->row_bytes[level];
    PICK_KERNEL(set, texels_unpack)(image->format, row, mipmap_side(image->width, level), rgb);
}
