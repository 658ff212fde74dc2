#include "render/gl/resources/lights.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "ibl/lut.h"
#include "render/gl/records.glsl.h"

#define TEXEL_BYTES 8
#define FEW_LIGHTS 4 // Culling so few would cost more than it saves.
#define MAX_GPU_LIGHTS 32768

_Static_assert(SKY_STEPS + 1 >= BURNISH_MAX_LEVELS && CUBEMAP_HEADER >= CUBEMAP_MAX_LEVELS,
               "the records are too small");

static size_t cubemap_texels(const packed_cubemap *cubemap)
{
    return cubemap_layout(&(packed_cubemap){0}, cubemap->size, cubemap->level_count, NULL) / 2;
}

static size_t resident_texels(const light_store *store)
{
    const resident_cubemap *last =
        store->resident.count ? &store->resident.items[store->resident.count - 1] : NULL;
    return last ? last->start + CUBEMAP_HEADER + cubemap_texels(&last->source) : 0;
}

// Where a cubemap is, or will be. There is room in the list.
static int cubemap_start(light_store *store, const packed_cubemap *cubemap)
{
    for (size_t i = 0; i < store->resident.count; i++)
        if (store->resident.items[i].source.words == cubemap->words)
            return (int)store->resident.items[i].start;
    size_t start = resident_texels(store);
    store->resident.items[store->resident.count++] = (resident_cubemap){*cubemap, start};
    return (int)start;
}

static burnish_status upload_cubemaps(const gl_api *gl, light_store *store, burnish_error *error)
{
    size_t total = resident_texels(store);
    if (total > gl->max_texels)
        return FAIL(
            error, BURNISH_ERROR_LIMIT,
            "the environment and probes have %zu texels, but the GPU holds %zu; use the CPU", total,
            gl->max_texels);
    buffer_fill(gl, &store->cubemaps, NULL, total * TEXEL_BYTES, GL_STATIC_DRAW);
    for (const resident_cubemap *each = store->resident.items;
         each < store->resident.items + store->resident.count; each++) {
        int2 header[CUBEMAP_HEADER] = {{0}};
        for (int level = 0; level < each->source.level_count; level++) {
            header[level][0] = (int)each->start + CUBEMAP_HEADER + each->source.level_start[level];
            header[level][1] = each->source.size >> level;
        }
        GLintptr at = (GLintptr)each->start * TEXEL_BYTES;
        gl->NamedBufferSubData(store->cubemaps.name, at, sizeof header, header);
        gl->NamedBufferSubData(store->cubemaps.name, at + (GLintptr)sizeof header,
                               (GLsizeiptr)cubemap_texels(&each->source) * TEXEL_BYTES,
                               each->source.words);
    }
    return api_check(gl, error);
}

static void describe_sky(light_store *store, const environment_view *sky, sky_record *out)
{
    const lookup_maps *maps = sky->maps;
    out->specular = cubemap_start(store, &maps->specular);
    out->irradiance = cubemap_start(store, &maps->irradiance);
    out->background = cubemap_start(store, &maps->background);
    out->specular_levels = maps->specular.level_count;
    if (sky->radiance) {
        out->radiance = cubemap_start(store, sky->radiance);
        out->radiance_levels = sky->radiance->level_count;
        out->radiance_size = sky->radiance->size;
    }
    out->point_count = sky->point_count;
    out->point_density = sky->point_density;
    out->rotation_cos = sky->rotation_cos;
    out->rotation_sin = sky->rotation_sin;
    for (size_t i = 0; i < COUNT_OF(out->harmonics); i++)
        memcpy(out->harmonics[i], maps->harmonics[i], sizeof maps->harmonics[i]);
    for (int i = 0; i + 1 < maps->specular.level_count; i++) {
        out->steps[i][0] = maps->step_start[i];
        out->steps[i][1] = maps->step_rate[i];
    }
}

static burnish_status upload_skies(const gl_api *gl, const lighting *lit, light_store *store,
                                   burnish_error *error)
{
    const size_t cubemaps_each = 4, count = 1 + (size_t)lit->probe_count,
                 known = store->resident.count;
    sky_record *records = ALLOC_ZEROED(sky_record, count);
    if (!records || !ARRAY_RESERVE(store->resident, cubemaps_each * count)) {
        free(records);
        return FAIL_MEMORY(error);
    }
    if (lit->sky.maps)
        describe_sky(store, &lit->sky, records);
    for (int i = 0; i < lit->probe_count; i++) {
        describe_sky(store, &lit->probes[i].sky, &records[1 + i]);
        records[1 + i].probe = lit->probes[i].shape;
    }
    buffer_fill(gl, &store->skies, records, count * sizeof *records, GL_STREAM_DRAW);
    free(records);
    store->holds_probes |= lit->probe_count > 0;
    burnish_status status = BURNISH_OK;
    if (store->resident.count > known || !store->cubemaps.name)
        status = upload_cubemaps(gl, store, error);
    if (status != BURNISH_OK || lit->white) // The furnace goes with its view.
        lights_invalidate(store);
    return status;
}

