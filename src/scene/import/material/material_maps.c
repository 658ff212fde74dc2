// Loading a material's image files, and packing their channels into textures.
#include "scene/import/material/material_maps.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "image/file.h"
#include "image/image.h"
#include "scene/material.h"
#include "scene/scene.h"

#define MAX_TEXELS ((size_t)1 << 30) // In all the textures of one material file, mipmaps aside.
#define ROWS_PER_JOB 32
#define MAX_ROLES_IN_A_TEXTURE 3

enum {
    R,
    G,
    B,
    A,
};

const map_role map_roles[ROLE_COUNT] = {
    [ROLE_BASE_COLOR] = {"base_color", BURNISH_MAP_BASE_COLOR, R, true},
    [ROLE_OPACITY] = {"opacity", BURNISH_MAP_BASE_COLOR, A, false},
    [ROLE_METALLIC] = {"metallic", BURNISH_MAP_METALLIC_ROUGHNESS, B, false},
    [ROLE_ROUGHNESS] = {"roughness", BURNISH_MAP_METALLIC_ROUGHNESS, G, false},
    [ROLE_OCCLUSION] = {"occlusion", BURNISH_MAP_OCCLUSION, R, false},
    [ROLE_NORMAL] = {"normal", BURNISH_MAP_NORMAL, R, true},
    [ROLE_EMISSIVE] = {"emissive", BURNISH_MAP_EMISSIVE, R, true},
    {"f0", BURNISH_MAP_F0_GLOSSINESS, R, true},
    {"specular", BURNISH_MAP_SPECULAR, A, false},
    {"specular_color", BURNISH_MAP_SPECULAR_COLOR, R, true},
    {"clearcoat", BURNISH_MAP_CLEARCOAT, R, false},
    {"clearcoat_roughness", BURNISH_MAP_CLEARCOAT_ROUGHNESS, G, false},
    {"clearcoat_normal", BURNISH_MAP_CLEARCOAT_NORMAL, R, true},
    {"sheen_color", BURNISH_MAP_SHEEN_COLOR, R, true},
    {"sheen_roughness", BURNISH_MAP_SHEEN_ROUGHNESS, A, false},
    {"transmission", BURNISH_MAP_TRANSMISSION, R, false},
    {"thickness", BURNISH_MAP_THICKNESS, G, false},
    {"iridescence", BURNISH_MAP_IRIDESCENCE, R, false},
    {"iridescence_thickness", BURNISH_MAP_IRIDESCENCE_THICKNESS, G, false},
    {"anisotropy", BURNISH_MAP_ANISOTROPY, R, true},
    {"diffuse_transmission", BURNISH_MAP_DIFFUSE_TRANSMISSION, A, false},
    {"diffuse_transmission_color", BURNISH_MAP_DIFFUSE_TRANSMISSION_COLOR, R, true},
    {"mask", BURNISH_MAP_MASK, R, false},
};

// Occlusion has the channel that metallic and roughness leave free, and so shares their texture.
static burnish_map_slot texture_slot_of(role_index role)
{
    return role == ROLE_OCCLUSION ? BURNISH_MAP_METALLIC_ROUGHNESS : map_roles[role].slot;
}

burnish_status material_maps_count(burnish_context *context, const map_source sources[ROLE_COUNT],
                                   size_t *texel_count, burnish_error *error)
{
    int widths[BURNISH_MAP_COUNT] = {0}, heights[BURNISH_MAP_COUNT] = {0};
    for (role_index role = 0; role < ROLE_COUNT; role++) {
        int width = 0, height = 0;
        if (sources[role].path)
            TRY(image_read_size(context, sources[role].path, &width, &height, error));
        if (MAX(width, height) > TEXTURE_MAX_SIDE)
            return FAIL(error, BURNISH_ERROR_LIMIT,
                        "%s: is %dx%d, but a map's sides are at most %d", sources[role].path, width,
                        height, TEXTURE_MAX_SIDE);
        widths[texture_slot_of(role)] = MAX(widths[texture_slot_of(role)], width);
        heights[texture_slot_of(role)] = MAX(heights[texture_slot_of(role)], height);
    }
    for (burnish_map_slot slot = 0; slot < BURNISH_MAP_COUNT; slot++)
        *texel_count += (size_t)widths[slot] * heights[slot];
    if (*texel_count > MAX_TEXELS)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "the maps have more than the limit of %zu texels; use smaller ones",
                    MAX_TEXELS);
    return BURNISH_OK;
}

