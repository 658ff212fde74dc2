#include "image/jpeg.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jerror.h>
#include <jpeglib.h>

#include "base/byte_order.h"
#include "base/macros.h"
#include "base/stream/memory_file.h"
#include "image/orientation.h"

#define QUALITY 92
#define ROWS_AT_ONCE 16

// A scan can cost a pass over the image and yet take a few bytes. Real files have about ten.
#define FREE_SCANNED_PIXELS ((uint64_t)1 << 27)
#define SCANNED_PIXELS_PER_BYTE 8192

// The library's way to fail is a callback that does not return.
typedef struct session {
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    size_t file_size;
    burnish_status status;
    burnish_error *error;
} session;

static _Noreturn void escape(j_common_ptr codec, burnish_status status)
{
    session *own = codec->client_data;
    own->status = status;
    longjmp(own->escape, 1);
}

static burnish_error *error_of(j_common_ptr codec)
{
    return ((session *)codec->client_data)->error;
}

static void on_error(j_common_ptr codec)
{
    if (codec->err->msg_code == JERR_OUT_OF_MEMORY)
        escape(codec, FAIL_MEMORY(error_of(codec)));
    char message[JMSG_LENGTH_MAX] = "is truncated";
    if (codec->err->msg_code != JWRN_JPEG_EOF)
        codec->err->format_message(codec, message);
    escape(codec, FAIL(error_of(codec), BURNISH_ERROR_FORMAT, "%s", message));
}

// The library would make up the pixels that these warnings are about. Others do no harm.
static void on_message(j_common_ptr codec, int level)
{
    int code = codec->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(codec);
}

static void limit_scans(j_common_ptr codec)
{
    const struct jpeg_decompress_struct *image = (j_decompress_ptr)codec;
    const uint64_t pixels = (uint64_t)image->image_width * image->image_height;
    const uint64_t earned = ((session *)codec->client_data)->file_size * SCANNED_PIXELS_PER_BYTE;
    if ((image->input_scan_number - 1) * pixels > FREE_SCANNED_PIXELS + earned)
        escape(codec, FAIL(error_of(codec), BURNISH_ERROR_LIMIT,
                           "has over %d scans, too many for so large an image in so small a file; "
                           "save it as a baseline JPEG",
                           image->input_scan_number - 1));
}

static struct jpeg_error_mgr *start_session(session *own, burnish_error *error)
{
    *own = (session){.error = error, .progress.progress_monitor = limit_scans};
    jpeg_std_error(&own->errors);
    own->errors.error_exit = on_error;
    own->errors.emit_message = on_message;
    return &own->errors;
}

