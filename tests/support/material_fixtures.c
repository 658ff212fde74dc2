#include "support/material_fixtures.h"

#include <stdlib.h>
#include <string.h>

#include "base/stream/output.h"

burnish_scene *test_scene;

const char *save_json(const char *name, const char *text)
{
    char *quoted = strdup(text);
    CHECK(quoted);
    for (char *c = quoted; (c = strchr(c, '\''));)
        *c = '"';
    const char *path = test_path(name);
    CHECK_OK(output_write_all(test_context(), path, quoted, strlen(quoted), &test_error));
    free(quoted);
    return path;
}

void save_pixels(const char *name, int count, const uint32_t *pixels)
{
    burnish_image image = {count, 1, BURNISH_PIXELS_RGBA8, (void *)pixels, 0};
    CHECK_OK(burnish_image_save(test_context(), &image, test_path(name), &test_error));
}

int open_test_scene(void **state)
{
    (void)state;
    return burnish_scene_create(&test_scene, &test_error) != BURNISH_OK;
}

int close_test_scene(void **state)
{
    (void)state;
    burnish_scene_destroy(test_scene);
    return 0;
}

uint32_t texel_in(const burnish_material *material, burnish_map_slot slot, int x)
{
    CHECK(material->maps[slot].texture > 0);
    const texture *image = &test_scene->textures.items[material->maps[slot].texture - 1];
    CHECK(x < image->width);
    return image->texels[x];
}
