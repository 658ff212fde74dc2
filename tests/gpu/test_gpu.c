// The GPU back end against the CPU's, on scenes that are made here. Each shader takes llvmpipe
// about a second to compile, so a scene packs in as much as it can.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "support/egl.h"
#include "support/scene_fixtures.h"

#define SIDE 96

// In 8-bit steps. Texture units filter with 8-bit weights, and so err by a quarter of a step on
// average. On llvmpipe the worst scene here has 0.03.
#define MAX_MEAN_DIFFERENCE 0.25
// Where the devices give a sample at an edge to different triangles, the pixel is an outlier. On
// llvmpipe the worst scene has 0.12 % of them. A wrong object of 8x8 pixels would be 0.5 %.
#define OUTLIER_DIFFERENCE 4
#define MAX_OUTLIERS 0.002

static burnish_gpu *gpu;
static burnish_ibl *studio;

static burnish_image blank(int width, int height, burnish_pixel_format format)
{
    burnish_image image;
    CHECK_OK(burnish_image_create(width, height, format, &image, &test_error));
    return image;
}

// In 8-bit steps. Floats count relative to their size, once that is over 1.
static double difference_at(const burnish_image *a, const burnish_image *b, size_t i)
{
    if (a->format == BURNISH_PIXELS_RGBA8)
        return abs(((const uint8_t *)a->pixels)[i] - ((const uint8_t *)b->pixels)[i]);
    double x = ((const float *)a->pixels)[i], y = ((const float *)b->pixels)[i];
    return 255 * fabs(x - y) / fmax(fabs(y), 1);
}

// A mean would hide one wrong object, so nearly every value must be near too. Destroys both.
static void check_similar(burnish_image on_gpu, burnish_image on_cpu)
{
    size_t count = 4 * (size_t)on_gpu.width * on_gpu.height, outliers = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += difference_at(&on_gpu, &on_cpu, i);
        outliers += !(difference_at(&on_gpu, &on_cpu, i) <= OUTLIER_DIFFERENCE);
    }
    CHECK_NEAR(sum / (double)count, 0, MAX_MEAN_DIFFERENCE);
    CHECK_NEAR((double)outliers / (double)count, 0, MAX_OUTLIERS);
    burnish_image_destroy(&on_gpu);
    burnish_image_destroy(&on_cpu);
}

// The device already has the scene.
static void compare_sized(const burnish_scene *scene, const burnish_render_desc *desc, int width,
                          int height, burnish_pixel_format format)
{
    burnish_image on_gpu = blank(width, height, format);
    CHECK_OK(burnish_gpu_render(gpu, desc, &on_gpu, &test_error));
    check_similar(on_gpu, fixture_render(scene, desc, width, height, format));
}

static void compare(const burnish_scene *scene, const burnish_render_desc *desc)
{
    compare_sized(scene, desc, SIDE + 7, SIDE - 3, BURNISH_PIXELS_RGBA8);
}

static burnish_scene *uploaded(burnish_scene *scene)
{
    CHECK_OK(burnish_gpu_set_scene(gpu, scene, &test_error));
    return scene;
}

static int noise_texture(burnish_scene *scene, int side, burnish_texture_encoding encoding)
{
    uint32_t texels[64 * 64];
    for (int i = 0; i < side * side; i++) {
        texels[i] = (uint32_t)(test_random() * UINT32_MAX);
        if (encoding == BURNISH_TEXTURE_NORMAL)
            texels[i] = (texels[i] & 0x3f3f) + 0xff6060;
    }
    return fixture_texture(scene, side, side, texels, encoding);
}

// The scene's first mesh must be a sphere.
static void place_sphere(burnish_scene *scene, double x, double y, double z, double size)
{
    const double to_world[16] = {size, 0, 0,          0, 0, fabs(size), 0, 0,
                                 0,    0, fabs(size), 0, x, y,          z, 1};
    CHECK_OK(burnish_scene_add_instance(scene, 1, to_world, &test_error));
}

static void add_sphere(burnish_scene *scene, const burnish_material *material)
{
    CHECK_OK(burnish_scene_add_ball(test_context(), scene, fixture_material(scene, material),
                                    &test_error));
}

