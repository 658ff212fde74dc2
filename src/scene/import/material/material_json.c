// The keys of one layer of a material file.
#include <string.h>

#include "base/macros.h"
#include "scene/import/material/material_file.h"
#include "scene/material.h"

#define MAX_KEYS 64
#define MAX_UV_VALUE 1e6
#define MAX_EMISSION 1e15 // Of the color and of its strength, whose product must fit a float.

// A number's key is its name in burnish_material, but people think of angles in degrees.
#define ROTATION_FIELD "anisotropy_rotation_rad"
#define ROTATION_KEY "anisotropy_rotation_deg"

// The lowest layer decides opacity and sides for the whole stack.
static bool belongs_in(const char *key, bool is_lowest)
{
    static const char *const lowest_only[] = {"version",    "layers",       "opacity",
                                              "alpha_mode", "alpha_cutoff", "double_sided"};
    for (size_t i = 0; i < COUNT_OF(lowest_only); i++)
        if (strcmp(key, lowest_only[i]) == 0)
            return is_lowest;
    return !is_lowest || strcmp(key, "mask") != 0;
}

// `keys` has room for one more than `count`.
static void check_layer_keys(json object, bool is_lowest, const char **keys, size_t count)
{
    JSON_EACH_MEMBER (member, object)
        if (!belongs_in(json_key(member), is_lowest))
            json_fail(member, is_lowest ? "belongs in one of \"layers\", not in the lowest layer"
                                        : "belongs at the top of the file, not in \"layers\"");
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (belongs_in(keys[i], is_lowest))
            keys[kept++] = keys[i];
    keys[kept] = NULL;
    check_keys_strictly(object, keys);
}

static void check_keys(json layer, bool is_lowest)
{
    const char *keys[MAX_KEYS] = {"version",      "textures",         "maps",    "uv",
                                  "layers",       "workflow",         "opacity", "alpha_mode",
                                  "double_sided", "emissive_strength"};
    size_t count = 0;
    while (keys[count])
        count++;
    for (const material_field *field = material_fields; field->name; field++)
        keys[count++] = strcmp(field->name, ROTATION_FIELD) == 0 ? ROTATION_KEY : field->name;
    check_layer_keys(layer, is_lowest, keys, count);

    for (role_index role = 0; role < ROLE_COUNT; role++)
        keys[role] = map_roles[role].name;
    check_layer_keys(json_get(layer, "maps"), is_lowest, keys, ROLE_COUNT);
}

// Of u and of v: an array of two, or one value for both.
static void split_pair(json value, json out[2])
{
    out[0] = out[1] = value;
    if (!json_is_array(value))
        return;
    if (json_count(value) != 2)
        json_fail(value, "must be one value, or an array of 2 for u and v");
    out[0] = json_first(value);
    out[1] = json_next(out[0]);
}

static void read_uv_pair(json value, float absent, float out[2])
{
    json pair[2];
    split_pair(value, pair);
    for (int axis = 0; axis < 2; axis++)
        out[axis] = json_float(pair[axis], -MAX_UV_VALUE, MAX_UV_VALUE, absent);
}

static void read_transform(json uv, burnish_map *out)
{
    float scale[2], offset[2], angle = read_radians(json_get(uv, "rotation_deg"));
    read_uv_pair(json_get(uv, "scale"), 1, scale);
    read_uv_pair(json_get(uv, "offset"), 0, offset);
    if (json_get(uv, "scale").node || json_get(uv, "offset").node || angle != 0)
        map_set_transform(out, scale, angle, offset);
}

static burnish_map read_sampling(json uv)
{
    static const char *const keys[] = {"set",  "scale",  "rotation_deg", "offset",
                                       "wrap", "filter", "mipmaps",      NULL};
    static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};
    static const char *const filters[] = {"linear", "nearest", NULL};
    static const char *const mip_filters[] = {"linear", "nearest", "none", NULL};
    check_keys_strictly(uv, keys);
    json wrap[2];
    split_pair(json_get(uv, "wrap"), wrap);
    burnish_filter filter = json_choice(json_get(uv, "filter"), filters, 0);
    burnish_map sampling = {
        .uv_set = (int)json_integer(json_get(uv, "set"), 0, BURNISH_UV_SETS - 1, 0),
        .sampler = {json_choice(wrap[0], wraps, 0), json_choice(wrap[1], wraps, 0), filter, filter,
                    json_choice(json_get(uv, "mipmaps"), mip_filters, 0)},
    };
    read_transform(uv, &sampling);
    return sampling;
}

static void read_source(json map, const map_role *role, const confinement *allowed, map_source *out)
{
    static const char *const scalar_keys[] = {"file", "uv", "channel", "invert", NULL};
    static const char *const normal_keys[] = {"file", "uv", "convention", NULL};
    static const char *const color_keys[] = {"file", "uv", NULL};
    static const char *const channels[] = {"r", "g", "b", "a", NULL};
    static const char *const conventions[] = {"opengl", "directx", NULL};
    if (!json_is_object(map)) {
        out->path = read_path(map, allowed);
        return;
    }
    bool is_normal = role->slot == BURNISH_MAP_NORMAL || role->slot == BURNISH_MAP_CLEARCOAT_NORMAL;
    check_keys_strictly(map, is_normal ? normal_keys : role->is_rgb ? color_keys : scalar_keys);
    out->path = read_path(json_require(map, "file"), allowed);
    out->channel = json_choice(json_get(map, "channel"), channels, 0);
    out->is_inverted = is_normal ? json_choice(json_get(map, "convention"), conventions, 0)
                                 : json_bool(json_get(map, "invert"), false);
    if (json_get(map, "uv").node)
        out->sampling = read_sampling(json_get(map, "uv"));
}

