// Textures, their samplers and their images.
#include <float.h>
#include <stdlib.h>

#include "scene/import/gltf/loader.h"
#include "scene/import/material/material_maps.h"
#include "scene/material.h"

// OpenGL's numbers.
enum {
    NEAREST = 9728,
    LINEAR,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST,
    NEAREST_MIPMAP_LINEAR,
    LINEAR_MIPMAP_LINEAR,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

// Exporters write 0, -1 and other things for "not set", so an unknown number is the default.
static int get_code(json sampler, const char *key)
{
    return (int)json_integer(json_get(sampler, key), INT32_MIN, INT32_MAX, 0);
}

static burnish_wrap wrap_for(int code)
{
    return code == CLAMP_TO_EDGE     ? BURNISH_WRAP_CLAMP
           : code == MIRRORED_REPEAT ? BURNISH_WRAP_MIRROR
                                     : BURNISH_WRAP_REPEAT;
}

static burnish_filter filter_for(int code)
{
    bool is_nearest =
        code == NEAREST || code == NEAREST_MIPMAP_NEAREST || code == NEAREST_MIPMAP_LINEAR;
    return is_nearest ? BURNISH_FILTER_NEAREST : BURNISH_FILTER_LINEAR;
}

static burnish_sampler read_sampler(json sampler)
{
    int minifier = get_code(sampler, "minFilter");
    burnish_sampler read = {.wrap_u = wrap_for(get_code(sampler, "wrapS")),
                            .wrap_v = wrap_for(get_code(sampler, "wrapT")),
                            .mag_filter = filter_for(get_code(sampler, "magFilter")),
                            .min_filter = filter_for(minifier)};
    if (minifier == NEAREST || minifier == LINEAR)
        read.mip_filter = BURNISH_FILTER_NONE;
    else if (minifier == NEAREST_MIPMAP_NEAREST || minifier == LINEAR_MIPMAP_NEAREST)
        read.mip_filter = BURNISH_FILTER_NEAREST;
    return read;
}

static void read_transform(json transform, burnish_map *map)
{
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    json_floats(json_get(transform, "offset"), 2, -FLT_MAX, FLT_MAX, offset);
    json_floats(json_get(transform, "scale"), 2, -FLT_MAX, FLT_MAX, scale);
    double angle = json_number(json_get(transform, "rotation"), -FLT_MAX, FLT_MAX, 0);
    map_set_transform(map, scale, angle, offset);
}

static burnish_status at_image(const image_plan *plan, burnish_status status, burnish_error *error)
{
    if (plan->name)
        error_prefix(error, status, "%s", plan->name);
    return AT(error, status, "images[%d]", plan->image);
}

static size_t add_image_plan(loader *load, image_plan plan)
{
    gltf *file = &load->file;
    json image = file->items[IMAGES][plan.image];
    plan.name = gltf_file_name(image);
    burnish_status status = image_probe(plan.content, &plan.info, &file->cause);
    if (status == BURNISH_OK)
        status = texture_check_size(plan.info.width, plan.info.height, &file->cause);
    if (!gltf_try(file, file->root, at_image(&plan, status, &file->cause)))
        return 0;
    // Its content counts again, since views that overlap can make us decode the same bytes often.
    if (!gltf_charge(file, image, texture_memory(image_texels(&plan)) + plan.content.size, 1) ||
        !gltf_allocated(file, ARRAY_PUSH(load->image_plans, plan) &&
                                  ARRAY_PUSH(load->scene->textures, (texture){0})))
        return 0;
    return load->image_plans.count;
}

// Returns the id of the scene's texture, or 0 for a missing file that is allowed.
static int plan_image(loader *load, int index, burnish_texture_encoding encoding)
{
    gltf *file = &load->file;
    image_state *state = &load->images[index];
    if (!state->is_read) {
        json image = file->items[IMAGES][index], view = json_get(image, "bufferView");
        bool was_ok = gltf_ok(file);
        state->content =
            view.node ? gltf_view(file, view)
                      : gltf_read_uri(file, json_require(image, "uri"), load->desc->allow_missing);
        state->is_read = true;
        burnish_error failure = file->json.error;
        if (was_ok && !view.node && failure.status == BURNISH_ERROR_IO)
            error_set(&file->json.error, failure.status,
                      "%s; --allow-missing leaves the texture out", failure.message);
    }
    if (!state->content.data || !gltf_ok(file))
        return 0;
    // Two images may name one file or view.
    const size_t key[] = {(uintptr_t)state->content.data, state->content.size, encoding};
    size_t *id = hash_map_insert(&load->image_plan_ids, key, sizeof key);
    image_plan plan = {.image = index, .content = state->content, .encoding = encoding};
    if (!gltf_allocated(file, id) || (!*id && !(*id = add_image_plan(load, plan))))
        return 0;
    state->info = load->image_plans.items[*id - 1].info;
    return (int)*id;
}

// A format that this build has left out is chosen last, and is then refused by name.
static json find_source(json texture_object)
{
    json webp = json_get(gltf_extension(texture_object, "EXT_texture_webp"), "source");
    json basis = json_get(gltf_extension(texture_object, "KHR_texture_basisu"), "source");
    json fallback = json_get(texture_object, "source");
    if (BURNISH_WITH_WEBP && webp.node)
        return webp;
    if (BURNISH_WITH_BASIS && basis.node)
        return basis;
    return fallback.node ? fallback : webp.node ? webp : basis;
}

int plan_map(loader *load, json info, burnish_texture_encoding encoding, burnish_map *map)
{
    gltf *file = &load->file;
    json texture_object = gltf_item(file, json_require(info, "index"), TEXTURES);
    int image = gltf_index(file, find_source(texture_object), IMAGES);
    if (image < 0 || !(map->texture = plan_image(load, image, encoding)))
        return 0;
    map->sampler = read_sampler(gltf_item(file, json_get(texture_object, "sampler"), SAMPLERS));
    json transform = gltf_extension(info, "KHR_texture_transform");
    if (transform.node)
        read_transform(transform, map);
    int64_t uv_set = json_integer(json_get(info, "texCoord"), 0, INT32_MAX, 0);
    return (int)json_integer(json_get(transform, "texCoord"), 0, INT32_MAX, uv_set);
}

// A texture's own image, and the one that supplies its red.
typedef struct image_pair {
    burnish_context *context;
    const image_plan *plans[2];
    uint32_t *texels[2];
} image_pair;

static burnish_status decode_part(void *data, size_t index, burnish_error *error)
{
    const image_pair *pair = data;
    const image_plan *plan = pair->plans[index];
    burnish_status status =
        image_decode(pair->context, plan->content, &plan->info, pair->texels[index], error);
    return at_image(plan, status, error);
}

static burnish_status decode_pair(image_pair *pair, burnish_error *error)
{
    const int count = (int)image_texels(pair->plans[0]);
    uint32_t *red = pair->texels[1] = ALLOC(uint32_t, count);
    burnish_status status =
        red ? burnish_context_run(pair->context, 2, decode_part, pair, error) : FAIL_MEMORY(error);
    const channel_move move = {.mask = 0xff};
    const isa set = pair->context->isa;
    if (status == BURNISH_OK)
        PICK_KERNEL(set, map_move_channels)(move, red, count, pair->texels[0], count);
    free(red);
    return status;
}

burnish_status decode_image(loader *load, size_t index, burnish_error *error)
{
    const image_plan *plan = &load->image_plans.items[index];
    texture *out = &load->scene->textures.items[index];
    TRY(at_image(plan,
                 texture_create(plan->info.width, plan->info.height, plan->encoding, out, error),
                 error));
    image_pair pair = {load->file.context, {plan, plan->red}, {out->texels}};
    TRY(plan->red ? decode_pair(&pair, error) : decode_part(&pair, 0, error));
    texture_build_mipmaps(load->file.context, out);
    return BURNISH_OK;
}
