#include "support/scene_fixtures.h"

#include <math.h>

burnish_scene *fixture_create(void)
{
    burnish_scene *scene;
    CHECK_OK(burnish_scene_create(&scene, &test_error));
    return scene;
}

int fixture_material(burnish_scene *scene, const burnish_material *material)
{
    int id;
    CHECK_OK(burnish_scene_add_material(scene, material, &id, &test_error));
    return id;
}

void fixture_mesh(burnish_scene *scene, const burnish_mesh_desc *desc, const double *to_world)
{
    int id;
    CHECK_OK(burnish_scene_add_mesh(test_context(), scene, desc, &id, &test_error));
    CHECK_OK(burnish_scene_add_instance(scene, id, to_world, &test_error));
}

void fixture_quad(burnish_scene *scene, int material, const float corners[4][3])
{
    fixture_mesh(scene,
                 &(burnish_mesh_desc){.vertex_count = 4,
                                      .positions = corners[0],
                                      .uvs = {(const float[]){0, 1, 1, 1, 1, 0, 0, 0}},
                                      .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                                      .index_count = 6,
                                      .material = material},
                 NULL);
}

void fixture_square(burnish_scene *scene, int material, float half, float z)
{
    fixture_quad(scene, material,
                 (const float[4][3]){
                     {-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z}});
}

int fixture_texture(burnish_scene *scene, int width, int height, const uint32_t *texels,
                    burnish_texture_encoding encoding)
{
    int id;
    burnish_image image = {width, height, BURNISH_PIXELS_RGBA8, (void *)texels, 0};
    CHECK_OK(burnish_scene_add_texture(test_context(), scene, &image, encoding, &id, &test_error));
    return id;
}

burnish_material unlit_material(float red, float green, float blue, float alpha)
{
    burnish_material material = burnish_material_default();
    material.workflow = BURNISH_WORKFLOW_UNLIT;
    material.alpha_mode = alpha < 1 ? BURNISH_ALPHA_BLEND : BURNISH_ALPHA_OPAQUE;
    material.base_color[0] = red, material.base_color[1] = green;
    material.base_color[2] = blue, material.base_color[3] = alpha;
    return material;
}

burnish_material plain_material(float gray, float metallic, float roughness)
{
    burnish_material material = unlit_material(gray, gray, gray, 1);
    material.workflow = BURNISH_WORKFLOW_METALLIC;
    material.metallic = metallic;
    material.roughness = roughness;
    return material;
}

burnish_image fixture_render(const burnish_scene *scene, const burnish_render_desc *desc, int width,
                             int height, burnish_pixel_format format)
{
    burnish_image image;
    CHECK_OK(burnish_image_create(width, height, format, &image, &test_error));
    CHECK_OK(burnish_render(test_context(), scene, desc, &image, &test_error));
    return image;
}

burnish_image fixture_finish(burnish_scene *scene, const burnish_render_desc *desc, int side)
{
    burnish_image image = fixture_render(scene, desc, side, side, BURNISH_PIXELS_RGBA32F);
    burnish_scene_destroy(scene);
    return image;
}

const float *floats_at(const burnish_image *image, int x, int y)
{
    return (const float *)image->pixels + 4 * (y * image->width + x);
}

const uint8_t *bytes_at(const burnish_image *image, int x, int y)
{
    return (const uint8_t *)image->pixels + 4 * (y * image->width + x);
}

static burnish_ibl *bake_and_destroy(burnish_environment *environment, int face_size)
{
    burnish_ibl *ibl;
    burnish_bake_desc desc = {.face_size = face_size, .irradiance_size = 16};
    CHECK_OK(burnish_ibl_bake(test_context(), environment, &desc, &ibl, &test_error));
    burnish_environment_destroy(environment);
    return ibl;
}

burnish_ibl *fixture_sky(int width, int face_size, double (*radiance)(const double direction[3]))
{
    burnish_image image;
    CHECK_OK(burnish_image_create(width, width / 2, BURNISH_PIXELS_RGBA32F, &image, &test_error));
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < width; x++) {
            double down = M_PI * (y + 0.5) / image.height,
                   around = 2 * M_PI * ((x + 0.5) / width - 0.5);
            float *pixel = (float *)floats_at(&image, x, y);
            pixel[0] = pixel[1] = pixel[2] = (float)radiance(
                (double[]){sin(down) * cos(around), cos(down), sin(down) * sin(around)});
            pixel[3] = 1;
        }
    }
    burnish_environment *environment;
    CHECK_OK(burnish_environment_create(
        test_context(), &image, &(burnish_environment_desc){.layout = BURNISH_LAYOUT_PANORAMA},
        &environment, &test_error));
    burnish_image_destroy(&image);
    return bake_and_destroy(environment, face_size);
}

burnish_ibl *fixture_builtin(const char *name)
{
    burnish_environment *environment;
    CHECK_OK(burnish_environment_builtin(test_context(), name, &environment, &test_error));
    return bake_and_destroy(environment, 64);
}