typedef struct layer_textures {
    burnish_context *context;
    const map_source *sources;
    texture textures[BURNISH_MAP_COUNT];
} layer_textures;

// The images that are packed into one texture.
typedef struct packing_work {
    layer_textures *all;
    int count;
    struct part {
        role_index role;
        const char *path;
        int channel;
        burnish_image file;          // Empty if an earlier part has the same one.
        const burnish_image *pixels; // Whichever holds it.
    } parts[MAX_ROLES_IN_A_TEXTURE];
    texture *out;
} packing_work;

typedef struct quantize_work {
    const burnish_image *floats;
    burnish_image bytes;
    bool is_srgb;
    isa isa;
} quantize_work;

static void quantize_job(void *data, size_t index, int worker)
{
    (void)worker;
    const quantize_work *work = data;
    int first = (int)index * ROWS_PER_JOB;
    for (int y = first; y < MIN(first + ROWS_PER_JOB, work->bytes.height); y++) {
        const float *from = image_row(work->floats, y);
        uint32_t *to = image_row(&work->bytes, y);
        PICK_KERNEL(work->isa, map_quantize)(from, work->bytes.width, work->is_srgb, to);
    }
}

static burnish_status quantize(burnish_context *context, burnish_image *image, bool is_srgb,
                               burnish_error *error)
{
    quantize_work work = {.floats = image, .is_srgb = is_srgb, .isa = context->isa};
    TRY(burnish_image_create(image->width, image->height, BURNISH_PIXELS_RGBA8, &work.bytes,
                             error));
    jobs_run(context->jobs, DIVIDE_UP(image->height, ROWS_PER_JOB), quantize_job, &work);
    burnish_image_destroy(image);
    *image = work.bytes;
    return BURNISH_OK;
}

static bool holds_color(role_index role)
{
    return map_roles[role].is_rgb &&
           map_slot_encoding(map_roles[role].slot) == BURNISH_TEXTURE_SRGB;
}

static burnish_status load_part(void *data, size_t index, burnish_error *error)
{
    packing_work *work = data;
    struct part *part = &work->parts[index];
    burnish_image *file = &part->file;
    const char *path = part->path;
    if (part->pixels != file)
        return BURNISH_OK;
    TRY(context_poll(work->all->context, error));
    TRY(burnish_image_load(work->all->context, path, file, error));
    return file->format == BURNISH_PIXELS_RGBA8
               ? BURNISH_OK
               : quantize(work->all->context, file, holds_color(part->role), error);
}

static bool varies(const burnish_image *image, int channel)
{
    const uint8_t *first = image->pixels;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (((const uint8_t *)image_row(image, y))[4 * x + channel] != first[channel])
                return true;
    return false;
}

static int channel_for(const map_source *source, const burnish_image *image)
{
    return source->may_be_in_alpha && !varies(image, source->channel) && varies(image, A)
               ? A
               : source->channel;
}

static channel_move move_for(role_index role, int channel, const map_source *source)
{
    if (!map_roles[role].is_rgb)
        return (channel_move){8 * channel, 8 * map_roles[role].channel, 0xff,
                              source->is_inverted ? 0xff : 0};
    // The base color brings its alpha, which an opacity map then replaces.
    return (channel_move){.mask = role == ROLE_BASE_COLOR ? 0xffffffff : 0xffffff,
                          .flip = source->is_inverted ? 0xff00 : 0};
}

// Tangents follow the mesh's UVs. So a map that is rotated or mirrored on them must have its
// vectors rotated too, or its relief would be lit from the wrong side. False if it need not.
static bool find_rotation(role_index role, const burnish_map *sampling, float rotation[2][2])
{
    if (!map_roles[role].is_rgb || holds_color(role) || !sampling->has_transform)
        return false;
    for (int axis = 0; axis < 2; axis++) {
        float along = sampling->transform[axis][axis], across = sampling->transform[!axis][axis];
        float scale = hypotf(along, across);
        rotation[axis][axis] = scale > 0 ? along / scale : 1;
        rotation[axis][!axis] = scale > 0 ? -across / scale : 0; // Green is up, and v is down.
    }
    return rotation[0][0] != 1 || rotation[1][1] != 1;
}

