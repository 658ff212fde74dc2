// Reading transforms.json, as NeRF's synthetic scenes, instant-ngp and Nerfstudio write it.
#include <stdlib.h>
#include <string.h>

#include "base/json/json.h"
#include "base/stream/memory_fs.h"
#include "burnish/dataset.h"
#include "burnish/render.h"
#include "scene/scene.h"

#define MAX_BYTES ((size_t)1 << 30)
#define MIN_ANGLE_RAD 1e-6
#define PINHOLE_TOLERANCE 1e-3 // Of the image's width: about a pixel.

// A frame's own value comes before the file's.
static json inherited(json frame, const char *key)
{
    json own = json_get(frame, key);
    return own.node ? own : json_get(json_root(frame.document), key);
}

// 0 if absent.
static double read_length(json frame, const char *key)
{
    return json_number(inherited(frame, key), 1 / MAX_COORDINATE, MAX_COORDINATE, 0);
}

static double read_half_tangent(json frame, const char *key)
{
    return tan(json_number(inherited(frame, key), MIN_ANGLE_RAD, M_PI - MIN_ANGLE_RAD, 0) / 2);
}

// `aspect` is that of the images to be drawn.
static void read_intrinsics(json frame, double aspect, burnish_camera *out)
{
    double width = read_length(frame, "w"), height = read_length(frame, "h");
    double focal = read_length(frame, "fl_x");
    json model = inherited(frame, "camera_model");
    const char *kind = json_string(model, "");
    if (strstr(kind, "EQUIRECTANGULAR") || strstr(kind, "OMNIDIRECTIONAL") || strstr(kind, "VR180"))
        json_fail(model, "is %.60s, but only perspective and orthographic cameras are drawn", kind);
    double tan_x =
        focal > 0 && width > 0 ? width / (2 * focal) : read_half_tangent(frame, "camera_angle_x");
    if (tan_x == 0)
        tan_x = read_half_tangent(frame, "camera_angle_y") *
                (width > 0 && height > 0 ? width / height : aspect);
    out->fov_y_rad = fmin(2 * atan(tan_x / aspect), M_PI - MIN_ANGLE_RAD);
    out->ortho_height = read_length(frame, "ortho_width") / aspect;
    if (out->fov_y_rad == 0 && out->ortho_height == 0)
        json_fail(frame, "has no field of view; give camera_angle_x, or fl_x and w");
}

static bool is_ideal_pinhole(json frame)
{
    static const char *const distortions[] = {"k1", "k2", "k3", "k4", "p1", "p2"};
    static const char *const pairs[][2] = {{"cx", "w"}, {"cy", "h"}};
    double focal_x = read_length(frame, "fl_x"), focal_y = read_length(frame, "fl_y");
    bool is_ideal = focal_x == 0 || focal_y == 0 || fabs(focal_y / focal_x - 1) < PINHOLE_TOLERANCE;
    is_ideal &= !strstr(json_string(inherited(frame, "camera_model"), ""), "FISHEYE");
    for (size_t i = 0; i < COUNT_OF(distortions); i++)
        is_ideal &= json_number(inherited(frame, distortions[i]), -INFINITY, INFINITY, 0) == 0;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        double side = read_length(frame, pairs[i][1]);
        double center = json_number(inherited(frame, pairs[i][0]), -INFINITY, INFINITY, side / 2);
        is_ideal &= side == 0 || fabs(center / side - 0.5) < PINHOLE_TOLERANCE;
    }
    return is_ideal;
}

