// The support function of a scene: the greatest dot(vertex, direction), for six directions at once.
// Along the axes that gives its bounding box, and along a frustum's planes its framing.
#include <string.h>

#include "base/macros.h"
#include "scene/mesh/vertices.h"
#include "scene/scene.h"

#define MOST_PARTS 32 // Of a loop, so that their results fit on the stack.
#define LEAST_PART_VERTICES 65536
#define LEAST_PART_INSTANCES 1024
#define SAMPLE_STEP 61 // A prime, so that it does not follow the rows of a grid.

static size_t count_parts(size_t count, size_t least)
{
    return CLAMP(count / least, 1, MOST_PARTS);
}

typedef struct vertex_walk {
    const mesh *shape;
    isa isa;
    reach_query query;
    size_t part_count;
    float reach[MOST_PARTS][REACH_DIRECTIONS];
} vertex_walk;

static void walk_vertices(void *data, size_t part, int worker)
{
    (void)worker;
    vertex_walk *work = data;
    size_t count = work->shape->vertex_count;
    size_t first = count * part / work->part_count, end = count * (part + 1) / work->part_count;
    PICK_KERNEL(work->isa, find_reach)
    (work->shape->positions + 3 * first, (uint32_t)(end - first), &work->query, work->reach[part]);
}

static dvec3 to_local(const affine *m, dvec3 direction)
{
    return (dvec3){dvec3_dot(direction, m->x), dvec3_dot(direction, m->y),
                   dvec3_dot(direction, m->z)};
}

// Whether an instance's box passes `reach`, which spares most instances a walk over the vertices.
static bool may_extend(const mesh *shape, const affine *m, const dvec3 *directions,
                       const double *reach)
{
    dvec3 lower = DVEC3(shape->lower), upper = DVEC3(shape->upper);
    dvec3 middle = affine_point(m, dvec3_scale(dvec3_add(lower, upper), 0.5));
    dvec3 half = dvec3_scale(dvec3_sub(upper, lower), 0.5);
    for (int i = 0; i < REACH_DIRECTIONS; i++) {
        dvec3 d = to_local(m, directions[i]);
        if (dvec3_dot(directions[i], middle) +
                dvec3_dot((dvec3){fabs(d.x), fabs(d.y), fabs(d.z)}, half) >
            reach[i])
            // Animators hide a thing by scaling it to nothing.
            return dvec3_dot(m->x, m->x) + dvec3_dot(m->y, m->y) + dvec3_dot(m->z, m->z) > 0;
    }
    return false;
}

// How far a mesh reaches from its middle. Instances that are turned and scaled alike share this.
typedef struct own_reach {
    const instance *of;
    dvec3 middle;
    double reach[REACH_DIRECTIONS];
} own_reach;

// The walk is in floats, about the middle of the mesh.
static own_reach find_own_reach(burnish_context *context, const mesh *shape, const instance *each,
                                const dvec3 *directions)
{
    vertex_walk work;
    work.shape = shape;
    work.isa = context->isa;
    work.part_count = count_parts(shape->vertex_count, LEAST_PART_VERTICES);
    dvec3_store_floats(dvec3_scale(dvec3_add(DVEC3(shape->lower), DVEC3(shape->upper)), 0.5),
                       work.query.origin);
    double scales[REACH_DIRECTIONS];
    for (int i = 0; i < REACH_DIRECTIONS; i++) {
        dvec3 local = to_local(&each->to_world, directions[i]);
        scales[i] = dvec3_length(local);
        dvec3_store_floats(dvec3_scale(local, scales[i] > 0 ? 1 / scales[i] : 0),
                           work.query.directions[i]);
    }
    if (work.part_count == 1)
        walk_vertices(&work, 0, 0);
    else
        jobs_run(context->jobs, work.part_count, walk_vertices, &work);
    own_reach own = {each, .middle = DVEC3(work.query.origin)};
    for (int i = 0; i < REACH_DIRECTIONS; i++) {
        own.reach[i] = -INFINITY;
        for (size_t part = 0; part < work.part_count; part++)
            own.reach[i] = fmax(scales[i] * work.reach[part][i], own.reach[i]);
    }
    return own;
}

