// Writing Radiance pictures.
#include "image/radiance/radiance.h"

#include <stdio.h>
#include <string.h>

#include "base/macros.h"

#define STRIP_PIXELS 65536

static uint8_t *pack_scanline(isa set, const uint8_t *planes, int length, uint8_t *out)
{
    if (length < RADIANCE_LEAST_CODED || length > RADIANCE_MOST_CODED) {
        for (int i = 0; i < 4 * length; i++)
            *out++ = planes[i % 4 * length + i / 4];
        return out;
    }
    out = mempcpy(out, (uint8_t[]){2, 2, (uint8_t)(length >> 8), (uint8_t)length}, 4);
    for (int channel = 0; channel < 4; channel++)
        out = PICK_KERNEL(set, radiance_pack)(planes + channel * length, length, out);
    return out;
}

static bytes code_strip(encoding *to, const burnish_image *strip, int top, uint8_t *planes)
{
    (void)top;
    const isa set = to->context->isa;
    uint8_t *start = planes + radiance_planes_size(to->width), *out = start;
    for (int y = 0; y < strip->height; y++) {
        const void *row = image_row(strip, y);
        PICK_KERNEL(set, radiance_from_floats)(row, to->width, planes);
        out = pack_scanline(set, planes, to->width, out);
    }
    return (bytes){start, (size_t)(out - start)};
}

burnish_status radiance_write_band(encoding *to, const burnish_image *band, burnish_error *error)
{
    char header[96];
    int size =
        snprintf(header, sizeof header, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n",
                 to->height, to->width);
    if (!to->rows_done)
        TRY(encoding_append(to, header, (size_t)size, error));
    const int rows = DIVIDE_UP(STRIP_PIXELS, to->width);
    const size_t room = rows * radiance_scanline_bound(to->width) + RADIANCE_LONGEST_RUN;
    const strip_coder coder = {rows, radiance_planes_size(to->width) + room, code_strip};
    return encoding_append_strips(to, band, &coder, NULL, error);
}
