// The text of the model's files and of every other shader under src/, which the build embeds.
// Host code: this and sources.c are not shaders.
#ifndef SHADING_SOURCES_H
#define SHADING_SOURCES_H

#include <stddef.h>

// The name, of `length` bytes, is as in an #include: "shading/bsdf/lobes.h". NULL if there is none.
const char *shader_source(const char *name, size_t length);

#endif