// Adobe's programs, which define these files, store each ink inverted.
static void inks_to_rgba(uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

__attribute__((noinline)) static void read_pixels(j_decompress_ptr codec, bytes file,
                                                  const image_info *info, uint32_t *pixels)
{
    jpeg_create_decompress(codec);
    codec->progress = &((session *)codec->client_data)->progress;
    jpeg_mem_src(codec, file.data, file.size);
    jpeg_read_header(codec, TRUE);
    if ((int)codec->image_width != info->width || (int)codec->image_height != info->height)
        ERREXIT(codec, JERR_SOF_DUPLICATE);
    bool has_inks = codec->num_components == 4;
    codec->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(codec);
    while (codec->output_scanline < codec->output_height) {
        JSAMPROW rows[ROWS_AT_ONCE];
        JDIMENSION count = MIN(ROWS_AT_ONCE, codec->output_height - codec->output_scanline);
        for (JDIMENSION row = 0; row < count; row++)
            rows[row] = (JSAMPROW)(pixels + (size_t)(codec->output_scanline + row) * info->width);
        jpeg_read_scanlines(codec, rows, count);
    }
    if (has_inks)
        inks_to_rgba((uint8_t *)pixels, (size_t)info->width * info->height);
}

// setjmp has a function to itself, so that no local variable changes between it and longjmp.
static void try_reading(j_decompress_ptr codec, bytes file, const image_info *info,
                        uint32_t *pixels)
{
    if (!setjmp(((session *)codec->client_data)->escape))
        read_pixels(codec, file, info, pixels);
}

static burnish_status decode(burnish_context *context, bytes file, const image_info *info,
                             uint32_t *pixels, burnish_error *error)
{
    (void)context;
    session own;
    struct jpeg_decompress_struct codec = {.err = start_session(&own, error), .client_data = &own};
    own.file_size = file.size;
    try_reading(&codec, file, info, pixels);
    jpeg_destroy_decompress(&codec);
    return own.status;
}

// Moves *at on to the next marker segment (ITU-T T.81, annex B), past padding and markers that
// have none. False if fewer than `least` bytes are left.
static bool find_segment(bytes file, size_t *at, size_t least)
{
    for (; *at + least <= file.size; ++*at) {
        int marker = file.data[*at + 1];
        if (file.data[*at] == 0xff && marker != 0xff && marker > 1 && (marker & 0xf8) != JPEG_RST0)
            return true;
    }
    return false;
}

// With its marker.
static size_t segment_size(bytes file, size_t at)
{
    return 2 + (size_t)load_be16(file.data + at + 2);
}

static bytes find_exif(bytes file)
{
    const size_t header_bytes = 4;
    const int start_of_scan = 0xda;
    for (size_t at = 2; find_segment(file, &at, header_bytes) && file.data[at + 1] != start_of_scan;
         at += segment_size(file, at)) {
        size_t size = CLAMP(segment_size(file, at), header_bytes, file.size - at);
        bytes content = {file.data + at + header_bytes, size - header_bytes};
        if (file.data[at + 1] == JPEG_APP0 + 1 && has_exif_prefix(content))
            return content;
    }
    return (bytes){0};
}

static burnish_status probe(bytes file, image_info *out, burnish_error *error)
{
    const size_t frame_header_bytes = 9;
    for (size_t at = 2; find_segment(file, &at, frame_header_bytes); at += segment_size(file, at)) {
        const uint8_t *segment = file.data + at;
        int marker = segment[1];
        if ((marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc) {
            *out = (image_info){.width = load_be16(segment + 7), .height = load_be16(segment + 5)};
            return BURNISH_OK;
        }
    }
    return FAIL(error, BURNISH_ERROR_FORMAT, "is truncated before its frame header");
}

static bool recognizes(bytes file)
{
    return file.size >= 3 && memcmp(file.data, "\xff\xd8\xff", 3) == 0;
}

const image_decoder jpeg_decoder = {"JPEG", recognizes, probe, decode, find_exif};

// On the encoded values, as a browser shows a transparent picture on a white page.
static void flatten_on_white(const uint8_t *from, int width, uint8_t *to)
{
    for (int x = 0; x < width; x++, from += 4, to += 4) {
        memcpy(to, from, 4);
        for (int channel = 0; channel < 3 && from[3] < 255; channel++)
            to[channel] = (uint8_t)(255 - ((255 - from[channel]) * from[3] + 127) / 255);
    }
}

__attribute__((noinline)) static void write_pixels(j_compress_ptr codec, const burnish_image *image,
                                                   FILE *stream)
{
    jpeg_create_compress(codec);
    jpeg_stdio_dest(codec, stream);
    codec->image_width = (JDIMENSION)image->width;
    codec->image_height = (JDIMENSION)image->height;
    codec->input_components = 4;
    codec->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, QUALITY, TRUE);
    // Color at full resolution: the edges in a render are sharper than a photograph's.
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(codec, TRUE);
    JSAMPARRAY row =
        codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE, 4 * codec->image_width, 1);
    for (int y = 0; y < image->height; y++) {
        flatten_on_white((const uint8_t *)image->pixels + y * image->row_bytes, image->width, *row);
        jpeg_write_scanlines(codec, row, 1);
    }
    jpeg_finish_compress(codec);
}

static void try_writing(j_compress_ptr codec, const burnish_image *image, FILE *stream)
{
    if (!setjmp(((session *)codec->client_data)->escape))
        write_pixels(codec, image, stream);
}

burnish_status jpeg_encode(burnish_context *context, const burnish_image *image, bytes *out,
                           burnish_error *error)
{
    (void)context;
    memory_file file;
    TRY(memory_file_open(&file, error));
    session own;
    struct jpeg_compress_struct codec = {.err = start_session(&own, error), .client_data = &own};
    try_writing(&codec, image, file.stream);
    jpeg_destroy_compress(&codec);
    TRY(memory_file_close(&file, out, error));
    if (own.status != BURNISH_OK) {
        free(out->data);
        out->data = NULL;
    }
    return own.status;
}
