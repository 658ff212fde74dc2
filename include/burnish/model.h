// Scenes from glTF 2.0 files. Scenes, animations, variants and cameras are chosen by a string that
// is a name or else an index from 0; if there is no such thing, the error lists those there are.
#ifndef BURNISH_MODEL_H
#define BURNISH_MODEL_H

#include "burnish/files.h"
#include "burnish/scene.h"

typedef struct burnish_load_desc {
    // The model may read files under its own folder, and under this one if it is not NULL.
    const char *asset_root;
    bool allow_missing;    // A texture file that is not there is a warning, and is left out.
    const char *scene;     // NULL selects the file's default scene, or else its first.
    const char *variant;   // Of KHR_materials_variants. NULL selects the default materials.
    const char *animation; // NULL selects none, but see `first_animation`.
    double time_s;         // In the animation, whose first and last keys hold beyond its ends.
    // In bytes, on loading the model, and then on the scene and its drawing together. 0 selects
    // 8 GiB, or the process's limit on its address space if that is less.
    size_t memory_limit;
    // Without an `animation`, select the file's first, if it has any. A nonzero `time_s` does too.
    bool first_animation;
    BURNISH_RESERVED(16);
} burnish_load_desc;

// Reads a .gltf or a .glb, told apart by content. `desc` may be NULL. The caller owns *out, which
// is NULL on failure, and may add to it.
BURNISH_API burnish_status burnish_scene_load(burnish_context *context, const char *path,
                                              const burnish_load_desc *desc, burnish_scene **out,
                                              burnish_error *error);

// The same, with no access to the disk. The first of `files` is the model, and its URIs may name
// any of the others, unless an `asset_root` among them confines it. None is needed after the call.
BURNISH_API burnish_status burnish_scene_load_memory(burnish_context *context,
                                                     const burnish_file *files, size_t count,
                                                     const burnish_load_desc *desc,
                                                     burnish_scene **out, burnish_error *error);

// Whether a file's name or its first bytes say that it is glTF.
BURNISH_API bool burnish_file_is_model(burnish_context *context, const char *path);

// burnish_context_protect() for a model and each file that it names, reading only its JSON. Fails
// only for lack of memory: what else is wrong with the model shows when it is loaded.
BURNISH_API burnish_status burnish_model_protect(burnish_context *context, const char *path,
                                                 const char *asset_root, burnish_error *error);

// Loads a model and lists what it holds, as lines for people or as the JSON of docs/gltf.md.
// Release *text, which is NULL on failure, with burnish_free().
BURNISH_API burnish_status burnish_model_describe(burnish_context *context, const char *path,
                                                  const burnish_load_desc *desc, bool as_json,
                                                  char **text, burnish_error *error);

BURNISH_API burnish_status burnish_model_describe_memory(burnish_context *context,
                                                         const burnish_file *files, size_t count,
                                                         const burnish_load_desc *desc,
                                                         bool as_json, char **text,
                                                         burnish_error *error);

// One of the file's cameras, in the present pose. Its node's name also finds it.
BURNISH_API burnish_status burnish_scene_find_camera(const burnish_scene *scene, const char *which,
                                                     burnish_camera *out, burnish_error *error);

// The names of all the file's variants and animations: "" for one without, and NULL past the last.
// They last as long as the scene.
BURNISH_API const char *burnish_scene_variant_name(const burnish_scene *scene, int index);
BURNISH_API const char *burnish_scene_animation_name(const burnish_scene *scene, int index);

// The time of the last key of the animation that was loaded, or 0 without one.
BURNISH_API double burnish_scene_duration(const burnish_scene *scene);

// Poses the scene at another time of the animation that was loaded, as loading it at that time
// would. After a failure, which may be a stop request or the time limit, the scene may only be
// posed again or destroyed.
BURNISH_API burnish_status burnish_scene_pose(burnish_context *context, burnish_scene *scene,
                                              double time_s, burnish_error *error);

#define BURNISH_DEFAULT_FPS 30

// Evenly spaced times in an animation. Frame n is at start_s + n / fps.
typedef struct burnish_time_range {
    double start_s;
    double fps;      // 0 selects BURNISH_DEFAULT_FPS.
    int first_frame; // 0 or more.
    int frame_count; // 0 selects all up to the animation's last key, and at least one.
    BURNISH_RESERVED(4);
} burnish_time_range;

// How many frames the range has in this scene, or INT_MAX if that is less. 0 for an invalid range.
BURNISH_API int burnish_scene_count_frames(const burnish_scene *scene,
                                           const burnish_time_range *range);

// The box around the scene in all the frames of `range`, or zeros if nothing is drawn in any. It
// leaves the scene posed at the last of them. NULL measures the present pose, and keeps it.
BURNISH_API burnish_status burnish_scene_animation_bounds(burnish_context *context,
                                                          burnish_scene *scene,
                                                          const burnish_time_range *range,
                                                          double min[3], double max[3],
                                                          burnish_error *error);

#endif
