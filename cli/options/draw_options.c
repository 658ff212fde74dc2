// The options for the image, the camera, the shading model, and the material and lights.
#include "options/draw_options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static bool parse_size(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row;
    char *end;
    long width = strtol(text, &end, 10), height = width;
    if (tolower((unsigned char)*end) == 'x')
        height = strtol(end + 1, &end, 10);
    burnish_render_job_desc *job = field;
    job->width = (int)width;
    job->height = (int)height;
    return (!*end && width >= 1 && width <= BURNISH_MAX_RENDER_SIDE && height >= 1 &&
            height <= BURNISH_MAX_RENDER_SIDE) ||
           refuse(error, "expected N or WxH, with sides from 1 to %d", BURNISH_MAX_RENDER_SIDE);
}

static bool parse_rotation(const option *row, const char *text, void *field, burnish_error *error)
{
    float *angle = field;
    if (!parse_float(row, text, angle, error))
        return false;
    *angle = (float)RADIANS(fmod(*angle, 360));
    return true;
}

static bool parse_background(const option *row, const char *text, void *field, burnish_error *error)
{
    burnish_render_desc *desc = field;
    bool is_env = text_equal_nocase(text, "env");
    desc->background = is_env ? BURNISH_BACKGROUND_ENVIRONMENT : BURNISH_BACKGROUND_TRANSPARENT;
    if (is_env || text_equal_nocase(text, "transparent"))
        return true;
    const char *digits = text + (*text == '#'); // A shell takes a bare # for a comment.
    size_t length = strlen(digits), bits = 4 * length / 3;
    if ((length != 6 && length != 3) || strspn(digits, "0123456789abcdefABCDEF") != length)
        return refuse(error, "expected %s", row->value);
    desc->background = BURNISH_BACKGROUND_COLOR;
    unsigned long rgb = strtoul(digits, NULL, 16), full = (1ul << bits) - 1;
    for (int c = 0; c < 3; c++)
        desc->background_color[c] = (float)(rgb >> bits * (2 - c) & full) / (float)full;
    return true;
}

// Only the viewer chooses a device by itself, when it is given none.
static const char *device_name(int index)
{
    return index < BURNISH_DEVICE_AUTO ? burnish_device_name(index) : NULL;
}

#define FIELD(member) offsetof(burnish_render_job_desc, member)

const option image_options[] = {
    {"size", "N|WxH", "pixels (1024; for view, 1200x800)", parse_size, .offset = 0},
    {"env", "ENV", "a panorama, a baked folder, studio (the default), white or none", parse_text,
     .offset = FIELD(env)},
    {"env-rotate", "DEG", "turn it about +Y, counterclockwise from above", parse_rotation,
     FIELD(render.env_rotation_rad), .min = -1e6, .max = 1e6},
    {"background", "transparent|env|#rrggbb", "what is behind the model (transparent)",
     parse_background, .offset = FIELD(render)},
    {"shadows", NULL, "let the environment and the lights cast shadows", parse_flag,
     .offset = FIELD(shadows)},
    {"ground", NULL, "the same, and also on an invisible floor", parse_flag,
     .offset = FIELD(render.ground)},
    {"exposure", "EV", "stops of brightening (0)", parse_float, FIELD(render.exposure_ev),
     .min = -BURNISH_MAX_EXPOSURE_EV, .max = BURNISH_MAX_EXPOSURE_EV},
    {"tonemap", NULL, "for 8-bit images (neutral)", parse_choice, FIELD(render.tonemap),
     .choice = burnish_tonemap_name},
    {"ibl", NULL, "how the environment is integrated (split-sum)", parse_choice,
     FIELD(render.integrator), .choice = burnish_integrator_name},
    {"samples", "N", "for each lobe, in the modes that sample", parse_int, FIELD(render.samples),
     .min = 1, .max = BURNISH_MAX_SAMPLES},
    {"irradiance", NULL, "where diffuse light is read from (cube)", parse_choice,
     FIELD(render.irradiance), .choice = burnish_irradiance_name},
    {"debug", NULL, "show one term or input", parse_choice, FIELD(render.debug),
     .choice = burnish_debug_view_name},
    {"device", NULL, "what draws it (cpu; for view, a real GPU if any)", parse_choice,
     FIELD(renderer.device), .choice = device_name},
    {0},
};

