#include "render/view.h"

#include <float.h>

#include "base/error.h"
#include "base/macros.h"

// Depth is held as 1 / distance in a float, which loses nothing to a close near plane.
#define DEFAULT_NEAR_SHARE 1e-6

static burnish_status check(const burnish_camera *camera, double distance, burnish_error *error)
{
    if (!(distance > 0 && distance < FLT_MAX && isfinite(dvec3_length(DVEC3(camera->up)))))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the camera's eye and target must be two different, finite points");
    if (!(camera->fov_y_rad >= 0 && camera->fov_y_rad < M_PI))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the camera's field of view must be under pi");
    if (!(camera->ortho_height >= 0 && camera->ortho_height < FLT_MAX))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the camera's ortho_height must be 0 or more");
    if (!(camera->z_near >= 0 && (camera->z_far == 0 || camera->z_far > camera->z_near)))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the camera's z_near must be 0 or more, and z_far 0 or beyond it");
    return BURNISH_OK;
}

burnish_status view_create(const burnish_camera *camera, int width, int height, viewport *out,
                           burnish_error *error)
{
    dvec3 eye = DVEC3(camera->eye), arm = dvec3_sub(DVEC3(camera->target), eye);
    TRY(check(camera, dvec3_length(arm), error));

    // Looking along `up` leaves the roll open: take the one that an orbit over the pole gives.
    dvec3 forward = dvec3_normalize(arm), right = {0, 0, 0};
    const dvec3 ups[] = {dvec3_normalize(DVEC3(camera->up)), {0, 1, 0}, {0, 0, forward.y}};
    for (size_t i = 0; i < COUNT_OF(ups) && dvec3_length(right) < 1e-12; i++)
        right = dvec3_cross(forward, ups[i]);
    right = dvec3_normalize(right);

    bool is_ortho = camera->ortho_height > 0;
    double fov = camera->fov_y_rad > 0 ? camera->fov_y_rad : RADIANS(BURNISH_DEFAULT_FOV_DEG);
    double z_near =
        camera->z_near > 0 || is_ortho ? camera->z_near : DEFAULT_NEAR_SHARE * dvec3_length(arm);
    *out = (viewport){eye,
                      right,
                      dvec3_cross(forward, right),
                      forward,
                      is_ortho,
                      height / (is_ortho ? camera->ortho_height : 2 * tan(fov / 2)),
                      (float)(is_ortho ? z_near : MAX(z_near, 1e-30)),
                      camera->z_far > 0 ? (float)camera->z_far : INFINITY,
                      width,
                      height,
                      0.5f * (float)width,
                      0.5f * (float)height};
    return BURNISH_OK;
}

viewport view_resized(const viewport *full, int width)
{
    viewport resized = *full;
    double factor = (double)width / full->width;
    resized.width = width;
    resized.height = (int)ceil(full->height * factor);
    resized.focal *= factor;
    resized.center_x = 0.5f * (float)width;
    resized.center_y = 0.5f * (float)resized.height;
    return resized;
}

// The row that takes a vertex to its coordinate along `axis`.
static inline void set_row(float row[4], const affine *map, dvec3 axis)
{
    row[0] = (float)dvec3_dot(axis, map->x);
    row[1] = (float)dvec3_dot(axis, map->y);
    row[2] = (float)dvec3_dot(axis, map->z);
    row[3] = (float)dvec3_dot(axis, map->origin);
}

static void set_rows(float rows[3][4], const affine *map, double factor)
{
    const dvec3 columns[] = {map->x, map->y, map->z, map->origin};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        rows[0][i] = (float)(factor * columns[i].x);
        rows[1][i] = (float)(factor * columns[i].y);
        rows[2][i] = (float)(factor * columns[i].z);
    }
}

static double squared_scale(const affine *map)
{
    return (dvec3_dot(map->x, map->x) + dvec3_dot(map->y, map->y) + dvec3_dot(map->z, map->z)) / 3;
}

placement view_project(const viewport *camera, const affine *to_world)
{
    affine cofactors = affine_cofactors(to_world), relative = *to_world;
    double determinant = dvec3_dot(to_world->x, cofactors.x);
    double size2 = squared_scale(to_world);
    placement place = {.is_mirrored = determinant < 0, .size = (float)sqrt(size2)};

    // Under a transform that nearly flattens, the eye's preimage is further off than any vertex.
    dvec3 to_eye = dvec3_sub(camera->eye, to_world->origin);
    if (fabs(determinant) > 1e-3 * size2 * place.size) {
        dvec3 eye = {dvec3_dot(cofactors.x, to_eye), dvec3_dot(cofactors.y, to_eye),
                     dvec3_dot(cofactors.z, to_eye)};
        dvec3_store_floats(dvec3_scale(eye, 1 / determinant), place.pivot);
    }
    relative.origin = dvec3_sub(affine_vector(to_world, DVEC3(place.pivot)), to_eye);
    set_row(place.to_clip[0], &relative, dvec3_scale(camera->right, camera->focal));
    set_row(place.to_clip[1], &relative, dvec3_scale(camera->down, camera->focal));
    set_row(place.to_clip[2], &relative, camera->forward);
    return place;
}

placement view_place(const viewport *camera, const affine *to_world)
{
    placement place = view_project(camera, to_world);
    affine cofactors = affine_cofactors(to_world);
    double size2 = squared_scale(to_world);
    set_rows(place.to_world, to_world, size2 > 0 ? 1 / sqrt(size2) : 0);
    set_rows(place.normal_to_world, &cofactors,
             size2 > 0 ? (place.is_mirrored ? -1 : 1) / size2 : 0);
    return place;
}