// A sphere, a mirrored one, and a floor that runs through the near plane.
static burnish_scene *plain_scene(void)
{
    burnish_scene *scene = fixture_create();
    burnish_material paint = plain_material(0.6f, 0.3f, 0.4f),
                     floor = plain_material(0.4f, 0, 0.7f);
    add_sphere(scene, &paint);
    place_sphere(scene, 1.4, -0.5, 0.5, -0.5);
    fixture_quad(scene, fixture_material(scene, &floor),
                 (const float[4][3]){{-3, -1, 9}, {2, -1, 9}, {2, -1, -2}, {-3, -1, -2}});
    return scene;
}

#define CAMERA ((burnish_camera){.eye = {1, 1.5, 5}, .fov_y_rad = 0.7})
#define IN_STUDIO .camera = CAMERA, .ibl = studio

static void add_light(burnish_scene *scene, burnish_light light)
{
    for (int c = 0; c < 3; c++)
        light.color[c] = (float)test_random();
    CHECK_OK(burnish_scene_add_light(scene, &light, &test_error));
}

TEST(layered_textures_and_every_extension)
{
    burnish_scene *scene = fixture_create();
    burnish_material m = plain_material(0.9f, 0.5f, 0.8f);
    int color = noise_texture(scene, 16, BURNISH_TEXTURE_SRGB);
    int data = noise_texture(scene, 8, BURNISH_TEXTURE_LINEAR);
    m.maps[BURNISH_MAP_BASE_COLOR] =
        (burnish_map){color, .has_transform = true, .transform = {{2, 1, 0.3f}, {-1, 2, 0}}};
    m.maps[BURNISH_MAP_METALLIC_ROUGHNESS] = m.maps[BURNISH_MAP_OCCLUSION] =
        (burnish_map){.texture = data};
    m.maps[BURNISH_MAP_NORMAL].texture = noise_texture(scene, 16, BURNISH_TEXTURE_NORMAL);
    m.clearcoat = m.iridescence = m.anisotropy = m.diffuse_transmission = 0.5f;
    m.clearcoat_roughness = m.sheen_roughness = m.sheen_color[0] = m.emissive[1] = 0.3f;
    burnish_material over = plain_material(0.2f, 1, 0.5f);
    over.under = fixture_material(scene, &m);
    over.maps[BURNISH_MAP_MASK] =
        (burnish_map){data, .sampler = {BURNISH_WRAP_MIRROR, .wrap_v = BURNISH_WRAP_CLAMP}};
    add_sphere(scene, &over);
    place_sphere(scene, 1.4, 0, 0.5, -0.6);
    compare(uploaded(scene), &(burnish_render_desc){IN_STUDIO, .env_rotation_rad = 1,
                                                    .background = BURNISH_BACKGROUND_ENVIRONMENT});
    burnish_scene_destroy(scene);
}

TEST(a_stack_with_more_textures_than_units)
{
    burnish_scene *scene = fixture_create();
    burnish_material m = unlit_material(1, 1, 1, 1);
    for (int i = 0; i < 14; i++) {
        m.under = i ? fixture_material(scene, &m) : 0;
        m.mask = 0.3f;
        m.maps[BURNISH_MAP_BASE_COLOR].texture = noise_texture(scene, 2, BURNISH_TEXTURE_LINEAR);
        m.maps[BURNISH_MAP_MASK].texture = i ? noise_texture(scene, 2, BURNISH_TEXTURE_LINEAR) : 0;
    }
    fixture_square(scene, fixture_material(scene, &m), 1, 0);
    compare_sized(uploaded(scene), &(burnish_render_desc){.camera = CAMERA}, SIDE, SIDE,
                  BURNISH_PIXELS_RGBA32F);
    burnish_scene_destroy(scene);
}

