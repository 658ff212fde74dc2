#include "render/gl/resources/materials.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "render/gl/records.glsl.h"
#include "shading/sources.h"

// Shading reads every unit before a material's but those of the depths and the colors.
#define UNITS_TAKEN (UNIT_MATERIAL - 2)

_Static_assert(4 * LAYER_ROWS > MASK_PARAMETER && MAX_BINDINGS == 4, "the records are too small");

static GLuint sampler_for(const gl_api *gl, material_table *table, const burnish_sampler *s)
{
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    static const GLint filters[3][2] = {
        [BURNISH_FILTER_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [BURNISH_FILTER_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [BURNISH_FILTER_NONE] = {GL_LINEAR, GL_NEAREST},
    };
    GLuint *name =
        &table->samplers[(((s->mip_filter * 3 + s->wrap_u) * 3 + s->wrap_v) * 2 + s->mag_filter) *
                             2 +
                         s->min_filter];
    if (!*name) {
        gl->CreateSamplers(1, name);
        gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_S, wraps[s->wrap_u]);
        gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_T, wraps[s->wrap_v]);
        gl->SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER,
                              filters[BURNISH_FILTER_NONE][s->mag_filter]);
        gl->SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER, filters[s->mip_filter][s->min_filter]);
    }
    return *name;
}

static read_record record_of(const texture_read *read)
{
    const burnish_map *map = read->map;
    read_record record = {.to_u = {1, 0, 0}, .to_v = {0, 1, 0}, .how = filtering_of(read)};
    // OpenGL takes a level of 0 to mean magnification, and a smaller one than this may round to it.
    if (map->sampler.min_filter != map->sampler.mag_filter)
        record.min_level = 1 / 128.0f;
    if (map->has_transform) {
        memcpy(record.to_u, map->transform[0], sizeof map->transform[0]);
        memcpy(record.to_v, map->transform[1], sizeof map->transform[1]);
    }
    for (int i = 0; i < read->binding_count; i++) {
        record.scales[i] = read->bindings[i].scale;
        record.biases[i] = read->bindings[i].bias;
    }
    return record;
}

typedef struct translation {
    const gl_api *gl;
    const resident_scene *resident;
    const material_set *set;
    material_table *table;
    ARRAY(char) blocks;

    material_stage *out;
    byte_buffer steps;
    int read_count;
} translation;

// Counted from the stage's first. Reads of one texture in one way share a unit.
static int unit_for(translation *work, const texture_read *read)
{
    bound_texture wanted = {work->resident->textures.items[read->map->texture - 1],
                            sampler_for(work->gl, work->table, &read->map->sampler)};
    bound_texture *own = work->table->textures.items + work->out->first_texture;
    size_t unit = 0;
    own[work->out->texture_count] = wanted;
    while (own[unit].texture != wanted.texture || own[unit].sampler != wanted.sampler)
        unit++;
    work->out->texture_count = MAX(work->out->texture_count, unit + 1);
    return (int)unit;
}

static void translate_layer(translation *work, const material_layer *source, int number,
                            bool is_bottom, read_record *records)
{
    const texture_read *reads = work->set->reads.items + source->first_read;
    byte_buffer *steps = &work->steps;
    for (uint32_t i = 0, finished = 0; i < source->read_count; i++) {
        int index = work->read_count + (int)i, unit = unit_for(work, &reads[i]);
        records[index] = record_of(&reads[i]);
        if (!reads[i].repeats_taps)
            buffer_printf(steps, " TAPS(%d, %d)", index, reads[i].map->uv_set);
        buffer_printf(steps, " READ(%d, %d)", index, unit);
        if (i + 1 < source->read_count && reads[i + 1].repeats_taps)
            continue;
        buffer_printf(steps, " END_TAPS");
        for (; finished <= i; finished++)
            if (reads[finished].image->encoding == BURNISH_TEXTURE_NORMAL)
                buffer_printf(steps, " TOKSVIG(%d)", work->read_count + (int)finished);
    }
    buffer_printf(steps, " LAYER(%d)", number);
    for (uint32_t i = 0; i < source->read_count; i++, work->read_count++) {
        for (int slot = 0; slot < reads[i].binding_count; slot++) {
            const binding *b = &reads[i].bindings[slot];
            buffer_printf(steps, " BIND(%d, %d, %d, %d)", b->parameter, work->read_count,
                          b->channel, slot);
            if (b->parameter != OPACITY_PARAMETER)
                continue;
            define_number(&work->out->shape, "OPACITY_READ", work->read_count);
            define_number(&work->out->shape, "OPACITY_UNIT", unit_for(work, &reads[i]));
            define_number(&work->out->shape, "OPACITY_UV_SET", reads[i].map->uv_set);
        }
    }
    buffer_printf(steps, is_bottom ? " END_BOTTOM_LAYER" : " END_LAYER");
}

