// The bake that a name stands for: a baked folder, or an environment that is baked on the spot.
#include "export/folder.h"

#define WHITE_FACE_SIZE 32 // The built-in white environment has no detail to keep.

burnish_status burnish_ibl_open(burnish_context *context, const char *name,
                                const burnish_ibl_open_desc *desc, burnish_ibl **out,
                                burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, name);
    if (strcmp(name, "none") == 0)
        return BURNISH_OK;
    if (folder_is_bake(context, name))
        return burnish_ibl_load(context, name, out, error);

    const burnish_ibl_open_desc options = desc ? *desc : (burnish_ibl_open_desc){0};
    burnish_environment *environment;
    TRY(burnish_environment_open(context, name, &options.environment, &environment, error));
    const burnish_bake_desc bake = {
        .face_size = strcmp(name, "white") == 0 ? WHITE_FACE_SIZE : 0,
        .skybox_size = burnish_environment_background_size(environment, options.background_height,
                                                           options.background_fov_y_rad),
    };
    burnish_status status = burnish_ibl_bake(context, environment, &bake, out, error);
    burnish_environment_destroy(environment);
    return status;
}
