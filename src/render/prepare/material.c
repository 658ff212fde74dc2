#include "render/prepare/material.h"

#include <stdlib.h>

#include "scene/material.h"
#include "shading/choices.h"

// The model's `material`, with one lane, gives each parameter its number.
typedef float real;
typedef struct vec2 {
    real x, y;
} vec2;
typedef struct vec3 {
    real x, y, z;
} vec3;
#define STRUCT(name) struct name
#include "shading/bsdf/material.h"

#define AT_MEMBER(member) ((int)(offsetof(struct material, member) / sizeof(real)))
_Static_assert(sizeof(struct material) == PARAMETER_COUNT * sizeof(real), "parameters were added");
_Static_assert(AT_MEMBER(opacity) == OPACITY_PARAMETER, "parameters were moved");

#define MIN_BLUR_ROUGHNESS 0.05f // Smoother glass blurs by less than a pixel.

typedef struct layer_builder {
    const burnish_scene *scene;
    const burnish_material *source;
    material_layer result;
    texture_read reads[BURNISH_MAP_COUNT];
} layer_builder;

// Sets a parameter to bias + scale * channel, taking `absent` for the channel of a missing map.
static void bind(layer_builder *build, int parameter, burnish_map_slot slot, int channel,
                 float scale, float bias, float absent)
{
    const burnish_map *map = &build->source->maps[slot];
    build->result.constants[parameter] = bias + scale * absent;
    if (!map->texture || scale == 0)
        return;
    texture_read *read = &build->reads[slot];
    read->image = &build->scene->textures.items[map->texture - 1];
    read->map = map;
    read->channels |= 1u << channel;
    read->bindings[read->binding_count++] = (binding){parameter, channel, scale, bias};
}

static void bind_factor(layer_builder *build, int parameter, burnish_map_slot slot, int channel,
                        float factor)
{
    bind(build, parameter, slot, channel, factor, 0, 1);
}

static void bind_color(layer_builder *build, int parameter, burnish_map_slot slot,
                       const float color[3], float factor)
{
    for (int c = 0; c < 3; c++)
        bind_factor(build, parameter + c, slot, c, color[c] * factor);
}

// `parameter` is the normal's, and its Toksvig deviation follows.
static void bind_normal(layer_builder *build, int parameter, burnish_map_slot slot, float strength)
{
    bind(build, parameter, slot, 0, 2 * strength, -strength, 0.5f);
    bind(build, parameter + 1, slot, 1, 2 * strength, -strength, 0.5f);
    bind(build, parameter + 2, slot, 2, 2, -1, 1);
    const texture *image = build->reads[slot].image;
    if (image && image->encoding == BURNISH_TEXTURE_NORMAL)
        bind(build, parameter + 3, slot, 3, -fabsf(strength), fabsf(strength), 1);
}

static void bind_reflectance(layer_builder *build, const burnish_material *m)
{
    if (m->workflow == BURNISH_WORKFLOW_ALBEDO_F0) {
        bind_color(build, AT_MEMBER(f0), BURNISH_MAP_F0_GLOSSINESS, m->f0, 1);
        build->result.constants[AT_MEMBER(specular)] = 1;
    } else {
        float root = (m->ior - 1) / (m->ior + 1);
        bind_color(build, AT_MEMBER(f0), BURNISH_MAP_SPECULAR_COLOR, m->specular_color,
                   root * root);
        bind_factor(build, AT_MEMBER(specular), BURNISH_MAP_SPECULAR, 3, m->specular);
        bind_factor(build, AT_MEMBER(metallic), BURNISH_MAP_METALLIC_ROUGHNESS, 2, m->metallic);
    }
    if (m->workflow == BURNISH_WORKFLOW_ALBEDO_F0 && m->maps[BURNISH_MAP_F0_GLOSSINESS].texture &&
        !m->maps[BURNISH_MAP_METALLIC_ROUGHNESS].texture)
        bind(build, AT_MEMBER(roughness), BURNISH_MAP_F0_GLOSSINESS, 3, m->roughness - 1, 1, 1);
    else
        bind_factor(build, AT_MEMBER(roughness), BURNISH_MAP_METALLIC_ROUGHNESS, 1, m->roughness);
}

static void bind_glass(layer_builder *build, const burnish_material *m)
{
    const float huge_ior = 1000; // What glTF's index of 0 stands for.
    float *constants = build->result.constants;
    bind_factor(build, AT_MEMBER(transmission), BURNISH_MAP_TRANSMISSION, 0, m->transmission);
    bind_factor(build, AT_MEMBER(thickness), BURNISH_MAP_THICKNESS, 1, m->thickness);
    constants[AT_MEMBER(ior)] = m->ior > 0 ? m->ior : huge_ior;
    constants[AT_MEMBER(dispersion)] = m->dispersion;
    for (int c = 0; c < 3 && m->attenuation_distance > 0; c++)
        constants[AT_MEMBER(absorption) + c] =
            fminf(-log2f(fmaxf(m->attenuation_color[c], 1e-30f)) / m->attenuation_distance, 1e30f);
    bind_factor(build, AT_MEMBER(translucency), BURNISH_MAP_DIFFUSE_TRANSMISSION, 3,
                m->diffuse_transmission);
    bind_color(build, AT_MEMBER(translucency_color), BURNISH_MAP_DIFFUSE_TRANSMISSION_COLOR,
               m->diffuse_transmission_color, 1);
}

