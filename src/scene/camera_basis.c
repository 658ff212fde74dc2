// Validating a camera, and working out its axes.
#include "scene/camera_basis.h"

#include <float.h>

#include "base/error.h"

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

burnish_status camera_basis_create(const burnish_camera *camera, int height, camera_basis *out,
                                   burnish_error *error)
{
    dvec3 eye = DVEC3(camera->eye), to_target = dvec3_sub(DVEC3(camera->target), eye);
    TRY(check(camera, dvec3_length(to_target), error));

    // Looking along `up` leaves the roll open: take the one that an orbit over the pole gives.
    dvec3 forward = dvec3_normalize(to_target), right = {0, 0, 0};
    const dvec3 ups[] = {dvec3_normalize(DVEC3(camera->up)), {0, 1, 0}, {0, 0, forward.y}};
    for (size_t i = 0; i < COUNT_OF(ups) && dvec3_length(right) < 1e-12; i++)
        right = dvec3_cross(forward, ups[i]);
    right = dvec3_normalize(right);

    bool is_ortho = camera->ortho_height > 0;
    double fov = camera->fov_y_rad > 0 ? camera->fov_y_rad : RADIANS(BURNISH_DEFAULT_FOV_DEG);
    double focal = height / (is_ortho ? camera->ortho_height : 2 * tan(fov / 2));
    *out = (camera_basis){eye, right, dvec3_cross(forward, right), forward, is_ortho, focal};
    return BURNISH_OK;
}
