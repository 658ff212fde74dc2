// Small glTF files for the tests. Their JSON is written with ' in place of ".
#ifndef TESTS_MODEL_TEXT_H
#define TESTS_MODEL_TEXT_H

#include "scene/scene.h"
#include "support/check.h"

// Views and accessors are numbered in the order that they are added, until the model is written.
// `more` is further members, each with a comma before it.
void model_view(const void *data, size_t size, const char *more);
void model_accessor(const char *members);

// Both at once, for packed values.
void model_array(const void *data, size_t size, int component_type, const char *type,
                 const char *more);
#define ARRAY_OF(c_type, code, type, more, ...)                                                   \
    model_array((const c_type[]){__VA_ARGS__}, sizeof((const c_type[]){__VA_ARGS__}), code, type, \
                more)
#define FLOATS(type, ...) ARRAY_OF(float, 5126, type, "", __VA_ARGS__)
#define BYTES(type, ...) ARRAY_OF(uint8_t, 5121, type, "", __VA_ARGS__)
#define A_TRIANGLE FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0)

// Writes a .glb with these further members, and returns its path.
__attribute__((format(printf, 1, 2))) const char *model_write(const char *format, ...);

// `desc` may be NULL. The test ends if the model does not load.
burnish_scene *model_load(const char *path, const burnish_load_desc *desc);

// A triangle that slides from the origin to x = 8 in one second.
burnish_scene *model_sliding_triangle(void);

void check_floats_at(const float *values, const double *expected, size_t count, const char *file,
                     int line);
#define CHECK_FLOATS(values, ...)                          \
    check_floats_at(values, (const double[]){__VA_ARGS__}, \
                    sizeof((const double[]){__VA_ARGS__}) / sizeof(double), __FILE__, __LINE__)

// Where a vertex of an instance stands in the world. It lasts until the next call.
const float *world_vertex(const burnish_scene *scene, size_t instance_index, size_t vertex);

#endif
