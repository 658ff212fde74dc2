// The table of image file formats: how each is recognized, read and written, and whether this build
// has it. GPU texture containers have their own table, in container/container.c.
#ifndef IMAGE_CODEC_H
#define IMAGE_CODEC_H

#include "base/stream/input.h"
#include "image/float_rows.h"
#include "image/image.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define SIGNATURE_BYTES 16 // Enough of a file to tell its format.

typedef struct image_info image_info;     // In image/decode.h.
typedef struct float_reader float_reader; // In image/float_reader.h.
typedef struct image_writer image_writer; // In image/encode.h.

// Each takes a file that has its format's signature. A probe need not check the limits on size.
// `pixels` is RGBA, in 16 bits a channel if `info` says so, and otherwise in 8.
typedef burnish_status probe_function(bytes file, image_info *out, burnish_error *error);
typedef burnish_status decode_function(burnish_context *context, bytes file, const image_info *info,
                                       void *pixels, burnish_error *error);
typedef bytes exif_function(bytes file); // Empty if the file has no Exif block.
typedef burnish_status open_function(burnish_context *context, float_reader *reader,
                                     burnish_error *error);
// Negative, infinite and NaN values come through as they are. Threads may share `reader`.
typedef burnish_status read_function(burnish_context *context, const float_reader *reader,
                                     const float_rows *rows, burnish_error *error);
// `image` has been validated, and its row_bytes is not 0.
typedef burnish_status write_function(image_writer *writer, const burnish_image *image,
                                      burnish_error *error);

// A format that the build leaves out keeps its row, with no functions.
typedef struct image_codec {
    const char *name;
    const char *signature;     // For has_signature().
    const char *extensions[2]; // None if the format is only read.
    burnish_pixel_format format;
    bool keeps_alpha;
    const char *option; // The build option, if there is one.
    // An RGBA8 format is decoded whole, from memory.
    probe_function *probe;
    decode_function *decode;
    exif_function *find_exif; // Optional.
    // An RGBA32F format is read some rows at a time.
    open_function *open;
    read_function *read;
    // A format that is written has one of these two.
    write_function *write_band, *write_whole;
} image_codec;

probe_function png_probe, jpeg_probe, webp_probe, ktx2_probe;
decode_function png_decode, jpeg_decode, webp_decode, ktx2_decode;
exif_function png_find_exif, jpeg_find_exif, webp_find_exif;
open_function exr_open, radiance_open;
read_function exr_read, radiance_read;
write_function png_write_band, exr_write_band, radiance_write_band, jpeg_write, webp_write;

// Whether `file` starts with `signature`, in which '*' matches any byte.
bool has_signature(bytes file, const char *signature);
// Whether `path` ends in `extension`, in any case.
bool has_extension(const char *path, const char *extension);

// These two also find the formats that the build leaves out. The first gives NULL for no match.
const image_codec *image_codec_for_content(bytes file);
burnish_status image_codec_for_path(const char *path, const image_codec **out,
                                    burnish_error *error);

// Refuses, by name, a format that the build leaves out.
burnish_status image_codec_require(const image_codec *codec, burnish_error *error);

// For a compression inside a file: makes the call if the build has it, and refuses by name if not.
#define CALL_IF_BUILT(option, name, error, call) \
    ((option) ? (call) : FAIL_LEFT_OUT(error, name, #option))
#define FAIL_LEFT_OUT(error, name, option)                                                     \
    FAIL(error, BURNISH_ERROR_UNSUPPORTED, "this build has no %s; rebuild with -D%s=ON", name, \
         option)

#endif
