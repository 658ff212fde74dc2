// The BRDF table as a file by itself.
#include "base/macros.h"
#include "export/pack.h"

static burnish_status write_lut(burnish_context *context, const container *lut,
                                const container_type *type, const char *path, burnish_error *error)
{
    output file;
    TRY(output_open(context, path, &file, error));
    return output_finish(&file, 1, type->write(lut, (container_extras){0}, &file, error), error);
}

burnish_status burnish_lut_export(burnish_context *context, const burnish_lut_desc *desc,
                                  const char *path, burnish_error *error)
{
    const container_type *type = container_type_for(path);
    if (!type)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "%s: unknown type for a LUT; end the name in .ktx2, .ktx or .dds", path);
    container lut = {0};
    burnish_status status = pack_lut(context, desc ? desc : &(burnish_lut_desc){0}, &lut, error);
    if (status == BURNISH_OK)
        status = write_lut(context, &lut, type, path, error);
    container_close(&lut);
    return status;
}
