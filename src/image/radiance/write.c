// Writing Radiance files. Alpha is dropped.
#include "image/radiance/radiance.h"

#include <stdio.h>

#include "base/platform/text.h"

#define STRIP_PIXELS 65536

static uint8_t *pack_scanline(isa set, const uint8_t *planes, int length, uint8_t *out)
{
    if (length < RADIANCE_MIN_RLE_LENGTH || length > RADIANCE_MAX_RLE_LENGTH) {
        for (int i = 0; i < 4 * length; i++)
            *out++ = planes[i % 4 * length + i / 4];
        return out;
    }
    out = memory_put(out, (uint8_t[]){2, 2, (uint8_t)(length >> 8), (uint8_t)length}, 4);
    for (int channel = 0; channel < 4; channel++)
        out = PICK_KERNEL(set, radiance_pack)(planes + channel * length, length, out);
    return out;
}

static bytes encode_strip(image_writer *writer, const burnish_image *strip, int top,
                          uint8_t *planes)
{
    (void)top;
    const isa set = writer->context->isa;
    uint8_t *start = planes + radiance_planes_size(writer->width), *out = start;
    for (int y = 0; y < strip->height; y++) {
        const void *row = image_row(strip, y);
        PICK_KERNEL(set, radiance_from_floats)(row, writer->width, planes);
        out = pack_scanline(set, planes, writer->width, out);
    }
    return (bytes){start, (size_t)(out - start)};
}

burnish_status radiance_write_band(image_writer *writer, const burnish_image *band,
                                   burnish_error *error)
{
    char header[96];
    int size =
        snprintf(header, sizeof header, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n",
                 writer->height, writer->width);
    if (!writer->rows_done)
        TRY(image_writer_append(writer, header, (size_t)size, error));
    const int rows = DIVIDE_UP(STRIP_PIXELS, writer->width);
    const size_t capacity = rows * radiance_scanline_bound(writer->width) + RADIANCE_MAX_RUN;
    const strip_encoder encoder = {rows, radiance_planes_size(writer->width) + capacity,
                                   encode_strip};
    return image_writer_append_strips(writer, band, &encoder, NULL, error);
}
