#include "support/model_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

typedef ARRAY(char) text;

static text binary, views, accessors;
static int view_count;

static void add_bytes(text *to, const void *data, size_t size)
{
    CHECK(ARRAY_RESERVE(*to, size + 1) && to->items);
    memcpy(to->items + to->count, data, size);
    to->items[to->count += size] = 0;
}

__attribute__((format(printf, 2, 0))) static void add_list(text *to, const char *format,
                                                           va_list arguments)
{
    char *added;
    CHECK(vasprintf(&added, format, arguments) >= 0);
    add_bytes(to, added, strlen(added));
    free(added);
}

PRINTF_LIKE(2) static void add(text *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_list(to, format, arguments);
    va_end(arguments);
}

void model_view(const void *data, size_t size, const char *more)
{
    add(&views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}", view_count++ ? "," : "",
        binary.count, size, more);
    add_bytes(&binary, data, size);
}

void model_accessor(const char *members)
{
    add(&accessors, "%s{%s}", accessors.count ? "," : "", members);
}

void model_array(const void *data, size_t size, int component_type, const char *type,
                 const char *more)
{
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : type[3] - '0';
    size_t component = component_type < 5122 ? 1 : component_type < 5125 ? 2 : 4;
    char members[256];
    snprintf(members, sizeof members,
             "'bufferView':%d,'componentType':%d,'type':'%s','count':%zu%s", view_count,
             component_type, type, size / width / component, more);
    model_accessor(members);
    model_view(data, size, "");
}

const char *model_write(const char *format, ...)
{
    text json = {0};
    add(&json,
        "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu}],'bufferViews':[%s],'accessors':["
        "%s],",
        binary.count, views.count ? views.items : "", accessors.count ? accessors.items : "");
    va_list arguments;
    va_start(arguments, format);
    add_list(&json, format, arguments);
    va_end(arguments);
    add(&json, "}");
    for (char *quote = json.items; (quote = strchr(quote, '\''));)
        *quote = '"';
    add_bytes(&json, "   ", -json.count % 4);
    add_bytes(&binary, "\0\0\0", -binary.count % 4);

    const char *path = test_path("model.glb");
    const uint32_t header[] = {0x46546C67, 2, 28 + json.count + binary.count, json.count,
                               0x4E4F534A};
    const uint32_t chunk[] = {binary.count, 0x004E4942};
    FILE *file = fopen(path, "wb");
    CHECK(file);
    fwrite(header, sizeof header, 1, file);
    fwrite(json.items, 1, json.count, file);
    fwrite(chunk, sizeof chunk, 1, file);
    fwrite(binary.items, 1, binary.count, file);
    CHECK(fclose(file) == 0);
    free(json.items);
    binary.count = views.count = accessors.count = view_count = 0;
    return path;
}

burnish_scene *model_load(const char *path, const burnish_load_desc *desc)
{
    burnish_scene *scene;
    CHECK_OK(burnish_scene_load(test_context(), path, desc, &scene, &test_error));
    return scene;
}

burnish_scene *model_sliding_triangle(void)
{
    A_TRIANGLE;
    FLOATS("SCALAR", 0, 1);
    FLOATS("VEC3", 0, 0, 0, 8, 0, 0);
    const char *path = model_write(
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0}],"
        "'scenes':[{'nodes':[0]}],'animations':[{'samplers':[{'input':1,'output':2}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
    return model_load(path, &(burnish_load_desc){.first_animation = true});
}

void check_floats_at(const float *values, const double *expected, size_t count, const char *file,
                     int line)
{
    if (!values)
        fail_at(file, line, "there is no array");
    for (size_t i = 0; i < count; i++)
        if (!(fabs(values[i] - expected[i]) <= 1e-5 * MAX(1, fabs(expected[i]))))
            fail_at(file, line, "value %zu is %g, not %g", i, values[i], expected[i]);
}

const float *world_vertex(const burnish_scene *scene, size_t instance_index, size_t vertex)
{
    static float position[3];
    CHECK(instance_index < scene->instances.count);
    const instance *placed = &scene->instances.items[instance_index];
    const float *local = scene->meshes.items[placed->mesh].positions + 3 * vertex;
    dvec3_store_floats(affine_point(&placed->to_world, DVEC3(local)), position);
    return position;
}
