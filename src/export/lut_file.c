// The BRDF table as a file by itself.
#include "base/stream/memory_fs.h"
#include "export/pack/pack.h"

burnish_status burnish_lut_export(burnish_context *context, const burnish_lut_desc *desc,
                                  const char *path, burnish_error *error)
{
    REQUIRE(context, path);
    const container_type *type = container_type_for(path);
    if (!type)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "%s: unknown type for a LUT; end the name in .ktx2, .ktx or .dds", path);
    container lut = {0};
    output file = {0};
    burnish_status status = pack_lut(context, desc ? desc : &(burnish_lut_desc){0}, &lut, error);
    if (status == BURNISH_OK)
        status = output_open(context, path, &file, error);
    if (status == BURNISH_OK)
        status = type->write(&lut, (container_extras){0}, &file, error);
    container_close(&lut);
    return output_finish(&file, 1, status, error);
}

burnish_status burnish_lut_export_memory(burnish_context *context, const burnish_lut_desc *desc,
                                         const char *name, burnish_files *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, name);
    memory_fs fs;
    memory_fs_for_writing(context, &fs);
    return memory_fs_finish(&fs, burnish_lut_export(&fs.context, desc, name, error), out);
}
