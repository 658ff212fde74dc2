#include "render/gl/resources/shadows.h"

#include <string.h>

#include "render/gl/records.glsl.h"

#define WORDS(type) ((int)(sizeof(type) / 4))

_Static_assert(WORDS(shadow_light_record) == 12 && WORDS(shadow_map_record) == 24,
               "shaders/shadow_lookups.glsl reads these word by word");

static void put(const gl_api *gl, const shadow_store *store, int first, int end, const void *words)
{
    if (end > first)
        gl->NamedBufferSubData(store->words.name, 4 * (GLintptr)first,
                               4 * (GLsizeiptr)(end - first), words);
}

static void bind_block(const gl_api *gl, shadow_store *store, const shadow_record *record)
{
    buffer_fill(gl, &store->block, record, sizeof *record, GL_STREAM_DRAW);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, BLOCK_SHADOWS, store->block.name);
}

burnish_status shadows_bind(const gl_api *gl, const shadow_view *view, shadow_store *store,
                            burnish_error *error)
{
    const burnish_shadows *all = view->all;
    if (!all) { // Shaders declare the block all the same.
        bind_block(gl, store, &(shadow_record){0});
        return BURNISH_OK;
    }
    shadow_record record = {.scale = view->scale,
                            .sky_flux = all->sky_flux,
                            .ground_height = all->ground_height,
                            .ground_irradiance = all->ground_irradiance,
                            .ground_side = (float)all->ground_side,
                            .sharp_count = all->sharp_count,
                            .sky_count = all->sky_count,
                            .ground = (int)all->word_count};
    memcpy(record.eye, view->eye, sizeof record.eye);
    record.lights = record.ground + all->ground_side * all->ground_side;
    record.maps = record.lights + (int)all->lights.count * WORDS(shadow_light_record);
    int end = record.maps + (int)all->maps.count * WORDS(shadow_map_record);
    if ((size_t)end > gl->max_texels)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "the shadows have %d words, but the GPU holds %zu; use the CPU", end,
                    gl->max_texels);

    if (store->source != all || store->made_ms != all->made_ms) {
        store->source = NULL;
        buffer_fill(gl, &store->words, NULL, 4 * (size_t)end, GL_STATIC_DRAW);
        put(gl, store, 0, record.ground, all->words);
        put(gl, store, record.lights, record.maps, all->lights.items);
        put(gl, store, record.maps, end, all->maps.items);
        TRY(api_check(gl, error));
        *store = (shadow_store){all, all->made_ms, false, store->words, store->block};
    }
    if (view->ground && !store->has_ground) {
        put(gl, store, record.ground, record.lights, view->ground);
        store->has_ground = true;
    }
    bind_block(gl, store, &record);
    buffer_bind_texels(gl, &store->words, GL_R32I, UNIT_SHADOWS);
    return BURNISH_OK;
}

void shadows_destroy(const gl_api *gl, shadow_store *store)
{
    buffer_destroy(gl, &store->words);
    buffer_destroy(gl, &store->block);
}
