#include "picture/settings.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool parse_size(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row;
    char *end;
    long width = strtol(text, &end, 10), height = width;
    if (tolower((unsigned char)*end) == 'x')
        height = strtol(end + 1, &end, 10);
    *(image_size *)field = (image_size){(int)width, (int)height};
    return (!*end && width >= 1 && width <= BURNISH_MAX_RENDER_SIDE && height >= 1 &&
            height <= BURNISH_MAX_RENDER_SIDE) ||
           refuse(error, "expected N or WxH, with sides from 1 to %d", BURNISH_MAX_RENDER_SIDE);
}

// The row's `least` and `most` bound how many there are.
static bool parse_numbers(const option *row, const char *text, void *field, burnish_error *error)
{
    numbers *list = field;
    list->count = scan_numbers(text, ',', list->at, (int)row->most);
    return list->count >= row->least || refuse(error, "expected %s", row->value);
}

static bool parse_background(const option *row, const char *text, void *field, burnish_error *error)
{
    backdrop_choice *choice = field;
    bool is_env = strcasecmp(text, "env") == 0;
    choice->kind = is_env ? BURNISH_BACKGROUND_ENVIRONMENT : BURNISH_BACKGROUND_TRANSPARENT;
    if (is_env || strcasecmp(text, "transparent") == 0)
        return true;
    const char *digits = text + (*text == '#'); // A shell takes a bare # for a comment.
    size_t length = strlen(digits), bits = 4 * length / 3;
    if ((length != 6 && length != 3) || strspn(digits, "0123456789abcdefABCDEF") != length)
        return refuse(error, "expected %s", row->value);
    choice->kind = BURNISH_BACKGROUND_COLOR;
    unsigned long rgb = strtoul(digits, NULL, 16), full = (1ul << bits) - 1;
    for (int c = 0; c < 3; c++)
        choice->color[c] = (float)(rgb >> bits * (2 - c) & full) / (float)full;
    return true;
}

static const char *device_name(int index)
{
    static const char *const names[] = {"cpu", "gpu", NULL};
    return names[index];
}

#define AT(member) offsetof(picture_settings, member)

const option picture_options[] = {
    {"size", "N|WxH", "pixels (1024; for view, 1200x800)", parse_size, .offset = AT(size)},
    {"env", "ENV", "a panorama, a baked folder, studio (the default), white or none", parse_text,
     .offset = AT(env)},
    {"env-rotate", "DEG", "turn it about +Y, counterclockwise from above", parse_float,
     AT(env_rotate_deg), .least = -1e6, .most = 1e6},
    {"background", "transparent|env|#rrggbb", "what is behind the model (transparent)",
     parse_background, .offset = AT(background)},
    {"shadows", NULL, "let the environment and the lights cast shadows", parse_flag,
     .offset = AT(shadows)},
    {"ground", NULL, "the same, and also on an invisible floor", parse_flag,
     .offset = AT(desc.ground)},
    {"exposure", "EV", "stops of brightening (0)", parse_float, AT(desc.exposure_ev),
     .least = -BURNISH_MAX_EXPOSURE_EV, .most = BURNISH_MAX_EXPOSURE_EV},
    {"tonemap", NULL, "for 8-bit images (neutral)", parse_choice, AT(desc.tonemap),
     .choice = burnish_tonemap_name},
    {"ibl", NULL, "how the environment is integrated (split-sum)", parse_choice,
     AT(desc.integrator), .choice = burnish_integrator_name},
    {"samples", "N", "for each lobe, in the modes that sample", parse_int, AT(desc.samples),
     .least = 1, .most = BURNISH_MAX_SAMPLES},
    {"irradiance", NULL, "where diffuse light is read from (cube)", parse_choice,
     AT(desc.irradiance), .choice = burnish_irradiance_name},
    {"debug", NULL, "show one term or input", parse_choice, AT(desc.debug),
     .choice = burnish_debug_view_name},
    {"device", NULL, "what draws it (cpu; for view, a real GPU if any)", parse_choice, AT(device),
     .choice = device_name},
    {0},
};

const option camera_options[] = {
    {"orbit", "THETA,PHI[,RADIUS]", "degrees about +Y from +Z, and down from the top (0,75)",
     parse_numbers, AT(orbit), .least = 2, .most = 3},
    {"eye", "X,Y,Z", "where the camera stands", parse_numbers, AT(eye), .least = 3, .most = 3},
    {"target", "X,Y,Z", "what it looks at (the middle of the model)", parse_numbers, AT(target),
     .least = 3, .most = 3},
    {"fov", "DEG", "vertical field of view (30)", parse_double, AT(fov_deg), .least = 0.001,
     .most = 179},
    {"camera", "INDEX|NAME", "use one of the model's cameras", parse_text, .offset = AT(camera)},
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

bool check_picture_settings(invocation *call, const picture_settings *settings)
{
    const numbers *eye = &settings->eye, *target = &settings->target, *orbit = &settings->orbit;
    if (settings->camera && (eye->count || target->count || orbit->count))
        return MISUSE(call, "--camera cannot be used with --eye, --target or --orbit");
    if (eye->count && orbit->count)
        return MISUSE(call, "--eye cannot be used with --orbit");
    if (orbit->count == 3 && orbit->at[2] <= 0)
        return MISUSE(call, "--orbit's radius must be above 0; leave it out to fit the model");
    if (eye->count && target->count && eye->at[0] == target->at[0] && eye->at[1] == target->at[1] &&
        eye->at[2] == target->at[2])
        return MISUSE(call, "--eye and --target must be different points");
    if (strcmp(settings->env, "none") == 0 &&
        settings->background.kind == BURNISH_BACKGROUND_ENVIRONMENT)
        return MISUSE(call, "--background env cannot be used with --env none");
    const burnish_load_desc *load = &settings->load;
    if (!call->operand_count && (load->scene || load->variant || load->animation))
        return MISUSE(call, "--scene, --variant and --animation need a model");
    return true;
}
