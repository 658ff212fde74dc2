// Small scenes and images of them, for the renderer's tests.
#ifndef TESTS_SUPPORT_SCENE_FIXTURES_H
#define TESTS_SUPPORT_SCENE_FIXTURES_H

#include "support/check.h"

burnish_scene *fixture_create(void);
int fixture_material(burnish_scene *scene, const burnish_material *material);
// Adds a mesh with one instance.
void fixture_mesh(burnish_scene *scene, const burnish_mesh_desc *desc, const double *to_world);
// Corners go counterclockwise from the bottom left, where the texture's last row begins.
void fixture_quad(burnish_scene *scene, int material, const float corners[4][3]);
// A square from -half to half that faces +Z.
void fixture_square(burnish_scene *scene, int material, float half, float z);
int fixture_texture(burnish_scene *scene, int width, int height, const uint32_t *texels,
                    burnish_texture_encoding encoding);

burnish_material unlit_material(float red, float green, float blue, float alpha);
burnish_material plain_material(float gray, float metallic, float roughness);

// Looks along -Z at the square from -1 to 1.
#define FACING_SQUARE ((burnish_camera){.eye = {0, 0, 5}, .ortho_height = 2})

// The caller destroys the image.
burnish_image fixture_render(const burnish_scene *scene, const burnish_render_desc *desc, int width,
                             int height, burnish_pixel_format format);
// The linear image of a scene, which this destroys.
burnish_image fixture_finish(burnish_scene *scene, const burnish_render_desc *desc, int side);
const float *floats_at(const burnish_image *image, int x, int y);
const uint8_t *bytes_at(const burnish_image *image, int x, int y);

// Bakes a gray panorama of `width` by half that, whose radiance is a function of the direction.
burnish_ibl *fixture_sky(int width, int face_size, double (*radiance)(const double direction[3]));
burnish_ibl *fixture_builtin(const char *name);

#endif
