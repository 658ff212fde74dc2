// Finding the scanlines of a Radiance picture. Each starts where the one before ends, so each job
// guesses where the first of its stretch starts, from the four bytes that open a coded scanline.
// The stretches are then joined, and one whose guess was wrong is walked again.
#include "image/radiance/radiance.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

#define LEAST_STRETCH_BYTES ((size_t)64 << 10)
#define LEAST_STRETCH_LINES 8 // Of the longest kind, one of which is read twice.
#define GUESS SIZE_MAX

// The scanlines that start in one stretch of the file, up to any that is damaged.
typedef struct stretch {
    size_t start; // Of the first.
    ARRAY(size_t) ends;
} stretch;

typedef struct search {
    const float_reader *reader;
    isa set;
    size_t stretch_bytes;
    stretch *stretches;
    uint8_t *windows[BURNISH_MAX_THREADS]; // Made when a worker first needs one.
} search;

static size_t stretch_begin(const search *all, size_t index)
{
    const radiance_file *file = all->reader->state;
    return MIN(file->header.size + index * all->stretch_bytes, all->reader->file.size);
}

static burnish_status walk(search *all, size_t index, size_t start, int worker,
                           burnish_error *error)
{
    const radiance_file *file = all->reader->state;
    const size_t room = all->stretch_bytes + radiance_scanline_bound(file->line_length);
    if (!all->windows[worker] &&
        !(all->windows[worker] = ALLOC(uint8_t, room + RADIANCE_LONGEST_RUN)))
        return FAIL_MEMORY(error);
    const uint8_t *window = all->windows[worker];
    const size_t begin = stretch_begin(all, index), span = stretch_begin(all, index + 1) - begin;
    const size_t size = MIN(room, all->reader->file.size - begin);
    TRY(input_read(&all->reader->file, begin, all->windows[worker], size, error));

    const uint8_t opening[] = {2, 2, (uint8_t)(file->line_length >> 8), (uint8_t)file->line_length};
    const uint8_t *at =
        start == GUESS ? memmem(window, size, opening, sizeof opening) : window + (start - begin);
    stretch *found = &all->stretches[index];
    found->start = at ? begin + (size_t)(at - window) : GUESS;
    found->ends.count = 0;
    while (at && at < window + span && found->ends.count < (size_t)file->line_count) {
        at = PICK_KERNEL(all->set, radiance_unpack)(at, window + size, file->line_length, NULL);
        if (at && !ARRAY_PUSH(found->ends, begin + (size_t)(at - window)))
            return FAIL_MEMORY(error);
    }
    return BURNISH_OK;
}

static burnish_status guess_job(void *data, size_t index, int worker, burnish_error *error)
{
    return walk(data, index, index ? GUESS : stretch_begin(data, 0), worker, error);
}

static burnish_status join(search *all, size_t count, burnish_error *error)
{
    radiance_file *file = all->reader->state;
    size_t *starts = file->line_starts;
    int line = 0;
    starts[0] = file->header.size;
    for (size_t i = 0;
         i < count && line < file->line_count && starts[line] >= stretch_begin(all, i); i++) {
        const stretch *each = &all->stretches[i];
        if (each->start != starts[line])
            TRY(walk(all, i, starts[line], 0, error));
        for (size_t j = 0; j < each->ends.count && line < file->line_count; j++)
            starts[++line] = each->ends.items[j];
    }
    if (line < file->line_count)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s: is truncated or damaged at scanline %d of %d",
                    all->reader->path, line + 1, file->line_count);
    return BURNISH_OK;
}

burnish_status radiance_find_lines(burnish_context *context, const float_reader *reader,
                                   burnish_error *error)
{
    const radiance_file *file = reader->state;
    const size_t bound = radiance_scanline_bound(file->line_length);
    const size_t size = MIN(reader->file.size - file->header.size, file->line_count * bound);
    search all = {reader, context->isa,
                  .stretch_bytes = MAX(LEAST_STRETCH_BYTES, LEAST_STRETCH_LINES * bound)};
    const size_t count = DIVIDE_UP(size, all.stretch_bytes);
    all.stretches = ALLOC_ZEROED(stretch, count);
    if (!all.stretches)
        return FAIL_MEMORY(error);
    burnish_status status = jobs_try(context->jobs, count, guess_job, &all, error);
    if (status == BURNISH_OK)
        status = join(&all, count, error);
    for (size_t i = 0; i < count; i++)
        free(all.stretches[i].ends.items);
    for (int worker = 0; worker < context->threads; worker++)
        free(all.windows[worker]);
    free(all.stretches);
    return status;
}
