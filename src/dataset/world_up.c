// Y-up and Z-up worlds.
#include "base/error.h"
#include "burnish/dataset.h"
#include "image/image.h"

const char *burnish_world_up_name(int index)
{
    static const char *const names[] = {"y", "z"};
    return IS_INDEX_OF(index, names) ? names[index] : NULL;
}

burnish_status burnish_normal_pass_convert(const burnish_image *normals, burnish_world_up up,
                                           burnish_error *error)
{
    REQUIRE(normals);
    burnish_image image;
    TRY(image_validate(normals, &image, error));
    if (image.format != BURNISH_PIXELS_RGBA32F || !burnish_world_up_name((int)up))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "needs RGBA32F pixels and a known up axis");
    for (int row = 0; row < image.height && up == BURNISH_WORLD_UP_Z; row++) {
        float(*pixels)[4] = image_row(&image, row);
        for (int i = 0; i < image.width; i++) {
            float y = pixels[i][1];
            pixels[i][1] = 0 - pixels[i][2]; // A plain minus would turn an empty pixel's 0 into -0.
            pixels[i][2] = y;
        }
    }
    return BURNISH_OK;
}
