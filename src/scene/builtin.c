// The built-in ball, and the material chart that is made of it.
#include <stdlib.h>
#include <string.h>

#include "scene/material.h"
#include "scene/scene.h"

// Bands from pole to pole. With these, a ball that fills 2048 pixels, or a chart that is 4096 wide,
// deviates from a circle by about a fifth of a pixel.
#define BALL_BANDS 80
#define CHART_BANDS 40

#define CHART_COLUMNS 7
#define CHART_ROWS 3
#define CHART_SPACING 2.2
#define CHART_MIN_ROUGHNESS 0.05f

static void fill_sphere(int bands, float *positions, float *tangents, float *uvs, uint32_t *indices)
{
    int slices = 2 * bands;
    for (int row = 0; row <= bands; row++)
        for (int column = 0; column <= slices; column++) {
            // The seam is at the back. Its two sides, and each pole's vertices, must be equal.
            double down = M_PI * row / bands, around = M_PI * (column % slices) / bands - M_PI;
            double ring = row % bands ? sin(down) : 0;
            dvec3_store_floats((dvec3){ring * sin(around), cos(down), ring * cos(around)},
                               positions);
            dvec3_store_floats((dvec3){cos(around), 0, -sin(around)}, tangents);
            tangents[3] = 1;
            uvs[0] = (float)column / (float)bands - 0.5f;
            uvs[1] = (float)row / (float)bands;
            positions += 3, tangents += 4, uvs += 2;
        }
    for (int row = 0; row < bands; row++)
        for (int column = 0; column < slices; column++) {
            uint32_t top = (uint32_t)(row * (slices + 1) + column), bottom = top + slices + 1;
            if (row > 0)
                *indices++ = top, *indices++ = bottom + 1, *indices++ = top + 1;
            if (row < bands - 1)
                *indices++ = top, *indices++ = bottom, *indices++ = bottom + 1;
        }
}

static burnish_status add_sphere(burnish_context *context, burnish_scene *scene, int bands,
                                 int material, int *id, burnish_error *error)
{
    size_t count = (size_t)(bands + 1) * (2 * bands + 1);
    size_t index_count = (size_t)12 * bands * (bands - 1);
    float *values = ALLOC(float, 9 * count);
    uint32_t *indices = ALLOC(uint32_t, index_count);
    burnish_status status = values && indices ? BURNISH_OK : FAIL_MEMORY(error);
    if (status == BURNISH_OK) {
        float *tangents = values + 3 * count, *uvs = tangents + 4 * count;
        fill_sphere(bands, values, tangents, uvs, indices);
        burnish_mesh_desc desc = {.vertex_count = count,
                                  .positions = values,
                                  .normals = values,
                                  .tangents = tangents,
                                  .uvs = {uvs},
                                  .indices = indices,
                                  .index_count = index_count,
                                  .material = material};
        status = burnish_scene_add_mesh(context, scene, &desc, id, error);
    }
    free(values);
    free(indices);
    return status;
}

burnish_status burnish_scene_add_ball(burnish_context *context, burnish_scene *scene, int material,
                                      burnish_error *error)
{
    REQUIRE(context, scene);
    int id;
    TRY(add_sphere(context, scene, BALL_BANDS, material, &id, error));
    warn_of_missing_uvs(context, scene, (size_t)id - 1, "the ball");
    return burnish_scene_add_instance(scene, id, NULL, error);
}

static burnish_status add_chart_cell(burnish_context *context, burnish_scene *scene, int row,
                                     int column, burnish_error *error)
{
    static const struct {
        float albedo[3], f0[3];
    } rows[CHART_ROWS] = {
        {{0.47f, 0.78f, 0.73f}, {0.04f, 0.04f, 0.04f}},
        {{0.86f, 0.176f, 0}, {0.24f, 0.24f, 0.24f}},
        {{0.01f, 0.01f, 0.01f}, {1, 0.86f, 0.56f}},
    };
    burnish_material material = burnish_material_default();
    material.workflow = BURNISH_WORKFLOW_ALBEDO_F0;
    memcpy(material.base_color, rows[row].albedo, sizeof rows[row].albedo);
    memcpy(material.f0, rows[row].f0, sizeof rows[row].f0);
    float across = (float)column / (CHART_COLUMNS - 1);
    material.roughness = CHART_MIN_ROUGHNESS * (1 - across) + across;
    int material_id, mesh_id;
    TRY(burnish_scene_add_material(scene, &material, &material_id, error));

    if (scene->meshes.count == 0) {
        TRY(add_sphere(context, scene, CHART_BANDS, material_id, &mesh_id, error));
    } else {
        mesh twin = scene->meshes.items[0];
        twin.material = (uint32_t)material_id;
        twin.owner_id = 1;
        if (!ARRAY_PUSH(scene->meshes, twin))
            return FAIL_MEMORY(error);
        mesh_id = (int)scene->meshes.count;
    }
    double x = (column - (CHART_COLUMNS - 1) / 2.0) * CHART_SPACING;
    double y = ((CHART_ROWS - 1) / 2.0 - row) * CHART_SPACING;
    const double to_world[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1};
    return burnish_scene_add_instance(scene, mesh_id, to_world, error);
}

burnish_status burnish_scene_chart(burnish_context *context, burnish_scene **out,
                                   burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context);
    burnish_status status = burnish_scene_create(out, error);
    for (int cell = 0; status == BURNISH_OK && cell < CHART_ROWS * CHART_COLUMNS; cell++)
        status = add_chart_cell(context, *out, cell / CHART_COLUMNS, cell % CHART_COLUMNS, error);
    if (status == BURNISH_OK) {
        (*out)->is_chart = true;
    } else {
        burnish_scene_destroy(*out);
        *out = NULL;
    }
    return status;
}
