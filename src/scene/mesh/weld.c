// Vertex welding by hashing, and a counting sort of the corners by welded vertex.
#include "scene/mesh/weld.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/platform/clock.h"

#define VERTICES_PER_JOB 16384
#define PREFETCH_DISTANCE 16
// An entry of the table is a vertex plus 1. Bits of its hash fill the rest of the word, and spare
// most unequal vertices a comparison.
#define VERTEX_BITS 28
#define VERTEX_MASK ((UINT32_C(1) << VERTEX_BITS) - 1)

typedef struct hash_work {
    const mesh *shape;
    const float *uvs;
    uint64_t seed;
    uint32_t *hashes;
} hash_work;

static inline uint64_t pair_bits(float first, float second)
{
    uint32_t bits[2];
    memcpy(&bits[0], &(float){first + 0.0f}, sizeof(float)); // The sum makes -0 the same as 0.
    memcpy(&bits[1], &(float){second + 0.0f}, sizeof(float));
    return (uint64_t)bits[0] << 32 | bits[1];
}

static void hash_vertices(void *data, size_t index, int worker)
{
    (void)worker;
    const hash_work *work = data;
    size_t first = index * VERTICES_PER_JOB,
           end = MIN(first + VERTICES_PER_JOB, work->shape->vertex_count);
    for (size_t vertex = first; vertex < end; vertex++) {
        const float *p = work->shape->positions + 3 * vertex,
                    *n = work->shape->normals + 3 * vertex;
        uint64_t hash = hash_step(work->seed, pair_bits(p[0], p[1]));
        hash = hash_step(hash, pair_bits(p[2], n[0]));
        hash = hash_step(hash, pair_bits(n[1], n[2]));
        hash = hash_step(hash, pair_bits(work->uvs[2 * vertex], work->uvs[2 * vertex + 1]));
        work->hashes[vertex] = (uint32_t)(hash_step(hash, 0) >> 32);
    }
}

static inline bool are_equal_at(const float *values, size_t width, size_t a, size_t b)
{
    bool are_equal = true;
    for (size_t c = 0; c < width; c++)
        are_equal &= values[a * width + c] == values[b * width + c];
    return are_equal;
}

static bool is_same_vertex(const hash_work *work, uint32_t a, uint32_t b)
{
    return work->hashes[a] == work->hashes[b] && are_equal_at(work->shape->positions, 3, a, b) &&
           are_equal_at(work->shape->normals, 3, a, b) && are_equal_at(work->uvs, 2, a, b);
}

static bool find_canonical(const hash_work *work, uint32_t *canonical)
{
    uint32_t count = work->shape->vertex_count, size = 2 * count;
    uint32_t *table = ALLOC_ZEROED(uint32_t, size);
    if (!table)
        return false;
    const uint32_t *hashes = work->hashes;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        __builtin_prefetch(table +
                           hash_below(hashes[MIN(vertex + PREFETCH_DISTANCE, count - 1)], size));
        uint32_t at = hash_below(hashes[vertex], size), tag = hashes[vertex] << VERTEX_BITS;
        while (table[at] && ((table[at] & ~VERTEX_MASK) != tag ||
                             !is_same_vertex(work, (table[at] & VERTEX_MASK) - 1, vertex)))
            at = at + 1 < size ? at + 1 : 0;
        if (!table[at])
            table[at] = tag | (vertex + 1);
        canonical[vertex] = (table[at] & VERTEX_MASK) - 1;
    }
    free(table);
    return true;
}

static void sort_corners(const mesh *shape, const welding *out)
{
    const uint32_t *indices = shape->indices, *canonical = out->canonical;
    uint32_t count = shape->vertex_count, *starts = out->starts, *corners = out->corners;
    memset(starts, 0, (count + 1) * sizeof *starts);
    uint32_t corner_count = (uint32_t)mesh_index_count(shape);
    for (uint32_t corner = 0; corner < corner_count; corner++)
        starts[canonical[indices[corner]]]++;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        starts[vertex + 1] += starts[vertex];
    for (uint32_t corner = corner_count; corner-- > 0;)
        corners[--starts[canonical[indices[corner]]]] = corner;
}

bool welding_create(burnish_context *context, const mesh *shape, int uv_set, welding *out)
{
    size_t count = shape->vertex_count;
    *out = (welding){ALLOC(uint32_t, count), ALLOC(uint32_t, mesh_index_count(shape)),
                     ALLOC(uint32_t, count + 1),
                     hash_step((uintptr_t)out, (uint64_t)(clock_ms() * 1e6))};
    if (!out->canonical || !out->corners || !out->starts)
        return false;
    // `starts` is free until the corners are sorted.
    hash_work work = {shape, shape->uvs[uv_set], out->seed, out->starts};
    jobs_run(context->jobs, DIVIDE_UP(count, VERTICES_PER_JOB), hash_vertices, &work);
    if (!find_canonical(&work, out->canonical))
        return false;
    sort_corners(shape, out);
    return true;
}

void welding_destroy(welding *welds)
{
    free(welds->canonical);
    free(welds->corners);
    free(welds->starts);
}
