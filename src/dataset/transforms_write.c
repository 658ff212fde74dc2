// Writing transforms.json: the keys of NeRF's synthetic scenes (Mildenhall et al. 2020), and the
// focal lengths in pixels that instant-ngp and Nerfstudio take.
#include <stdlib.h>

#include "base/json/writer.h"
#include "base/stream/memory_fs.h"
#include "base/stream/output.h"
#include "burnish/dataset.h"
#include "scene/camera_basis.h"

static void put_intrinsics(json_writer *out, const burnish_transforms *all,
                           const camera_basis *view)
{
    if (view->is_ortho) {
        json_put_number(out, "ortho_width", all->width / view->focal);
        return;
    }
    json_put_number(out, "camera_angle_x", 2 * atan(all->width / (2 * view->focal)));
    json_put_number(out, "camera_angle_y", 2 * atan(all->height / (2 * view->focal)));
    json_put_number(out, "fl_x", view->focal);
    json_put_number(out, "fl_y", view->focal);
}

static void put_matrix(json_writer *out, const camera_basis *view, burnish_world_up up)
{
    const dvec3 columns[] = {view->right, dvec3_scale(view->down, -1),
                             dvec3_scale(view->forward, -1), view->eye};
    json_open_array(out, "transform_matrix");
    for (int row = 0; row < 4; row++) {
        json_open_array(out, NULL);
        for (int column = 0; column < 4; column++) {
            dvec3 v = columns[column];
            v = up == BURNISH_WORLD_UP_Z ? (dvec3){v.x, -v.z, v.y} : v;
            const double entries[] = {v.x, v.y, v.z, column == 3};
            json_put_number(out, NULL, entries[row] + 0.0); // The sum turns -0 into 0.
        }
        json_close(out);
    }
    json_close(out);
}

// `views` is room for each frame's.
static burnish_status format_transforms(const burnish_transforms *all, camera_basis *views,
                                        burnish_world_up up, bytes *text, burnish_error *error)
{
    const burnish_transform *frames = all->frames;
    bool shares_intrinsics = true;
    double first_s = frames->time_s, last_s = first_s;
    for (size_t i = 0; i < all->count; i++) {
        TRY(AT(error, camera_basis_create(&frames[i].camera, all->height, &views[i], error),
               "frames[%zu]", i));
        shares_intrinsics &= views[i].is_ortho == views->is_ortho && views[i].focal == views->focal;
        first_s = fmin(first_s, frames[i].time_s);
        last_s = fmax(last_s, frames[i].time_s);
    }
    json_writer out = {0};
    json_open_object(&out, NULL);
    if (shares_intrinsics)
        put_intrinsics(&out, all, views);
    json_put_number(&out, "cx", all->width / 2.0);
    json_put_number(&out, "cy", all->height / 2.0);
    json_put_number(&out, "w", all->width);
    json_put_number(&out, "h", all->height);
    json_open_array(&out, "frames");
    for (size_t i = 0; i < all->count; i++) {
        json_open_object(&out, NULL);
        json_put_string(&out, "file_path", frames[i].file_path);
        if (last_s > first_s) {
            json_put_number(&out, "time", (frames[i].time_s - first_s) / (last_s - first_s));
            json_put_number(&out, "seconds", frames[i].time_s);
        }
        if (!shares_intrinsics)
            put_intrinsics(&out, all, &views[i]);
        put_matrix(&out, &views[i], up);
        json_close(&out);
    }
    json_close(&out);
    json_close(&out);
    return json_finish(&out, text, error);
}

burnish_status burnish_transforms_save(burnish_context *context,
                                       const burnish_transforms *transforms, burnish_world_up up,
                                       const char *path, burnish_error *error)
{
    REQUIRE(context, transforms, path);
    const size_t count = transforms->count;
    if (!count || !transforms->frames || transforms->width < 1 || transforms->height < 1 ||
        !burnish_world_up_name((int)up))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s: needs a frame, a size and a known up axis",
                    path);
    camera_basis *views = ALLOC(camera_basis, count);
    bytes text;
    burnish_status status =
        views ? format_transforms(transforms, views, up, &text, error) : FAIL_MEMORY(error);
    free(views);
    TRY(AT(error, status, "%s", path));
    status = output_write_all(context, path, text.data, text.size, error);
    free(text.data);
    return status;
}

burnish_status burnish_transforms_save_memory(burnish_context *context,
                                              const burnish_transforms *transforms,
                                              burnish_world_up up, const char *name,
                                              burnish_files *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context);
    memory_fs fs;
    memory_fs_for_writing(context, &fs);
    return memory_fs_finish(&fs, burnish_transforms_save(&fs.context, transforms, up, name, error),
                            out);
}
