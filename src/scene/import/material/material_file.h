// One layer of a material, from JSON or from a folder. Mistakes in JSON are recorded in the
// document.
#ifndef SCENE_IMPORT_MATERIAL_MATERIAL_FILE_H
#define SCENE_IMPORT_MATERIAL_MATERIAL_FILE_H

#include "scene/import/material/material_maps.h"
#include "scene/import/versioned_file.h"

// material_json.c
// Checks the layer's keys, and reads "uv" and "maps" into zeroed `sources`.
void layer_read_maps(json layer, bool is_lowest, const confinement *allowed,
                     map_source sources[ROLE_COUNT]);

// Reads the rest, whose defaults depend on which maps there are.
burnish_material layer_read_values(json layer, const map_source sources[ROLE_COUNT]);

// texture_folder.c
// Looks in `folder`, a real path, and in its "textures" folder, and gives a file to those of
// `sources` that have none; how they are sampled stays as it is. Errors do not name the folder.
burnish_status texture_folder_read(const char *folder, const confinement *allowed,
                                   map_source sources[ROLE_COUNT], burnish_error *error);

#endif
