// Converts cubes and the BRDF table to a file's texel format and an engine's axes.
#include "export/pack/pack.h"

#include <stdlib.h>

#include "base/macros.h"
#include "base/pages.h"
#include "burnish/ibl.h"
#include "export/pack/energy_clamp.h"
#include "ibl/lut.h"
#include "shading/presets.h"

#define MAX_TEXEL_BYTES 16

static burnish_status allocate(burnish_context *context, texel_format format, int size,
                               int face_count, int level_count, container *out,
                               burnish_error *error)
{
    *out = (container){format, size, size, face_count, .level_count = level_count};
    size_t total = 0;
    for (int level = 0; level < level_count; level++) {
        out->row_bytes[level] = (size_t)(size >> level) * texel_layouts[format].bytes;
        total += container_level_bytes(out, level);
    }
    uint8_t *next = out->owned = ALLOC(uint8_t, total);
    if (!next)
        return FAIL_MEMORY(error);
    pages_fault_in(context, next, total);
    for (int level = 0; level < level_count; level++)
        for (int face = 0; face < face_count; face++, next += container_face_bytes(out, level))
            out->texels[level][face] = next;
    return BURNISH_OK;
}

// Each job packs one band of energy_clamp.h. The bands of all levels are numbered in one sequence.
typedef struct cube_pack_work {
    burnish_context *context;
    cube_levels chain;
    engine_axes back; // From the engine's to ours.
    container *out;
    bool takes_floats;
    size_t first_bands[BURNISH_MAX_LEVELS + 1];
    float *peaks; // Of each band.
} cube_pack_work;

static void pack_band(const cube_pack_work *work, const cube *map, int level, size_t band)
{
    const texel_format format = work->out->format;
    const int size = map->size, rows = cube_band_rows(size), step = texel_layouts[format].bytes;
    const int face = (int)band * rows / size, top = (int)band * rows % size;
    const face_mapping mapping = axes_map_face(work->back, face, size);
    const bool is_direct = mapping.across == 1;
    const int columns = is_direct ? size : MIN(size, BLOCK_COLUMNS);
    uint8_t block[CUBE_BAND_ROWS * BLOCK_COLUMNS * MAX_TEXEL_BYTES];
    for (int left = 0; left < size; left += columns) {
        uint8_t *corner = (uint8_t *)work->out->texels[level][0] +
                          (mapping.start + left * mapping.across + top * mapping.down) * step;
        for (int y = 0; y < rows; y++) {
            const size_t at = (band * rows + y) * size + left;
            const float *planes[4] = {map->planes[0] + at, map->planes[1] + at,
                                      map->planes[2] + at};
            uint8_t *to =
                is_direct ? corner + y * mapping.down * step : block + y * BLOCK_COLUMNS * step;
            PICK_KERNEL(work->context->isa, texels_pack)(format, planes, columns, to);
        }
        if (is_direct)
            return;
        if (step == 4)
            face_mapping_store_block(block, columns, rows, mapping, 4, corner);
        else if (step == 8)
            face_mapping_store_block(block, columns, rows, mapping, 8, corner);
        else
            face_mapping_store_block(block, columns, rows, mapping, MAX_TEXEL_BYTES, corner);
    }
}

static void measure_and_pack(void *data, size_t index, int worker)
{
    (void)worker;
    const cube_pack_work *work = data;
    int level = 0;
    while (index >= work->first_bands[level + 1])
        level++;
    const cube *map = &work->chain.levels[level];
    const size_t band = index - work->first_bands[level], count = cube_band_texels(map->size);
    pack_band(work, map, level, band);
    float peaks[3];
    for (int i = 0; i < 3; i++)
        peaks[i] =
            PICK_KERNEL(work->context->isa, plane_peak)(map->planes[i] + band * count, count);
    work->peaks[index] = MAX(MAX(peaks[0], peaks[1]), peaks[2]);
}

static float peak_of(const cube_pack_work *work, int level)
{
    float peak = 0;
    for (size_t band = work->first_bands[level]; band < work->first_bands[level + 1]; band++)
        peak = MAX(peak, work->peaks[band]);
    return peak;
}

static burnish_status too_bright(const cube_pack_work *work, int level, burnish_error *error)
{
    const texel_layout *layout = &texel_layouts[work->out->format];
    return FAIL(error, BURNISH_ERROR_LIMIT,
                "level %d (roughness %.3g) peaks at %.6g, but %s stops at %.0f; scale it down with "
                "--exposure %.0f or lower%s",
                level, work->chain.roughness[level], peak_of(work, level), layout->name,
                layout->max_value, floor(log2(layout->max_value / peak_of(work, level))),
                work->takes_floats ? ", or write 32 bits with --format rgba32f" : "");
}

