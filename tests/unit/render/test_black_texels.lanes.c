// The promise behind skipping a texture's black parts.
#include <math.h>

#include "render/surface/texture.h"
#include "support/kernel_tests.h"

// Specks on black, some of them the faintest, and a line along part of each edge.
static texture specks(int width, int height)
{
    texture image;
    CHECK_OK(texture_create(width, height, BURNISH_TEXTURE_SRGB, &image, &test_error));
    for (int i = 0; i < width * height; i++)
        image.texels[i] = 0xff000000;
    for (int i = 0; i < 80; i++)
        image.texels[(int)(test_random() * width * height)] = (i % 4 ? 255u : 1u) << 8 * (i % 3);
    for (int i = 20; i < 120; i++) {
        image.texels[i] = image.texels[height * width - i] = UINT32_MAX;
        image.texels[i * width] = image.texels[(height - i) * width - 1] = UINT32_MAX;
    }
    texture_build_mipmaps(test_context(), &image);
    return image;
}

static dual random_coordinate(double spread, double squash)
{
    return dual_of(REAL((float)(4 * test_random() - 2)),
                   REAL((float)(spread * (test_random() - 0.5))),
                   REAL((float)(spread * squash * (test_random() - 0.5))));
}

TEST(what_is_taken_for_black_is_black)
{
    const int sizes[][2] = {{701, 523}, {1024, 1024}, {2047, 319}}, trials = 100000;
    for (int size = 0; size < 3; size++) {
        texture image = specks(sizes[size][0], sizes[size][1]);
        CHECK(image.is_mostly_black);
        int skipped = 0;
        for (int i = 0; i < trials; i++) {
            burnish_map map = {.sampler = {.wrap_u = i % 3,
                                           .wrap_v = i / 3 % 3,
                                           .mip_filter = i / 9 % 3,
                                           .min_filter = i % 7 == 0}};
            texture_read read = {.image = &image, .map = &map};
            double spread = exp(-2 - 5 * test_random()), squash = exp(-4 * test_random());
            dual uv[2] = {random_coordinate(spread, squash), random_coordinate(spread, squash)};
            placed_footprint place;
            KERNEL(find_footprint)(&read, uv, &place);
            if (!KERNEL(sees_only_black)(&read, &place))
                continue;
            taps list;
            real value[4];
            KERNEL(find_taps)(&read, &place, &list);
            read_taps(&list, image.texels, 7, true, value);
            CHECK(value[0][0] + value[1][0] + value[2][0] == 0);
            skipped++;
        }
        CHECK(skipped > trials / 5);
        texture_destroy(&image);
    }
}

int KERNEL(run_tests)(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_is_taken_for_black_is_black)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
