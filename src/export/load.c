// Reads a bake's folder back. Only "version", "specular.roughness" and "sh.radiance" must be in
// ibl.json; without the rest, it is the default bake.
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/json/json.h"
#include "base/pages.h"
#include "base/stream/memory_fs.h"
#include "environment/analysis/sanitize.h"
#include "export/folder.h"
#include "export/pack/energy_clamp.h"
#include "image/image.h"

#define MAX_MANIFEST_BYTES ((size_t)1 << 20)

typedef struct bake_reader {
    burnish_context *context;
    const char *folder;
    const target_info *target;
    const char *names[BAKE_LUT]; // NULL for a map that is not there.
    burnish_ibl *ibl;
} bake_reader;

static const target_info *read_target(json value)
{
    const char *name = json_string(value, target_at(BURNISH_TARGET_GLTF)->name);
    for (int i = 0; target_at(i); i++) {
        if (strcmp(name, target_at(i)->name) != 0)
            continue;
        if (i == BURNISH_TARGET_BABYLON)
            json_fail(value, "a babylon bake is not read back; bake for another target");
        return target_at(i);
    }
    json_fail(value, "'%s' is unknown; bake it again", name);
    return target_at(BURNISH_TARGET_GLTF);
}

static void read_names(json root, bake_reader *work)
{
    for (bake_file which = 0; which < BAKE_LUT; which++) {
        json entry = json_get(root, manifest_keys[which]), file = json_get(entry, "file");
        bool is_usual = which == BAKE_SPECULAR || which == BAKE_IRRADIANCE;
        const char *name = json_string(file, is_usual ? work->target->files[which] : NULL);
        if (name && (!*name || strchr(name, '/')))
            json_fail(file, "'%s' must be the name of a file in the same folder", name);
        work->names[which] = name;
    }
}

static void read_roughness(json list, burnish_ibl *ibl)
{
    size_t count = json_count(list);
    if (count < 1 || count > BURNISH_MAX_LEVELS) {
        json_fail(list, "has %zu levels, but a bake has 1 to %d", count, BURNISH_MAX_LEVELS);
        return;
    }
    ibl->level_count = (int)count;
    json_floats(list, ibl->level_count, 0, 1, ibl->roughness);
    for (int level = 0; level < ibl->level_count; level++)
        if (level ? ibl->roughness[level] < ibl->roughness[level - 1] : ibl->roughness[0] > 0)
            json_fail(list, "must start at 0 and never fall");
}

static void read_harmonics(json list, engine_axes world, burnish_ibl *ibl)
{
    float radiance[9][3] = {0};
    json term = json_first(list);
    if (json_count(list) != 9)
        json_fail(list, "has %zu terms, but must have 9", json_count(list));
    for (int i = 0; i < 9 && term.node; i++, term = json_next(term))
        json_floats(term, 3, -FLT_MAX / 4, FLT_MAX / 4, radiance[i]);
    harmonics ours = harmonics_to_axes(radiance, axes_inverse(world));
    memcpy(ibl->sh_radiance, ours.terms, sizeof ours.terms);
}

static void read_sun(json entry, engine_axes world, burnish_light *sun)
{
    double direction[3] = {0};
    json_numbers(json_require(entry, "direction"), 3, -1, 1, direction);
    if (dvec3_length(DVEC3(direction)) < FLT_EPSILON)
        json_fail(entry, "its direction has no length");
    dvec3_store_floats(axes_apply(axes_inverse(world), DVEC3(direction)), sun->direction);
    json_floats(json_require(entry, "color"), 3, 0, FLT_MAX, sun->color);
    sun->intensity = json_float(json_require(entry, "intensity"), 0, FLT_MAX, 0);
}

