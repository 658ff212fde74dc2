// A light from a JSON object, and from the text of --light, which is shorthand for that object.
#include <stdlib.h>
#include <string.h>

#include "base/json/writer.h"
#include "base/platform/text.h"
#include "burnish/look.h"
#include "scene/import/lights/light_file.h"
#include "scene/scene.h"

#define MAX_BRIGHTNESS 1e15 // Of the color and of the intensity, whose product must fit a float.
#define MIN_CONE_DEG 0.01

static const char *const type_names[] = {"directional", "point",     "spot", "sphere",
                                         "tube",        "rectangle", NULL};

#define PLACED "type", "color", "intensity", "position", "range"
static const char *const keys_of_type[][12] = {
    [BURNISH_LIGHT_DIRECTIONAL] = {"type", "color", "intensity", "direction"},
    [BURNISH_LIGHT_POINT] = {PLACED},
    [BURNISH_LIGHT_SPOT] = {PLACED, "direction", "target", "inner_cone_deg", "outer_cone_deg"},
    [BURNISH_LIGHT_SPHERE] = {PLACED, "radius"},
    [BURNISH_LIGHT_TUBE] = {PLACED, "radius", "length", "axis"},
    [BURNISH_LIGHT_RECTANGLE] = {PLACED, "direction", "target", "width", "height", "axis"},
};

static dvec3 read_vector(json value)
{
    double xyz[3] = {0};
    json_numbers(value, 3, -LIGHT_MAX_LENGTH, LIGHT_MAX_LENGTH, xyz);
    return DVEC3(xyz);
}

// Zero if it is absent.
static dvec3 read_direction(json value)
{
    dvec3 direction = read_vector(value);
    if (value.node && dvec3_length(direction) == 0)
        json_fail(value, "is zero, but must point somewhere");
    return dvec3_normalize(direction);
}

static float read_size(json object, const char *key)
{
    return json_float(json_require(object, key), LIGHT_MIN_SIZE, LIGHT_MAX_LENGTH, 1);
}

// Along "direction", or else at "target", or else at the origin.
static void read_light_direction(json object, burnish_light *light)
{
    json direction = json_get(object, "direction"), target = json_get(object, "target");
    if (direction.node && target.node)
        json_fail(target, "is given beside \"direction\"; remove one of them");
    dvec3 aim = direction.node ? read_direction(direction)
                               : dvec3_sub(read_vector(target), DVEC3(light->position));
    if (dvec3_length(aim) == 0)
        json_fail(object, "stands at its target; give a \"direction\" or another \"target\"");
    set_light_direction(light, aim);
}

static void read_cone(json object, burnish_light *light)
{
    double outer = json_number(json_get(object, "outer_cone_deg"), MIN_CONE_DEG, 90, 45);
    double inner = json_number(json_get(object, "inner_cone_deg"), 0, outer, 0);
    light->inner_cone_rad = (float)(inner / 180 * M_PI);
    light->outer_cone_rad = (float)(outer / 180 * M_PI);
}

static void read_shape(json object, burnish_light *light)
{
    const double parallel_sine = 1e-4;
    json axis = json_get(object, "axis");
    dvec3_store_floats(read_direction(axis), light->axis);
    if (light->type == BURNISH_LIGHT_SPHERE || light->type == BURNISH_LIGHT_TUBE)
        light->radius = read_size(object, "radius");
    if (light->type == BURNISH_LIGHT_TUBE)
        light->width = read_size(object, "length");
    if (light->type == BURNISH_LIGHT_RECTANGLE) {
        light->width = read_size(object, "width");
        light->height = read_size(object, "height");
        dvec3 across = dvec3_cross(DVEC3(light->axis), DVEC3(light->direction));
        if (axis.node && dvec3_length(across) < parallel_sine)
            json_fail(axis, "runs the way that the light shines, but must run across it");
    }
}

burnish_light light_read(json object)
{
    burnish_light light = {.type = json_choice(json_require(object, "type"), type_names, 0),
                           .color = {1, 1, 1}};
    check_keys_strictly(object, keys_of_type[light.type]);
    read_color(json_get(object, "color"), MAX_BRIGHTNESS, light.color);
    light.intensity = json_float(json_get(object, "intensity"), 0, MAX_BRIGHTNESS, 1);
    if (light.type == BURNISH_LIGHT_DIRECTIONAL) {
        set_light_direction(&light, read_direction(json_require(object, "direction")));
        return light;
    }
    dvec3_store(read_vector(json_require(object, "position")), light.position);
    light.range = json_float(json_get(object, "range"), 0, LIGHT_MAX_LENGTH, 0);
    if (light.type == BURNISH_LIGHT_SPOT || light.type == BURNISH_LIGHT_RECTANGLE)
        read_light_direction(object, &light);
    if (light.type == BURNISH_LIGHT_SPOT)
        read_cone(object, &light);
    read_shape(object, &light);
    return light;
}

// A number if that is all it is, and otherwise text, for light_read() to accept or refuse.
static void put_item(json_writer *out, const char *key, const char *text)
{
    char *end;
    double number = text_to_double(text, &end);
    if (end > text && !end[strspn(end, " ")] && isfinite(number))
        json_put_number(out, key, number);
    else
        json_put_string(out, key, text);
}

// "KEY=ITEM" or "KEY=ITEM,ITEM,...". False if there is no '='.
static bool put_member(json_writer *out, char *text)
{
    const char *key = text_split(&text, "=");
    if (!text)
        return false;
    if (!strchr(text, ',')) {
        put_item(out, key, text);
        return true;
    }
    json_open_array(out, key);
    while (text)
        put_item(out, NULL, text_split(&text, ","));
    json_close(out);
    return true;
}

// Cuts up `text`.
static burnish_status shorthand_to_json(char *text, bytes *out, burnish_error *error)
{
    json_writer writer = {0};
    json_open_object(&writer, NULL);
    json_put_string(&writer, "type", text_split(&text, ":"));
    const char *malformed = NULL;
    for (char *member; !malformed && (member = text_split(&text, ":"));)
        malformed = put_member(&writer, member) ? NULL : member;
    json_close(&writer);
    TRY(json_finish(&writer, out, error));
    return malformed ? FAIL(error, BURNISH_ERROR_FORMAT, "'%s' is not KEY=VALUE", malformed)
                     : BURNISH_OK;
}

burnish_status burnish_light_parse(const char *text, burnish_light *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(text);
    char *copy = strdup(text);
    bytes spelled = {0};
    json_document document = {0};
    burnish_status status = copy ? shorthand_to_json(copy, &spelled, error) : FAIL_MEMORY(error);
    if (status == BURNISH_OK)
        status = json_parse(spelled.data, spelled.size, SIZE_MAX, &document, error);
    if (status == BURNISH_OK) {
        *out = light_read(json_root(&document));
        status = json_status(&document, error);
    }
    json_destroy(&document);
    free(spelled.data);
    free(copy);
    return status;
}
