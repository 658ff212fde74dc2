// A folder that holds the maps of one material.
#ifndef SCENE_IMPORT_MATERIAL_TEXTURE_FOLDER_H
#define SCENE_IMPORT_MATERIAL_TEXTURE_FOLDER_H

#include "scene/import/confine.h"
#include "scene/import/material/material_maps.h"

// Looks in `folder`, a real path, and in its "textures" folder, and gives a file to those of
// `sources` that have none; how they are sampled stays as it is. Errors do not name the folder.
burnish_status texture_folder_read(burnish_context *context, const char *folder,
                                   const confinement *allowed, map_source sources[ROLE_COUNT],
                                   burnish_error *error);

#endif
