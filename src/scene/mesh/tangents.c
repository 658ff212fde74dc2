// MikkTSpace tangents. Around each welded vertex, the triangles that share edges and have the same
// UV orientation form a group, whose tangent is the angle-weighted mean of theirs. No vertex
// depends on another, so they are solved in parallel.
#include "scene/mesh/tangents.h"

#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"
#include "base/macros.h"
#include "scene/mesh/weld.h"

#define VERTICES_PER_JOB 1024
#define MAX_NARROW_CORNERS 16
#define NONE UINT32_MAX
// This bounds the scratch memory. A vertex with more corners is solved in pieces.
#define MAX_BATCH_CORNERS 65536

// A corner whose tangent differs from its vertex's, so that the vertex must be split.
typedef struct vertex_split {
    uint32_t corner;
    float tangent[4];
} vertex_split;

typedef ARRAY(vertex_split) split_list;

typedef struct corner_links {
    uint32_t neighbor[2]; // Across each of the corner's edges.
    uint32_t chain;       // The next corner in the same bucket, and later in the same group.
    bool is_grouped;
} corner_links;

// The corners that are not yet paired, among those whose previous vertex is this one.
typedef struct edge_bucket {
    uint32_t vertex, first;
} edge_bucket;

typedef struct fan_scratch {
    ARRAY(corner_vertices) vertices;
    ARRAY(corner_tangent) contributions;
    ARRAY(corner_links) links;
    ARRAY(edge_bucket) buckets;
} fan_scratch;

typedef struct tangent_work {
    burnish_context *context;
    const mesh *shape; // A tangent with a sign of 0 is not yet set.
    int uv_set;
    welding welds;
    split_list *splits;   // One for each job.
    fan_scratch *scratch; // One for each worker.
} tangent_work;

// The corners around one welded vertex.
typedef struct triangle_fan {
    uint32_t count;
    const corner_vertices *vertices;
    const corner_tangent *contributions;
    corner_links *links;
} triangle_fan;

static bool is_collapsed(const corner_vertices *corner)
{
    return corner->own == corner->next || corner->own == corner->previous ||
           corner->next == corner->previous;
}

// The vertex's bucket, or the empty one that it would take.
static inline edge_bucket *find_bucket(edge_bucket *buckets, uint32_t size, uint64_t seed,
                                       uint32_t vertex)
{
    uint32_t at = hash_below((uint32_t)(hash_step(seed, vertex) >> 32), size);
    while (buckets[at].vertex != vertex && buckets[at].vertex != NONE)
        at = at + 1 < size ? at + 1 : 0;
    return &buckets[at];
}

// Pairs each corner with the first free one that has the same edge in the opposite direction.
// Hashing keeps this linear at the pole of a fine sphere.
static void link_wide_fan(const triangle_fan *around, edge_bucket *buckets, uint64_t seed)
{
    uint32_t size = 2 * around->count;
    corner_links *links = around->links;
    memset(buckets, 0xff, size * sizeof *buckets);
    for (uint32_t i = around->count; i-- > 0;) {
        edge_bucket *slot = find_bucket(buckets, size, seed, around->vertices[i].previous);
        links[i].chain = slot->first;
        if (!is_collapsed(&around->vertices[i]))
            *slot = (edge_bucket){around->vertices[i].previous, i};
    }
    for (uint32_t i = 0; i < around->count; i++) {
        uint32_t *unpaired = &find_bucket(buckets, size, seed, around->vertices[i].next)->first;
        if (is_collapsed(&around->vertices[i]) || *unpaired == NONE)
            continue;
        links[i].neighbor[0] = *unpaired;
        links[*unpaired].neighbor[1] = i;
        *unpaired = links[*unpaired].chain;
    }
}

// The same pairs, for the few corners that most vertices have.
static void link_narrow_fan(const triangle_fan *around)
{
    const corner_vertices *vertices = around->vertices;
    uint32_t whole = 0; // A bit for each corner.
    for (uint32_t i = 0; i < around->count; i++)
        whole |= (uint32_t)!is_collapsed(&vertices[i]) << i;
    for (uint32_t left = whole, unpaired = whole; left; left &= left - 1) {
        uint32_t i = (uint32_t)__builtin_ctz(left), matches = 0;
        for (uint32_t other = around->count; other-- > 0;)
            matches = 2 * matches + (vertices[other].previous == vertices[i].next);
        if (!(matches &= unpaired))
            continue;
        uint32_t partner = (uint32_t)__builtin_ctz(matches);
        around->links[i].neighbor[0] = partner;
        around->links[partner].neighbor[1] = i;
        unpaired ^= UINT32_C(1) << partner;
    }
}

