// A sun beyond a format's range keeps its flux, its direction and its shape.
#include <stdlib.h>
#include <string.h>

#include "base/geometry.h"
#include "export/pack/energy_clamp.h"
#include "support/check.h"

#define SIZE 64
#define LIMIT 100.0f

static double corner_area(double u, double v)
{
    return atan2(u * v, sqrt(1 + u * u + v * v));
}

// The texel's direction times its exact solid angle.
static dvec3 texel_vector(int index)
{
    const cube_face *face = &cube_faces[index / SIZE / SIZE];
    const int row = index / SIZE % SIZE;
    double half = 1.0 / SIZE, u = (2 * (index % SIZE) + 1) * half - 1, v = (2 * row + 1) * half - 1;
    double area = corner_area(u + half, v + half) - corner_area(u - half, v + half) -
                  corner_area(u + half, v - half) + corner_area(u - half, v - half);
    affine frame = {DVEC3(face->right), DVEC3(face->down), .z = DVEC3(face->normal)};
    return dvec3_scale(dvec3_normalize(affine_vector(&frame, (dvec3){u, v, 1})), area);
}

// Clamps one hot texel of a dark cube.
static burnish_status clamp_hot_texel(int channel, int index, float value, cube *map)
{
    CHECK(cube_create(SIZE, map));
    memset(map->planes[0], 0, 3 * cube_texels(SIZE) * sizeof(float));
    const size_t count = cube_band_texels(SIZE);
    float peaks[6 * SIZE / CUBE_BAND_ROWS] = {0};
    map->planes[channel][index] = peaks[index / count] = value;
    clamped_cube out;
    burnish_status status =
        cube_clamp_energy(test_context()->isa, map, peaks, LIMIT, &out, &test_error);
    for (size_t band = 0; band < cube_band_count(SIZE); band++)
        for (int i = 0; i < 3 && out.has_band[band]; i++)
            memcpy(map->planes[i] + band * count, out.map.planes[i] + band * count,
                   count * sizeof(float));
    cube_destroy(&out.map);
    return status;
}

static void check_hot_texel(int index, float value)
{
    cube map;
    CHECK_OK(clamp_hot_texel(1, index, value, &map));
    const dvec3 sun = dvec3_normalize(texel_vector(index));
    const double expected = value * dvec3_length(texel_vector(index));
    const double radius = acos(1 - expected / LIMIT / (2 * M_PI)), texel = 2.0 / SIZE;
    double flux = 0;
    dvec3 moment = {0};
    for (int i = 0; i < (int)cube_texels(SIZE); i++) {
        double light = map.planes[1][i];
        double angle =
            atan2(dvec3_length(dvec3_cross(texel_vector(i), sun)), dvec3_dot(texel_vector(i), sun));
        CHECK(light <= LIMIT && map.planes[0][i] == 0 && map.planes[2][i] == 0);
        // The rim is the last shell, 1.1 texels thick, and a texel counts by its center.
        CHECK(angle > radius - 1.5 * texel || light == LIMIT);
        CHECK(angle < radius + 1.5 * texel || light == 0);
        flux += light * dvec3_length(texel_vector(i));
        moment = dvec3_add(moment, dvec3_scale(texel_vector(i), light));
    }
    // The clamp takes a texel's solid angle at its center, which is off by up to 1 / SIZE^2.
    CHECK_NEAR(flux / expected, 1, 2e-4);
    // A rim that is partly filled moves the centroid, but not out of the sun's own texel.
    CHECK_NEAR(dvec3_length(dvec3_sub(dvec3_normalize(moment), sun)), 0, 0.25 * texel);
    cube_destroy(&map);
}

TEST(the_excess_fills_a_disk_in_a_face_on_an_edge_and_at_a_corner)
{
    const int ranges[] = {SIZE * SIZE / 2 + SIZE / 2, SIZE * SIZE + 20, 3 * SIZE * SIZE - 1};
    for (int i = 0; i < 3; i++) {
        check_hot_texel(ranges[i], 1.5f * LIMIT);
        check_hot_texel(ranges[i], 12 * LIMIT);
        check_hot_texel(ranges[i], 900 * LIMIT);
    }
}

TEST(more_light_than_the_sphere_holds_is_refused)
{
    cube map;
    CHECK(clamp_hot_texel(2, 77, 1e6f * LIMIT, &map) == BURNISH_ERROR_LIMIT);
    cube_destroy(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_excess_fills_a_disk_in_a_face_on_an_edge_and_at_a_corner),
        cmocka_unit_test(more_light_than_the_sphere_holds_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