// Defines MATERIAL_MEMBERS, the arguments of the GLSL constructor of a `material`, such as
// "P3(0), P1(3)". They are read off the struct's own text, so that its layout is written only
// there.
static void define_members(byte_buffer *macros)
{
    const char *name = "shading/bsdf/material.h";
    const char *at = strstr(shader_source(name, strlen(name)), "STRUCT(material)\n{");
    int parameter = 0;
    buffer_printf(macros, "#define MATERIAL_MEMBERS");
    for (at = strchr(at, '{'); *(at = strchr(at, '\n') + 1) != '}';) {
        const char *type = at + strspn(at, " ");
        int width = !strncmp(type, "real ", 5) ? 1 : !strncmp(type, "vec", 3) ? type[3] - '0' : 0;
        for (; width && *at != ';'; at += 1 + strcspn(at + 1, ",;"), parameter += width)
            buffer_printf(macros, "%s P%d(%d)", parameter ? "," : "", width, parameter);
    }
    buffer_printf(macros, "\n");
    assert(parameter == PARAMETER_COUNT);
}

static void finish_shape(translation *work, const compiled_material *compiled, uint32_t first,
                         uint32_t count)
{
    byte_buffer *shape = &work->out->shape;
    shape->has_failed |= work->steps.has_failed;
    buffer_puts(shape, "#define MATERIAL_STEPS");
    buffer_append(shape, work->steps.data, work->steps.size);
    buffer_puts(shape, "\n");
    define_members(shape);
    define_number(shape, "LAYER_COUNT", (int)count);
    define_flag(shape, "IS_FIRST_STAGE", first == 0);
    define_number(shape, "READ_COUNT", work->read_count);
    define_number(shape, "TEXTURE_COUNT", (int)work->out->texture_count);
    define_number(shape, "OPACITY_PARAMETER", OPACITY_PARAMETER);
    define_number(shape, "MASK_PARAMETER", MASK_PARAMETER);
    define_flag(shape, "HAS_COLORS", compiled->has_colors);
    define_flag(shape, "IS_TRANSPARENT", compiled->phase == PHASE_TRANSPARENT);
}

// Appends a stage of the last material, with `count` layers from `first`.
static bool add_stage(translation *work, const compiled_material *compiled, uint32_t first,
                      uint32_t count, size_t read_count)
{
    material_table *table = work->table;
    size_t constant_bytes = count * sizeof(float4[LAYER_ROWS]);
    size_t size = sizeof(material_record) + constant_bytes + (read_count + 1) * sizeof(read_record);
    size_t padded = ROUND_UP(size, (size_t)work->gl->block_alignment);
    if (!ARRAY_RESERVE(work->blocks, padded) || !ARRAY_RESERVE(table->textures, read_count) ||
        !ARRAY_PUSH(table->stages, (material_stage){work->blocks.count, size,
                                                    .first_texture = table->textures.count}))
        return false;
    gl_material *owner = &table->materials.items[table->materials.count - 1];
    owner->last_stage = table->stages.count - 1;
    work->out = &table->stages.items[owner->last_stage];

    assert(work->blocks.items); // `padded` is not 0.
    material_record *head = memset(work->blocks.items + work->blocks.count, 0, padded);
    *head = (material_record){.index = (int)table->materials.count - 1,
                              .first_draw = (int)owner->first_draw,
                              .end_draw = (int)owner->end_draw,
                              .is_double_sided = compiled->is_double_sided,
                              .alpha_cutoff = compiled->alpha_cutoff};
    float4 *constants = (float4 *)(head + 1);
    work->steps.size = 0;
    work->read_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const material_layer *each = &work->set->layers.items[compiled->first_layer + first + i];
        memcpy(constants + i * LAYER_ROWS, each->constants, sizeof each->constants);
        translate_layer(work, each, (int)i, first + i == 0,
                        (read_record *)((char *)constants + constant_bytes));
    }
    finish_shape(work, compiled, first, count);
    work->blocks.count += padded;
    table->textures.count += work->out->texture_count;
    return !work->out->shape.has_failed;
}

