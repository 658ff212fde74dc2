#include "image/container/container.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/macros.h"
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
    const char *extension = strrchr(path, '.');
    for (const container_type *each = types; extension && each < types + COUNT_OF(types); each++)
        if (strcasecmp(extension, each->extension) == 0)
            return each;
    return NULL;
}

static const container_type *type_of(bytes file)
{
    for (const container_type *each = types; each < types + COUNT_OF(types); each++)
        if (file.size >= strlen(each->signature) &&
            memcmp(file.data, each->signature, strlen(each->signature)) == 0)
            return each;
    return NULL;
}

bool container_recognizes(bytes file)
{
    return type_of(file);
}

burnish_status container_open(bytes file, container *out, burnish_error *error)
{
    *out = (container){0};
    const container_type *type = type_of(file);
    if (!type)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is not a KTX, KTX2 or DDS file");
    burnish_status status = AT(error, type->open(file, out, error), "%s", type->name);
    if (status != BURNISH_OK)
        container_close(out);
    return status;
}

void container_close(container *map)
{
    free(map->owned);
    *map = (container){0};
}

int container_rows(const container *map, int level)
{
    return mipmap_side(map->height, level);
}

size_t container_face_bytes(const container *map, int level)
{
    return map->row_bytes[level] * (size_t)container_rows(map, level);
}

void container_read_row(isa set, const container *map, int level, int face, int y,
                        float *const rgb[3])
{
    const uint8_t *row = map->texels[level][face] + y * map->row_bytes[level];
    PICK_KERNEL(set, texels_unpack)(map->format, row, mipmap_side(map->width, level), rgb);
}
