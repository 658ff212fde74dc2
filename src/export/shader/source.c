// Puts the exported shader together, from the model's own files and the ones in this folder.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "burnish/shader_source.h"
#include "export/shader/tokens.h"
#include "shading/presets.h"
#include "shading/sources.h"

#define HERE "export/shader/"

static const struct {
    const char *name, *version, *precision, *textures;
} languages[] = {
    [BURNISH_LANGUAGE_GLSL] = {"glsl", "#version 450\n", "", HERE "textures.glsl"},
    [BURNISH_LANGUAGE_ESSL] = {"essl", "#version 300 es\n",
                               "precision highp float;\nprecision highp int;\n"
                               "precision highp sampler2D;\nprecision highp samplerCube;\n\n",
                               HERE "textures.glsl"},
    [BURNISH_LANGUAGE_HLSL] = {"hlsl", "", "", HERE "textures.hlsl"},
};

const char *burnish_language_name(int index)
{
    return IS_INDEX_OF(index, languages) ? languages[index].name : NULL;
}

static const char *source_of(const char *name)
{
    const char *text = shader_source(name, strlen(name));
    assert(text);
    return text;
}

// The constant of choices.h that starts with `family` and has this value.
typedef struct constant_name {
    char name[64];
} constant_name;

static constant_name constant_for(const char *family, int value)
{
    constant_name found;
    const char *text = source_of("shading/choices.h");
    do {
        text = strstr(text, "#define ") + strlen("#define ");
        snprintf(found.name, sizeof found.name, "%.*s", (int)strcspn(text, " \n"), text);
    } while (strncmp(text, family, strlen(family)) != 0 ||
             strtol(text + strlen(found.name), NULL, 10) != value);
    return found;
}

static void write_chosen_terms(terms model, char *text, size_t size)
{
    snprintf(text, size,
             "// The terms that this file was made for. The compiler drops the others.\n"
             "terms chosen_terms()\n{\n    terms model;\n    model.balance = %s;\n"
             "    model.visibility = %s;\n    model.fresnel = %s;\n    model.diffuse = %s;\n"
             "    return model;\n}\n",
             constant_for("BALANCE_", model.balance).name,
             constant_for("VISIBILITY_", model.visibility).name,
             constant_for("FRESNEL_", model.fresnel).name,
             constant_for("DIFFUSE_", model.diffuse).name);
}

// The model and its entry points. Release `code->data` with free().
static burnish_status translate(terms model, bool is_hlsl, bytes *code, burnish_error *error)
{
    char chosen[640];
    write_chosen_terms(model, chosen, sizeof chosen);
    token_list list = {0};
    tokens_add_file(&list, source_of(HERE "prelude.glsl"));
    tokens_add_file(&list, source_of("shading/choices.h"));
    tokens_add_file(&list, chosen);
    tokens_add_file(&list, source_of(HERE "entry.glsl"));
    tokens_prune(&list);
    byte_buffer text = {.has_failed = list.has_failed};
    if (!list.has_failed)
        tokens_print(&list, is_hlsl, &text);
    tokens_destroy(&list);
    return buffer_finish(&text, code, error);
}

static void print_file(const burnish_shader_source_desc *desc, const char *code, byte_buffer *text)
{
    buffer_puts(text, desc->omit_version ? "" : languages[desc->language].version);
    buffer_printf(text, "// The shading model of Burnish %s, from its '%s' preset. MIT license.\n",
                  burnish_version(), burnish_preset_name((int)desc->shading.preset));
    const char *color = desc->language == BURNISH_LANGUAGE_HLSL ? "float3" : "vec3";
    buffer_printf(
        text,
        "// The entry points are at the end. Directions are unit vectors in world space.\n//\n"
        "//   bn_pbr pbr = bn_pbr_default();\n"
        "//   pbr.base_color = ...;\n"
        "//   bn_surface s = bn_prepare(pbr, position, normal, to_camera);\n"
        "//   %s light = s.emitted + occlusion * bn_environment_light(s, levels, rotation);\n"
        "//   light += bn_point_light(s, light_position, candela, range);\n"
        "//   %s pixel = bn_display(BN_TONEMAP_NEUTRAL, exposure * light);\n\n",
        color, color);
    buffer_puts(text, languages[desc->language].precision);
    buffer_puts(text, source_of(languages[desc->language].textures));
    print_wrapped(code, text);
}

burnish_status burnish_shader_source(const burnish_shader_source_desc *desc, char **text,
                                     burnish_error *error)
{
    CLEAR_OUT(text);
    burnish_shader_source_desc settings = desc ? *desc : (burnish_shader_source_desc){0};
    if (!IS_INDEX_OF(settings.language, languages))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "language %d is unknown",
                    (int)settings.language);
    terms model;
    TRY(terms_from(&settings.shading, &model, error));
    bytes code, whole;
    TRY(translate(model, settings.language == BURNISH_LANGUAGE_HLSL, &code, error));
    byte_buffer file = {0};
    print_file(&settings, (const char *)code.data, &file);
    free(code.data);
    TRY(buffer_finish(&file, &whole, error));
    *text = (char *)whole.data;
    return BURNISH_OK;
}
