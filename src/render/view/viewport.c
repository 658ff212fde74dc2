#include "render/view/viewport.h"

#include "base/macros.h"
#include "render/surface/batch.h"
#include "scene/camera_basis.h"

// Of the distance to the target. Depth is stored as 1 / distance in a float (reversed Z), which
// loses no precision to a close near plane.
#define DEFAULT_NEAR_FRACTION 1e-6

burnish_status viewport_create(burnish_context *context, const burnish_scene *scene,
                               const burnish_camera *camera, int width, int height, viewport *out,
                               burnish_error *error)
{
    burnish_camera chosen = *camera;
    burnish_frame_desc front = {.phi_rad = RADIANS(BURNISH_DEFAULT_PHI_DEG),
                                .fov_y_rad = camera->fov_y_rad,
                                .aspect = (double)width / height};
    if (dvec3_length(DVEC3(camera->eye)) == 0 && dvec3_length(DVEC3(camera->target)) == 0)
        TRY(burnish_scene_frame(context, scene, &front, &chosen, error));
    camera_basis basis;
    TRY(camera_basis_create(&chosen, height, &basis, error));
    double z_near = chosen.z_near;
    if (z_near == 0 && !basis.is_ortho)
        z_near = DEFAULT_NEAR_FRACTION * dvec3_length(dvec3_sub(DVEC3(chosen.target), basis.eye));
    *out = (viewport){basis.eye,
                      basis.right,
                      basis.down,
                      basis.forward,
                      basis.is_ortho,
                      basis.focal,
                      .z_near = (float)(basis.is_ortho ? z_near : MAX(z_near, 1e-30)),
                      .z_far = chosen.z_far > 0 ? (float)chosen.z_far : INFINITY,
                      .width = width,
                      .height = height,
                      .center_x = 0.5f * (float)width,
                      .center_y = 0.5f * (float)height};
    return BURNISH_OK;
}

viewport viewport_resized(const viewport *full, int width)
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

clip_transform clip_transform_of(const viewport *camera, const affine *to_world)
{
    affine cofactors = affine_cofactors(to_world), relative = *to_world;
    double determinant = dvec3_dot(to_world->x, cofactors.x);
    double scale2 = mean_squared_scale(to_world);
    clip_transform out = {.is_mirrored = determinant < 0};

    // Under a transform that nearly flattens, the eye's preimage is further off than any vertex.
    dvec3 to_eye = dvec3_sub(camera->eye, to_world->origin);
    if (fabs(determinant) > 1e-3 * scale2 * (float)sqrt(scale2)) {
        dvec3 eye = {dvec3_dot(cofactors.x, to_eye), dvec3_dot(cofactors.y, to_eye),
                     dvec3_dot(cofactors.z, to_eye)};
        dvec3_store_floats(dvec3_scale(eye, 1 / determinant), out.pivot);
    }
    relative.origin = dvec3_sub(affine_vector(to_world, DVEC3(out.pivot)), to_eye);
    set_row(out.to_clip[0], &relative, dvec3_scale(camera->right, camera->focal));
    set_row(out.to_clip[1], &relative, dvec3_scale(camera->down, camera->focal));
    set_row(out.to_clip[2], &relative, camera->forward);
    return out;
}
