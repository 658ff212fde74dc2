#ifndef TESTS_CHROMA_EXR_H
#define TESTS_CHROMA_EXR_H

// One colour as luminance and subsampled chroma, which only OpenEXR's own library writes.
void write_chroma_exr(const char *path, const float colour[3]);

// A grey part of 4096x2 pixels, and then one of 2x2 with chroma.
void write_chroma_as_second_part(const char *path);

#endif