static bool parse_orbit(const option *row, const char *text, void *field, burnish_error *error)
{
    burnish_views_desc *views = field;
    double numbers[3] = {0};
    int count = scan_numbers(text, ',', numbers, 3);
    if (count < 2)
        return refuse(error, "expected %s", row->value);
    views->has_orbit = true;
    views->theta_rad = RADIANS(numbers[0]);
    views->phi_rad = RADIANS(numbers[1]);
    views->radius = numbers[2];
    return count == 2 || views->radius > 0 ||
           refuse(error, "the radius must be above 0; leave it out to fit the model");
}

static bool parse_eye(const option *row, const char *text, void *field, burnish_error *error)
{
    burnish_views_desc *views = field;
    views->has_eye = scan_numbers(text, ',', views->eye, 3) == 3;
    return views->has_eye || refuse(error, "expected %s", row->value);
}

static bool parse_target(const option *row, const char *text, void *field, burnish_error *error)
{
    burnish_views_desc *views = field;
    views->has_target = scan_numbers(text, ',', views->target, 3) == 3;
    return views->has_target || refuse(error, "expected %s", row->value);
}

static bool parse_fov(const option *row, const char *text, void *field, burnish_error *error)
{
    double *angle = field;
    if (!parse_double(row, text, angle, error))
        return false;
    *angle = RADIANS(*angle);
    return true;
}

const option camera_options[] = {
    {"orbit", "THETA,PHI[,RADIUS]", "degrees about +Y from +Z, and down from the top (0,75)",
     parse_orbit, .offset = 0},
    {"eye", "X,Y,Z", "where the camera stands", parse_eye, .offset = 0},
    {"target", "X,Y,Z", "what it looks at (the middle of the model)", parse_target, .offset = 0},
    {"fov", "DEG", "vertical field of view (30)", parse_fov,
     offsetof(burnish_views_desc, fov_y_rad), .min = 0.001, .max = 179},
    {"camera", "INDEX|NAME", "use one of the model's cameras", parse_text,
     .offset = offsetof(burnish_views_desc, camera)},
    {0},
};

#define IN_SHADING(member) offsetof(burnish_shading, member)

const option shading_options[] = {
    {"shading", NULL, "the preset (default)", parse_choice, IN_SHADING(preset),
     .choice = burnish_preset_name},
    {"diffuse", NULL, "swap the diffuse term", parse_choice, IN_SHADING(diffuse),
     .choice = burnish_diffuse_term_name},
    {"visibility", NULL, "swap the visibility term", parse_choice, IN_SHADING(visibility),
     .choice = burnish_visibility_term_name},
    {"fresnel", NULL, "swap the Fresnel term", parse_choice, IN_SHADING(fresnel),
     .choice = burnish_fresnel_term_name},
    {0},
};

static bool parse_light(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row;
    draw_settings *settings = field;
    burnish_scene_setup_desc *setup = &settings->job.setup;
    if (setup->light_count == MAX_LIGHT_OPTIONS)
        return refuse(error, "more than %d lights need a file; use --lights", MAX_LIGHT_OPTIONS);
    setup->lights = settings->lights;
    return burnish_light_parse(text, &settings->lights[setup->light_count++], error) == BURNISH_OK;
}

// Since --light adds up, someone will expect this to, and must not lose lights unawares.
static bool parse_light_file(const option *row, const char *text, void *field, burnish_error *error)
{
    return *(const char **)field ? refuse(error, "only one file of lights is read")
                                 : parse_text(row, text, field, error);
}

const option lighting_options[] = {
    {"material", "FILE|DIR", "a JSON material or a folder of textures, on the model or a ball",
     parse_text, .offset = offsetof(draw_settings, job.setup.material)},
    {"light", "SPEC", "add a light, such as point:position=0,2,1:intensity=20", parse_light,
     .offset = 0},
    {"lights", "FILE", "add the lights and probes of a JSON file", parse_light_file,
     .offset = offsetof(draw_settings, job.setup.light_file)},
    {0},
};

bool check_job(invocation *call, burnish_render_job_desc *job)
{
    job->models = (const char *const *)call->operands;
    job->model_count = (size_t)call->operand_count;
    return usage_checked(call, burnish_render_job_check(job, &call->error));
}

burnish_status open_job_ibl(burnish_context *context, const burnish_render_job_desc *job,
                            burnish_ibl **out, burnish_error *error)
{
    bool is_background = job->render.background == BURNISH_BACKGROUND_ENVIRONMENT;
    const burnish_ibl_open_desc desc = {.environment = job->environment,
                                        .background_height = is_background ? job->height : 0,
                                        .background_fov_y_rad = job->views.fov_y_rad};
    return burnish_ibl_open(context, job->env ? job->env : BURNISH_DEFAULT_ENV, &desc, out, error);
}