// Receding panels, each with another sampler, and every second one alpha-tested.
static burnish_scene *panels(void)
{
    burnish_scene *scene = fixture_create();
    int image = noise_texture(scene, 32, BURNISH_TEXTURE_SRGB);
    for (int i = 0; i < 6; i++) {
        burnish_material m = unlit_material(1, 1, 1, 1);
        m.alpha_mode = i % 2 ? BURNISH_ALPHA_MASK : BURNISH_ALPHA_OPAQUE;
        m.maps[BURNISH_MAP_BASE_COLOR] = (burnish_map){image,
                                                       0,
                                                       {i % 3, (i + 1) % 3, i == 4, i == 2, i / 2},
                                                       true,
                                                       {{0.4f, 0, -0.1f}, {0, 1.5f, -0.2f}}};
        float x = 0.7f * (float)i - 2;
        fixture_quad(
            scene, fixture_material(scene, &m),
            (const float[4][3]){{x, -1, 1}, {x + 0.7f, -1, 1}, {x + 0.7f, 0, -4}, {x, 0, -4}});
    }
    return scene;
}

TEST(samplers_and_alpha_test)
{
    burnish_scene *scene = uploaded(panels());
    compare_sized(scene, &(burnish_render_desc){.camera = CAMERA}, SIDE, SIDE,
                  BURNISH_PIXELS_RGBA32F);
    burnish_scene_destroy(scene);
}

TEST(points_and_lines_with_colors)
{
    burnish_scene *scene = fixture_create();
    float positions[3 * 40], colors[4 * 40];
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i] = (float)test_random(),
        positions[i % COUNT_OF(positions)] = 2 * (float)test_random() - 1;
    fixture_mesh(scene, &(burnish_mesh_desc){BURNISH_POINTS, 40, positions, .colors = colors},
                 NULL);
    fixture_mesh(scene, &(burnish_mesh_desc){BURNISH_LINES, 10, positions, .colors = colors}, NULL);
    compare_sized(uploaded(scene), &(burnish_render_desc){.camera = CAMERA}, SIDE, SIDE,
                  BURNISH_PIXELS_RGBA32F);
    burnish_scene_destroy(scene);
}

// They cross each other and a wall, so no order of draws would do. On llvmpipe the larger image
// has more of them than one band holds.
TEST(transparent_surfaces_are_sorted_for_each_sample)
{
    burnish_scene *scene = fixture_create();
    burnish_material wall = unlit_material(1, 1, 1, 1);
    fixture_square(scene, fixture_material(scene, &wall), 0.5f, 0);
    for (int i = 0; i < 12; i++) {
        burnish_material m =
            unlit_material((float)(i % 2), (float)(i % 3) / 2, (float)i / 12, 0.4f);
        float a = (float)test_random() - 0.5f, b = i ? (float)test_random() - 0.5f : 0;
        a = i ? a : 0; // The first is a decal.
        fixture_quad(scene, fixture_material(scene, &m),
                     (const float[4][3]){{-1, -1, a}, {1, -1, b}, {0.9f, 1, b}, {-0.9f, 1, a}});
    }
    burnish_render_desc desc = {.camera = FACING_SQUARE};
    compare_sized(uploaded(scene), &desc, SIDE, SIDE, BURNISH_PIXELS_RGBA32F);
    compare_sized(scene, &desc, 400, 400, BURNISH_PIXELS_RGBA32F);
    burnish_scene_destroy(scene);
}

TEST(rough_solid_glass_refracts_what_is_behind_it)
{
    burnish_scene *scene = panels();
    burnish_material glass = plain_material(0.9f, 0, 0.3f);
    glass.transmission = glass.thickness = glass.attenuation_distance = 1;
    glass.attenuation_color[0] = 0.4f;
    glass.dispersion = 5;
    add_sphere(scene, &glass);
    // Glass behind glass, and something bright in front, which must stay out of the refraction
    // source.
    fixture_square(scene, fixture_material(scene, &glass), 0.8f, -1.5f);
    burnish_material bright = unlit_material(1, 0, 0, 1);
    fixture_square(scene, fixture_material(scene, &bright), 0.4f, 1.2f);
    compare(uploaded(scene),
            &(burnish_render_desc){IN_STUDIO, .background = BURNISH_BACKGROUND_COLOR,
                                   .background_color = {0.2f, 0.5f, 0.9f},
                                   .tonemap = BURNISH_TONEMAP_AGX, .exposure_ev = 0.5f});
    burnish_scene_destroy(scene);
}