static burnish_status check_rough_levels(const cube_pack_work *work, burnish_error *error)
{
    for (int level = 0; level < work->chain.count && work->out->format != TEXEL_RGBD; level++) {
        float alpha = work->chain.roughness[level] * work->chain.roughness[level];
        bool is_rough = alpha * work->chain.levels[level].size >= 1; // Wider than a texel.
        if (is_rough && peak_of(work, level) > texel_layouts[work->out->format].max_value)
            return too_bright(work, level, error);
    }
    return BURNISH_OK;
}

// Clamps a level that exceeds the format, and packs again the bands that this changes.
static burnish_status clamp_level(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const cube_pack_work *work = data;
    const int level = (int)index;
    const float max_value = texel_layouts[work->out->format].max_value;
    if (peak_of(work, level) <= max_value)
        return BURNISH_OK;
    const cube *map = &work->chain.levels[level];
    clamped_cube clamped;
    burnish_status status =
        cube_clamp_energy(work->context->isa, map, work->peaks + work->first_bands[level],
                          max_value, &clamped, error);
    for (size_t band = 0; band < cube_band_count(map->size) && status == BURNISH_OK; band++)
        if (clamped.has_band[band])
            pack_band(work, &clamped.map, level, band);
    cube_destroy(&clamped.map);
    return status == BURNISH_ERROR_LIMIT ? too_bright(work, level, error) : status;
}

static burnish_status pack_levels(cube_pack_work *work, burnish_error *error)
{
    burnish_context *context = work->context;
    jobs_run(context->jobs, work->first_bands[work->chain.count], measure_and_pack, work);
    TRY(check_rough_levels(work, error));
    TRY(jobs_try(context->jobs, (size_t)work->chain.count, clamp_level, work, error));
    const float max_value = texel_layouts[work->out->format].max_value;
    if (work->out->format == TEXEL_RGBD && peak_of(work, 0) > max_value)
        context_warn(context,
                     "a .env file stops at %.0f, so light of up to %.6g is spread over a wider "
                     "area; --extract-sun keeps a sun sharp",
                     max_value, peak_of(work, 0));
    return BURNISH_OK;
}

burnish_status pack_cubes(burnish_context *context, cube_levels chain, const target_info *target,
                          texel_format format, container *out, burnish_error *error)
{
    TRY(allocate(context, format, chain.levels->size, 6, chain.count, out, error));
    cube_pack_work work = {context, chain, axes_inverse(target->lookup), out,
                           .takes_floats = target->other_formats >> TEXEL_RGBA32F & 1};
    for (int level = 0; level < chain.count; level++)
        work.first_bands[level + 1] =
            work.first_bands[level] + cube_band_count(chain.levels[level].size);
    work.peaks = ALLOC(float, work.first_bands[chain.count]);
    burnish_status status = work.peaks ? pack_levels(&work, error) : FAIL_MEMORY(error);
    free(work.peaks);
    return status;
}

burnish_status pack_lut(burnish_context *context, const burnish_lut_desc *desc, container *out,
                        burnish_error *error)
{
    const int size = desc->size ? desc->size : LUT_FILE_SIZE;
    texel_format format;
    terms model;
    TRY(terms_from(&desc->shading, &model, error));
    TRY(lut_choose_format(desc, &format, error));
    TRY(allocate(context, format, size, 1, 1, out, error));
    lut_texel *table = ALLOC(lut_texel, (size_t)size * size);
    if (!table)
        return FAIL_MEMORY(error);
    const int blue = desc->shading.diffuse ? LUT_DIFFUSE : LUT_SHEEN;
    lut_bake(context, model, LUT_SPECULAR | (texel_layouts[format].channels > 2 ? blue : 0), size,
             table);
    for (int y = 0; y < size; y++) {
        float row[3][BURNISH_MAX_LUT_SIZE];
        for (int x = 0; x < size; x++) {
            const lut_texel *entry = &table[y * size + x];
            row[0][x] = entry->scale;
            row[1][x] = entry->bias;
            row[2][x] = blue == LUT_DIFFUSE ? entry->diffuse : entry->sheen;
        }
        const float *planes[4] = {row[0], row[1], row[2]};
        uint8_t *to = out->owned + y * out->row_bytes[0];
        PICK_KERNEL(context->isa, texels_pack)(format, planes, size, to);
    }
    free(table);
    return BURNISH_OK;
}
