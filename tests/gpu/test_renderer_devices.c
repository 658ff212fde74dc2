// The renderer object on the CPU and on the GPU. After each change, its frame must have the very
// bytes that burnish_render() or burnish_gpu_render() gives with everything made anew.
#include <stdlib.h>
#include <string.h>

#include "support/egl.h"
#include "support/model_text.h"
#include "support/scene_fixtures.h"

#define SIDE 40
#define CAMERA ((burnish_camera){.eye = {1, 4, 6}, .fov_y_rad = 0.7})

static burnish_renderer *renderer;
static burnish_gpu *reference_gpu; // NULL while the CPU is tested.
static burnish_ibl *studio, *white;

// What the renderer has been told, and its last frame.
static burnish_scene *scene;
static const burnish_ibl *ibl;
static const burnish_shadows_desc *shadows_desc;
static burnish_image last_frame;

static burnish_image blank(int side, burnish_pixel_format format)
{
    burnish_image image;
    CHECK_OK(burnish_image_create(side, side, format, &image, &test_error));
    memset(image.pixels, 0, (size_t)side * side * (format == BURNISH_PIXELS_RGBA8 ? 4 : 16));
    return image;
}

static bool is_equal(const burnish_image *a, const burnish_image *b)
{
    size_t size = (size_t)a->width * a->height * (a->format == BURNISH_PIXELS_RGBA8 ? 4 : 16);
    return a->pixels && b->pixels && a->width == b->width &&
           memcmp(a->pixels, b->pixels, size) == 0;
}

static void upload_reference(void)
{
    CHECK_OK(burnish_gpu_set_scene(reference_gpu, scene, &test_error));
    CHECK_OK(burnish_gpu_set_ibl(reference_gpu, ibl, &test_error));
}

// Compares `frame` with one that is drawn with no renderer, and with shadows for `shadows_side`.
static void check_frame(const burnish_image *frame, burnish_render_desc desc, int shadows_side)
{
    burnish_shadows *shadows = NULL;
    burnish_shadows_desc settings = shadows_desc ? *shadows_desc : (burnish_shadows_desc){0};
    settings.image_size = shadows_side;
    if (shadows_desc || desc.ground)
        CHECK_OK(burnish_shadows_create(test_context(), scene, ibl, desc.env_rotation_rad,
                                        &settings, &shadows, &test_error));
    desc.ibl = ibl, desc.shadows = shadows;
    burnish_image expected = blank(frame->width, frame->format);
    if (reference_gpu)
        upload_reference();
    CHECK_OK(reference_gpu ? burnish_gpu_render(reference_gpu, &desc, &expected, &test_error)
                           : burnish_render(test_context(), scene, &desc, &expected, &test_error));
    CHECK(is_equal(frame, &expected));
    burnish_image_destroy(&expected);
    burnish_shadows_destroy(shadows);
}

// The frame must also differ from the last one, or a stale copy could pass.
static void draw_and_check(burnish_render_desc desc, int side, int shadows_side)
{
    burnish_image frame = blank(side, BURNISH_PIXELS_RGBA8);
    CHECK_OK(burnish_renderer_draw(test_context(), renderer, &desc, &frame, &test_error));
    check_frame(&frame, desc, shadows_side);
    CHECK(!is_equal(&frame, &last_frame));
    burnish_image_destroy(&last_frame);
    last_frame = frame;
}

static void check_next_frame(void)
{
    draw_and_check((burnish_render_desc){.camera = CAMERA}, SIDE, SIDE);
}

static void set_ibl(const burnish_ibl *next)
{
    CHECK_OK(burnish_renderer_set_ibl(renderer, ibl = next, &test_error));
}

static void set_shadows(const burnish_shadows_desc *next)
{
    CHECK_OK(burnish_renderer_set_shadows(renderer, shadows_desc = next, &test_error));
}

static void pose(double time_s)
{
    CHECK_OK(burnish_renderer_pose(test_context(), renderer, time_s, &test_error));
}

static void add_point_light(void)
{
    burnish_light light = {BURNISH_LIGHT_POINT, {1, 1, 1}, 30, .position = {-1, 3, 1}};
    CHECK_OK(burnish_scene_add_light(scene, &light, &test_error));
}