void layer_read_maps(json layer, bool is_lowest, const confinement *allowed,
                     map_source sources[ROLE_COUNT])
{
    check_keys(layer, is_lowest);
    burnish_map sampling = read_sampling(json_get(layer, "uv"));
    json maps = json_get(layer, "maps");
    for (role_index role = 0; role < ROLE_COUNT; role++) {
        sources[role].sampling = sampling;
        read_source(json_get(maps, map_roles[role].name), &map_roles[role], allowed,
                    &sources[role]);
    }
}

// Roles that share a slot stand next to each other.
static void check_shared_sampling(json layer, const map_source sources[ROLE_COUNT])
{
    for (role_index role = 1; role < ROLE_COUNT; role++)
        if (map_roles[role].slot == map_roles[role - 1].slot && sources[role].path &&
            sources[role - 1].path &&
            !maps_sample_alike(&sources[role].sampling, &sources[role - 1].sampling))
            json_fail(json_get(layer, "maps"),
                      "%s and %s are read together, so give them one \"uv\"",
                      map_roles[role - 1].name, map_roles[role].name);
}

static bool has_map(const map_source sources[ROLE_COUNT], const char *name)
{
    for (role_index role = 0; role < ROLE_COUNT; role++)
        if (strcmp(map_roles[role].name, name) == 0)
            return sources[role].path != NULL;
    return false;
}

static void read_field(json layer, const material_field *field, bool is_mapped, float *values)
{
    for (int i = 0; is_mapped && i < field->count; i++)
        values[i] = 1;
    json value = json_get(layer, field->name);
    double max = strcmp(field->name, "emissive") == 0 ? MAX_EMISSION : field->max;
    bool has_alpha = json_is_array(value) && json_count(value) == 4 && field->count == 4;
    if (strcmp(field->name, ROTATION_FIELD) == 0)
        *values = read_radians(json_get(layer, ROTATION_KEY));
    else if (field->count == 1)
        *values = json_float(value, field->min, max, *values);
    else if (field->count == 2 || has_alpha)
        json_floats(value, field->count, field->min, max, values);
    else
        read_color(value, max, values);
}

static burnish_workflow read_workflow(json layer, const map_source sources[ROLE_COUNT])
{
    static const char *const names[] = {"metallic", "albedo_f0", "unlit", NULL};
    bool has_f0 = json_get(layer, "f0").node || has_map(sources, "f0");
    burnish_workflow workflow =
        json_choice(json_get(layer, "workflow"), names,
                    has_f0 ? BURNISH_WORKFLOW_ALBEDO_F0 : BURNISH_WORKFLOW_METALLIC);
    if (has_f0 && workflow == BURNISH_WORKFLOW_METALLIC)
        json_fail(json_get(layer, "workflow"), "is \"metallic\", which has no use for \"f0\"");
    if (workflow == BURNISH_WORKFLOW_ALBEDO_F0 && json_get(layer, "metallic").node)
        json_fail(json_get(layer, "metallic"), "has no meaning beside an F0; remove one of them");
    return workflow;
}

burnish_material layer_read_values(json layer, const map_source sources[ROLE_COUNT])
{
    static const char *const alpha_modes[] = {"opaque", "mask", "blend", NULL};
    check_shared_sampling(layer, sources);
    burnish_material material = burnish_material_default();
    material.metallic = 0; // Plastic surprises less than glTF's rough metal.
    material.roughness = 0.5f;
    material.f0[0] = material.f0[1] = material.f0[2] = 0.04f;
    for (const material_field *field = material_fields; field->name; field++)
        read_field(layer, field, has_map(sources, field->name),
                   (float *)((char *)&material + field->offset));
    if (material.ior > 0 && material.ior < 1)
        json_fail(json_get(layer, "ior"), "is %g, but must be 1 or more, or 0", material.ior);

    material.workflow = read_workflow(layer, sources);
    float strength = json_float(json_get(layer, "emissive_strength"), 0, MAX_EMISSION, 1);
    for (int channel = 0; channel < 3; channel++)
        material.emissive[channel] *= strength;
    material.base_color[3] *= json_float(json_get(layer, "opacity"), 0, 1, 1);
    bool has_opacity_map = sources[ROLE_OPACITY].path != NULL;
    material.alpha_mode =
        json_choice(json_get(layer, "alpha_mode"), alpha_modes,
                    json_get(layer, "alpha_cutoff").node            ? BURNISH_ALPHA_MASK
                    : has_opacity_map || material.base_color[3] < 1 ? BURNISH_ALPHA_BLEND
                                                                    : BURNISH_ALPHA_OPAQUE);
    material.double_sided = json_bool(json_get(layer, "double_sided"), has_opacity_map);
    return material;
}
