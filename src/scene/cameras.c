// Finding one of a model's own cameras.
#include "scene/choice.h"
#include "scene/scene.h"

static const char *camera_name(const void *cameras, size_t index)
{
    const scene_camera *camera = (const scene_camera *)cameras + index;
    return camera->name ? camera->name : camera->node_name;
}

// The name that a modeling program shows is usually the node's.
static const char *node_name(const void *cameras, size_t index)
{
    return ((const scene_camera *)cameras)[index].node_name;
}

burnish_status burnish_scene_find_camera(const burnish_scene *scene, const char *which,
                                         burnish_camera *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(scene, which);
    size_t index;
    choices cameras = {"camera", scene->cameras.items, scene->cameras.count, camera_name};
    choices nodes = {"camera", scene->cameras.items, scene->cameras.count, node_name};
    if (choose(&cameras, which, &index, error) != BURNISH_OK)
        TRY(choose(&nodes, which, &index, NULL));
    if (!scene->cameras.items[index].is_usable)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "cameras[%zu]: has an impossible field of view, size or depth range", index);
    *out = scene->cameras.items[index].view;
    return BURNISH_OK;
}
