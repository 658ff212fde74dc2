// The defaults and ranges of materials, their validation, and what they need of a mesh.
#include "scene/material.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "scene/scene.h"

#define FIELD(name, count, min, max)                             \
    {                                                            \
#name, offsetof(burnish_material, name), count, min, max \
    }

const material_field material_fields[] = {
    FIELD(base_color, 4, 0, 1),
    FIELD(alpha_cutoff, 1, 0, FLT_MAX),
    FIELD(metallic, 1, 0, 1),
    FIELD(roughness, 1, 0, 1),
    FIELD(f0, 3, 0, 1),
    FIELD(normal_scale, 1, -FLT_MAX, FLT_MAX),
    FIELD(occlusion_strength, 1, 0, 1),
    FIELD(emissive, 3, 0, FLT_MAX),
    FIELD(ior, 1, 0, FLT_MAX),
    FIELD(specular, 1, 0, 1),
    FIELD(specular_color, 3, 0, FLT_MAX),
    FIELD(clearcoat, 1, 0, 1),
    FIELD(clearcoat_roughness, 1, 0, 1),
    FIELD(clearcoat_normal_scale, 1, -FLT_MAX, FLT_MAX),
    FIELD(sheen_color, 3, 0, 1),
    FIELD(sheen_roughness, 1, 0, 1),
    FIELD(transmission, 1, 0, 1),
    FIELD(thickness, 1, 0, FLT_MAX),
    FIELD(attenuation_distance, 1, 0, FLT_MAX),
    FIELD(attenuation_color, 3, 0, 1),
    FIELD(dispersion, 1, 0, FLT_MAX),
    FIELD(iridescence, 1, 0, 1),
    FIELD(iridescence_ior, 1, 1, FLT_MAX),
    FIELD(iridescence_thickness_nm, 2, 0, FLT_MAX),
    FIELD(anisotropy, 1, 0, 1),
    FIELD(anisotropy_rotation_rad, 1, -FLT_MAX, FLT_MAX),
    FIELD(diffuse_transmission, 1, 0, 1),
    FIELD(diffuse_transmission_color, 3, 0, 1),
    FIELD(mask, 1, 0, 1),
    {0},
};

burnish_material burnish_material_default(void)
{
    return (burnish_material){
        .base_color = {1, 1, 1, 1},
        .alpha_cutoff = 0.5f,
        .metallic = 1,
        .roughness = 1,
        .f0 = {1, 1, 1},
        .normal_scale = 1,
        .occlusion_strength = 1,
        .ior = 1.5f,
        .specular = 1,
        .specular_color = {1, 1, 1},
        .clearcoat_normal_scale = 1,
        .attenuation_color = {1, 1, 1},
        .iridescence_ior = 1.3f,
        .iridescence_thickness_nm = {100, 400},
        .diffuse_transmission_color = {1, 1, 1},
        .mask = 1,
    };
}

static burnish_status validate_field(const burnish_material *material, const material_field *field,
                                     burnish_error *error)
{
    const float *values = (const float *)((const char *)material + field->offset);
    for (int i = 0; i < field->count; i++) {
        float value = values[i];
        if (!isfinite(value))
            return FAIL(error, BURNISH_ERROR_ARGUMENT, "is %g, but must be finite", value);
        if (value < field->min || value > field->max)
            return FAIL(error, BURNISH_ERROR_ARGUMENT, "is %g, but must be %g or %s", value,
                        CLAMP(value, field->min, field->max), value < field->min ? "more" : "less");
    }
    return BURNISH_OK;
}

static burnish_status validate_map(const burnish_map *map, size_t texture_count,
                                   burnish_error *error)
{
    const burnish_sampler *sampler = &map->sampler;
    if (map->texture < 0 || (size_t)map->texture > texture_count)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "texture is %d, but the scene has %zu",
                    map->texture, texture_count);
    if (map->uv_set < 0 || map->uv_set >= BURNISH_UV_SETS)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "uv_set is %d, but must be 0 to %d", map->uv_set,
                    BURNISH_UV_SETS - 1);
    if (sampler->wrap_u > BURNISH_WRAP_MIRROR || sampler->wrap_v > BURNISH_WRAP_MIRROR ||
        sampler->mag_filter > BURNISH_FILTER_NEAREST ||
        sampler->min_filter > BURNISH_FILTER_NEAREST || sampler->mip_filter > BURNISH_FILTER_NONE)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "sampler has an unknown wrap or filter");
    for (int i = 0; map->has_transform && i < 6; i++)
        if (!isfinite(map->transform[i / 3][i % 3]))
            return FAIL(error, BURNISH_ERROR_ARGUMENT, "transform is not finite");
    return BURNISH_OK;
}

