// Reading Radiance pictures, in any order of scanlines and on many threads.
#include "image/radiance/radiance.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

#define LINES_PER_JOB 16

static bool recognizes(bytes start)
{
    return start.size >= 2 && start.data[0] == '#' && start.data[1] == '?';
}

static burnish_status open_file(burnish_context *context, float_reader *reader,
                                burnish_error *error)
{
    radiance_header header;
    TRY(radiance_read_header(reader, &header, error));
    const int count = header.is_by_columns ? reader->width : reader->height;
    radiance_file *file = memory_alloc(1, sizeof *file + ((size_t)count + 1) * sizeof(size_t));
    reader->state = file;
    if (!file)
        return FAIL_MEMORY(error);
    *file = (radiance_file){header, count, header.is_by_columns ? reader->height : reader->width};
    reader->block_rows = header.is_by_columns ? reader->height : 1;
    return radiance_find_lines(context, reader, error);
}

typedef struct reading {
    const float_reader *reader;
    const float_rows *rows;
    isa set;
    int first_line, end_line;
} reading;

// For the rare files whose scanlines do not run from left to right.
static void scatter_line(const reading *all, int line, float *const rgb[3])
{
    const float_reader *reader = all->reader;
    const radiance_file *file = reader->state;
    for (int i = 0; i < file->line_length; i++) {
        int x = file->header.is_by_columns ? line : i, y = file->header.is_by_columns ? i : line;
        x = file->header.is_right_left ? reader->width - 1 - x : x;
        y = (file->header.is_bottom_up ? reader->height - 1 - y : y) - all->rows->first;
        for (int channel = 0; channel < 3 && y >= 0 && y < all->rows->count; channel++)
            all->rows->planes[channel][(size_t)y * reader->width + x] = rgb[channel][i];
    }
}

static void store_line(const reading *all, int line, const uint8_t *planes, float *spare)
{
    const float_reader *reader = all->reader;
    const radiance_file *file = reader->state;
    bool is_plain = !file->header.is_by_columns && !file->header.is_right_left;
    int y = (file->header.is_bottom_up ? reader->height - 1 - line : line) - all->rows->first;
    float *rgb[3];
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = is_plain ? all->rows->planes[channel] + (size_t)y * reader->width
                                : spare + channel * file->line_length;
    PICK_KERNEL(all->set, radiance_to_floats)(planes, file->line_length, file->header.is_xyz, rgb);
    if (!is_plain)
        scatter_line(all, line, rgb);
}

static burnish_status read_lines(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const reading *all = data;
    const radiance_file *file = all->reader->state;
    int first = all->first_line + (int)index * LINES_PER_JOB, length = file->line_length;
    int end = MIN(first + LINES_PER_JOB, all->end_line);
    size_t size = file->line_starts[end] - file->line_starts[first];
    size_t spare_bytes = 3 * sizeof(float) * (size_t)length;
    float *spare =
        memory_alloc(1, spare_bytes + radiance_planes_size(length) + size + RADIANCE_LONGEST_RUN);
    if (!spare)
        return FAIL_MEMORY(error);
    uint8_t *planes = (uint8_t *)spare + spare_bytes;
    uint8_t *coded = planes + radiance_planes_size(length);
    burnish_status status =
        input_read(&all->reader->file, file->line_starts[first], coded, size, error);
    const uint8_t *at = coded;
    for (int line = first; line < end && status == BURNISH_OK; line++) {
        at = PICK_KERNEL(all->set, radiance_unpack)(at, coded + size, length, planes);
        if (at)
            store_line(all, line, planes, spare);
        else
            status =
                FAIL(error, BURNISH_ERROR_IO, "%s: changed while it was read", all->reader->path);
    }
    free(spare);
    return status;
}

static burnish_status read_rows(burnish_context *context, const float_reader *reader,
                                const float_rows *rows, burnish_error *error)
{
    const radiance_file *file = reader->state;
    reading all = {reader, rows, context->isa, 0, file->line_count};
    if (!file->header.is_by_columns) {
        all.first_line =
            file->header.is_bottom_up ? reader->height - rows->first - rows->count : rows->first;
        all.end_line = all.first_line + rows->count;
    }
    for (size_t i = 0; rows->planes[3] && i < (size_t)rows->count * reader->width; i++)
        rows->planes[3][i] = 1;
    return jobs_try(context->jobs, (size_t)DIVIDE_UP(all.end_line - all.first_line, LINES_PER_JOB),
                    read_lines, &all, error);
}

const float_format radiance_format = {recognizes, open_file, read_rows};