// A floor, and over it a triangle that both moves and morphs. Shadows are on.
static int load_scene(void **state)
{
    (void)state;
    FLOATS("VEC3", -4, -1, 2, 4, -1, 2, 0, -1, -4);
    FLOATS("VEC3", -1, 0, 1, 1, 0, 1, 0, 0.5f, -1);
    FLOATS("SCALAR", 0, 1);
    FLOATS("VEC3", 0, 0, 0, 1, 0, 0);
    const char *path = model_write(
        "'nodes':[{'mesh':0},{'mesh':1}],'materials':[{'pbrMetallicRoughness':"
        "{'metallicFactor':0}}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},"
        "'material':0}]},{'primitives':[{'attributes':{'POSITION':1},'material':0,"
        "'targets':[{'POSITION':1}]}]}],'animations':[{'samplers':[{'input':2,'output':3},"
        "{'input':2,'output':2}],'channels':[{'sampler':0,'target':{'node':1,'path':"
        "'translation'}},{'sampler':1,'target':{'node':1,'path':'weights'}}]}]");
    scene = model_load(path, &(burnish_load_desc){.animation = "0"});
    CHECK_OK(burnish_renderer_set_scene(renderer, scene, &test_error));
    static const burnish_shadows_desc defaults;
    set_ibl(studio);
    set_shadows(&defaults);
    return 0;
}

static int destroy_scene(void **state)
{
    (void)state;
    CHECK_OK(burnish_renderer_set_scene(renderer, NULL, &test_error));
    burnish_scene_destroy(scene);
    burnish_image_destroy(&last_frame);
    last_frame = (burnish_image){0};
    return 0;
}

TEST(shadows_and_the_ground_come_and_go)
{
    CHECK(!burnish_renderer_gpu_name(renderer) == !reference_gpu);
    check_next_frame();
    set_shadows(NULL);
    check_next_frame();
    burnish_render_desc grounded = {.camera = CAMERA, .ground = true};
    draw_and_check(grounded, SIDE, SIDE);
    set_shadows(&(burnish_shadows_desc){.has_ground_height = true, .ground_height = -2});
    draw_and_check(grounded, SIDE, SIDE);
}

TEST(it_follows_the_pose)
{
    check_next_frame();
    pose(0.5);
    check_next_frame();
    CHECK_OK(burnish_scene_pose(test_context(), scene, 1, &test_error));
    check_next_frame();
    pose(0.5); // The renderer's last time, but no longer the scene's.
    check_next_frame();
}

TEST(it_follows_changes_to_the_scene)
{
    check_next_frame();
    add_point_light();
    check_next_frame();
    double to_world[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0.5, 0, 1};
    CHECK_OK(burnish_scene_move_instance(scene, 2, to_world, &test_error));
    check_next_frame();
    to_world[12] = 1.5;
    CHECK_OK(burnish_scene_add_instance(scene, 2, to_world, &test_error));
    check_next_frame();
    burnish_material dark = plain_material(0.2f, 0, 0.5f);
    fixture_square(scene, fixture_material(scene, &dark), 0.5f, 1.5f);
    check_next_frame();
}

TEST(it_follows_the_bake_and_its_rotation)
{
    add_point_light();
    check_next_frame();
    draw_and_check((burnish_render_desc){.camera = CAMERA, .env_rotation_rad = 2}, SIDE, SIDE);
    check_next_frame();
    set_ibl(white);
    check_next_frame();
    set_ibl(NULL);
    check_next_frame();
}

// A point light's shadow map is 256 texels wide for a small image, and wider for this large one.
TEST(shadows_follow_the_size_except_in_a_draft)
{
    const int large = 520;
    set_ibl(NULL);
    add_point_light();
    check_next_frame();
    draw_and_check((burnish_render_desc){.camera = CAMERA, .is_draft = true}, large, SIDE);
    draw_and_check((burnish_render_desc){.camera = CAMERA}, large, large);
    set_shadows(&(burnish_shadows_desc){.image_size = large});
    draw_and_check((burnish_render_desc){.camera = CAMERA}, SIDE, large);
}

TEST(passes_follow_the_pose)
{
    burnish_image ours[BURNISH_PASS_COUNT] = {blank(SIDE, BURNISH_PIXELS_RGBA32F)};
    burnish_image expected[BURNISH_PASS_COUNT] = {blank(SIDE, BURNISH_PIXELS_RGBA32F)};
    for (int time_s = 0; time_s < 2; time_s++) {
        pose(time_s);
        CHECK_OK(
            burnish_renderer_draw_passes(test_context(), renderer, &CAMERA, ours, &test_error));
        CHECK(!is_equal(ours, expected));
        if (reference_gpu)
            upload_reference();
        CHECK_OK(
            reference_gpu
                ? burnish_gpu_render_passes(reference_gpu, &CAMERA, expected, &test_error)
                : burnish_render_passes(test_context(), scene, &CAMERA, expected, &test_error));
        CHECK(is_equal(ours, expected));
    }
    burnish_image_destroy(ours);
    burnish_image_destroy(expected);
}