static burnish_status read_manifest(json_document *document, bake_reader *work,
                                    burnish_error *error)
{
    json root = json_root(document);
    int64_t version = json_integer(json_require(root, "version"), 1, INT32_MAX, 1);
    if (version > MANIFEST_VERSION)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "is version %d, but this Burnish reads up to %d; bake it again or update",
                    (int)version, MANIFEST_VERSION);
    work->target = read_target(json_get(root, "target"));
    read_names(root, work);
    read_roughness(json_require(json_require(root, "specular"), "roughness"), work->ibl);
    json_floats(json_get(json_get(root, "skybox"), "roughness"), 1, 0, 1,
                &work->ibl->skybox_roughness);
    read_harmonics(json_require(json_require(root, "sh"), "radiance"), work->target->world,
                   work->ibl);
    if (json_get(root, "sun").node)
        read_sun(json_get(root, "sun"), work->target->world, &work->ibl->sun);
    return json_status(document, error);
}

typedef struct level_unpack {
    const bake_reader *whole;
    const container *map;
    int level;
    const cube *out;
} level_unpack;

// `face`, `x` and `y` locate the row's first texel, for the message.
static burnish_status check_row(isa set, float *const rgb[3], int count, int face, int x, int y,
                                burnish_error *error)
{
    for (int channel = 0; channel < 3; channel++) {
        if (PICK_KERNEL(set, values_are_valid)(rgb[channel], (size_t)count))
            continue;
        for (int i = 0; i < count; i++)
            if (!(rgb[channel][i] >= 0 && rgb[channel][i] <= FLT_MAX))
                return FAIL(error, BURNISH_ERROR_FORMAT,
                            "face %d, texel (%d, %d) is %g; bake it again", face, x + i, y,
                            rgb[channel][i]);
    }
    return BURNISH_OK;
}

static burnish_status unpack_band(void *data, size_t band, int worker, burnish_error *error)
{
    (void)worker;
    const level_unpack *work = data;
    const container *map = work->map;
    const isa set = work->whole->context->isa;
    const int size = work->out->size, rows = cube_band_rows(size);
    const int face = (int)band * rows / size, top = (int)band * rows % size;
    const face_mapping mapping = axes_map_face(work->whole->target->lookup, face, size);
    const bool is_direct = mapping.across == 1;
    const int columns = is_direct ? size : MIN(size, BLOCK_COLUMNS);
    float blocks[3][CUBE_BAND_ROWS][BLOCK_COLUMNS];
    for (int left = 0; left < size; left += columns) {
        const ptrdiff_t corner = mapping.start + left * mapping.across + top * mapping.down;
        for (int y = 0; y < rows; y++) {
            float *rgb[3];
            for (int i = 0; i < 3; i++)
                rgb[i] =
                    is_direct ? work->out->planes[i] + corner + y * mapping.down : blocks[i][y];
            const uint8_t *from =
                map->texels[work->level][face] + ((size_t)left * texel_layouts[map->format].bytes +
                                                  (top + y) * map->row_bytes[work->level]);
            PICK_KERNEL(set, texels_unpack)(map->format, from, columns, rgb);
            TRY(check_row(set, rgb, columns, face, left, top + y, error));
        }
        for (int i = 0; i < 3 && !is_direct; i++)
            face_mapping_store_block(blocks[i], columns, rows, mapping, sizeof(float),
                                     work->out->planes[i] + corner);
    }
    return BURNISH_OK;
}

static burnish_status unpack(const bake_reader *work, const container *map, cube *levels, int count,
                             burnish_error *error)
{
    if (map->face_count != 6 || map->width > BURNISH_MAX_FACE_SIZE || map->width & (map->width - 1))
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "must be a cube whose size is a power of two up to %d", BURNISH_MAX_FACE_SIZE);
    if (map->level_count != count)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "has %d levels, but " MANIFEST_NAME " calls for %d", map->level_count, count);
    for (int level = 0; level < count; level++)
        if (!cube_create(map->width >> level, &levels[level]))
            return FAIL_IMAGE_MEMORY(error, map->width, 6 * map->height);
    for (int level = 0; level < count; level++) {
        const cube *out = &levels[level];
        pages_fault_in(work->context, out->planes[0], 3 * sizeof(float) * cube_texels(out->size));
        TRY(AT(error,
               jobs_try(work->context->jobs, cube_band_count(out->size), unpack_band,
                        &(level_unpack){work, map, level, out}, error),
               "level %d", level));
    }
    return BURNISH_OK;
}