static void bind_extensions(layer_builder *build, const burnish_material *m)
{
    float *constants = build->result.constants;
    bind_factor(build, AT_MEMBER(coat), BURNISH_MAP_CLEARCOAT, 0, m->clearcoat);
    bind_factor(build, AT_MEMBER(coat_roughness), BURNISH_MAP_CLEARCOAT_ROUGHNESS, 1,
                m->clearcoat_roughness);
    bind_normal(build, AT_MEMBER(coat_normal), BURNISH_MAP_CLEARCOAT_NORMAL,
                m->clearcoat_normal_scale);

    bind_color(build, AT_MEMBER(sheen_color), BURNISH_MAP_SHEEN_COLOR, m->sheen_color, 1);
    bind_factor(build, AT_MEMBER(sheen_roughness), BURNISH_MAP_SHEEN_ROUGHNESS, 3,
                m->sheen_roughness);

    const float *nm = m->iridescence_thickness_nm;
    bind_factor(build, AT_MEMBER(film), BURNISH_MAP_IRIDESCENCE, 0, m->iridescence);
    bind(build, AT_MEMBER(film_thickness_nm), BURNISH_MAP_IRIDESCENCE_THICKNESS, 1, nm[1] - nm[0],
         nm[0], 1);
    constants[AT_MEMBER(film_ior)] = m->iridescence_ior;

    bind_factor(build, AT_MEMBER(anisotropy), BURNISH_MAP_ANISOTROPY, 2, m->anisotropy);
    bind(build, AT_MEMBER(anisotropy_direction.x), BURNISH_MAP_ANISOTROPY, 0, 2, -1, 1);
    bind(build, AT_MEMBER(anisotropy_direction.y), BURNISH_MAP_ANISOTROPY, 1, 2, -1, 0.5f);
    constants[AT_MEMBER(anisotropy_turns)] =
        (float)fmod(m->anisotropy_rotation_rad / (2 * M_PI), 1);
}

static bool same_taps(const texture_read *a, const texture_read *b)
{
    return a->image->width == b->image->width && a->image->height == b->image->height &&
           maps_sample_alike(a->map, b->map);
}

// Gives a read's bindings to one in [first, end) that has the same texture and room for them.
static bool merge_read(texture_read *first, const texture_read *end, const texture_read *read)
{
    for (texture_read *into = first; into < end; into++) {
        if (into->image != read->image || into->binding_count + read->binding_count > MAX_BINDINGS)
            continue;
        into->channels |= read->channels;
        for (int i = 0; i < read->binding_count; i++)
            into->bindings[into->binding_count++] = read->bindings[i];
        return true;
    }
    return false;
}

// Moves the builder's reads to the set, with those that share their taps side by side.
static bool append_layer(material_set *set, compiled_material *target, layer_builder *build)
{
    if (!ARRAY_RESERVE(set->reads, BURNISH_MAP_COUNT))
        return false;
    build->result.first_read = (uint32_t)set->reads.count;
    for (int first = 0; first < BURNISH_MAP_COUNT; first++) {
        const texture_read leader = build->reads[first];
        texture_read *group = set->reads.items + set->reads.count;
        for (int slot = first; leader.image && slot < BURNISH_MAP_COUNT; slot++) {
            texture_read *read = &build->reads[slot];
            if (!read->image || !same_taps(&leader, read))
                continue;
            read->repeats_taps = slot != first;
            target->uv_sets |= 1u << read->map->uv_set;
            if (!merge_read(group, set->reads.items + set->reads.count, read))
                set->reads.items[set->reads.count++] = *read;
            read->image = NULL;
        }
    }
    build->result.read_count = (uint32_t)set->reads.count - build->result.first_read;
    return ARRAY_PUSH(set->layers, build->result);
}

