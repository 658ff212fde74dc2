// The support function of a scene: the greatest dot(vertex, direction), for six directions at once.
// Along the axes that gives its bounding box, and along a frustum's planes its framing.
#include <string.h>

#include "base/macros.h"
#include "scene/mesh/vertices.h"
#include "scene/scene.h"

#define MAX_PARTS 32 // Jobs in one loop, so that their results fit on the stack.
#define MIN_PART_VERTICES 65536
#define MIN_PART_INSTANCES 1024
#define SAMPLE_STEP 61 // A prime, so that it does not follow the rows of a grid.

static size_t count_parts(size_t count, size_t min_size)
{
    return CLAMP(count / min_size, 1, MAX_PARTS);
}

typedef struct vertex_walk {
    const mesh *geometry;
    isa isa;
    support_query query;
    size_t part_count;
    float support[MAX_PARTS][SUPPORT_DIRECTIONS];
} vertex_walk;

static void walk_vertices(void *data, size_t part, int worker)
{
    (void)worker;
    vertex_walk *work = data;
    size_t count = work->geometry->vertex_count;
    size_t first = count * part / work->part_count, end = count * (part + 1) / work->part_count;
    PICK_KERNEL(work->isa, find_support)
    (work->geometry->positions + 3 * first, (uint32_t)(end - first), &work->query,
     work->support[part]);
}

static dvec3 to_local(const affine *m, dvec3 direction)
{
    return (dvec3){dvec3_dot(direction, m->x), dvec3_dot(direction, m->y),
                   dvec3_dot(direction, m->z)};
}

// Whether an instance's box goes beyond `support`. Most do not, so their vertices are never read.
static bool may_extend(const mesh *geometry, const affine *m, const dvec3 *directions,
                       const double *support)
{
    dvec3 lower = DVEC3(geometry->lower), upper = DVEC3(geometry->upper);
    dvec3 center = affine_point(m, dvec3_scale(dvec3_add(lower, upper), 0.5));
    dvec3 half = dvec3_scale(dvec3_sub(upper, lower), 0.5);
    for (int i = 0; i < SUPPORT_DIRECTIONS; i++) {
        dvec3 d = to_local(m, directions[i]);
        if (dvec3_dot(directions[i], center) +
                dvec3_dot((dvec3){fabs(d.x), fabs(d.y), fabs(d.z)}, half) >
            support[i])
            // Animators hide a thing by scaling it to nothing.
            return dvec3_dot(m->x, m->x) + dvec3_dot(m->y, m->y) + dvec3_dot(m->z, m->z) > 0;
    }
    return false;
}

// A mesh's support about its center. Instances that differ only by a translation share this.
typedef struct mesh_support {
    const instance *of;
    dvec3 center;
    double support[SUPPORT_DIRECTIONS];
} mesh_support;

// It works in floats, relative to the center of the mesh, to keep their precision.
static mesh_support find_mesh_support(burnish_context *context, const mesh *geometry,
                                      const instance *placed, const dvec3 *directions)
{
    vertex_walk work;
    work.geometry = geometry;
    work.isa = context->isa;
    work.part_count = count_parts(geometry->vertex_count, MIN_PART_VERTICES);
    dvec3_store_floats(dvec3_scale(dvec3_add(DVEC3(geometry->lower), DVEC3(geometry->upper)), 0.5),
                       work.query.origin);
    double scales[SUPPORT_DIRECTIONS];
    for (int i = 0; i < SUPPORT_DIRECTIONS; i++) {
        dvec3 local = to_local(&placed->to_world, directions[i]);
        scales[i] = dvec3_length(local);
        dvec3_store_floats(dvec3_scale(local, scales[i] > 0 ? 1 / scales[i] : 0),
                           work.query.directions[i]);
    }
    if (work.part_count == 1)
        walk_vertices(&work, 0, 0);
    else
        jobs_run(context->jobs, work.part_count, walk_vertices, &work);
    mesh_support local = {placed, .center = DVEC3(work.query.origin)};
    for (int i = 0; i < SUPPORT_DIRECTIONS; i++) {
        local.support[i] = -INFINITY;
        for (size_t part = 0; part < work.part_count; part++)
            local.support[i] = fmax(scales[i] * work.support[part][i], local.support[i]);
    }
    return local;
}

