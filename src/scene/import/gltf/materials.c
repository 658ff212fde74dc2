// Materials and their extensions, as rows of tables.
#include <float.h>

#include "base/macros.h"
#include "scene/import/gltf/loader.h"
#include "scene/material.h"

#define SPECULAR_GLOSSINESS "KHR_materials_pbrSpecularGlossiness"

typedef struct factor_row {
    const char *key;
    size_t offset, size; // In burnish_material.
} factor_row;

typedef struct map_row {
    const char *key;
    burnish_map_slot slot;
    factor_row factor; // A factor that is a member of the textureInfo.
} map_row;

// The parameters in one JSON object. A NULL key ends each list.
typedef struct parameter_block {
    const char *extension;
    factor_row factors[5];
    map_row maps[4];
} parameter_block;

// clang-format off
#define FACTOR(key, field) \
    {key, offsetof(burnish_material, field), sizeof(((burnish_material *)0)->field)}
#define MAP(key, name) {key, .slot = BURNISH_MAP_##name}
// clang-format on

static const parameter_block surface = {
    .factors = {FACTOR("emissiveFactor", emissive)},
    .maps = {{"normalTexture", BURNISH_MAP_NORMAL, FACTOR("scale", normal_scale)},
             {"occlusionTexture", BURNISH_MAP_OCCLUSION, FACTOR("strength", occlusion_strength)},
             MAP("emissiveTexture", EMISSIVE)}};

static const parameter_block base_color = {.factors = {FACTOR("baseColorFactor", base_color)},
                                           .maps = {MAP("baseColorTexture", BASE_COLOR)}};

static const parameter_block metallic_roughness = {
    .factors = {FACTOR("metallicFactor", metallic), FACTOR("roughnessFactor", roughness)},
    .maps = {MAP("metallicRoughnessTexture", METALLIC_ROUGHNESS)}};

// Glossiness is read into `roughness`, and then inverted.
static const parameter_block specular_glossiness = {
    .factors = {FACTOR("diffuseFactor", base_color), FACTOR("specularFactor", f0),
                FACTOR("glossinessFactor", roughness)},
    .maps = {MAP("diffuseTexture", BASE_COLOR), MAP("specularGlossinessTexture", F0_GLOSSINESS)}};

static const parameter_block extensions[] = {
    {"KHR_materials_anisotropy",
     {FACTOR("anisotropyStrength", anisotropy),
      FACTOR("anisotropyRotation", anisotropy_rotation_rad)},
     {MAP("anisotropyTexture", ANISOTROPY)}},
    {"KHR_materials_clearcoat",
     {FACTOR("clearcoatFactor", clearcoat),
      FACTOR("clearcoatRoughnessFactor", clearcoat_roughness)},
     {MAP("clearcoatTexture", CLEARCOAT),
      MAP("clearcoatRoughnessTexture", CLEARCOAT_ROUGHNESS),
      {"clearcoatNormalTexture", BURNISH_MAP_CLEARCOAT_NORMAL,
       FACTOR("scale", clearcoat_normal_scale)}}},
    {"KHR_materials_diffuse_transmission",
     {FACTOR("diffuseTransmissionFactor", diffuse_transmission),
      FACTOR("diffuseTransmissionColorFactor", diffuse_transmission_color)},
     {MAP("diffuseTransmissionTexture", DIFFUSE_TRANSMISSION),
      MAP("diffuseTransmissionColorTexture", DIFFUSE_TRANSMISSION_COLOR)}},
    {"KHR_materials_dispersion", .factors = {FACTOR("dispersion", dispersion)}},
    {"KHR_materials_ior", .factors = {FACTOR("ior", ior)}},
    {"KHR_materials_iridescence",
     {FACTOR("iridescenceFactor", iridescence), FACTOR("iridescenceIor", iridescence_ior),
      FACTOR("iridescenceThicknessMinimum", iridescence_thickness_nm[0]),
      FACTOR("iridescenceThicknessMaximum", iridescence_thickness_nm[1])},
     {MAP("iridescenceTexture", IRIDESCENCE),
      MAP("iridescenceThicknessTexture", IRIDESCENCE_THICKNESS)}},
    {"KHR_materials_sheen",
     {FACTOR("sheenColorFactor", sheen_color), FACTOR("sheenRoughnessFactor", sheen_roughness)},
     {MAP("sheenColorTexture", SHEEN_COLOR), MAP("sheenRoughnessTexture", SHEEN_ROUGHNESS)}},
    {"KHR_materials_specular",
     {FACTOR("specularFactor", specular), FACTOR("specularColorFactor", specular_color)},
     {MAP("specularTexture", SPECULAR), MAP("specularColorTexture", SPECULAR_COLOR)}},
    {"KHR_materials_transmission",
     {FACTOR("transmissionFactor", transmission)},
     {MAP("transmissionTexture", TRANSMISSION)}},
    {"KHR_materials_volume",
     {FACTOR("thicknessFactor", thickness), FACTOR("attenuationDistance", attenuation_distance),
      FACTOR("attenuationColor", attenuation_color)},
     {MAP("thicknessTexture", THICKNESS)}},
};

typedef struct parsed_material {
    burnish_material material;
    int file_uv_sets[BURNISH_MAP_COUNT];
} parsed_material;

