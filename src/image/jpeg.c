// Reading and writing JPEG, through libjpeg-turbo.
#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

#include "base/byte_order.h"
#include "image/decode.h"
#include "image/encode.h"
#include "image/orientation.h"

#define QUALITY 92
#define ROWS_AT_ONCE 16
#define WRITE_BUFFER_BYTES 65536

// A scan can take a few bytes and yet cost a pass over the image. Real files have about ten.
#define MAX_SCANS 100

// What libjpeg's callbacks need. Its error callback must not return, so that one calls longjmp().
typedef struct jpeg_session {
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    struct jpeg_destination_mgr destination;
    jmp_buf on_failure;
    burnish_context *context;
    image_writer *writer; // NULL when reading.
    uint8_t *buffer;      // Of `destination`.
    burnish_status status;
    burnish_error *error;
} jpeg_session;

static void abort_on_failure(jpeg_session *session, burnish_status status)
{
    session->status = status;
    if (status != BURNISH_OK)
        longjmp(session->on_failure, 1);
}

static void on_error(j_common_ptr jpeg)
{
    jpeg_session *session = jpeg->client_data;
    char message[JMSG_LENGTH_MAX] = "is truncated";
    if (jpeg->err->msg_code != JWRN_JPEG_EOF)
        jpeg->err->format_message(jpeg, message);
    burnish_status status = jpeg->err->msg_code == JERR_OUT_OF_MEMORY
                                ? FAIL_MEMORY(session->error)
                                : FAIL(session->error, BURNISH_ERROR_FORMAT, "%s", message);
    if (session->writer)
        error_prefix(session->error, status, "%s", session->writer->file->path);
    abort_on_failure(session, status);
}

// libjpeg would make up the pixels that these warnings are about. Others do no harm.
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    jpeg_session *session = jpeg->client_data;
    abort_on_failure(session, ((j_decompress_ptr)jpeg)->input_scan_number > MAX_SCANS
                                  ? FAIL(session->error, BURNISH_ERROR_LIMIT,
                                         "has over %d scans; save it as a baseline JPEG", MAX_SCANS)
                                  : context_poll(session->context, session->error));
}

static struct jpeg_error_mgr *start_session(jpeg_session *session, burnish_context *context,
                                            burnish_error *error)
{
    *session = (jpeg_session){
        .context = context, .error = error, .progress.progress_monitor = on_progress};
    jpeg_std_error(&session->errors);
    session->errors.error_exit = on_error;
    session->errors.emit_message = on_message;
    return &session->errors;
}

// Adobe's programs, which define CMYK files, store each channel inverted.
static void cmyk_to_rgba(uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

__attribute__((noinline)) static void read_pixels(j_decompress_ptr jpeg, bytes file,
                                                  const image_info *info, uint32_t *pixels)
{
    jpeg_create_decompress(jpeg);
    jpeg->progress = &((jpeg_session *)jpeg->client_data)->progress;
    jpeg_mem_src(jpeg, file.data, file.size);
    jpeg_read_header(jpeg, TRUE);
    if ((int)jpeg->image_width != info->width || (int)jpeg->image_height != info->height)
        ERREXIT(jpeg, JERR_SOF_DUPLICATE);
    bool is_cmyk = jpeg->num_components == 4;
    jpeg->out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW rows[ROWS_AT_ONCE];
        JDIMENSION count = MIN(ROWS_AT_ONCE, jpeg->output_height - jpeg->output_scanline);
        for (JDIMENSION row = 0; row < count; row++)
            rows[row] = (JSAMPROW)(pixels + (size_t)(jpeg->output_scanline + row) * info->width);
        jpeg_read_scanlines(jpeg, rows, count);
    }
    if (is_cmyk)
        cmyk_to_rgba((uint8_t *)pixels, (size_t)info->width * info->height);
}

// setjmp has a function to itself, so that no local variable changes between it and longjmp.
static void try_reading(j_decompress_ptr jpeg, bytes file, const image_info *info, uint32_t *pixels)
{
    if (!setjmp(((jpeg_session *)jpeg->client_data)->on_failure))
        read_pixels(jpeg, file, info, pixels);
}