static void link_fan(const triangle_fan *around, edge_bucket *buckets, uint64_t seed)
{
    for (uint32_t i = 0; i < around->count; i++)
        around->links[i] = (corner_links){.neighbor = {NONE, NONE}};
    if (around->count > MAX_NARROW_CORNERS)
        link_wide_fan(around, buckets, seed);
    else if (around->count > 1)
        link_narrow_fan(around);
}

// Chains the corners of the group that starts at `seed`, and returns the sum of their tangents.
// Triangles with no area in the texture join whichever group reaches them.
static dvec3 gather_group(const triangle_fan *around, uint32_t seed)
{
    corner_links *links = around->links;
    dvec3 sum = DVEC3(around->contributions[seed].tangent);
    links[seed].is_grouped = true;
    links[seed].chain = NONE;
    for (int way = 0; way < 2; way++)
        for (uint32_t i = links[seed].neighbor[way];
             i != NONE && !links[i].is_grouped &&
             around->contributions[i].sign != -around->contributions[seed].sign;
             i = links[i].neighbor[way]) {
            sum = dvec3_add(sum, DVEC3(around->contributions[i].tangent));
            links[i].is_grouped = true;
            links[i].chain = links[seed].chain;
            links[seed].chain = i;
        }
    return sum;
}

// Where the UVs give no direction, any at right angles to the normal serves.
static void make_tangent(dvec3 sum, const float *normal, float sign, float out[4])
{
    if (dvec3_dot(sum, sum) == 0) {
        dvec3 axis = fabsf(normal[0]) < fabsf(normal[1]) ? (dvec3){1, 0, 0} : (dvec3){0, 1, 0};
        sum = dvec3_cross(axis, DVEC3(normal));
    }
    dvec3_store_floats(dvec3_normalize(sum), out);
    out[3] = sign;
}

static bool is_same_tangent(const float a[4], const float b[4])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

static bool assign(const tangent_work *work, const vertex_split *wanted, split_list *splits)
{
    float *held = work->shape->tangents + 4 * (size_t)work->shape->indices[wanted->corner];
    if (held[3] != 0)
        return is_same_tangent(held, wanted->tangent) || ARRAY_PUSH(*splits, *wanted);
    memcpy(held, wanted->tangent, sizeof wanted->tangent);
    return true;
}

static bool solve_fan(const tangent_work *work, const triangle_fan *around, split_list *splits)
{
    const float *normal = work->shape->normals + 3 * (size_t)around->vertices[0].own;
    vertex_split wanted = {0}, fallback = {0};
    uint32_t grouped = 0;
    bool ok = true;
    for (uint32_t seed = 0; grouped < around->count && seed < around->count; seed++) {
        if (around->links[seed].is_grouped || around->contributions[seed].sign == 0)
            continue;
        make_tangent(gather_group(around, seed), normal, around->contributions[seed].sign,
                     wanted.tangent);
        if (!grouped)
            fallback = wanted;
        for (uint32_t i = seed; i != NONE; i = around->links[i].chain, grouped++) {
            wanted.corner = around->vertices[i].corner;
            ok &= assign(work, &wanted, splits);
        }
    }
    if (!grouped)
        make_tangent((dvec3){0}, normal, 1, fallback.tangent);
    for (uint32_t i = 0; grouped < around->count && i < around->count; i++)
        if (!around->links[i].is_grouped) {
            fallback.corner = around->vertices[i].corner;
            ok &= assign(work, &fallback, splits);
        }
    return ok;
}

// Solves the fans among `count` of the sorted corners.
static bool solve_batch(const tangent_work *work, const uint32_t *corners, uint32_t count,
                        fan_scratch *buffers, split_list *splits)
{
    if (!ARRAY_RESERVE(buffers->vertices, count) ||
        !ARRAY_RESERVE(buffers->contributions, count + MAX_LANES) ||
        !ARRAY_RESERVE(buffers->links, count) ||
        !ARRAY_RESERVE(buffers->buckets, 2 * (size_t)count))
        return false;
    const uint32_t *indices = work->shape->indices, *canonical = work->welds.canonical;
    corner_vertices *vertices = buffers->vertices.items;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t corner = corners[i], place = corner % 3;
        vertices[i] = (corner_vertices){canonical[indices[corner]],
                                        canonical[indices[corner + 1 - 3 * (place == 2)]],
                                        canonical[indices[corner - 1 + 3 * (place == 0)]], corner};
    }
    PICK_KERNEL(work->context->isa, find_corner_tangents)
    (work->shape, work->uv_set, vertices, count, buffers->contributions.items);
    for (uint32_t start = 0; start < count;) {
        const uint32_t *range = work->welds.starts + vertices[start].own;
        triangle_fan around = {MIN(range[1] - range[0], count - start), vertices + start,
                               buffers->contributions.items + start, buffers->links.items};
        link_fan(&around, buffers->buckets.items, work->welds.seed);
        if (!solve_fan(work, &around, splits))
            return false;
        start += around.count;
    }
    return true;
}