static void pack_job(void *data, size_t index, int worker)
{
    (void)worker;
    const packing_work *work = data;
    const int first = (int)index * ROWS_PER_JOB, width = work->out->width;
    for (int y = first; y < MIN(first + ROWS_PER_JOB, work->out->height); y++) {
        uint32_t *row = memset(work->out->texels + y * width, 0xff, width * sizeof *row);
        for (const struct part *part = work->parts; part < work->parts + work->count; part++) {
            const burnish_image *from = part->pixels;
            const uint32_t *from_row =
                image_row(from, (2 * y + 1) * from->height / (2 * work->out->height));
            const map_source *source = &work->all->sources[part->role];
            channel_move move = move_for(part->role, part->channel, source);
            isa set = work->all->context->isa;
            PICK_KERNEL(set, map_move_channels)(move, from_row, from->width, row, width);
            float rotation[2][2];
            if (find_rotation(part->role, &source->sampling, rotation))
                PICK_KERNEL(set, map_rotate_vectors)(rotation, row, width);
        }
    }
}

static burnish_status load_and_pack(packing_work *work, burnish_map_slot slot, burnish_error *error)
{
    burnish_context *context = work->all->context;
    TRY(burnish_context_run(context, work->count, load_part, work, error));
    int width = 0, height = 0;
    for (struct part *part = work->parts; part < work->parts + work->count; part++) {
        part->channel = channel_for(&work->all->sources[part->role], part->pixels);
        width = MAX(width, part->file.width);
        height = MAX(height, part->file.height);
    }
    TRY(texture_create(width, height, map_slot_encoding(slot), work->out, error));
    jobs_run(context->jobs, DIVIDE_UP(height, ROWS_PER_JOB), pack_job, work);
    return BURNISH_OK;
}

static burnish_status make_texture(void *data, size_t slot, burnish_error *error)
{
    layer_textures *all = data;
    packing_work work = {.all = all, .out = &all->textures[slot]};
    for (role_index role = 0; role < ROLE_COUNT; role++) {
        if (!all->sources[role].path || texture_slot_of(role) != slot)
            continue;
        struct part *part = &work.parts[work.count++];
        *part = (struct part){.role = role, .path = all->sources[role].path, .pixels = &part->file};
        for (const struct part *other = work.parts; other < part; other++)
            if (strcmp(other->path, part->path) == 0 &&
                holds_color(other->role) == holds_color(role))
                part->pixels = other->pixels;
    }
    burnish_status status = work.count ? load_and_pack(&work, slot, error) : BURNISH_OK;
    for (int i = 0; i < work.count; i++)
        burnish_image_destroy(&work.parts[i].file);
    if (status == BURNISH_OK && work.count)
        texture_build_mipmaps(all->context, work.out);
    return status;
}

burnish_status material_maps_add(burnish_context *context, burnish_scene *scene,
                                 const map_source sources[ROLE_COUNT], burnish_material *material,
                                 burnish_error *error)
{
    layer_textures all = {.context = context, .sources = sources};
    burnish_status status =
        burnish_context_run(context, BURNISH_MAP_COUNT, make_texture, &all, error);
    if (status == BURNISH_OK && !ARRAY_RESERVE(scene->textures, BURNISH_MAP_COUNT))
        status = FAIL_MEMORY(error);
    int ids[BURNISH_MAP_COUNT] = {0};
    for (burnish_map_slot slot = 0; slot < BURNISH_MAP_COUNT; slot++) {
        if (status != BURNISH_OK) {
            texture_destroy(&all.textures[slot]);
        } else if (all.textures[slot].texels) {
            scene->textures.items[scene->textures.count++] = all.textures[slot];
            ids[slot] = (int)scene->textures.count;
        }
    }
    for (role_index role = 0; role < ROLE_COUNT; role++) {
        if (sources[role].path) {
            material->maps[map_roles[role].slot] = sources[role].sampling;
            material->maps[map_roles[role].slot].texture = ids[texture_slot_of(role)];
        }
    }
    return status;
}
