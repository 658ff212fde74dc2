#include "render/shadows/layout.h"

#include "base/macros.h"
#include "environment/cube.h"

#define MAX_WORDS (30 << 20) // 120 MiB, which any OpenGL 4.5 takes as one buffer.

#define RIM_TEXELS 2       // Around the scene, so that its silhouette is inside the map.
#define PARTIAL_MARGIN 1.3 // A partial map leaves room for the penumbra of the detail.
#define FACE_MARGIN 1.15f  // A cube's faces overlap, so that a filter does not meet their sides.
#define MAX_TANGENT 1.5    // A light that sees the detail wider than this needs a cube.
#define MAX_LIGHT_DISTANCE 300 // A float cannot hold farther depths, and the rays are parallel.

// Until layout_finish(), `focal`, `reach` and the depth terms are for a map whose side is 1.
static shadow_map_record map_along(dvec3 origin, dvec3 back, int side)
{
    dvec3 right = dvec3_cross((dvec3){0, 1, 0}, back);
    right = dvec3_length(right) > 1e-6 ? dvec3_normalize(right) : (dvec3){1, 0, 0};
    shadow_map_record map = {.side = (float)side};
    dvec3_store_floats(origin, map.origin);
    dvec3_store_floats(right, map.right);
    dvec3_store_floats(dvec3_cross(right, back), map.down);
    dvec3_store_floats(back, map.back);
    return map;
}

// How far from its middle a map must go to show a box. Infinite if that is not all ahead of it.
static double half_width_for(const shadow_map_record *map, const box *bounds)
{
    double max_offset = 0;
    for (int corner = 0; corner < 8; corner++) {
        dvec3 p = dvec3_sub(box_corner(bounds, corner), DVEC3(map->origin));
        double distance = map->is_perspective ? -dvec3_dot(p, DVEC3(map->back)) : 1;
        double off =
            fmax(fabs(dvec3_dot(p, DVEC3(map->right))), fabs(dvec3_dot(p, DVEC3(map->down))));
        max_offset = distance > 0 ? fmax(max_offset, off / distance) : INFINITY;
    }
    return max_offset;
}

static void fit(shadow_map_record *map, double half_width, bool is_partial)
{
    double margin = is_partial ? PARTIAL_MARGIN : 1 + 2.0 * RIM_TEXELS / map->side;
    const double min_half_width = 1e-4; // A line, seen from its end.
    map->focal = (float)(0.5 / (fmax(half_width, min_half_width) * margin));
    map->is_partial = is_partial;
    map->reach = is_partial ? 0.5f : 0.75f; // The coarsest level spreads a quarter beyond the side.
}

static bool add_parallel(burnish_shadows *shadows, const light_request *request, const box *bounds,
                         bool is_partial)
{
    shadow_map_record map =
        map_along(box_center(bounds), DVEC3(request->light.position), request->side);
    fit(&map, half_width_for(&map, bounds), is_partial);
    map.softness = request->softness;
    return ARRAY_PUSH(shadows->maps, map);
}

// Depth is as long as a texel at the distance `reference`.
static bool add_perspective(burnish_shadows *shadows, shadow_map_record map, double light_radius,
                            double reference)
{
    map.depth_scale = (float)(map.focal * reference);
    map.softness = (float)(light_radius / reference);
    return ARRAY_PUSH(shadows->maps, map);
}

static bool is_face_needed(const light_request *request, const box *whole, dvec3 forward)
{
    const double corner_rad = 0.9554; // From the middle of a face.
    if (request->min_cosine > -1 &&
        acos(dvec3_dot(request->aim, forward)) > acos(request->min_cosine) + corner_rad)
        return false;
    for (int corner = 0; corner < 8; corner++)
        if (dvec3_dot(dvec3_sub(box_corner(whole, corner), DVEC3(request->light.position)),
                      forward) > 0)
            return true;
    return false;
}

static bool add_cube(burnish_shadows *shadows, const light_request *request, const box *whole)
{
    for (const cube_face *face = cube_faces; face < cube_faces + 6; face++) {
        dvec3 forward = DVEC3(face->normal);
        shadow_map_record map =
            map_along(DVEC3(request->light.position), dvec3_scale(forward, -1), request->side);
        map.is_perspective = map.is_partial = true;
        map.focal = 0.5f / FACE_MARGIN;
        map.reach = map.focal * 1.02f; // The normal offset moves a receiver a little.
        if (is_face_needed(request, whole, forward) &&
            !add_perspective(shadows, map, request->softness, 1))
            return false;
    }
    return true;
}

