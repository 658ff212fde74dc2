// A bake's preview sheet: its cube maps unfolded, above the material chart.
#include <math.h>

#include "base/error.h"
#include "burnish/burnish.h"
#include "image/image.h"

#define FACE_PIXELS 112
#define COLUMNS 3
#define CELL_WIDTH 4.25f // In faces: a cross and its margin.
#define CELL_HEIGHT 3.25f
#define MARGIN 0.125f
#define CHART_PIXELS 640
#define CHART_FOV_RAD 0.15 // A narrow view keeps the outer spheres round.

// The maps go through the renderer, on one large triangle, so that they are tone-mapped as the
// chart is. A face is one meter across, and the sheet's top left corner is at the origin.
typedef struct crosses {
    burnish_cube maps[BURNISH_MAX_LEVELS + 1];
    int count;
} crosses;

static const burnish_cube *find_texel(const crosses *sheet, float x, float y, size_t *texel)
{
    static const int faces[3][4] = {{-1, 2, -1, -1}, {1, 4, 0, 5}, {-1, 3, -1, -1}};
    int cell = (int)(y / CELL_HEIGHT) * COLUMNS + (int)(x / CELL_WIDTH);
    x = fmodf(x, CELL_WIDTH) - MARGIN;
    y = fmodf(y, CELL_HEIGHT) - MARGIN;
    if (x < 0 || y < 0 || x >= 4 || y >= 3 || cell >= sheet->count || faces[(int)y][(int)x] < 0)
        return NULL;
    size_t size = (size_t)sheet->maps[cell].size;
    *texel = (faces[(int)y][(int)x] * size + (size_t)(y * size) % size) * size +
             (size_t)(x * size) % size;
    return &sheet->maps[cell];
}

static void shade_crosses(void *user, const burnish_fragments *in,
                          float color[3][BURNISH_FRAGMENT_BATCH])
{
    for (int i = 0; i < in->count; i++) {
        size_t texel = 0;
        const burnish_cube *map = find_texel(user, in->position[0][i], -in->position[1][i], &texel);
        for (int channel = 0; channel < 3; channel++)
            color[channel][i] = map ? map->planes[channel][texel] : 0;
    }
}

static burnish_status draw_crosses(burnish_context *context, crosses *maps,
                                   const burnish_image *target, burnish_error *error)
{
    const float width = (float)target->width / FACE_PIXELS;
    const float height = (float)target->height / FACE_PIXELS;
    const float corners[] = {-1, 1, 0, -1, -3 * height, 0, 3 * width, 1, 0};
    const burnish_mesh_desc triangle = {.vertex_count = 3, .positions = corners};
    const burnish_render_desc desc = {
        .camera = {.eye = {width / 2, -height / 2, 1},
                   .target = {width / 2, -height / 2, 0},
                   .ortho_height = height},
        .shader = shade_crosses,
        .shader_user = maps,
    };
    burnish_scene *scene;
    int mesh;
    burnish_status status = burnish_scene_create(&scene, error);
    if (status == BURNISH_OK)
        status = burnish_scene_add_mesh(context, scene, &triangle, &mesh, error);
    if (status == BURNISH_OK)
        status = burnish_scene_add_instance(scene, mesh, NULL, error);
    if (status == BURNISH_OK)
        status = burnish_render(context, scene, &desc, target, error);
    burnish_scene_destroy(scene);
    return status;
}

static burnish_status draw_chart(burnish_context *context, const burnish_ibl *ibl,
                                 const burnish_image *target, burnish_error *error)
{
    burnish_render_desc desc = {.ibl = ibl, .background = BURNISH_BACKGROUND_COLOR};
    const burnish_frame_desc front = {.phi_rad = M_PI / 2,
                                      .fov_y_rad = CHART_FOV_RAD,
                                      .aspect = (double)target->width / target->height};
    burnish_scene *chart;
    burnish_status status = burnish_scene_chart(context, &chart, error);
    if (status == BURNISH_OK)
        status = burnish_scene_frame(context, chart, &front, &desc.camera, error);
    if (status == BURNISH_OK)
        status = burnish_render(context, chart, &desc, target, error);
    burnish_scene_destroy(chart);
    return status;
}

burnish_status burnish_ibl_preview(burnish_context *context, const burnish_ibl *ibl,
                                   burnish_image *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, ibl);
    burnish_ibl_maps baked;
    burnish_ibl_get_maps(ibl, &baked);
    crosses maps = {.count = baked.level_count + 1};
    for (int i = 0; i < maps.count; i++)
        maps.maps[i] = i < baked.level_count ? baked.specular[i] : baked.irradiance;

    int split = DIVIDE_UP(maps.count, COLUMNS) * (int)(CELL_HEIGHT * FACE_PIXELS);
    TRY(burnish_image_create(COLUMNS * (int)(CELL_WIDTH * FACE_PIXELS), split + CHART_PIXELS,
                             BURNISH_PIXELS_RGBA8, out, error));
    burnish_image top = image_rows(out, 0, split), bottom = image_rows(out, split, CHART_PIXELS);
    burnish_status status = draw_crosses(context, &maps, &top, error);
    if (status == BURNISH_OK)
        status = draw_chart(context, ibl, &bottom, error);
    if (status != BURNISH_OK)
        burnish_image_destroy(out);
    return status;
}
