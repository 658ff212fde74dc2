#include "render/gl/api/compiler.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "shading/sources.h"

#define FOLDER "render/gl/shaders/"
#define INCLUDE "#include \""
#define MAX_FILES 96

static const struct {
    const char *file;
    GLenum stage;
} kinds[] = {
    [SHADER_RASTER_UNMASKED] = {FOLDER "raster_unmasked.glsl", GL_FRAGMENT_SHADER},
    [SHADER_RASTER_ALPHA_TEST] = {FOLDER "raster_alpha_test.glsl", GL_FRAGMENT_SHADER},
    [SHADER_SORT_TRANSPARENCY] = {FOLDER "sort_transparency.comp", GL_COMPUTE_SHADER},
    [SHADER_CLASSIFY] = {FOLDER "classify.comp", GL_COMPUTE_SHADER},
    [SHADER_QUEUE] = {FOLDER "queue.comp", GL_COMPUTE_SHADER},
    [SHADER_LAYERS] = {FOLDER "layers.comp", GL_COMPUTE_SHADER},
    [SHADER_SHADE] = {FOLDER "shade.comp", GL_COMPUTE_SHADER},
    [SHADER_PASSES] = {FOLDER "passes.comp", GL_COMPUTE_SHADER},
    [SHADER_RESOLVE] = {FOLDER "resolve.comp", GL_COMPUTE_SHADER},
    [SHADER_BLUR] = {FOLDER "blur.comp", GL_COMPUTE_SHADER},
};

void define_number(byte_buffer *to, const char *name, int value)
{
    buffer_printf(to, "#define %s %d\n", name, value);
}

void define_flag(byte_buffer *to, const char *name, bool value)
{
    buffer_printf(to, "#define %s %s\n", name, value ? "true" : "false");
}

typedef struct expansion {
    byte_buffer whole;
    const char *files[MAX_FILES];
    int file_count;
} expansion;

// GLSL has no #include. Each file comes in once, and one that is not a shader is for C alone.
static void expand(expansion *out, const char *name, size_t length)
{
    const char *source = shader_source(name, length);
    for (int i = 0; source && i < out->file_count; i++)
        source = out->files[i] == source ? NULL : source;
    if (!source)
        return;
    assert(out->file_count < MAX_FILES);
    out->files[out->file_count++] = source;
    for (const char *line; (line = strstr(source, INCLUDE));) {
        buffer_printf(&out->whole, "%.*s", (int)(line - source), source);
        const char *included = line + strlen(INCLUDE);
        source = strchr(included, '"') + 1;
        expand(out, included, (size_t)(source - 1 - included));
    }
    buffer_printf(&out->whole, "%s", source);
}

static burnish_status refused(const char *file, const char *log, burnish_error *error)
{
    return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "the driver refused %s; use the CPU: %s", file,
                log);
}

static burnish_status attach(const gl_api *gl, GLuint linked, GLenum stage, const char *file,
                             const char *macros, burnish_error *error)
{
    expansion source = {0};
    buffer_printf(&source.whole, "#version 450 core\n%s", macros);
    expand(&source, file, strlen(file));
    bytes text;
    TRY(buffer_finish(&source.whole, &text, error));
    GLuint shader = gl->CreateShader(stage);
    GLint is_compiled = GL_FALSE;
    char log[sizeof error->message] = "";
    gl->ShaderSource(shader, 1, (const char *const *)&text.data, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(linked, shader);
    gl->DeleteShader(shader);
    free(text.data);
    return is_compiled ? BURNISH_OK : refused(file, log, error);
}

static burnish_status build(const gl_api *gl, const compiled_shader *shader, burnish_error *error)
{
    const char *file = kinds[shader->kind].file;
    GLenum stage = kinds[shader->kind].stage;
    if (stage == GL_FRAGMENT_SHADER)
        TRY(attach(gl, shader->name, GL_VERTEX_SHADER, FOLDER "raster_vertex.glsl", "", error));
    TRY(attach(gl, shader->name, stage, file, shader->macros, error));
    gl->LinkProgram(shader->name);
    GLint is_linked = GL_FALSE;
    char log[sizeof error->message] = "";
    gl->GetProgramiv(shader->name, GL_LINK_STATUS, &is_linked);
    gl->GetProgramInfoLog(shader->name, sizeof log, NULL, log);
    return is_linked ? BURNISH_OK : refused(file, log, error);
}

burnish_status shader_use(const gl_api *gl, shader_cache *cache, shader_kind kind,
                          byte_buffer macros, burnish_error *error)
{
    bytes defines;
    TRY(buffer_finish(&macros, &defines, error));
    compiled_shader wanted = {kind, (char *)defines.data, 0};
    burnish_status status = ARRAY_RESERVE(*cache, 1) ? BURNISH_OK : FAIL_MEMORY(error);
    for (size_t i = 0; status == BURNISH_OK && !wanted.name && i < cache->count; i++)
        if (cache->items[i].kind == kind && strcmp(cache->items[i].macros, wanted.macros) == 0)
            wanted.name = cache->items[i].name;
    bool is_new = status == BURNISH_OK && !wanted.name;
    if (is_new) {
        wanted.name = gl->CreateProgram();
        status = build(gl, &wanted, error);
    }
    if (status == BURNISH_OK)
        gl->UseProgram(wanted.name);
    else
        gl->DeleteProgram(wanted.name);
    if (is_new && status == BURNISH_OK)
        cache->items[cache->count++] = wanted;
    else
        free(wanted.macros);
    return status;
}

void shader_cache_destroy(const gl_api *gl, shader_cache *cache)
{
    gl->UseProgram(0);
    for (size_t i = 0; i < cache->count; i++) {
        gl->DeleteProgram(cache->items[i].name);
        free(cache->items[i].macros);
    }
    free(cache->items);
}
