// Integrates one row of the BRDF table.
#include "ibl/lut.h"
#include "base/lanes/memory.h"
#include "shading/prelude_lanes.h"

#include "shading/bsdf/albedo.h"

#define POINTS 2048

static real4 integrate(terms model, int lobes, real n_dot_v, real roughness)
{
    vec3 v = view_at(max(n_dot_v, MIN_N_DOT_V));
    vec2 alpha = vec2(alpha_of(roughness), alpha_of(roughness));
    real4 sum = {0};
    for (int index = 0; index < POINTS; index++) {
        vec3 u = quadrature_point(index, POINTS);
        if (lobes & LUT_SPECULAR) {
            vec2 term = specular_albedo_term(model, v, alpha, u);
            sum.x += term.x;
            sum.y += term.y;
        }
        if (lobes & LUT_SHEEN)
            sum.z += sheen_albedo_term(v, roughness, u);
        if (lobes & LUT_DIFFUSE)
            sum.w += diffuse_albedo_term(model, v, roughness, u);
    }
    return sum;
}

void KERNEL(lut_row)(terms model, int lobes, bool is_grid, int size, int y, lut_texel *row)
{
    float offset = is_grid ? 0.0f : 0.5f, span = (float)(is_grid ? size - 1 : size);
    for (int x = 0; x < size; x += LANES) {
        real u = (lanes_to_real(lanes_index() + x) + offset) / span;
        lanes_store4(row + x, integrate(model, lobes, is_grid ? u * u : u,
                                        REAL(((float)y + offset) / span)));
    }
}