burnish_status jpeg_decode(burnish_context *context, bytes file, const image_info *info,
                           void *pixels, burnish_error *error)
{
    jpeg_session session;
    struct jpeg_decompress_struct jpeg = {.err = start_session(&session, context, error),
                                          .client_data = &session};
    try_reading(&jpeg, file, info, pixels);
    jpeg_destroy_decompress(&jpeg);
    return session.status;
}

// Moves *at on to the next marker segment (ITU-T T.81, annex B), past padding and markers that
// have none. False if fewer than `min_bytes` bytes are left.
static bool find_segment(bytes file, size_t *at, size_t min_bytes)
{
    for (; *at + min_bytes <= file.size; ++*at) {
        int marker = file.data[*at + 1];
        if (file.data[*at] == 0xff && marker != 0xff && marker > 1 && (marker & 0xf8) != JPEG_RST0)
            return true;
    }
    return false;
}

// Including its marker.
static size_t segment_size(bytes file, size_t at)
{
    return 2 + (size_t)load_be16(file.data + at + 2);
}

bytes jpeg_find_exif(bytes file)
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

burnish_status jpeg_probe(bytes file, image_info *out, burnish_error *error)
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

// On the encoded values, as a browser shows a transparent image on a white page.
static void flatten_on_white(const uint8_t *from, int width, uint8_t *to)
{
    for (int x = 0; x < width; x++, from += 4, to += 4) {
        memcpy(to, from, 4);
        for (int channel = 0; channel < 3 && from[3] < 255; channel++)
            to[channel] = (uint8_t)(255 - ((255 - from[channel]) * from[3] + 127) / 255);
    }
}

static void reset_buffer(j_compress_ptr jpeg)
{
    jpeg->dest->next_output_byte = ((jpeg_session *)jpeg->client_data)->buffer;
    jpeg->dest->free_in_buffer = WRITE_BUFFER_BYTES;
}

static void write_buffer(j_compress_ptr jpeg)
{
    jpeg_session *session = jpeg->client_data;
    const size_t size = WRITE_BUFFER_BYTES - jpeg->dest->free_in_buffer;
    abort_on_failure(session,
                     image_writer_append(session->writer, session->buffer, size, session->error));
    reset_buffer(jpeg);
}

static boolean write_full_buffer(j_compress_ptr jpeg)
{
    jpeg->dest->free_in_buffer = 0; // libjpeg does not keep it up to date for this call.
    write_buffer(jpeg);
    return TRUE;
}

__attribute__((noinline)) static void write_pixels(j_compress_ptr jpeg, const burnish_image *image)
{
    jpeg_session *session = jpeg->client_data;
    jpeg_create_compress(jpeg);
    session->buffer = jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE, WRITE_BUFFER_BYTES);
    session->destination = (struct jpeg_destination_mgr){.init_destination = reset_buffer,
                                                         .empty_output_buffer = write_full_buffer,
                                                         .term_destination = write_buffer};
    jpeg->dest = &session->destination;
    jpeg->image_width = (JDIMENSION)image->width;
    jpeg->image_height = (JDIMENSION)image->height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    // No chroma subsampling: the edges in a render are sharper than a photograph's.
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    JSAMPARRAY row =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * jpeg->image_width, 1);
    for (int y = 0; y < image->height; y++) {
        flatten_on_white(image_row(image, y), image->width, *row);
        jpeg_write_scanlines(jpeg, row, 1);
    }
    jpeg_finish_compress(jpeg);
}

static void try_writing(j_compress_ptr jpeg, const burnish_image *image)
{
    if (!setjmp(((jpeg_session *)jpeg->client_data)->on_failure))
        write_pixels(jpeg, image);
}

burnish_status jpeg_write(image_writer *writer, const burnish_image *image, burnish_error *error)
{
    jpeg_session session;
    struct jpeg_compress_struct jpeg = {.err = start_session(&session, writer->context, error),
                                        .client_data = &session};
    session.writer = writer;
    try_writing(&jpeg, image);
    jpeg_destroy_compress(&jpeg);
    return session.status;
}