static void read_matrix(json matrix, burnish_world_up up, burnish_camera *out)
{
    double rows[4][4] = {{0}};
    size_t count = json_count(matrix);
    if (count != 3 && count != 4)
        json_fail(matrix, "must be 4 rows of 4 numbers");
    json row = json_first(matrix);
    for (size_t i = 0; i < MIN(count, 4); i++, row = json_next(row))
        json_numbers(row, 4, -MAX_COORDINATE, MAX_COORDINATE, rows[i]);
    if (dvec3_length(DVEC3(rows[3])) > 0)
        json_fail(matrix, "must end with the row 0, 0, 0, 1; is it transposed?");
    dvec3 columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = up == BURNISH_WORLD_UP_Z ? (dvec3){rows[0][i], rows[2][i], -rows[1][i]}
                                              : (dvec3){rows[0][i], rows[1][i], rows[2][i]};
    affine to_world = {columns[0], columns[1], columns[2], columns[3]};
    if (!(affine_determinant(&to_world) > 0))
        json_fail(matrix, "flattens or mirrors; a camera has +X right, +Y up and looks along -Z");
    // The target sets the near plane, so it is as far off as the origin, where the model may be.
    double distance = dvec3_length(to_world.origin);
    dvec3 to_target = dvec3_scale(dvec3_normalize(to_world.z), distance > 0 ? -distance : -1);
    dvec3_store(to_world.origin, out->eye);
    dvec3_store(dvec3_add(to_world.origin, to_target), out->target);
    dvec3_store(dvec3_normalize(to_world.y), out->up);
}

static void read_size(json frame, int default_side, burnish_transforms *out)
{
    int width = (int)json_number(inherited(frame, "w"), 1, BURNISH_MAX_RENDER_SIDE, default_side);
    int height = (int)json_number(inherited(frame, "h"), 1, BURNISH_MAX_RENDER_SIDE, width);
    if (out->count && (width != out->width || height != out->height))
        json_fail(frame,
                  "is %dx%d, but the frames before it are %dx%d; give --size, or split the file",
                  width, height, out->width, out->height);
    out->width = width;
    out->height = height;
}

static burnish_status read_frames(json root, burnish_world_up up, int default_side,
                                  burnish_transforms *out, bool *is_ideal, burnish_error *error)
{
    json frames = json_require(root, "frames");
    size_t count = json_count(frames);
    if (count < 1 || count > BURNISH_MAX_TRANSFORMS)
        json_fail(frames, "has %zu cameras, but must have 1 to %d", count, BURNISH_MAX_TRANSFORMS);
    TRY(json_status(root.document, error));
    bool is_sized = out->width && out->height;
    out->frames = ALLOC_ZEROED(burnish_transform, count);
    if (!out->frames)
        return FAIL_MEMORY(error);
    JSON_EACH (frame, frames) {
        if (!is_sized)
            read_size(frame, default_side, out);
        burnish_camera *camera = &out->frames[out->count++].camera;
        read_matrix(json_require(frame, "transform_matrix"), up, camera);
        read_intrinsics(frame, (double)out->width / out->height, camera);
        *is_ideal &= is_ideal_pinhole(frame);
    }
    return json_status(root.document, error);
}

burnish_status burnish_transforms_load(burnish_context *context, const char *path,
                                       burnish_world_up up, int default_side,
                                       burnish_transforms *out, burnish_error *error)
{
    REQUIRE(out);
    *out = (burnish_transforms){out->width, out->height, .frames = NULL};
    REQUIRE(context, path);
    json_document document;
    TRY(json_load(context, path, MAX_BYTES, &document, error));
    bool is_ideal = true;
    burnish_status status =
        read_frames(json_root(&document), up, default_side, out, &is_ideal, error);
    json_destroy(&document);
    if (status != BURNISH_OK)
        burnish_transforms_destroy(out);
    else if (!is_ideal)
        context_warn(context, "%s: leaving out distortion, an off-center axis or non-square pixels",
                     path);
    return AT(error, status, "%s", path);
}

burnish_status burnish_transforms_load_memory(burnish_context *context, const burnish_file *files,
                                              size_t count, burnish_world_up up, int default_side,
                                              burnish_transforms *out, burnish_error *error)
{
    REQUIRE(out);
    *out = (burnish_transforms){out->width, out->height, .frames = NULL};
    memory_fs fs;
    TRY(memory_fs_for_reading(context, files, count, &fs, error));
    return burnish_transforms_load(&fs.context, fs.first_path, up, default_side, out, error);
}

void burnish_transforms_destroy(burnish_transforms *transforms)
{
    if (!transforms)
        return;
    for (size_t i = 0; i < transforms->count; i++)
        free(transforms->frames[i].file_path);
    free(transforms->frames);
    *transforms = (burnish_transforms){0};
}
