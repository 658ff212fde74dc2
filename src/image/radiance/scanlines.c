// Finding the scanlines of a Radiance file in parallel. A scanline starts where the previous one
// ends, so each job takes a segment of the file and speculates that its first scanline starts at
// the first RLE marker. The segments are then joined, and any wrong guess is scanned again.
#include "image/radiance/radiance.h"

#include <stdlib.h>

#include "base/platform/text.h"

#define MIN_SEGMENT_BYTES ((size_t)64 << 10)
#define MIN_SEGMENT_LINES 8 // Of the worst-case size. Segments overlap by one such line.
#define UNKNOWN_START SIZE_MAX

// The scanlines that start in one segment of the file, up to any that is damaged.
typedef struct line_segment {
    size_t start; // Of the first.
    ARRAY(size_t) ends;
} line_segment;

typedef struct scanline_search {
    const float_reader *reader;
    isa set;
    size_t segment_bytes;
    line_segment *segments;
    uint8_t *windows[BURNISH_MAX_THREADS]; // Made when a worker first needs one.
} scanline_search;

static size_t segment_begin(const scanline_search *work, size_t index)
{
    const radiance_file *file = work->reader->state;
    return MIN(file->header.size + index * work->segment_bytes, work->reader->file.size);
}

static burnish_status scan_segment(scanline_search *work, size_t index, size_t start, int worker,
                                   burnish_error *error)
{
    const radiance_file *file = work->reader->state;
    const size_t capacity = work->segment_bytes + radiance_scanline_bound(file->line_length);
    if (!work->windows[worker] &&
        !(work->windows[worker] = ALLOC(uint8_t, capacity + RADIANCE_MAX_RUN)))
        return FAIL_MEMORY(error);
    const uint8_t *window = work->windows[worker];
    const size_t begin = segment_begin(work, index), span = segment_begin(work, index + 1) - begin;
    const size_t size = MIN(capacity, work->reader->file.size - begin);
    TRY(input_read(&work->reader->file, begin, work->windows[worker], size, error));

    const uint8_t marker[] = {2, 2, (uint8_t)(file->line_length >> 8), (uint8_t)file->line_length};
    const uint8_t *at = start == UNKNOWN_START ? memory_find(window, size, marker, sizeof marker)
                                               : window + (start - begin);
    line_segment *found = &work->segments[index];
    found->start = at ? begin + (size_t)(at - window) : UNKNOWN_START;
    found->ends.count = 0;
    while (at && at < window + span && found->ends.count < (size_t)file->line_count) {
        at = PICK_KERNEL(work->set, radiance_unpack)(at, window + size, file->line_length, NULL);
        if (at && !ARRAY_PUSH(found->ends, begin + (size_t)(at - window)))
            return FAIL_MEMORY(error);
    }
    return BURNISH_OK;
}

static burnish_status speculate_job(void *data, size_t index, int worker, burnish_error *error)
{
    return scan_segment(data, index, index ? UNKNOWN_START : segment_begin(data, 0), worker, error);
}

static burnish_status join(scanline_search *work, size_t count, burnish_error *error)
{
    radiance_file *file = work->reader->state;
    size_t *starts = file->line_starts;
    int line = 0;
    starts[0] = file->header.size;
    for (size_t i = 0;
         i < count && line < file->line_count && starts[line] >= segment_begin(work, i); i++) {
        const line_segment *each = &work->segments[i];
        if (each->start != starts[line])
            TRY(scan_segment(work, i, starts[line], 0, error));
        for (size_t j = 0; j < each->ends.count && line < file->line_count; j++)
            starts[++line] = each->ends.items[j];
    }
    if (line < file->line_count)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s: is truncated or damaged at scanline %d of %d",
                    work->reader->path, line + 1, file->line_count);
    return BURNISH_OK;
}

burnish_status radiance_find_lines(burnish_context *context, const float_reader *reader,
                                   burnish_error *error)
{
    const radiance_file *file = reader->state;
    const size_t bound = radiance_scanline_bound(file->line_length);
    const size_t size = MIN(reader->file.size - file->header.size, file->line_count * bound);
    scanline_search work = {reader, context->isa,
                            .segment_bytes = MAX(MIN_SEGMENT_BYTES, MIN_SEGMENT_LINES * bound)};
    const size_t count = DIVIDE_UP(size, work.segment_bytes);
    work.segments = ALLOC_ZEROED(line_segment, count);
    if (!work.segments)
        return FAIL_MEMORY(error);
    burnish_status status = jobs_try(context->jobs, count, speculate_job, &work, error);
    if (status == BURNISH_OK)
        status = join(&work, count, error);
    for (size_t i = 0; i < count; i++)
        free(work.segments[i].ends.items);
    for (int worker = 0; worker < context->threads; worker++)
        free(work.windows[worker]);
    free(work.segments);
    return status;
}
