// Files in memory, for the functions whose names end in _memory. Each does what its namesake does
// with a path, and never touches the disk.
//
// Those that load take an array of files and read the first. The others are what it may refer to: a
// .gltf's buffers and textures, or the other faces of a cube. All are borrowed only for the call.
//
//   burnish_file model = {.data = data, .size = size};
//   burnish_scene_load_memory(context, &model, 1, NULL, &scene, &error);
//
// Those that save take a name in place of the path, whose extension chooses the format.
//
//   burnish_files png;
//   burnish_image_save_memory(context, &image, "frame.png", &png, &error);
//   send(png.items[0].data, png.items[0].size);
//   burnish_files_destroy(&png);
#ifndef BURNISH_FILES_H
#define BURNISH_FILES_H

#include "burnish/context.h"

typedef struct burnish_file {
    // A path with forward slashes, such as "textures/wood.png". It may be NULL for a file that no
    // other refers to.
    const char *name;
    const void *data;
    size_t size;
} burnish_file;

// What was saved, sorted by name; empty after a failure. A zero byte that `size` does not count
// follows each file's data.
typedef struct burnish_files {
    burnish_file *items;
    size_t count;
} burnish_files;

// Releases the names and the data, and leaves `files` empty. Accepts NULL.
BURNISH_API void burnish_files_destroy(burnish_files *files);

#endif
