#include "image/decode.h"

#include "base/macros.h"
#include "image/basis/basis.h"
#include "image/jpeg.h"
#include "image/png/png.h"
#include "image/webp.h"

static const image_decoder *const decoders[] = {
    &png_decoder,
    &jpeg_decoder,
    &webp_decoder,
    &basis_decoder,
};

const image_decoder *image_decoder_for(bytes file)
{
    for (size_t i = 0; i < COUNT_OF(decoders); i++)
        if (decoders[i]->recognizes(file))
            return decoders[i];
    return NULL;
}

burnish_status image_probe(bytes file, image_info *out, burnish_error *error)
{
    const image_decoder *decoder = image_decoder_for(file);
    if (!decoder)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s; use a PNG, JPEG, WebP or KTX2 image",
                    file.size ? "is not an image of a known type" : "is empty");
    TRY(AT(error, decoder->probe(file, out, error), "%s", decoder->name));
    out->decoder = decoder;
    TRY(image_check_size(out->width, out->height, error));
    return image_check_claim((uint64_t)out->width * out->height, file.size, error);
}

burnish_status image_decode(burnish_context *context, bytes file, const image_info *info,
                            uint32_t *pixels, burnish_error *error)
{
    return AT(error, info->decoder->decode(context, file, info, pixels, error), "%s",
              info->decoder->name);
}
