// Reading Radiance files, in any order of scanlines and on many threads.
#include "image/radiance/radiance.h"

#include <stdlib.h>

#include "base/macros.h"

#define LINES_PER_JOB 16

burnish_status radiance_open(burnish_context *context, float_reader *reader, burnish_error *error)
{
    radiance_header header;
    TRY(radiance_read_header(reader, &header, error));
    const int count = header.is_column_major ? reader->width : reader->height;
    radiance_file *file = memory_alloc(1, sizeof *file + ((size_t)count + 1) * sizeof(size_t));
    reader->state = file;
    if (!file)
        return FAIL_MEMORY(error);
    *file = (radiance_file){header, count, header.is_column_major ? reader->height : reader->width};
    reader->block_rows = header.is_column_major ? reader->height : 1;
    return radiance_find_lines(context, reader, error);
}

typedef struct radiance_work {
    const float_reader *reader;
    const float_rows *rows;
    const burnish_context *context;
    int first_line, end_line;
} radiance_work;

// For the rare files whose scanlines do not run from left to right.
static void scatter_line(const radiance_work *work, int line, float *const rgb[3])
{
    const float_reader *reader = work->reader;
    const radiance_file *file = reader->state;
    for (int i = 0; i < file->line_length; i++) {
        int x = file->header.is_column_major ? line : i,
            y = file->header.is_column_major ? i : line;
        x = file->header.is_right_to_left ? reader->width - 1 - x : x;
        y = (file->header.is_bottom_up ? reader->height - 1 - y : y) - work->rows->first;
        for (int channel = 0; channel < 3 && y >= 0 && y < work->rows->count; channel++)
            work->rows->planes[channel][(size_t)y * reader->width + x] = rgb[channel][i];
    }
}

static void store_line(const radiance_work *work, int line, const uint8_t *planes, float *scratch)
{
    const float_reader *reader = work->reader;
    const radiance_file *file = reader->state;
    bool is_in_order = !file->header.is_column_major && !file->header.is_right_to_left;
    int y = (file->header.is_bottom_up ? reader->height - 1 - line : line) - work->rows->first;
    float *rgb[3];
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = is_in_order ? work->rows->planes[channel] + (size_t)y * reader->width
                                   : scratch + channel * file->line_length;
    PICK_KERNEL(work->context->isa, radiance_to_floats)
    (planes, file->line_length, file->header.is_xyz, rgb);
    if (!is_in_order)
        scatter_line(work, line, rgb);
}

static burnish_status read_lines(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const radiance_work *work = data;
    const radiance_file *file = work->reader->state;
    TRY(AT(error, context_poll(work->context, error), "%s", work->reader->path));
    int first = work->first_line + (int)index * LINES_PER_JOB, length = file->line_length;
    int end = MIN(first + LINES_PER_JOB, work->end_line);
    size_t size = file->line_starts[end] - file->line_starts[first];
    size_t scratch_bytes = 3 * sizeof(float) * (size_t)length;
    float *scratch =
        memory_alloc(1, scratch_bytes + radiance_planes_size(length) + size + RADIANCE_MAX_RUN);
    if (!scratch)
        return FAIL_MEMORY(error);
    uint8_t *planes = (uint8_t *)scratch + scratch_bytes;
    uint8_t *encoded = planes + radiance_planes_size(length);
    burnish_status status =
        input_read(&work->reader->file, file->line_starts[first], encoded, size, error);
    const uint8_t *at = encoded;
    for (int line = first; line < end && status == BURNISH_OK; line++) {
        at = PICK_KERNEL(work->context->isa, radiance_unpack)(at, encoded + size, length, planes);
        if (at)
            store_line(work, line, planes, scratch);
        else
            status =
                FAIL(error, BURNISH_ERROR_IO, "%s: changed while it was read", work->reader->path);
    }
    free(scratch);
    return status;
}

burnish_status radiance_read(burnish_context *context, const float_reader *reader,
                             const float_rows *rows, burnish_error *error)
{
    const radiance_file *file = reader->state;
    radiance_work work = {reader, rows, context, 0, file->line_count};
    if (!file->header.is_column_major) {
        work.first_line =
            file->header.is_bottom_up ? reader->height - rows->first - rows->count : rows->first;
        work.end_line = work.first_line + rows->count;
    }
    for (size_t i = 0; rows->planes[3] && i < (size_t)rows->count * reader->width; i++)
        rows->planes[3][i] = 1;
    return jobs_try(context->jobs,
                    (size_t)DIVIDE_UP(work.end_line - work.first_line, LINES_PER_JOB), read_lines,
                    &work, error);
}
