// Writes Babylon.js's .env file: a signature, JSON, a zero byte, and a PNG for each face of each
// level.
#include "export/folder.h"

#include <stdlib.h>
#include <string.h>

#include "base/json/writer.h"
#include "ibl/harmonics.h"
#include "image/encode.h"

#define SIGNATURE "\x86\x16\x87\x96\xf6\xd6\x96\x36"
#define LOD_GENERATION_SCALE 0.8 // The factor in BURNISH_CURVE_BABYLON.

// The JSON comes first but is written last, so it has room for any lengths, and ends in spaces.
#define MAX_POSITION 99999999999

typedef struct face_images {
    const container *map;
    size_t count;
    struct {
        size_t position, length;
    } ranges[6 * CONTAINER_MAX_LEVELS];
} face_images;

// Faces are stored bottom row first. `pixels` has room for the largest.
static burnish_status write_faces(burnish_context *context, face_images *faces, uint8_t *pixels,
                                  const output *file, size_t start, burnish_error *error)
{
    const container *map = faces->map;
    const image_codec *png;
    TRY(image_codec_for_path(".png", &png, error));
    for (size_t i = 0, at = start; i < faces->count; at += faces->ranges[i++].length) {
        const int level = (int)i / 6, size = container_rows(map, level);
        const burnish_image image = {size, size, BURNISH_PIXELS_RGBA8, pixels,
                                     map->row_bytes[level]};
        for (int y = 0; y < size; y++)
            memcpy(image_row(&image, size - 1 - y), map->texels[level][i % 6] + y * image.row_bytes,
                   image.row_bytes);
        image_writer to = {context, file, size, size, .end = at};
        TRY(image_writer_add(&to, png, &image, error));
        faces->ranges[i].position = at - start;
        faces->ranges[i].length = to.end - at;
    }
    return BURNISH_OK;
}

// Its polynomial has no constant: that goes into xx + yy + zz, which is 1. On loading it, Babylon
// divides each band by the cosine lobe's factor, so that factor goes in a second time.
static void put_polynomial(json_writer *out, const harmonics *irradiance)
{
    static const struct {
        const char *name;
        float weights[9];
    } terms[] = {
        {"x", {[3] = 1}},
        {"y", {[1] = 1}},
        {"z", {[2] = 1}},
        {"xx", {1, [6] = -1, [8] = 1}},
        {"yy", {1, [6] = -1, [8] = -1}},
        {"zz", {1, [6] = 2}},
        {"yz", {[5] = 1}},
        {"zx", {[7] = 1}},
        {"xy", {[4] = 1}},
    };
    json_open_object(out, "irradiance");
    for (int term = 0; term < 9; term++) {
        float rgb[3] = {0};
        for (int i = 0; i < 9; i++)
            for (int channel = 0; channel < 3; channel++)
                rgb[channel] += terms[term].weights[i] * harmonic_cosine_lobe(i) *
                                irradiance->terms[i][channel];
        json_put_floats(out, terms[term].name, rgb, 3);
    }
    json_close(out);
}

static burnish_status describe(const face_images *faces, const harmonics *irradiance, bytes *text,
                               burnish_error *error)
{
    json_writer out = {0};
    json_open_object(&out, NULL);
    json_put_number(&out, "version", 2);
    json_put_number(&out, "width", faces->map->width);
    json_put_string(&out, "imageType", "image/png");
    put_polynomial(&out, irradiance);
    json_open_object(&out, "specular");
    json_put_number(&out, "lodGenerationScale", LOD_GENERATION_SCALE);
    json_open_array(&out, "mipmaps");
    for (size_t i = 0; i < faces->count; i++) {
        json_open_object(&out, NULL);
        json_put_number(&out, "length", (double)faces->ranges[i].length);
        json_put_number(&out, "position", (double)faces->ranges[i].position);
        json_close(&out);
    }
    json_close(&out);
    json_close(&out);
    json_close(&out);
    return json_finish(&out, text, error);
}

// Writes the signature and the JSON, padded with spaces to the size of `room`.
static burnish_status write_start(const face_images *faces, const harmonics *irradiance, bytes room,
                                  const output *file, burnish_error *error)
{
    bytes text;
    TRY(describe(faces, irradiance, &text, error));
    memset(room.data, ' ', room.size);
    memcpy(room.data, text.data, text.size);
    free(text.data);
    TRY(output_write(file, 0, SIGNATURE, strlen(SIGNATURE), error));
    return output_write(file, strlen(SIGNATURE), room.data, room.size + 1, error);
}

burnish_status babylon_write(burnish_context *context, const container *map,
                             const harmonics *irradiance, const output *file, burnish_error *error)
{
    face_images faces = {map, .count = 6 * (size_t)map->level_count};
    for (size_t i = 0; i < faces.count; i++)
        faces.ranges[i].position = faces.ranges[i].length = MAX_POSITION;
    bytes room;
    TRY(describe(&faces, irradiance, &room, error));
    const size_t start = strlen(SIGNATURE) + room.size + 1;
    uint8_t *pixels = ALLOC(uint8_t, container_face_bytes(map, 0));
    burnish_status status =
        pixels ? write_faces(context, &faces, pixels, file, start, error) : FAIL_MEMORY(error);
    if (status == BURNISH_OK)
        status = write_start(&faces, irradiance, room, file, error);
    free(pixels);
    free(room.data);
    return status;
}
