// Lights and cameras, which are attached to nodes.
#include <float.h>

#include "base/macros.h"
#include "scene/import/gltf/loader.h"

// In a file a cone angle of 0 gives no light, but in the API it selects the default.
#define MIN_CONE_RAD 1e-6f

void plan_light(loader *load, uint32_t node)
{
    static const char *const types[] = {"directional", "point", "spot", NULL};
    gltf *file = &load->file;
    json use = gltf_extension(file->items[NODES][node], "KHR_lights_punctual");
    json object = gltf_item(file, json_require(use, "light"), LIGHTS);
    if (!object.node)
        return;
    json spot = json_get(object, "spot");
    float inner = json_float(json_get(spot, "innerConeAngle"), 0, FLT_MAX, 0);
    float outer = json_float(json_get(spot, "outerConeAngle"), 0, FLT_MAX, (float)M_PI_4);
    outer = CLAMP(outer, MIN_CONE_RAD, (float)M_PI_2);
    burnish_light light = {.type = json_choice(json_require(object, "type"), types, 0),
                           .color = {1, 1, 1},
                           .intensity = json_float(json_get(object, "intensity"), 0, FLT_MAX, 1),
                           .direction = {0, 0, -1},
                           .range = json_float(json_get(object, "range"), 0, FLT_MAX, 0),
                           .inner_cone_rad = MIN(inner, outer),
                           .outer_cone_rad = outer};
    json_floats(json_get(object, "color"), 3, 0, FLT_MAX, light.color);
    if (gltf_try(file, object, burnish_scene_add_light(load->scene, &light, &file->cause)))
        gltf_allocated(file, ARRAY_PUSH(load->rig->light_nodes, node));
}

static double get_number(json object, const char *key)
{
    return json_number(json_get(object, key), -DBL_MAX, DBL_MAX, 0);
}

static scene_camera read_camera(json object)
{
    static const char *const types[] = {"perspective", "orthographic", NULL};
    int is_orthographic = json_choice(json_require(object, "type"), types, 0);
    json projection = json_get(object, types[is_orthographic]);
    burnish_camera view = {.target = {0, 0, -1},
                           .fov_y_rad = is_orthographic ? 0 : get_number(projection, "yfov"),
                           .ortho_height =
                               is_orthographic ? 2 * fabs(get_number(projection, "ymag")) : 0,
                           .z_near = get_number(projection, "znear"),
                           .z_far = get_number(projection, "zfar")};
    bool has_extent = is_orthographic ? view.ortho_height > 0 && view.ortho_height <= MAX_COORDINATE
                                      : view.fov_y_rad > 0 && view.fov_y_rad < M_PI;
    bool has_depth = view.z_near >= 0 && (view.z_far == 0 || view.z_far > view.z_near);
    return (scene_camera){.is_usable = has_extent && has_depth, .view = view};
}

// A camera is attached to the first node in the scene that names it, or else to the first in the
// file.
void plan_cameras(loader *load)
{
    gltf *file = &load->file;
    name_list *names = load->scene->names;
    for (size_t i = 0; i < file->counts[CAMERAS]; i++) {
        gltf_allocated(file,
                       ARRAY_PUSH(load->scene->cameras, read_camera(file->items[CAMERAS][i])));
        names[NAMES_OF_CAMERA_NODES].items[i] = NULL;
    }
    for (uint32_t node = 0; node < file->counts[NODES] && gltf_ok(file); node++) {
        int camera = load->nodes[node].camera;
        uint32_t *node_id = camera < 0 ? NULL : &load->scene->cameras.items[camera].node_id;
        if (!node_id ||
            (*node_id && load->nodes[*node_id - 1].is_in_scene >= load->nodes[node].is_in_scene))
            continue;
        *node_id = node + 1;
        names[NAMES_OF_CAMERA_NODES].items[camera] = names[NAMES_OF_NODES].items[node];
        if (!gltf_name(file->items[CAMERAS][camera]))
            names[NAMES_OF_CAMERAS].items[camera] = names[NAMES_OF_NODES].items[node];
    }
}