static bool add_local(burnish_shadows *shadows, const scene_extent *extent,
                      const light_request *request)
{
    dvec3 back = dvec3_normalize(DVEC3(request->light.position));
    double distance = dvec3_length(DVEC3(request->light.position));
    double reference = fmin(distance, MAX_LIGHT_DISTANCE * box_radius(&extent->whole));
    shadow_map_record map = map_along(dvec3_scale(back, reference), back, request->side);
    map.is_perspective = true;
    double radius = request->softness * reference / distance;
    for (int is_detail = extent->has_surround; is_detail >= 0; is_detail--) {
        double half_width = half_width_for(&map, is_detail ? &extent->detail : &extent->whole);
        if (half_width > MAX_TANGENT)
            return add_cube(shadows, request, &extent->whole);
        fit(&map, half_width, is_detail);
        map.depth_offset = map.focal;
        if (!add_perspective(shadows, map, radius, reference))
            return false;
    }
    return true;
}

bool layout_add(burnish_shadows *shadows, const scene_extent *extent, const light_request *request)
{
    shadow_light_record light = request->light;
    light.first_map = (int32_t)shadows->maps.count;
    bool fits = light.is_local ? add_local(shadows, extent, request)
                               : (!extent->has_surround ||
                                  add_parallel(shadows, request, &extent->detail, true)) &&
                                     add_parallel(shadows, request, &extent->whole, false);
    light.end_map = (int32_t)shadows->maps.count;
    return fits && ARRAY_PUSH(shadows->lights, light);
}

static size_t pyramid_words(size_t side)
{
    return 2 * (LEVEL_START(side) + side * side);
}

static size_t map_words(const shadow_map_record *map)
{
    size_t side = (size_t)map->side;
    return pyramid_words(side) + side * side / 4;
}

typedef struct fitting {
    burnish_context *context;
    burnish_shadows *shadows;
} fitting;

// A box seen along a diagonal is much wider than what is in it, so a parallel map of the whole
// scene is fitted to the vertices.
static burnish_status tighten_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const fitting *work = data;
    const burnish_shadows *shadows = work->shadows;
    shadow_map_record *map = &shadows->maps.items[index];
    if (map->is_perspective || map->is_partial)
        return BURNISH_OK;
    affine axes = {DVEC3(map->right), DVEC3(map->down), DVEC3(map->back), {0, 0, 0}};
    const dvec3 directions[] = {axes.x,
                                axes.y,
                                axes.z,
                                dvec3_scale(axes.x, -1),
                                dvec3_scale(axes.y, -1),
                                dvec3_scale(axes.z, -1)};
    double support[COUNT_OF(directions)];
    TRY(scene_support(work->context, shadows->scene, directions, support, error));
    if (!isfinite(*support))
        return BURNISH_OK;
    for (size_t i = 0; i < COUNT_OF(directions); i++)
        support[i] = (support[i] - dvec3_dot(directions[i], shadows->center)) / shadows->radius;
    dvec3 middle = {(support[0] - support[3]) / 2, (support[1] - support[4]) / 2, 0};
    dvec3_store_floats(affine_vector(&axes, middle), map->origin);
    fit(map, fmax(support[0] + support[3], support[1] + support[4]) / 2, false);
    return BURNISH_OK;
}

burnish_status layout_finish(burnish_context *context, burnish_shadows *shadows,
                             burnish_error *error)
{
    shadow_map_record *maps = shadows->maps.items, *end = maps + shadows->maps.count;
    size_t total = 0;
    for (const shadow_map_record *map = maps; map < end; map++)
        total += map_words(map);
    // The last of the largest goes first: a light's later maps are for the surround, and later
    // lights are weaker.
    while (total > MAX_WORDS) {
        shadow_map_record *largest = maps;
        for (shadow_map_record *map = maps; map < end; map++)
            largest = map->side >= largest->side ? map : largest;
        total -= map_words(largest);
        largest->side /= 2;
        total += map_words(largest);
    }
    TRY(jobs_try(context->jobs, shadows->maps.count, tighten_job, &(fitting){context, shadows},
                 error));
    for (shadow_map_record *map = maps; map < end; map++) {
        map->focal *= map->side;
        map->reach *= map->side;
        map->depth_scale *= map->side;
        map->depth_offset *= map->side;
        map->texels = (int32_t)shadows->word_count;
        map->silhouettes = map->texels + (int32_t)pyramid_words((size_t)map->side);
        shadows->word_count += map_words(map);
    }
    return BURNISH_OK;
}