static burnish_status add_stages(translation *work, const compiled_material *compiled,
                                 burnish_error *error)
{
    const material_layer *layers = work->set->layers.items + compiled->first_layer;
    size_t units = (size_t)(work->gl->texture_units - UNITS_TAKEN);
    for (uint32_t first = 0, end = 0; first < compiled->layer_count; first = end) {
        size_t read_count = layers[end++].read_count;
        while (end < compiled->layer_count && read_count + layers[end].read_count <= units)
            read_count += layers[end++].read_count;
        if (!add_stage(work, compiled, first, end - first, read_count))
            return FAIL_MEMORY(error);
        if (work->out->texture_count > units)
            return FAIL(
                error, BURNISH_ERROR_LIMIT,
                "a material reads %zu textures in one layer, but the GPU can bind %zu; use the CPU",
                work->out->texture_count, units);
    }
    return BURNISH_OK;
}

static burnish_status translate_all(translation *work, const prepared_scene *scene,
                                    burnish_error *error)
{
    material_table *table = work->table;
    for (uint32_t first = 0, end = 0; first < scene->draw_count; first = end) {
        const compiled_material *compiled = scene->draws[first].material;
        while (end < scene->draw_count && scene->draws[end].material == compiled)
            end++;
        if (!ARRAY_PUSH(table->materials,
                        (gl_material){first, end, .first_stage = table->stages.count}))
            return FAIL_MEMORY(error);
        TRY(add_stages(work, compiled, error));
    }
    buffer_fill(work->gl, &table->blocks, work->blocks.items, work->blocks.count, GL_STATIC_DRAW);
    return BURNISH_OK;
}

burnish_status materials_prepare(const gl_api *gl, const resident_scene *resident,
                                 const prepared_scene *scene, material_table *table,
                                 burnish_error *error)
{
    if (table->materials.count)
        return BURNISH_OK;
    translation work = {.gl = gl, .resident = resident, .set = &scene->materials, .table = table};
    burnish_status status = translate_all(&work, scene, error);
    free(work.blocks.items);
    free(work.steps.data);
    if (status != BURNISH_OK)
        materials_clear(gl, table);
    return status;
}

void material_bind(const gl_api *gl, const material_table *table, size_t stage, byte_buffer *macros)
{
    const material_stage *which = &table->stages.items[stage];
    gl->BindBufferRange(GL_UNIFORM_BUFFER, BLOCK_MATERIAL, table->blocks.name,
                        (GLintptr)which->block_start, (GLsizeiptr)which->block_size);
    for (GLuint i = 0; i < which->texture_count; i++) {
        const bound_texture *each = &table->textures.items[which->first_texture + i];
        gl->BindTextureUnit(UNIT_MATERIAL + i, each->texture);
        gl->BindSampler(UNIT_MATERIAL + i, each->sampler);
    }
    buffer_append(macros, which->shape.data, which->shape.size);
}

void materials_clear(const gl_api *gl, material_table *table)
{
    for (size_t i = 0; i < table->stages.count; i++)
        free(table->stages.items[i].shape.data);
    free(table->stages.items);
    free(table->materials.items);
    free(table->textures.items);
    buffer_destroy(gl, &table->blocks);
    gl->DeleteSamplers(SAMPLER_KINDS, table->samplers);
    *table = (material_table){0};
}