static bool differ_only_in_place(const instance *a, const instance *b)
{
    const affine *p = &a->to_world, *q = &b->to_world;
    const dvec3 gaps[] = {dvec3_sub(p->x, q->x), dvec3_sub(p->y, q->y), dvec3_sub(p->z, q->z)};
    bool is_alike = a->mesh == b->mesh;
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        is_alike &= gaps[i].x == 0 && gaps[i].y == 0 && gaps[i].z == 0;
    return is_alike;
}

typedef struct instance_walk {
    burnish_context *context;
    const burnish_scene *scene;
    const dvec3 *directions;
    const double *sampled; // The reach of a sample of the instances, from which each part starts.
    size_t part_count;
    double reach[MOST_PARTS][REACH_DIRECTIONS];
} instance_walk;

static burnish_status visit(const instance_walk *work, size_t index, own_reach *last, double *reach,
                            burnish_error *error)
{
    const instance *each = &work->scene->instances.items[index];
    const mesh *shape = &work->scene->meshes.items[each->mesh];
    if (!may_extend(shape, &each->to_world, work->directions, reach))
        return BURNISH_OK;
    if (!last->of || !differ_only_in_place(last->of, each)) {
        TRY(context_poll(work->context, error));
        *last = find_own_reach(work->context, shape, each, work->directions);
    }
    dvec3 middle = affine_point(&each->to_world, last->middle);
    for (int i = 0; i < REACH_DIRECTIONS; i++)
        reach[i] = MAX(dvec3_dot(work->directions[i], middle) + last->reach[i], reach[i]);
    return BURNISH_OK;
}

static burnish_status walk_instances(void *data, size_t part, burnish_error *error)
{
    instance_walk *work = data;
    size_t count = work->scene->instances.count, end = count * (part + 1) / work->part_count;
    double reach[REACH_DIRECTIONS];
    memcpy(reach, work->sampled, sizeof reach);
    own_reach last = {0};
    for (size_t i = count * part / work->part_count; i < end; i++)
        if (i % SAMPLE_STEP)
            TRY(visit(work, i, &last, reach, error));
    memcpy(work->reach[part], reach, sizeof reach);
    return context_poll(work->context, error);
}

burnish_status scene_support(burnish_context *context, const burnish_scene *scene,
                             const dvec3 *directions, double *reach, burnish_error *error)
{
    instance_walk work = {context, scene, directions, reach,
                          .part_count = count_parts(scene->instances.count, LEAST_PART_INSTANCES)};
    for (int i = 0; i < REACH_DIRECTIONS; i++)
        reach[i] = -INFINITY;
    own_reach last = {0};
    for (size_t i = 0; i < scene->instances.count; i += SAMPLE_STEP)
        TRY(visit(&work, i, &last, reach, error));
    TRY(burnish_context_run(context, work.part_count, walk_instances, &work, error));
    for (size_t part = 0; part < work.part_count; part++)
        for (int i = 0; i < REACH_DIRECTIONS; i++)
            reach[i] = fmax(reach[i], work.reach[part][i]);
    return BURNISH_OK;
}

burnish_status scene_bounds(burnish_context *context, const burnish_scene *scene, double min[3],
                            double max[3], bool *has_vertices, burnish_error *error)
{
    static const dvec3 axes[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                 {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    double reach[REACH_DIRECTIONS];
    TRY(scene_support(context, scene, axes, reach, error));
    *has_vertices = reach[0] > -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        max[axis] = *has_vertices ? reach[axis] : 0;
        min[axis] = *has_vertices ? 0 - reach[axis + 3] : 0; // Unlike a negation, never -0.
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
