// What an environment holds, as numbers and as text.
#include "base/json/writer.h"
#include "environment/analysis/sun.h"

burnish_status burnish_environment_inspect(burnish_context *context,
                                           const burnish_environment *environment,
                                           burnish_environment_info *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, environment);
    radiance_stats stats;
    sun found;
    TRY(environment_statistics(context, environment, &stats, error));
    TRY(sun_find(context, environment, &stats, &found, error));
    *out = (burnish_environment_info){
        environment->layout, environment->saved_width,      environment->saved_height, stats.min,
        stats.max,           .sun = sun_light(&found, 0, 1)};
    double all = stats.flux[0] + stats.flux[1] + stats.flux[2];
    for (int i = 0; i < 3; i++) {
        out->mean[i] = (float)(stats.flux[i] / stats.area);
        out->sun_share += found.is_found ? (float)(found.flux[i] / all) : 0;
    }
    return BURNISH_OK;
}

// Toward the sun. The azimuth runs from +Z toward +X, like a camera's orbit.
static double azimuth_deg(const burnish_light *light)
{
    return atan2(-light->direction[0], -light->direction[2]) * 180 / M_PI;
}

static double elevation_deg(const burnish_light *light)
{
    return atan2(-light->direction[1], hypot(light->direction[0], light->direction[2])) * 180 /
           M_PI;
}

static burnish_status as_json(const burnish_environment_info *info, bytes *out,
                              burnish_error *error)
{
    json_writer json = {0};
    json_open_object(&json, NULL);
    json_put_string(&json, "type", "environment");
    json_put_string(&json, "layout", burnish_layout_name((int)info->layout));
    json_put_number(&json, "width", info->width);
    json_put_number(&json, "height", info->height);
    json_put_float(&json, "min", info->least);
    json_put_float(&json, "max", info->most);
    json_put_floats(&json, "mean", info->mean, 3);
    if (info->sun.intensity > 0) {
        json_open_object(&json, "sun");
        json_put_floats(&json, "direction", info->sun.direction, 3);
        json_put_float(&json, "azimuth", (float)azimuth_deg(&info->sun));
        json_put_float(&json, "elevation", (float)elevation_deg(&info->sun));
        json_put_floats(&json, "color", info->sun.color, 3);
        json_put_float(&json, "intensity", info->sun.intensity);
        json_put_float(&json, "share", info->sun_share);
        json_close(&json);
    } else {
        json_put_string(&json, "sun", NULL);
    }
    json_close(&json);
    return json_finish(&json, out, error);
}

static burnish_status as_text(const burnish_environment_info *info, bytes *out,
                              burnish_error *error)
{
    const burnish_light *light = &info->sun;
    byte_buffer text = {0};
    buffer_printf(&text, "layout  %s, %dx%d\nrange   %g to %g\nmean    %.4g %.4g %.4g\nsun     ",
                  burnish_layout_name((int)info->layout), info->width, info->height, info->least,
                  info->most, info->mean[0], info->mean[1], info->mean[2]);
    if (light->intensity > 0)
        buffer_printf(
            &text,
            "azimuth %.1f, elevation %.1f degrees; %.0f%% of the light\n"
            "        as a light: direction %.4f %.4f %.4f, color %.3f %.3f %.3f, intensity %.4g\n",
            azimuth_deg(light), elevation_deg(light), 100 * info->sun_share, light->direction[0],
            light->direction[1], light->direction[2], light->color[0], light->color[1],
            light->color[2], light->intensity);
    else
        buffer_puts(&text, "none\n");
    return buffer_finish(&text, out, error);
}

burnish_status burnish_environment_describe(burnish_context *context,
                                            const burnish_environment *environment, bool is_json,
                                            char **out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, environment);
    burnish_environment_info info;
    TRY(burnish_environment_inspect(context, environment, &info, error));
    bytes text;
    TRY((is_json ? as_json : as_text)(&info, &text, error));
    *out = (char *)text.data;
    return BURNISH_OK;
}
