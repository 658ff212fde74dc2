// GPU texture containers (KTX1, KTX2 and DDS) with uncompressed texels. They are read from
// memory, and those messages do not name the file.
#ifndef IMAGE_CONTAINER_CONTAINER_H
#define IMAGE_CONTAINER_CONTAINER_H

#include "base/stream/input.h"
#include "base/stream/output.h"
#include "image/container/texel_format.h"

#define CONTAINER_MAX_SIDE 16384
#define CONTAINER_MAX_LEVELS 15

// A 2D texture or a cube. Faces are +X -X +Y -Y +Z -Z, each with its top row first.
typedef struct container {
    texel_format format;
    int width, height; // Of level 0. Equal in a cube.
    int face_count;    // 1 or 6.
    int level_count;
    const uint8_t *texels[CONTAINER_MAX_LEVELS][6]; // They point into the file or into `owned`.
    size_t row_bytes[CONTAINER_MAX_LEVELS];
    uint8_t *owned;
} container;

// Validates everything. `file` must outlive *out, which container_close() releases.
burnish_status container_open(bytes file, container *out, burnish_error *error);
void container_close(container *image);

// One row as floats, with sRGB formats decoded and alpha dropped. Negative, infinite and NaN texels
// come through as they are. Writes no further than the level's width.
void container_read_row(isa set, const container *image, int level, int face, int y,
                        float *const rgb[3]);

// In one face of a level.
int container_rows(const container *image, int level);
size_t container_face_bytes(const container *image, int level);
// In all its faces.
size_t container_level_bytes(const container *image, int level);

// Options that only one type of container has. The others ignore them.
typedef struct container_extras {
    bool uses_zstd;          // KTX2.
    const char *key, *value; // KTX1; may be NULL.
} container_extras;

// Takes a file with the right signature, and a zeroed *out.
typedef burnish_status container_reader(bytes file, container *out, burnish_error *error);
// Takes packed rows, with the faces of a level one after another, in a format that texels_pack()
// makes.
typedef burnish_status container_writer(const container *image, container_extras extras,
                                        const output *file, burnish_error *error);

typedef struct container_type {
    const char *name, *extension, *signature;
    container_reader *open;
    container_writer *write;
} container_type;

// By the name's extension and by the file's signature. NULL for no match.
const container_type *container_type_for(const char *path);
const container_type *container_type_for_content(bytes file);

#endif