static void upload_albedos(const gl_api *gl, terms model, light_store *store)
{
    if (store->albedos && memcmp(&model, &store->albedo_terms, sizeof model) == 0)
        return;
    const lut_tables *tables = &lut_precomputed.tables;
    lut_texel grid[LUT_GRID_SIZE * LUT_GRID_SIZE];
    for (size_t i = 0; i < COUNT_OF(grid); i++) {
        const float *specular = tables->specular[model.visibility][model.fresnel][i];
        grid[i] =
            (lut_texel){specular[0], specular[1], tables->sheen[i], lut_diffuse_grid(model)[i]};
    }
    texture_renew(gl, &store->albedos, GL_RGBA32F, LUT_GRID_SIZE, LUT_GRID_SIZE);
    gl->TextureSubImage2D(store->albedos, 0, 0, 0, LUT_GRID_SIZE, LUT_GRID_SIZE, GL_RGBA, GL_FLOAT,
                          grid);
    store->albedo_terms = model;
}

burnish_status lights_bind(const gl_api *gl, const frame_view *view, light_store *store,
                           burnish_error *error)
{
    const lighting *lit = &view->lit;
    if (lit->light_count > MAX_GPU_LIGHTS)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "there are %d lights, but the GPU takes %d; use the CPU", lit->light_count,
                    MAX_GPU_LIGHTS);
    TRY(upload_skies(gl, lit, store, error));
    buffer_fill(gl, &store->lights, lit->lights, (size_t)lit->light_count * sizeof(light_record),
                GL_STREAM_DRAW);
    upload_albedos(gl, view->model, store);
    buffer_fill(gl, &store->importance_samples, lit->sky.points,
                (size_t)lit->sky.point_count * sizeof(importance_sample), GL_STREAM_DRAW);
    buffer_bind_texels(gl, &store->importance_samples, GL_RGB32F, UNIT_IMPORTANCE_SAMPLES);
    buffer_bind_texels(gl, &store->cubemaps, GL_RG32UI, UNIT_CUBEMAPS);
    texture_bind(gl, store->albedos, UNIT_ALBEDOS);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, STORE_SKIES, store->skies.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, STORE_LIGHTS, store->lights.name);
    return BURNISH_OK;
}

void lights_invalidate(light_store *store)
{
    store->resident.count = 0;
    store->holds_probes = false;
}

void lights_destroy(const gl_api *gl, light_store *store)
{
    gl_buffer *buffers[] = {&store->cubemaps, &store->skies, &store->importance_samples,
                            &store->lights};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(gl, buffers[i]);
    gl->DeleteTextures(1, &store->albedos);
    free(store->resident.items);
}

void define_lighting(byte_buffer *macros, const lighting *lit)
{
    int level_count = lit->sky.maps ? lit->sky.maps->specular.level_count : 1, area_count = 0;
    for (int i = 0; i < lit->probe_count; i++)
        level_count = MAX(level_count, lit->probes[i].sky.maps->specular.level_count);
    for (int i = 0; i < lit->light_count; i++)
        area_count += lit->lights[i].type >= LIGHT_SPHERE;
    int words = lit->light_count > FEW_LIGHTS ? 2 : 0; // Few sizes, and so few shaders.
    while (words && 32 * words < lit->light_count)
        words *= 4;
    define_number(macros, "INTEGRATOR", lit->integrator);
    define_number(macros, "STEP_COUNT", level_count - 1);
    define_flag(macros, "USES_HARMONICS",
                lit->sky.use_harmonics || (lit->probe_count && lit->probes->sky.use_harmonics));
    define_number(macros, "LIGHT_WORDS", words);
    define_flag(macros, "HAS_SHADOWS", lit->shadows.all);
    define_flag(macros, "HAS_SKY", lit->sky.maps);
    define_flag(macros, "HAS_PROBES", lit->probe_count);
    define_flag(macros, "HAS_AREA_LIGHTS", area_count);
    define_flag(macros, "HAS_PUNCTUAL_LIGHTS", area_count < lit->light_count);
}