static void read_factor(json object, const factor_row *row, burnish_material *material)
{
    json value = json_get(object, row->key);
    float *field = (float *)((char *)material + row->offset);
    if (row->size > sizeof *field) {
        json_floats(value, (int)(row->size / sizeof *field), -FLT_MAX, FLT_MAX, field);
    } else { // Some exporters write the largest double for an infinite attenuation distance.
        double number = json_number(value, -DBL_MAX, DBL_MAX, *field);
        *field = (float)CLAMP(number, -FLT_MAX, FLT_MAX);
    }
}

static void read_block(loader *load, json object, const parameter_block *rows, parsed_material *out)
{
    for (const factor_row *row = rows->factors; object.node && row->key; row++)
        read_factor(object, row, &out->material);
    for (const map_row *row = rows->maps; object.node && row->key; row++) {
        json info = json_get(object, row->key);
        out->file_uv_sets[row->slot] =
            plan_map(load, info, map_slot_encoding(row->slot), &out->material.maps[row->slot]);
        if (row->factor.key)
            read_factor(info, &row->factor, &out->material);
    }
}

static void read_material(loader *load, json object, parsed_material *out)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    static const factor_row cutoff = FACTOR("alphaCutoff", alpha_cutoff);
    burnish_material *material = &out->material;
    material->alpha_mode = json_choice(json_get(object, "alphaMode"), alpha_modes, 0);
    material->double_sided = json_bool(json_get(object, "doubleSided"), false);
    read_factor(object, &cutoff, material);

    json metallic = json_get(object, "pbrMetallicRoughness");
    json spec_gloss = gltf_extension(object, SPECULAR_GLOSSINESS);
    if (gltf_extension(object, "KHR_materials_unlit").node) {
        material->workflow = BURNISH_WORKFLOW_UNLIT;
        read_block(load, metallic, &base_color, out);
        return;
    }
    if (spec_gloss.node) {
        material->workflow = BURNISH_WORKFLOW_ALBEDO_F0;
        read_block(load, spec_gloss, &specular_glossiness, out);
        material->roughness = 1 - material->roughness;
    } else {
        read_block(load, metallic, &base_color, out);
        read_block(load, metallic, &metallic_roughness, out);
    }
    read_block(load, object, &surface, out);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        read_block(load, gltf_extension(object, extensions[i].extension), &extensions[i], out);
    json strength =
        json_get(gltf_extension(object, "KHR_materials_emissive_strength"), "emissiveStrength");
    for (int c = 0; c < 3; c++)
        material->emissive[c] *= json_float(strength, 0, FLT_MAX, 1);
}

// Real files hold factors a little out of range, and every other viewer opens them.
static bool clamp_factors(burnish_material *material)
{
    bool has_changed = material->ior > 0 && material->ior < 1;
    if (has_changed)
        material->ior = 1;
    for (const material_field *field = material_fields; field->name; field++) {
        float *values = (float *)((char *)material + field->offset);
        for (int i = 0; i < field->count; i++) {
            has_changed |= values[i] < field->min || values[i] > field->max;
            values[i] = CLAMP(values[i], field->min, field->max);
        }
    }
    return has_changed;
}

// A UV set keeps its number if that is under BURNISH_UV_SETS. Others take the highest free ones.
static void assign_uv_sets(gltf *file, json object, parsed_material *in,
                           int uv_sets[BURNISH_UV_SETS])
{
    burnish_map *maps = in->material.maps;
    for (int set = 0; set < BURNISH_UV_SETS; set++)
        uv_sets[set] = -1;
    for (int slot = 0; slot < BURNISH_MAP_COUNT; slot++)
        if (maps[slot].texture && in->file_uv_sets[slot] < BURNISH_UV_SETS)
            maps[slot].uv_set = uv_sets[in->file_uv_sets[slot]] = in->file_uv_sets[slot];
    for (int slot = 0; slot < BURNISH_MAP_COUNT; slot++) {
        int wanted = in->file_uv_sets[slot], set = BURNISH_UV_SETS - 1;
        if (wanted < BURNISH_UV_SETS)
            continue;
        while (set >= 0 && uv_sets[set] >= 0 && uv_sets[set] != wanted)
            set--;
        if (set < 0)
            GLTF_FAIL(file, object, BURNISH_ERROR_LIMIT, "uses more UV sets than the limit of %d",
                      BURNISH_UV_SETS);
        else
            uv_sets[maps[slot].uv_set = set] = wanted;
    }
}

material_state plan_material(loader *load, int index)
{
    gltf *file = &load->file;
    if (index < 0)
        return (material_state){.uv_sets = {-1, -1, -1, -1}};
    material_state *state = &load->materials[index];
    if (state->id || !gltf_ok(file))
        return *state;
    json object = file->items[MATERIALS][index];
    parsed_material read = {.material = burnish_material_default()};
    read_material(load, object, &read);
    load->clamped_count += clamp_factors(&read.material);
    assign_uv_sets(file, object, &read, state->uv_sets);
    int id = 0;
    if (gltf_charge(file, object, 1, sizeof read.material))
        gltf_try(file, object,
                 burnish_scene_add_material(load->scene, &read.material, &id, &file->cause));
    state->id = (uint32_t)id;
    return *state;
}