TEST(many_lights_of_every_type_and_probes)
{
    burnish_scene *scene = plain_scene();
    add_light(scene, (burnish_light){BURNISH_LIGHT_DIRECTIONAL, .intensity = 0.5f,
                                     .direction = {1, -1, -1}});
    for (int i = 0; i < 150; i++)
        add_light(scene,
                  (burnish_light){1 + i % 5, .intensity = 0.3f,
                                  .position = {5 * test_random() - 3, -0.6, 6 * test_random() - 2},
                                  .direction = {0, -1, 0}, .range = 0.8f, .radius = 0.1f,
                                  .width = 0.3f, .height = 0.2f});
    burnish_ibl *white = fixture_builtin("white");
    const burnish_probe probes[] = {
        {white, BURNISH_PROBE_SPHERE, {1, 0, 1}, .radius = 0.8f},
        {studio, BURNISH_PROBE_BOX, {-1, 0, 0}, .half_size = {1, 2, 2}}};
    for (size_t i = 0; i < COUNT_OF(probes); i++)
        CHECK_OK(burnish_scene_add_probe(scene, &probes[i], &test_error));
    compare(uploaded(scene),
            &(burnish_render_desc){IN_STUDIO, .shading.preset = BURNISH_PRESET_WALTER,
                                   .irradiance = BURNISH_IRRADIANCE_HARMONICS});
    burnish_scene_destroy(scene);
    burnish_ibl_destroy(white);
}

TEST(a_shader_that_is_cut_short_gives_no_image)
{
    burnish_scene *scene = plain_scene();
    for (int i = 0; i < 32768; i++)
        add_light(scene,
                  (burnish_light){BURNISH_LIGHT_POINT, .intensity = 1e-3f, .position = {0, 3, 3}});
    burnish_render_desc desc = {.camera = CAMERA};
    burnish_image image = blank(4, 4, BURNISH_PIXELS_RGBA8);
    uploaded(scene);
    if (burnish_gpu_is_software(gpu))
        CHECK_FAILS(burnish_gpu_render(gpu, &desc, &image, &test_error), "65,535");
    else
        compare_sized(scene, &desc, 4, 4, BURNISH_PIXELS_RGBA8);
    add_light(scene, (burnish_light){BURNISH_LIGHT_POINT, .intensity = 1});
    CHECK_FAILS(burnish_gpu_render(gpu, &desc, &image, &test_error), "32769 lights");
    burnish_image_destroy(&image);
    burnish_scene_destroy(scene);
}

TEST(shadows_and_the_ground)
{
    burnish_scene *scene = plain_scene();
    add_light(scene, (burnish_light){BURNISH_LIGHT_POINT, .intensity = 40, .position = {-2, 2, 1}});
    uploaded(scene);
    for (int turn = 0; turn < 2; turn++) { // The second shadows may be where the first were.
        burnish_render_desc desc = {IN_STUDIO, .env_rotation_rad = 2.0f * (float)turn,
                                    .ground = true};
        burnish_shadows *shadows;
        CHECK_OK(burnish_shadows_create(test_context(), scene, studio, desc.env_rotation_rad,
                                        &(burnish_shadows_desc){.image_size = SIDE}, &shadows,
                                        &test_error));
        desc.shadows = shadows;
        compare(scene, &desc);
        burnish_shadows_destroy(shadows);
    }
    burnish_scene_destroy(scene);
}

TEST(the_integrators_take_the_same_samples)
{
    burnish_scene *scene = uploaded(plain_scene());
    for (int i = BURNISH_INTEGRATOR_SPLIT_SUM_VIEW; burnish_integrator_name(i); i++) {
        // The uniform one has more than llvmpipe lets a single dispatch take.
        int samples = i == BURNISH_INTEGRATOR_UNIFORM     ? 40000
                      : i == BURNISH_INTEGRATOR_REFERENCE ? 1500
                                                          : 16;
        int side = samples > 1500 ? 6 : 24;
        compare_sized(scene, &(burnish_render_desc){IN_STUDIO, .integrator = i, .samples = samples},
                      side, side, BURNISH_PIXELS_RGBA8);
    }
    burnish_scene_destroy(scene);
}