static int features_of(const burnish_material *m)
{
    bool has_coat = m->clearcoat > 0, has_volume = m->thickness > 0;
    bool passes_light = m->transmission > 0 || m->diffuse_transmission > 0;
    return (m->maps[BURNISH_MAP_NORMAL].texture ? FEATURE_NORMAL_MAP : 0) |
           (has_coat ? FEATURE_COAT : 0) |
           (has_coat && m->maps[BURNISH_MAP_CLEARCOAT_NORMAL].texture ? FEATURE_COAT_NORMAL_MAP
                                                                      : 0) |
           (m->sheen_color[0] + m->sheen_color[1] + m->sheen_color[2] > 0 ? FEATURE_SHEEN : 0) |
           (m->iridescence > 0 ? FEATURE_IRIDESCENCE : 0) |
           (m->anisotropy > 0 ? FEATURE_ANISOTROPY : 0) |
           (m->transmission > 0 ? FEATURE_TRANSMISSION : 0) |
           (m->diffuse_transmission > 0 ? FEATURE_TRANSLUCENCY : 0) |
           (passes_light && has_volume ? FEATURE_VOLUME : 0) |
           (passes_light && has_volume && m->dispersion > 0 ? FEATURE_DISPERSION : 0);
}

static bool compile_layer(material_set *set, const burnish_scene *scene, const burnish_material *m,
                          const burnish_material *bottom, compiled_material *target)
{
    layer_builder build = {.scene = scene, .source = m};
    bind_color(&build, AT_MEMBER(base_color), BURNISH_MAP_BASE_COLOR, m->base_color, 1);
    build.result.constants[AT_MEMBER(opacity)] = 1;
    if (m == bottom && m->alpha_mode != BURNISH_ALPHA_OPAQUE)
        bind_factor(&build, AT_MEMBER(opacity), BURNISH_MAP_BASE_COLOR, 3, m->base_color[3]);
    if (m != bottom)
        bind_factor(&build, MASK_PARAMETER, BURNISH_MAP_MASK, m->mask_channel, m->mask);
    if (bottom->workflow != BURNISH_WORKFLOW_UNLIT) {
        bind_reflectance(&build, m);
        bind_normal(&build, AT_MEMBER(normal), BURNISH_MAP_NORMAL, m->normal_scale);
        bind(&build, AT_MEMBER(occlusion), BURNISH_MAP_OCCLUSION, 0, m->occlusion_strength,
             1 - m->occlusion_strength, 1);
        bind_color(&build, AT_MEMBER(emissive), BURNISH_MAP_EMISSIVE, m->emissive, 1);
    }
    if (target->parameter_count == PARAMETER_COUNT) {
        bind_glass(&build, m);
        bind_extensions(&build, m);
    }
    return append_layer(set, target, &build);
}

bool material_compile(material_set *set, const burnish_scene *scene, int id, bool is_unlit)
{
    const burnish_material *stack[BURNISH_MAX_LAYERS] = {&scene->materials.items[id]};
    uint32_t depth = 1;
    for (; stack[depth - 1]->under; depth++)
        stack[depth] = &scene->materials.items[stack[depth - 1]->under];
    const burnish_material *bottom = stack[depth - 1];

    compiled_material result = {
        .id = id,
        .is_double_sided = bottom->double_sided,
        .is_blended = bottom->alpha_mode == BURNISH_ALPHA_BLEND,
        .alpha_cutoff = bottom->alpha_mode == BURNISH_ALPHA_MASK ? bottom->alpha_cutoff : 0,
        .first_layer = (uint32_t)set->layers.count,
        .layer_count = depth};
    bool is_rough = false;
    for (uint32_t i = 0; i < depth; i++) {
        result.features |= features_of(stack[i]);
        is_rough |= stack[i]->roughness > MIN_BLUR_ROUGHNESS && stack[i]->ior != 1;
    }
    if (is_unlit || bottom->workflow == BURNISH_WORKFLOW_UNLIT)
        result.features = FEATURE_UNLIT;
    bool is_core = !(result.features & ~(FEATURE_NORMAL_MAP | FEATURE_UNLIT));
    bool is_glass = result.features & FEATURE_TRANSMISSION;
    result.parameter_count = is_core ? AT_MEMBER(coat) : PARAMETER_COUNT;
    result.refracts = is_glass && (is_rough || result.features & FEATURE_VOLUME);
    result.phase = result.is_blended || is_glass ? PHASE_TRANSPARENT
                   : result.alpha_cutoff > 0     ? PHASE_MASKED
                                                 : PHASE_OPAQUE;
    while (depth-- > 0)
        if (!compile_layer(set, scene, stack[depth], bottom, &result))
            return false;
    return ARRAY_PUSH(set->compiled, result);
}

bool material_is_two_sided(const compiled_material *compiled, bool is_refraction_source)
{
    return compiled->is_double_sided &&
           !(is_refraction_source && compiled->refracts && compiled->features & FEATURE_VOLUME);
}

void material_make_opaque(compiled_material *compiled)
{
    compiled->alpha_cutoff = compiled->is_blended ? 0.5f : compiled->alpha_cutoff;
    compiled->phase = compiled->alpha_cutoff > 0 ? PHASE_MASKED : PHASE_OPAQUE;
    compiled->is_blended = compiled->refracts = false;
}

void material_set_destroy(material_set *set)
{
    free(set->compiled.items);
    free(set->layers.items);
    free(set->reads.items);
}