static bool differ_only_in_translation(const instance *a, const instance *b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 against -0 only costs a search.
    return a->mesh == b->mesh && !memcmp(&a->to_world, &b->to_world, offsetof(affine, origin));
}

typedef struct instance_walk {
    burnish_context *context;
    const burnish_scene *scene;
    const dvec3 *directions;
    const double *sampled; // The support of every SAMPLE_STEP-th instance. Jobs start from it.
    size_t part_count;
    double support[MAX_PARTS][SUPPORT_DIRECTIONS];
} instance_walk;

static burnish_status visit(const instance_walk *work, size_t index, mesh_support *last,
                            double *support, burnish_error *error)
{
    const instance *placed = &work->scene->instances.items[index];
    const mesh *geometry = &work->scene->meshes.items[placed->mesh];
    if (!may_extend(geometry, &placed->to_world, work->directions, support))
        return BURNISH_OK;
    if (!last->of || !differ_only_in_translation(last->of, placed)) {
        TRY(context_poll(work->context, error));
        *last = find_mesh_support(work->context, geometry, placed, work->directions);
    }
    dvec3 center = affine_point(&placed->to_world, last->center);
    for (int i = 0; i < SUPPORT_DIRECTIONS; i++)
        support[i] = MAX(dvec3_dot(work->directions[i], center) + last->support[i], support[i]);
    return BURNISH_OK;
}

static burnish_status walk_instances(void *data, size_t part, burnish_error *error)
{
    instance_walk *work = data;
    size_t count = work->scene->instances.count, end = count * (part + 1) / work->part_count;
    double support[SUPPORT_DIRECTIONS];
    memcpy(support, work->sampled, sizeof support);
    mesh_support last = {0};
    for (size_t i = count * part / work->part_count; i < end; i++)
        if (i % SAMPLE_STEP)
            TRY(visit(work, i, &last, support, error));
    memcpy(work->support[part], support, sizeof support);
    return context_poll(work->context, error);
}

burnish_status scene_support(burnish_context *context, const burnish_scene *scene,
                             const dvec3 *directions, double *support, burnish_error *error)
{
    instance_walk work = {context, scene, directions, support,
                          .part_count = count_parts(scene->instances.count, MIN_PART_INSTANCES)};
    for (int i = 0; i < SUPPORT_DIRECTIONS; i++)
        support[i] = -INFINITY;
    mesh_support last = {0};
    for (size_t i = 0; i < scene->instances.count; i += SAMPLE_STEP)
        TRY(visit(&work, i, &last, support, error));
    TRY(burnish_context_run(context, work.part_count, walk_instances, &work, error));
    for (size_t part = 0; part < work.part_count; part++)
        for (int i = 0; i < SUPPORT_DIRECTIONS; i++)
            support[i] = fmax(support[i], work.support[part][i]);
    return BURNISH_OK;
}

burnish_status scene_bounds(burnish_context *context, const burnish_scene *scene, double min[3],
                            double max[3], bool *has_vertices, burnish_error *error)
{
    static const dvec3 axes[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                 {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    double support[SUPPORT_DIRECTIONS];
    TRY(scene_support(context, scene, axes, support, error));
    *has_vertices = support[0] > -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        max[axis] = *has_vertices ? support[axis] : 0;
        min[axis] = *has_vertices ? 0 - support[axis + 3] : 0; // Unlike a negation, never -0.
    }
    return BURNISH_OK;
}

bool burnish_scene_bounds(burnish_context *context, const burnish_scene *scene, double min[3],
                          double max[3])
{
    if (!min || !max)
        return false;
    for (int axis = 0; axis < 3; axis++)
        min[axis] = max[axis] = 0;
    bool has_vertices = false;
    if (context && scene)
        scene_bounds(context, scene, min, max, &has_vertices, NULL);
    return has_vertices;
}