TEST(debug_views)
{
    static const burnish_debug_view views[] = {BURNISH_DEBUG_G, BURNISH_DEBUG_SPECULAR,
                                               BURNISH_DEBUG_NORMALS, BURNISH_DEBUG_ENERGY};
    burnish_scene *scene = uploaded(plain_scene());
    for (size_t i = 0; i < COUNT_OF(views); i++)
        compare(scene, &(burnish_render_desc){IN_STUDIO, .debug = views[i]});
    compare(scene, &(burnish_render_desc){IN_STUDIO}); // The furnace has left nothing behind.
    burnish_scene_destroy(scene);
}

TEST(passes)
{
    burnish_scene *scene = uploaded(plain_scene());
    burnish_image on_gpu[BURNISH_PASS_COUNT], on_cpu[BURNISH_PASS_COUNT];
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
        on_gpu[pass] = blank(SIDE, SIDE - 5, BURNISH_PIXELS_RGBA32F);
        on_cpu[pass] = blank(SIDE, SIDE - 5, BURNISH_PIXELS_RGBA32F);
    }
    CHECK_OK(burnish_gpu_render_passes(gpu, &CAMERA, on_gpu, &test_error));
    CHECK_OK(burnish_render_passes(test_context(), scene, &CAMERA, on_cpu, &test_error));
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++)
        check_similar(on_gpu[pass], on_cpu[pass]);
    burnish_scene_destroy(scene);
}

TEST(an_image_of_several_bands_and_one_of_nothing)
{
    burnish_scene *scene = uploaded(plain_scene());
    burnish_render_desc desc = {.camera = {.eye = {0, 0, 5}, .ortho_height = 3, .z_far = 5},
                                .ibl = studio};
    compare_sized(scene, &desc, BURNISH_MAX_RENDER_SIDE, 150, BURNISH_PIXELS_RGBA8);
    burnish_scene_destroy(scene);
    scene = uploaded(fixture_create());
    compare_sized(scene, &desc, 1, 1, BURNISH_PIXELS_RGBA8);
    burnish_scene_destroy(scene);
}

TEST(frames_come_back_in_order)
{
    burnish_scene *scene = uploaded(plain_scene());
    burnish_render_times times = {0};
    const burnish_render_desc descs[] = {{IN_STUDIO, .times = &times},
                                         {IN_STUDIO, .exposure_ev = -2}};
    burnish_image images[] = {blank(40, 30, BURNISH_PIXELS_RGBA8),
                              blank(20, 50, BURNISH_PIXELS_RGBA8)};
    CHECK_FAILS(burnish_gpu_collect(gpu, images, &test_error), "no frame");
    for (int i = 0; i < 2; i++)
        CHECK_OK(burnish_gpu_submit(gpu, &descs[i], &images[i], &test_error));
    CHECK_FAILS(burnish_gpu_submit(gpu, descs, images, &test_error), "collect");
    CHECK_FAILS(burnish_gpu_render(gpu, descs, images, &test_error), "collect");
    CHECK_FAILS(burnish_gpu_collect(gpu, &images[1], &test_error), "no frame");
    CHECK_OK(burnish_gpu_set_scene(gpu, NULL, &test_error));
    for (int i = 0; i < 2; i++) {
        CHECK_OK(burnish_gpu_collect(gpu, &images[i], &test_error));
        CHECK(times.plan > 0);
        check_similar(images[i], fixture_render(scene, &descs[i], images[i].width, images[i].height,
                                                BURNISH_PIXELS_RGBA8));
    }
    burnish_scene_destroy(scene);
}

static void toon(void *user, const burnish_fragments *in, float color[3][BURNISH_FRAGMENT_BATCH])
{
    (void)user;
    memcpy(color, in->base_color, sizeof in->base_color);
}

