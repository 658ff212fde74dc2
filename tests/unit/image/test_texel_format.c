// Packing and unpacking texels, against each format's definition in double precision.
#include <math.h>
#include <string.h>

#include "image/container/texel_format.h"
#include "support/check.h"

#define COUNT 4099 // Not a whole number of vectors.

static double small_float(uint32_t field, int mantissa_bits)
{
    int exponent = (int)(field >> mantissa_bits) & 31;
    double fraction = ldexp(field & ((1u << mantissa_bits) - 1), -mantissa_bits);
    if (exponent == 31)
        return fraction > 0 ? NAN : INFINITY;
    return exponent ? ldexp(1 + fraction, exponent - 15) : ldexp(fraction, -14);
}

// The value of a channel, and the step to the next one up.
static double decode(texel_format format, const uint8_t *texel, int channel, double *step)
{
    uint32_t words[4] = {0};
    memcpy(words, texel, (size_t)texel_layouts[format].bytes);
    if (format == TEXEL_RGB9E5) {
        *step = ldexp(1, (int)(words[0] >> 27) - 24);
        return (words[0] >> 9 * channel & 511) * *step;
    }
    if (format == TEXEL_RGBD) {
        double value = pow(texel[channel] / 255.0, 2.2) * 255 / texel[3];
        *step = pow((texel[channel] + 1) / 255.0, 2.2) * 255 / texel[3] - value;
        return value;
    }
    bool is_half = format != TEXEL_R11G11B10F;
    uint32_t field = is_half ? words[channel / 2] >> channel % 2 * 16 : words[0] >> 11 * channel;
    if (format == TEXEL_RG16)
        return (field & 0xffff) * (*step = 1.0 / 65535);
    int mantissa_bits = is_half ? 10 : channel < 2 ? 6 : 5;
    double value = small_float(field, mantissa_bits);
    *step = ldexp(1, ilogb(fmax(value, 0x1p-14)) - mantissa_bits);
    return value;
}

static float planes[3][COUNT + MAX_LANES];

static void check_format(isa set, texel_format format)
{
    static uint8_t texels[16 * COUNT + 1];
    static float back[3][COUNT];
    const texel_layout *layout = &texel_layouts[format];
    texels[COUNT * layout->bytes] = 0xa5;
    PICK_KERNEL(set, texels_pack)
    (format, (const float *[4]){planes[0], planes[1], planes[2]}, COUNT, texels);
    CHECK(texels[COUNT * layout->bytes] == 0xa5);
    if (format != TEXEL_RGBD)
        PICK_KERNEL(set, texels_unpack)
    (format, texels, COUNT, (float *[]){back[0], back[1], back[2]});
    for (int i = 0; i < COUNT; i++) {
        for (int channel = 0; channel < 3 && channel < layout->channels; channel++) {
            double step = 0, wanted = fmin(planes[channel][i], layout->max_value), value = wanted;
            if (format != TEXEL_RGBA32F)
                value = decode(format, texels + i * layout->bytes, channel, &step);
            // Half a step, and 1 % more for RGBD's approximate power and RG16's product in floats.
            CHECK_NEAR(value, wanted, 0.505 * step);
            if (format != TEXEL_RGBD)
                CHECK_NEAR(back[channel][i], value, 1e-7 * value); // A float's rounding.
        }
        if (format == TEXEL_RGB9E5 && texels[4 * i + 3] >> 3) { // No precision is wasted.
            uint32_t word;
            memcpy(&word, texels + 4 * i, 4);
            CHECK(word & (256 | 256 << 9 | 256 << 18));
        }
        if (format == TEXEL_RGBA16F)
            CHECK(small_float(texels[8 * i + 6] | texels[8 * i + 7] << 8, 10) == 1);
    }
}

TEST(every_format_rounds_to_the_nearest_and_clamps)
{
    for (int i = 1; i < COUNT; i++) {
        double scale = exp2(48 * test_random() - 28);
        for (int channel = 0; channel < 3; channel++)
            planes[channel][i] = (float)(i % 9 ? scale * test_random()
                                               : ldexp(1 - test_random() / 300, ilogb(scale)));
    }
    for (isa set = 0; set < ISA_COUNT; set++)
        for (texel_format format = 0; format <= TEXEL_RGBD && isa_is_available(set); format++)
            check_format(set, format);
}

TEST(every_half_float_unpacks_exactly)
{
    for (uint32_t half = 0; half <= 0xffff; half++) {
        const uint16_t texel[3] = {0, half, 0};
        float rgb[3];
        double expected = small_float(half, 10) * (half >> 15 ? -1 : 1);
        PICK_KERNEL((isa)0, texels_unpack)
        (TEXEL_RGB16F, (const uint8_t *)texel, 1, (float *[]){rgb, rgb + 1, rgb + 2});
        CHECK(isnan(expected) ? isnan(rgb[1]) : rgb[1] == expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_rounds_to_the_nearest_and_clamps),
        cmocka_unit_test(every_half_float_unpacks_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
