// The text header of a Radiance file. Only FORMAT and the resolution matter: like Blender and
// OpenImageIO we take the pixels as they are stored, whatever EXPOSURE or COLORCORR may say.
#include "image/radiance/radiance.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

#define MAX_HEADER_BYTES ((size_t)1 << 20)
#define TYPICAL_HEADER_BYTES ((size_t)4096)

// "-Y 512": the axis, the direction along it, and the number of pixels.
typedef struct scan_order {
    char name;
    bool is_increasing;
    int64_t count;
} scan_order;

static char *skip_spaces(char *text)
{
    return text + strspn(text, " \t");
}

static bool scan_axis(char **text, scan_order *out)
{
    char *at = skip_spaces(*text);
    if ((at[0] != '+' && at[0] != '-') || (at[1] != 'X' && at[1] != 'Y'))
        return false;
    *out = (scan_order){at[1], at[0] == '+', strtoll(at + 2, text, 10)};
    return *text > at + 2;
}

static bool scan_resolution(char *line, scan_order axes[2])
{
    return scan_axis(&line, &axes[0]) && scan_axis(&line, &axes[1]) &&
           axes[0].name != axes[1].name && !*line;
}

static burnish_status set_resolution(float_reader *reader, const scan_order axes[2],
                                     radiance_header *out, burnish_error *error)
{
    out->is_column_major = axes[0].name == 'X';
    const scan_order *x = &axes[!out->is_column_major], *y = &axes[out->is_column_major];
    out->is_bottom_up = y->is_increasing;
    out->is_right_to_left = !x->is_increasing;
    return float_reader_set_size(reader, x->count, y->count, error);
}

static burnish_status set_format(const float_reader *reader, const char *name, radiance_header *out,
                                 burnish_error *error)
{
    out->is_xyz = strcmp(name, "32-bit_rle_xyze") == 0;
    if (out->is_xyz || strcmp(name, "32-bit_rle_rgbe") == 0)
        return BURNISH_OK;
    return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                "%s: FORMAT is '%.40s'; save it as 32-bit_rle_rgbe or 32-bit_rle_xyze",
                reader->path, name);
}

// Leaves out->size 0 if the resolution is not within `text`.
static burnish_status parse(float_reader *reader, char *text, size_t size, radiance_header *out,
                            burnish_error *error)
{
    for (char *line = text, *end; (end = memchr(line, '\n', size - (size_t)(line - text)));
         line = end + 1) {
        *end = '\0';
        for (char *last = end; last > line && isspace((unsigned char)last[-1]);)
            *--last = '\0';
        scan_order axes[2];
        if (scan_resolution(line, axes)) {
            out->size = (size_t)(end + 1 - text);
            return set_resolution(reader, axes, out, error);
        }
        if (strncmp(line, "FORMAT=", 7) == 0)
            TRY(set_format(reader, skip_spaces(line + 7), out, error));
    }
    return BURNISH_OK;
}

burnish_status radiance_read_header(float_reader *reader, radiance_header *out,
                                    burnish_error *error)
{
    static const size_t sizes_to_try[] = {TYPICAL_HEADER_BYTES, MAX_HEADER_BYTES};
    for (size_t i = 0; i < COUNT_OF(sizes_to_try); i++) {
        *out = (radiance_header){0};
        const size_t size = MIN(sizes_to_try[i], reader->file.size);
        char *text = ALLOC(char, size);
        burnish_status status =
            text ? input_read(&reader->file, 0, text, size, error) : FAIL_MEMORY(error);
        if (status == BURNISH_OK)
            status = parse(reader, text, size, out, error);
        free(text);
        if (status != BURNISH_OK || out->size)
            return status;
    }
    return FAIL(error, BURNISH_ERROR_FORMAT,
                "%s: has no resolution line such as '-Y 512 +X 1024'; it is truncated or is not a "
                "Radiance file",
                reader->path);
}
