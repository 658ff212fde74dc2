// The glTF extensions that Burnish supports.
#include <string.h>

#include "image/codec.h"
#include "scene/import/gltf/file/document.h"

#define MAX_WARNINGS 16

static const char *const supported[] = {
    "EXT_mesh_gpu_instancing",
    MESHOPT_EXTENSION,
    "EXT_texture_webp",
    DRACO_EXTENSION,
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    // Metadata, which changes no image.
    "KHR_xmp",
    "KHR_xmp_json_ld",
};

static bool is_left_out(const char *extension)
{
    return (!BURNISH_WITH_DRACO && strcmp(extension, DRACO_EXTENSION) == 0) ||
           (!BURNISH_WITH_MESHOPT && strcmp(extension, MESHOPT_EXTENSION) == 0);
}

void gltf_fail_left_out(gltf *file, json place, const char *extension)
{
    gltf_try(file, place,
             strcmp(extension, DRACO_EXTENSION) == 0
                 ? FAIL_LEFT_OUT(&file->cause, "Draco", "BURNISH_WITH_DRACO")
                 : FAIL_LEFT_OUT(&file->cause, "meshopt", "BURNISH_WITH_MESHOPT"));
}

uint64_t gltf_extension_bit(const char *extension)
{
    for (size_t i = 0; i < COUNT_OF(supported) && !is_left_out(extension); i++)
        if (strcmp(extension, supported[i]) == 0)
            return UINT64_C(1) << i;
    return 0;
}

void gltf_check_extensions(gltf *file)
{
    JSON_EACH (item, json_get(file->root, "extensionsRequired")) {
        const char *name = json_string(item, "");
        if (is_left_out(name))
            gltf_fail_left_out(file, file->root, name);
        else if (!gltf_extension_bit(name))
            GLTF_FAIL(file, file->root, BURNISH_ERROR_UNSUPPORTED,
                      "requires the extension %.100s, which Burnish does not have; export the "
                      "model without it",
                      name);
    }
    int warnings = 0;
    JSON_EACH (item, json_get(file->root, "extensionsUsed")) {
        const char *name = json_string(item, "");
        if (gltf_ok(file) && !gltf_extension_bit(name) && warnings++ < MAX_WARNINGS)
            context_warn(file->context, "%s: ignoring the extension %.100s", file->path, name);
    }
}
