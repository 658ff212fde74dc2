// Writes ibl.json, which says what is in a folder. load.c reads it.
#include "base/json/writer.h"
#include "export/folder.h"

const char *const manifest_keys[MAP_COUNT] = {"specular", "sheen", "irradiance", "skybox", "lut"};

static void put_vector(json_writer *out, const char *key, dvec3 vector)
{
    float values[3];
    dvec3_store_floats(dvec3_add(vector, (dvec3){0}), values); // The sum turns -0 into 0.
    json_put_floats(out, key, values, 3);
}

static void put_axes(json_writer *out, const char *key, engine_axes frame)
{
    json_open_object(out, key);
    put_vector(out, "centre", frame.center);
    put_vector(out, "right", frame.right);
    json_close(out);
}

static void put_map(json_writer *out, const bake_export *folder, bake_file which)
{
    const container *map = &folder->maps[which];
    const burnish_diffuse_term diffuse = folder->desc.lut.shading.diffuse;
    json_open_object(out, manifest_keys[which]);
    json_put_string(out, "file", folder->names[which]);
    json_put_string(out, "format", texel_layouts[map->format].name);
    json_put_number(out, "size", map->width);
    if (which != BAKE_LUT)
        json_put_floats(out, "roughness", folder->chains[which].roughness,
                        (size_t)map->level_count);
    else if (texel_layouts[map->format].channels > 2)
        json_put_string(out, "blue", diffuse ? burnish_diffuse_term_name((int)diffuse) : "charlie");
    json_close(out);
}

static void put_harmonics(json_writer *out, const char *key, const harmonics *values)
{
    json_open_array(out, key);
    for (int i = 0; i < 9; i++)
        json_put_floats(out, NULL, values->terms[i], 3);
    json_close(out);
}

static void put_sun(json_writer *out, const burnish_light *sun, engine_axes world)
{
    dvec3 direction = axes_apply(world, dvec3_normalize(DVEC3(sun->direction)));
    json_open_object(out, "sun");
    put_vector(out, "direction", direction);
    put_vector(out, "to_sun", dvec3_scale(direction, -1));
    json_put_floats(out, "color", sun->color, 3);
    json_put_float(out, "intensity", sun->intensity);
    json_close(out);
}

burnish_status manifest_print(const bake_export *folder, bytes *text, burnish_error *error)
{
    json_writer out = {0};
    json_open_object(&out, NULL);
    json_put_number(&out, "version", MANIFEST_VERSION);
    json_put_string(&out, "target", folder->target->name);
    put_axes(&out, "lookup_axes", folder->target->lookup);
    put_axes(&out, "world_axes", folder->target->world);
    for (bake_file which = 0; which < MAP_COUNT; which++)
        if (*folder->names[which])
            put_map(&out, folder, which);
    json_open_object(&out, "sh");
    put_harmonics(&out, "radiance", &folder->radiance);
    put_harmonics(&out, "irradiance", &folder->irradiance);
    json_close(&out);
    if (folder->ibl->sun.intensity > 0)
        put_sun(&out, &folder->ibl->sun, folder->target->world);
    json_close(&out);
    return json_finish(&out, text, error);
}
