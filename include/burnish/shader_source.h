// The shading model as source code for other engines. docs/shaders.md describes its entry points.
#ifndef BURNISH_SHADER_SOURCE_H
#define BURNISH_SHADER_SOURCE_H

#include "burnish/shading.h"

typedef enum burnish_language {
    BURNISH_LANGUAGE_GLSL, // 4.50, for OpenGL or Vulkan. It also compiles as 3.30.
    BURNISH_LANGUAGE_ESSL, // 3.00, for WebGL 2 and OpenGL ES.
    BURNISH_LANGUAGE_HLSL, // Shader model 5.
} burnish_language;

// The name of each burnish_language, then NULL.
BURNISH_API const char *burnish_language_name(int index);

typedef struct burnish_shader_source_desc {
    burnish_language language;
    burnish_shading shading;
    bool omit_version; // Leave out #version, for a file that will be included in another.
    BURNISH_RESERVED(8);
} burnish_shader_source_desc;

// Makes one self-contained file with no `main`. `desc` may be NULL. Release *text, which is NULL on
// failure, with burnish_free().
BURNISH_API burnish_status burnish_shader_source(const burnish_shader_source_desc *desc,
                                                 char **text, burnish_error *error);

#endif