// The pose, and so the shadows, change while a frame is in flight.
TEST(a_submitted_frame_is_filled_by_the_next_or_by_a_wait)
{
    burnish_render_desc desc = {.camera = CAMERA};
    burnish_image frames[] = {blank(SIDE, BURNISH_PIXELS_RGBA8),
                              blank(SIDE + 3, BURNISH_PIXELS_RGBA32F),
                              blank(SIDE, BURNISH_PIXELS_RGBA8)};
    for (int i = 0; i < 3; i++) {
        pose(i / 2.0);
        CHECK_OK(burnish_renderer_submit(test_context(), renderer, &desc, &frames[i], &test_error));
    }
    for (int i = 0; i < 3; i++) {
        if (i == 2)
            CHECK_OK(burnish_renderer_wait(renderer, &test_error));
        pose(i / 2.0);
        check_frame(&frames[i], desc, frames[i].width);
        burnish_image_destroy(&frames[i]);
    }
    CHECK_OK(burnish_renderer_wait(renderer, &test_error)); // Nothing is left to wait for.
}

TEST(a_failed_submit_leaves_no_frame_waiting)
{
    burnish_render_desc desc = {.camera = CAMERA}, wrong = {.exposure_ev = 1000};
    burnish_image frame = blank(SIDE, BURNISH_PIXELS_RGBA8);
    burnish_image other = blank(SIDE, BURNISH_PIXELS_RGBA8);
    CHECK_OK(burnish_renderer_submit(test_context(), renderer, &desc, &frame, &test_error));
    CHECK_FAILS(burnish_renderer_submit(test_context(), renderer, &wrong, &other, &test_error),
                "exposure");
    check_frame(&frame, desc, SIDE);
    burnish_image_destroy(&frame);
    burnish_image_destroy(&other);
    check_next_frame();
}

// A nanosecond has passed by the time of the call, so nothing here depends on the machine's speed.
TEST(a_time_limit_fails_the_frame_and_not_the_renderer)
{
    burnish_context *expired;
    CHECK_OK(burnish_context_with_time_limit(test_context(), 1e-9, &expired, &test_error));
    burnish_image frame = blank(SIDE, BURNISH_PIXELS_RGBA8);
    for (int round = 0; round < 2; round++) { // Before the shadows are made, and after.
        burnish_status status = burnish_renderer_draw(
            expired, renderer, &(burnish_render_desc){.camera = CAMERA}, &frame, &test_error);
        CHECK(status == BURNISH_ERROR_LIMIT);
        draw_and_check((burnish_render_desc){.camera = CAMERA, .exposure_ev = (float)round}, SIDE,
                       SIDE);
    }
    burnish_image_destroy(&frame);
    burnish_context_destroy(expired);
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, load_scene, destroy_scene)

static int run_on(burnish_device device)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(shadows_and_the_ground_come_and_go),
        SCENE_TEST(it_follows_the_pose),
        SCENE_TEST(it_follows_changes_to_the_scene),
        SCENE_TEST(it_follows_the_bake_and_its_rotation),
        SCENE_TEST(shadows_follow_the_size_except_in_a_draft),
        SCENE_TEST(passes_follow_the_pose),
        SCENE_TEST(a_submitted_frame_is_filled_by_the_next_or_by_a_wait),
        SCENE_TEST(a_failed_submit_leaves_no_frame_waiting),
        SCENE_TEST(a_time_limit_fails_the_frame_and_not_the_renderer),
    };
    if (device == BURNISH_DEVICE_GPU)
        CHECK_OK(burnish_gpu_create(test_context(), NULL, &reference_gpu, &test_error));
    CHECK_OK(burnish_renderer_create(test_context(), &(burnish_renderer_desc){.device = device},
                                     &renderer, &test_error));
    int failures = cmocka_run_group_tests_name(burnish_device_name(device), tests, NULL, NULL);
    burnish_renderer_destroy(renderer);
    burnish_gpu_destroy(reference_gpu);
    return failures;
}

int main(void)
{
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0); // Tests leave nothing in the home folder.
    studio = fixture_builtin("studio"), white = fixture_builtin("white");
    bool has_egl = egl_library();
    int failures = run_on(BURNISH_DEVICE_CPU);
    failures += has_egl ? run_on(BURNISH_DEVICE_GPU) : 0;
    burnish_ibl_destroy(studio);
    burnish_ibl_destroy(white);
    return failures || has_egl ? failures : SKIPPED;
}