static burnish_status solve_vertices(void *data, size_t job, int worker, burnish_error *error)
{
    const tangent_work *work = data;
    const uint32_t *starts = work->welds.starts;
    size_t vertex = job * VERTICES_PER_JOB;
    size_t end = MIN(vertex + VERTICES_PER_JOB, work->shape->vertex_count);
    while (vertex < end) { // As many whole fans as fit a batch, or else one.
        uint32_t first = starts[vertex++];
        while (vertex < end && starts[vertex + 1] - first <= MAX_BATCH_CORNERS)
            vertex++;
        for (; first < starts[vertex]; first += MAX_BATCH_CORNERS) {
            TRY(context_poll(work->context, error));
            if (!solve_batch(work, work->welds.corners + first,
                             MIN(starts[vertex] - first, MAX_BATCH_CORNERS), &work->scratch[worker],
                             &work->splits[job]))
                return FAIL_MEMORY(error);
        }
    }
    return BURNISH_OK;
}

// A group's splits are listed together, so a run of them that agree can share one new vertex.
static bool needs_new_vertex(const split_list *splits, size_t i, const uint32_t *indices)
{
    const vertex_split *each = &splits->items[i];
    return i == 0 || indices[each->corner] != indices[each[-1].corner] ||
           !is_same_tangent(each->tangent, each[-1].tangent);
}

static burnish_status split_vertices(mesh *shape, const split_list *splits, burnish_error *error)
{
    selection chosen = {.list = ALLOC(uint32_t, shape->vertex_count + splits->count)};
    if (!chosen.list)
        return FAIL_MEMORY(error);
    for (; chosen.count < shape->vertex_count; chosen.count++)
        chosen.list[chosen.count] = chosen.count;
    for (size_t i = 0; i < splits->count; i++)
        if (needs_new_vertex(splits, i, shape->indices))
            chosen.list[chosen.count++] = shape->indices[splits->items[i].corner];
    burnish_status status = mesh_replace_vertices(shape, &chosen, error);
    free(chosen.list);
    // Backwards, so that each comparison still sees the old indices.
    for (size_t i = splits->count, vertex = chosen.count - 1; status == BURNISH_OK && i-- > 0;) {
        const vertex_split *each = &splits->items[i];
        bool is_first_use = needs_new_vertex(splits, i, shape->indices);
        memcpy(shape->tangents + 4 * vertex, each->tangent, sizeof each->tangent);
        shape->indices[each->corner] = (uint32_t)vertex;
        vertex -= is_first_use;
    }
    return status;
}

burnish_status mesh_make_tangents(burnish_context *context, mesh *shape, int uv_set,
                                  burnish_error *error)
{
    TRY(context_poll(context, error));
    if (!shape->normals)
        TRY(mesh_make_flat_normals(shape, error));
    shape->tangents = ALLOC_ZEROED(float, 4 * (size_t)shape->vertex_count);
    size_t job_count = DIVIDE_UP(shape->vertex_count, VERTICES_PER_JOB);
    tangent_work work = {.context = context,
                         .shape = shape,
                         .uv_set = uv_set,
                         .splits = ALLOC_ZEROED(split_list, job_count),
                         .scratch = ALLOC_ZEROED(fan_scratch, context->threads)};
    bool ok = shape->tangents && work.splits && work.scratch &&
              welding_create(context, shape, uv_set, &work.welds);
    burnish_status status =
        ok ? jobs_try(context->jobs, job_count, solve_vertices, &work, error) : FAIL_MEMORY(error);
    split_list splits = {0};
    for (size_t job = 0; work.splits && job < job_count; job++) {
        for (size_t i = 0; status == BURNISH_OK && i < work.splits[job].count; i++)
            if (!ARRAY_PUSH(splits, work.splits[job].items[i]))
                status = FAIL_MEMORY(error);
        free(work.splits[job].items);
    }
    for (int worker = 0; work.scratch && worker < context->threads; worker++) {
        free(work.scratch[worker].vertices.items);
        free(work.scratch[worker].contributions.items);
        free(work.scratch[worker].links.items);
        free(work.scratch[worker].buckets.items);
    }
    welding_destroy(&work.welds);
    free(work.splits);
    free(work.scratch);
    if (status == BURNISH_OK && splits.count)
        status = split_vertices(shape, &splits, error);
    free(splits.items);
    if (status != BURNISH_OK) {
        free(shape->tangents);
        shape->tangents = NULL;
    }
    return status;
}