static burnish_status validate_stack(const burnish_scene *scene, const burnish_material *material,
                                     burnish_error *error)
{
    if (material->mask_channel < 0 || material->mask_channel > 3)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "mask_channel: is %d, but must be 0 to 3",
                    material->mask_channel);
    if (material->under < 0 || (size_t)material->under >= scene->materials.count)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "under: is %d, but the scene has %zu materials",
                    material->under, scene->materials.count - 1);
    int layers = 1;
    for (int id = material->under; id; id = scene->materials.items[id].under)
        layers++;
    if (layers > BURNISH_MAX_LAYERS)
        return FAIL(error, BURNISH_ERROR_LIMIT, "has more layers than the limit of %d",
                    BURNISH_MAX_LAYERS);
    return BURNISH_OK;
}

burnish_status material_validate(const burnish_scene *scene, const burnish_material *material,
                                 burnish_error *error)
{
    if (material->workflow > BURNISH_WORKFLOW_UNLIT || material->alpha_mode > BURNISH_ALPHA_BLEND)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "workflow or alpha_mode is unknown");
    for (const material_field *field = material_fields; field->name; field++)
        TRY(AT(error, validate_field(material, field, error), "%s", field->name));
    if (material->ior > 0 && material->ior < 1)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "ior: is %g, but must be 1 or more, or 0",
                    material->ior);
    for (int slot = 0; slot < BURNISH_MAP_COUNT; slot++)
        TRY(AT(error, validate_map(&material->maps[slot], scene->textures.count, error), "maps[%d]",
               slot));
    return validate_stack(scene, material, error);
}

void map_set_transform(burnish_map *map, const float scale[2], double angle_rad,
                       const float offset[2])
{
    float c = (float)cos(angle_rad), s = (float)sin(angle_rad);
    const float rows[2][3] = {{c * scale[0], s * scale[1], offset[0]},
                              {-s * scale[0], c * scale[1], offset[1]}};
    memcpy(map->transform, rows, sizeof rows);
    map->has_transform = true;
}

bool maps_sample_alike(const burnish_map *a, const burnish_map *b)
{
    static const float identity[2][3] = {{1, 0, 0}, {0, 1, 0}};
    bool are_alike = a->uv_set == b->uv_set && !memcmp(&a->sampler, &b->sampler, sizeof a->sampler);
    for (int i = 0; i < 6; i++)
        are_alike &= (a->has_transform ? a->transform : identity)[i / 3][i % 3] ==
                     (b->has_transform ? b->transform : identity)[i / 3][i % 3];
    return are_alike;
}

// A UV set that the mesh lacks and its material reads, or -1.
static int missing_uv_set(const burnish_scene *scene, const mesh *shape)
{
    for (uint32_t id = shape->material; id; id = (uint32_t)scene->materials.items[id].under) {
        const burnish_map *maps = scene->materials.items[id].maps;
        for (int slot = 0; slot < BURNISH_MAP_COUNT; slot++)
            if (maps[slot].texture && !shape->uvs[maps[slot].uv_set])
                return maps[slot].uv_set;
    }
    return -1;
}

void warn_of_missing_uvs(burnish_context *context, const burnish_scene *scene, size_t first,
                         const char *subject)
{
    int set = -1;
    for (size_t i = first; i < scene->meshes.count && set < 0; i++)
        set = missing_uv_set(scene, &scene->meshes.items[i]);
    if (set >= 0)
        context_warn(
            context,
            "%s: a mesh lacks the UV set %d that its maps read, so each gives one flat value",
            subject, set);
}

burnish_texture_encoding map_slot_encoding(burnish_map_slot slot)
{
    switch (slot) {
    case BURNISH_MAP_BASE_COLOR:
    case BURNISH_MAP_EMISSIVE:
    case BURNISH_MAP_F0_GLOSSINESS:
    case BURNISH_MAP_SPECULAR_COLOR:
    case BURNISH_MAP_SHEEN_COLOR:
    case BURNISH_MAP_DIFFUSE_TRANSMISSION_COLOR:
        return BURNISH_TEXTURE_SRGB;
    case BURNISH_MAP_NORMAL:
    case BURNISH_MAP_CLEARCOAT_NORMAL:
        return BURNISH_TEXTURE_NORMAL;
    default:
        return BURNISH_TEXTURE_LINEAR;
    }
}

static int layer_tangent_uv_set(const burnish_material *material)
{
    static const burnish_map_slot directed[] = {BURNISH_MAP_NORMAL, BURNISH_MAP_CLEARCOAT_NORMAL,
                                                BURNISH_MAP_ANISOTROPY};
    for (size_t i = 0; i < COUNT_OF(directed); i++)
        if (material->maps[directed[i]].texture)
            return material->maps[directed[i]].uv_set;
    return material->anisotropy > 0 ? 0 : -1;
}

int material_tangent_uv_set(const burnish_scene *scene, uint32_t id)
{
    int uv_set = -1;
    for (; id && uv_set < 0; id = (uint32_t)scene->materials.items[id].under)
        uv_set = layer_tangent_uv_set(&scene->materials.items[id]);
    return uv_set;
}
