// One layer of a material file, read in two steps. Mistakes are recorded in the document.
#ifndef SCENE_IMPORT_MATERIAL_MATERIAL_JSON_H
#define SCENE_IMPORT_MATERIAL_MATERIAL_JSON_H

#include "scene/import/material/material_maps.h"
#include "scene/import/versioned_file.h"

// Checks the layer's keys, and reads "uv" and "maps" into zeroed `sources`.
void layer_read_maps(json layer, bool is_lowest, const confinement *allowed,
                     map_source sources[ROLE_COUNT]);

// Reads the rest, whose defaults depend on which maps there are.
burnish_material layer_read_values(json layer, const map_source sources[ROLE_COUNT]);

#endif
