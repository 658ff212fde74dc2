#include "render/plan.h"

#include <stdlib.h>

#include "base/macros.h"
#include "shading/presets.h"

// glTF leaves points and lines without normals unlit, so a material can have two programs.
static size_t program_key(const mesh *geometry)
{
    return 2 * (size_t)geometry->material +
           (geometry->topology != BURNISH_TRIANGLES && !geometry->normals);
}

typedef struct key_use {
    uint32_t draws, next_draw, program;
    bool has_colors;
} key_use;

// A counting sort of the instances.
static bool order_draws(frame_plan *plan, const burnish_scene *scene, key_use *uses,
                        size_t key_count)
{
    const instance *instances = scene->instances.items;
    for (size_t i = 0; i < scene->instances.count; i++) {
        const mesh *geometry = &scene->meshes.items[instances[i].mesh];
        uses[program_key(geometry)].draws++;
        uses[program_key(geometry)].has_colors |= geometry->colors != NULL;
    }
    for (size_t key = 0; key < key_count; key++) {
        uses[key].program = (uint32_t)plan->materials.programs.count;
        if (uses[key].draws && !program_compile(&plan->materials, scene, (int)(key / 2), key % 2))
            return false;
    }
    program *programs = plan->materials.programs.items;
    for (size_t i = 0; i < plan->materials.programs.count && plan->is_for_passes; i++)
        program_make_solid(&programs[i]);
    for (draw_pass pass = 0; pass < PASS_COUNT; pass++) {
        for (key_use *use = uses; use < uses + key_count; use++) {
            if (!use->draws || programs[use->program].pass != pass)
                continue;
            use->next_draw = plan->draw_count;
            plan->draw_count += use->draws;
            programs[use->program].has_colors = use->has_colors;
            plan->needs_backdrop |= programs[use->program].refracts;
        }
    }
    for (size_t i = 0; i < scene->instances.count; i++) {
        const mesh *geometry = &scene->meshes.items[instances[i].mesh];
        key_use *use = &uses[program_key(geometry)];
        plan->draws[use->next_draw++] =
            (draw){geometry, &instances[i].to_world, &programs[use->program], (uint32_t)i + 1};
    }
    return true;
}

static bool is_unset(const burnish_camera *camera)
{
    return dvec3_length(DVEC3(camera->eye)) == 0 && dvec3_length(DVEC3(camera->target)) == 0;
}

static burnish_status fill(burnish_context *context, const burnish_scene *scene, int width,
                           int height, frame_plan *out, burnish_error *error)
{
    const burnish_render_desc *desc = &out->desc;
    TRY(settings_check(desc, error));
    TRY(terms_from(&desc->shading, &out->model, error));
    burnish_camera camera = desc->camera;
    burnish_frame_desc front = {.phi_rad = RADIANS(BURNISH_DEFAULT_PHI_DEG),
                                .fov_y_rad = camera.fov_y_rad,
                                .aspect = (double)width / height};
    if (is_unset(&camera))
        TRY(burnish_scene_frame(context, scene, &front, &camera, error));
    TRY(view_create(&camera, width, height, &out->camera, error));
    TRY(lighting_create(context, scene, desc, out->camera.eye, &out->lit, error));

    bool is_light = debug_views[desc->debug].is_light;
    out->exposure = is_light ? exp2f(desc->exposure_ev) : 1;
    out->tonemap = is_light ? (int)desc->tonemap : TONEMAP_NONE;
    out->encodes_srgb = debug_views[desc->debug].is_color;

    size_t key_count = 2 * scene->materials.count;
    key_use *uses = ALLOC_ZEROED(key_use, key_count);
    out->draws = ALLOC(draw, scene->instances.count);
    bool fits = uses && out->draws && order_draws(out, scene, uses, key_count);
    free(uses);
    out->needs_backdrop &= is_light && !desc->shader;
    return fits ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status plan_create(burnish_context *context, const burnish_scene *scene,
                           const burnish_render_desc *desc, int width, int height, frame_plan *out,
                           burnish_error *error)
{
    *out = (frame_plan){.desc = *desc};
    return fill(context, scene, width, height, out, error);
}

burnish_status plan_create_passes(burnish_context *context, const burnish_scene *scene,
                                  const burnish_camera *camera, const burnish_image *targets,
                                  burnish_image images[BURNISH_PASS_COUNT], frame_plan *out,
                                  burnish_error *error)
{
    *out = (frame_plan){.is_for_passes = true};
    if (camera)
        out->desc.camera = *camera;
    const burnish_image *first = NULL;
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
        images[pass] = targets[pass];
        if (!targets[pass].pixels)
            continue;
        TRY(target_check(&targets[pass], &images[pass], error));
        first = first ? first : &targets[pass];
        if (targets[pass].format != BURNISH_PIXELS_RGBA32F || targets[pass].width != first->width ||
            targets[pass].height != first->height)
            return FAIL(error, BURNISH_ERROR_ARGUMENT,
                        "passes must be RGBA32F, and all of one size");
    }
    if (!first)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "none of the passes has pixels");
    return fill(context, scene, first->width, first->height, out, error);
}

void plan_destroy(frame_plan *plan)
{
    lighting_destroy(&plan->lit);
    program_set_destroy(&plan->materials);
    free(plan->draws);
}
