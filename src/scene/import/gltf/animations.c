// Reading the channels of one animation.
#include <string.h>

#include "scene/import/gltf/loader.h"

// Sets the channel's target and returns the kind of accessor that it takes. 0 skips the channel,
// as glTF asks for a target that only an extension defines.
static unsigned read_channel_target(loader *load, json target, channel *keys)
{
    int index = gltf_index(&load->file, json_get(target, "node"), NODES);
    const char *path = json_string(json_require(target, "path"), "");
    if (index < 0)
        return 0;
    rig_node *node = &load->rig->nodes.items[index];
    if (strcmp(path, "weights") == 0) {
        *keys = (channel){.target = node->weights, .width = node->weight_count};
        load->nodes[index].has_animated_weights = true;
        return node->weight_count ? SCALAR : 0;
    }
    if (strcmp(path, "translation") == 0)
        *keys = (channel){.target = node->translation, .width = 3};
    else if (strcmp(path, "scale") == 0)
        *keys = (channel){.target = node->scale, .width = 3};
    else if (strcmp(path, "rotation") == 0)
        *keys = (channel){.target = node->rotation, .width = 4, .is_rotation = true};
    else
        return 0;
    if (node->has_matrix)
        json_fail(target, "moves node %d, which has a matrix; glTF animates only nodes without one",
                  index);
    return keys->is_rotation ? VEC4 : VEC3;
}

static void read_keys(loader *load, json sampler, unsigned kind, channel *keys)
{
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    gltf *file = &load->file;
    keys->interpolation = json_choice(json_get(sampler, "interpolation"), interpolations, 0);
    const accessor *times = gltf_accessor(file, json_require(sampler, "input"), SCALAR);
    const accessor *values = gltf_accessor(file, json_require(sampler, "output"), kind);
    if (!times || !values || times->count == 0)
        return;
    size_t needed = (size_t)times->count * keys->width / values->width *
                    (keys->interpolation == INTERPOLATE_CUBIC ? 3 : 1);
    if (values->count != needed)
        json_fail(sampler, "has %u outputs, but its %u keys need %zu", values->count, times->count,
                  needed);
    keys->key_count = times->count;
    keys->times = plan_array(load, times, true);
    keys->values = plan_array(load, values, false);
    gltf_allocated(file, ARRAY_PUSH(load->rig->channels, *keys));
}

void plan_animation(loader *load)
{
    if (load->animation < 0)
        return;
    gltf *file = &load->file;
    json object = file->items[ANIMATIONS][load->animation];
    size_t count;
    json *samplers = gltf_index_array(file, json_require(object, "samplers"), &count);
    size_t weight_count = 0;
    JSON_EACH (each, json_require(object, "channels")) {
        channel keys;
        unsigned kind = read_channel_target(load, json_require(each, "target"), &keys);
        if (kind == SCALAR && (weight_count += keys.width) > MAX_WEIGHTS)
            GLTF_FAIL(file, object, BURNISH_ERROR_LIMIT,
                      "sets more morph weights than the limit of %d", MAX_WEIGHTS);
        int64_t sampler = json_integer(json_require(each, "sampler"), 0, INT32_MAX, 0);
        if ((size_t)sampler >= count)
            json_fail(each, "uses sampler %d, but the animation has %zu", (int)sampler, count);
        else if (kind)
            read_keys(load, samplers[sampler], kind, &keys);
    }
}
