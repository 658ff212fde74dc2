// The two forms of a glTF file: JSON alone, or a .glb of JSON and binary chunks.
#ifndef SCENE_IMPORT_GLTF_FILE_GLB_H
#define SCENE_IMPORT_GLTF_FILE_GLB_H

#include "base/stream/input.h"

// Both results point into `whole`. `binary` has no data unless there is such a chunk.
burnish_status glb_split(bytes whole, bytes *text, bytes *binary, burnish_error *error);

// Where a file has its JSON, from its first bytes alone. False if it is too short.
bool glb_find_text(const input *file, size_t *offset, size_t *size);

#endif