static burnish_status load_map(void *data, size_t which, int worker, burnish_error *error)
{
    (void)worker;
    const bake_reader *work = data;
    burnish_ibl *ibl = work->ibl;
    cube *const cubes[BAKE_LUT] = {ibl->specular, ibl->sheen, &ibl->irradiance, &ibl->skybox};
    if (!work->names[which])
        return BURNISH_OK;
    char path[PATH_MAX];
    bytes file;
    TRY(folder_path(work->folder, work->names[which], path, error));
    TRY(input_read_all(work->context, path, &file, error));
    container map;
    burnish_status status = container_open(file, &map, error);
    if (status == BURNISH_OK)
        status =
            unpack(work, &map, cubes[which], which <= BAKE_SHEEN ? ibl->level_count : 1, error);
    container_close(&map);
    free(file.data);
    return AT(error, status, "%s", path);
}

// With n = v, the GGX lobe at roughness 1 is the cosine lobe.
static burnish_status irradiance_from_last_level(burnish_ibl *ibl, burnish_error *error)
{
    if (ibl->roughness[ibl->level_count - 1] < 1)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "has neither an irradiance map nor a level at roughness 1; bake more levels");
    const cube *last = &ibl->specular[ibl->level_count - 1];
    if (!cube_create(last->size, &ibl->irradiance))
        return FAIL_MEMORY(error);
    memcpy(ibl->irradiance.planes[0], last->planes[0], 3 * sizeof(float) * cube_texels(last->size));
    return BURNISH_OK;
}

static burnish_status load_maps(bake_reader *work, burnish_error *error)
{
    TRY(jobs_try(work->context->jobs, BAKE_LUT, load_map, work, error));
    burnish_ibl *ibl = work->ibl;
    if (ibl->sheen->size && ibl->sheen->size != ibl->specular->size)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s: %s and %s differ in size; bake it again",
                    work->folder, work->names[BAKE_SHEEN], work->names[BAKE_SPECULAR]);
    return ibl->irradiance.size
               ? BURNISH_OK
               : AT(error, irradiance_from_last_level(ibl, error), "%s", work->folder);
}

static burnish_status load_folder(bake_reader *work, burnish_error *error)
{
    char path[PATH_MAX];
    TRY(folder_path(work->folder, MANIFEST_NAME, path, error));
    json_document document;
    TRY(json_load(work->context, path, MAX_MANIFEST_BYTES, &document, error));
    burnish_status status = AT(error, read_manifest(&document, work, error), "%s", path);
    if (status == BURNISH_OK)
        status = load_maps(work, error);
    json_destroy(&document);
    return status;
}

bool folder_is_bake(const burnish_context *context, const char *path)
{
    char manifest[PATH_MAX];
    return path && !burnish_environment_is_builtin(path) &&
           folder_path(path, MANIFEST_NAME, manifest, NULL) == BURNISH_OK &&
           fs_exists(context, manifest);
}

bool burnish_path_is_bake(const char *path)
{
    return folder_is_bake(&(burnish_context){0}, path); // A zeroed context reads the disk.
}

burnish_status burnish_ibl_load(burnish_context *context, const char *folder, burnish_ibl **out,
                                burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, folder);
    bake_reader work = {context, folder, .ibl = ALLOC_ZEROED(burnish_ibl, 1)};
    burnish_status status = work.ibl ? load_folder(&work, error) : FAIL_MEMORY(error);
    *out = status == BURNISH_OK ? work.ibl : NULL;
    if (status != BURNISH_OK)
        burnish_ibl_destroy(work.ibl);
    return status;
}

burnish_status burnish_ibl_load_memory(burnish_context *context, const burnish_file *files,
                                       size_t count, burnish_ibl **out, burnish_error *error)
{
    CLEAR_OUT(out);
    memory_fs fs;
    TRY(memory_fs_for_reading(context, files, count, &fs, error));
    return burnish_ibl_load(&fs.context, fs.first_folder, out, error);
}
