// Kinds of EXR file that only OpenEXR's own library writes.
#ifndef TESTS_LIBRARY_EXR_H
#define TESTS_LIBRARY_EXR_H

#include <stdbool.h>

// One color as luminance and subsampled chroma.
void write_chroma_exr(const char *path, const float color[3]);

// A gray part of 4096x2 pixels, and then one of 2x2 with chroma.
void write_chroma_as_second_part(const char *path);

// One color in a whole tile and a partial one, with DWAB or ZIP.
void write_tiled_exr(const char *path, bool is_lossy);

#endif