TEST(what_it_cannot_do_is_refused)
{
    burnish_image image = blank(8, 8, BURNISH_PIXELS_RGBA8);
    CHECK_OK(burnish_gpu_set_scene(gpu, NULL, &test_error));
    CHECK_FAILS(burnish_gpu_render(gpu, NULL, &image, &test_error), "no scene");
    burnish_scene *scene = uploaded(plain_scene());
    burnish_ibl *other = fixture_builtin("white");
    CHECK_FAILS(burnish_gpu_render(gpu, &(burnish_render_desc){.ibl = other}, &image, &test_error),
                "set_ibl");
    CHECK_FAILS(
        burnish_gpu_render(gpu, &(burnish_render_desc){.shader = toon}, &image, &test_error),
        "only the CPU");
    CHECK_FAILS(
        burnish_gpu_submit(gpu, NULL, &(burnish_image){.width = 20000, .height = 1}, &test_error),
        "sides");

    CHECK_OK(burnish_gpu_set_ibl(gpu, other, &test_error));
    compare(scene, &(burnish_render_desc){.camera = CAMERA, .ibl = other});
    CHECK_OK(burnish_gpu_set_ibl(gpu, studio, &test_error));
    burnish_ibl_destroy(other);
    burnish_scene_destroy(scene);
    burnish_image_destroy(&image);
}

// The context that it adopts is the first device's, which is current.
TEST(a_callers_context_is_drawn_in)
{
    void *egl = egl_library();
    burnish_gpu_desc adopting = {
        .find_function = (burnish_gl_function(*)(const char *))dlsym(egl, "eglGetProcAddress")};
    burnish_gpu *guest;
    CHECK_OK(burnish_gpu_create(test_context(), &adopting, &guest, &test_error));
    burnish_scene *scene = panels();
    CHECK_OK(burnish_gpu_set_scene(guest, scene, &test_error));
    const unsigned rasterizer_discard = 0x8c89, rgba = 0x1908, floats = 0x1406; // OpenGL's numbers.
    ((void (*)(unsigned))adopting.find_function("glEnable"))(rasterizer_discard);

    burnish_render_desc desc = {.camera = CAMERA};
    burnish_image image = blank(SIDE, SIDE, BURNISH_PIXELS_RGBA32F);
    unsigned name;
    CHECK_OK(burnish_gpu_draw(guest, &desc, &image, &name, &test_error));
    ((void (*)(unsigned, int, unsigned, unsigned, int, void *))adopting.find_function(
        "glGetTextureImage"))(name, 0, rgba, floats, 16 * SIDE * SIDE, image.pixels);
    check_similar(image, fixture_render(scene, &desc, SIDE, SIDE, BURNISH_PIXELS_RGBA32F));
    burnish_gpu_destroy(guest);
    burnish_scene_destroy(scene);
}

int main(void)
{
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0); // Tests leave nothing in the home folder.
    if (!egl_library())
        return SKIPPED;
    CHECK_OK(burnish_gpu_create(test_context(), NULL, &gpu, &test_error));
    studio = fixture_builtin("studio");
    CHECK_OK(burnish_gpu_set_ibl(gpu, studio, &test_error));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layered_textures_and_every_extension),
        cmocka_unit_test(a_stack_with_more_textures_than_units),
        cmocka_unit_test(samplers_and_alpha_test),
        cmocka_unit_test(points_and_lines_with_colors),
        cmocka_unit_test(transparent_surfaces_are_sorted_for_each_sample),
        cmocka_unit_test(rough_solid_glass_refracts_what_is_behind_it),
        cmocka_unit_test(many_lights_of_every_type_and_probes),
        cmocka_unit_test(a_shader_that_is_cut_short_gives_no_image),
        cmocka_unit_test(shadows_and_the_ground),
        cmocka_unit_test(the_integrators_take_the_same_samples),
        cmocka_unit_test(debug_views),
        cmocka_unit_test(passes),
        cmocka_unit_test(an_image_of_several_bands_and_one_of_nothing),
        cmocka_unit_test(frames_come_back_in_order),
        cmocka_unit_test(what_it_cannot_do_is_refused),
        cmocka_unit_test(a_callers_context_is_drawn_in),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    burnish_gpu_destroy(gpu);
    burnish_ibl_destroy(studio);
    return failures;
}
