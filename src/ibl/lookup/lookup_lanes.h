// The lookups of shading/lookups.h on the CPU: the BRDF table, and filtered reads of cube maps.
#ifndef IBL_LOOKUP_LOOKUP_LANES_H
#define IBL_LOOKUP_LOOKUP_LANES_H

#include "base/lanes/memory.h"
#include "ibl/lookup/lookup.h"
#include "ibl/lut.h"
#include "shading/prelude_lanes.h"

#include "ibl/lookup/addressing.h"
#include "shading/lookups.h"

typedef struct grid_cell {
    ints node;
    real across, down;
} grid_cell;

SHADING grid_cell grid_cell_at(real n_dot_v, real roughness)
{
    const float last = LUT_GRID_SIZE - 1;
    vec2 at = lut_grid_position(n_dot_v, roughness, last);
    ints column = lanes_truncate(min(at.x, last - 1)), row = lanes_truncate(min(at.y, last - 1));
    return (grid_cell){row * LUT_GRID_SIZE + column, at.x - lanes_to_real(column),
                       at.y - lanes_to_real(row)};
}

SHADING real grid_value(const float *grid, real n_dot_v, real roughness)
{
    grid_cell cell = grid_cell_at(n_dot_v, roughness);
    real4 rows[2];
    lanes_gather4_rows(grid, cell.node, LUT_GRID_SIZE, rows);
    return mix(mix(rows[0].x, rows[0].y, cell.across), mix(rows[1].x, rows[1].y, cell.across),
               cell.down);
}

SHADING vec2 specular_albedo(terms model, real n_dot_v, real roughness)
{
    grid_cell cell = grid_cell_at(n_dot_v, roughness);
    real4 rows[2];
    lanes_gather4_rows(lut_precomputed.tables.specular[model.visibility][model.fresnel],
                       cell.node << 1, 2 * LUT_GRID_SIZE, rows);
    real4 top = rows[0], bottom = rows[1];
    return vec2(
        mix(mix(top.x, top.z, cell.across), mix(bottom.x, bottom.z, cell.across), cell.down),
        mix(mix(top.y, top.w, cell.across), mix(bottom.y, bottom.w, cell.across), cell.down));
}

SHADING real diffuse_albedo(terms model, real n_dot_v, real roughness)
{
    return grid_value(lut_diffuse_grid(model), n_dot_v, roughness);
}

SHADING real sheen_albedo(real n_dot_v, real roughness)
{
    return grid_value(lut_precomputed.tables.sheen, n_dot_v, roughness);
}

SHADING vec3 unpack_texel(real first, real second)
{
    ints low = (ints)first, high = (ints)second;
    return vec3((real)(low & ~TEXEL_LOW_BITS), (real)(high & ~TEXEL_LOW_BITS),
                (real)((ints)((uints)low << 21) | (high & TEXEL_LOW_BITS) << 10));
}

// A bilinear footprint: the top left of the four texels around a point, and the point's weights.
typedef struct cubemap_footprint {
    ints word, pitch;
    real across, down;
} cubemap_footprint;

SHADING cubemap_footprint cubemap_footprint_at(const packed_cubemap *chain, cube_coords at,
                                               ints level)
{
    ints size = INTS(chain->size) >> level, pitch = size + 2;
    real side = lanes_to_real(size), x = at.u * side + 0.5f, y = at.v * side + 0.5f;
    real column = floor(x), row = floor(y);
    ints texel = (ints)lanes_lookup16(chain->level_start, level) +
                 lanes_truncate(at.face * (side + 2.0f) + row) * pitch + lanes_truncate(column);
    return (cubemap_footprint){texel << 1, pitch << 1, x - column, y - row};
}

SHADING vec3 cubemap_blend(const cubemap_footprint *cell, real4 top, real4 bottom)
{
    return mix3(
        mix3(unpack_texel(top.x, top.y), unpack_texel(top.z, top.w), cell->across),
        mix3(unpack_texel(bottom.x, bottom.y), unpack_texel(bottom.z, bottom.w), cell->across),
        cell->down);
}

SHADING vec3 base_level_fetch(const packed_cubemap *chain, const cubemap_footprint *cell)
{
    real4 rows[2];
    lanes_gather4_rows(chain->words, cell->word, 2 * ((size_t)chain->size + 2), rows);
    return cubemap_blend(cell, rows[0], rows[1]);
}

// The addresses of a trilinear lookup, before its texels are fetched.
typedef struct cubemap_lookup {
    cubemap_footprint cells[2]; // The finer first.
    real blend;
} cubemap_lookup;

SHADING void cubemap_address(const packed_cubemap *chain, vec3 direction, real level,
                             cubemap_lookup *out)
{
    cube_coords at = cube_coords_of(direction);
    level = clamp(level, 0.0f, (float)(chain->level_count - 1));
    ints finer = lanes_truncate(level);
    out->blend = level - lanes_to_real(finer);
    out->cells[0] = cubemap_footprint_at(chain, at, finer);
    out->cells[1] = cubemap_footprint_at(chain, at, finer - (out->blend > 0.0f));
}

SHADING vec3 read_cell(const packed_cubemap *chain, const cubemap_footprint *cell)
{
    SPILL_INDICES(top, cell->word);
    SPILL_INDICES(bottom, cell->word + cell->pitch);
    return cubemap_blend(cell, lanes_gather4_at(chain->words, top.at),
                         lanes_gather4_at(chain->words, bottom.at));
}

SHADING vec3 cubemap_fetch(const packed_cubemap *chain, const cubemap_lookup *lookup)
{
    vec3 value = read_cell(chain, &lookup->cells[0]);
    return any(lookup->blend > 0.0f)
               ? mix3(value, read_cell(chain, &lookup->cells[1]), lookup->blend)
               : value;
}

// Not inlined: it is large, and is needed in many places.
__attribute__((noinline, unused)) static vec3 cubemap_sample_lod(const packed_cubemap *chain,
                                                                 real x, real y, real z, real level)
{
    cubemap_lookup lookup;
    cubemap_address(chain, vec3(x, y, z), level, &lookup);
    return cubemap_fetch(chain, &lookup);
}

SHADING vec3 world_to_environment(environment sky, vec3 d)
{
    return rotate_y_inverse(d, sky->rotation_cos, sky->rotation_sin);
}

SHADING real prefiltered_level(const lookup_maps *maps, real roughness)
{
    real level = REAL(0.0f);
    for (int step = 0; step + 1 < maps->specular.level_count; step++)
        level += mip_blend_weight(roughness, maps->step_start[step], maps->step_rate[step]);
    return level;
}

SHADING vec3 prefiltered_radiance(environment sky, vec3 direction, real roughness)
{
    vec3 d = world_to_environment(sky, direction);
    return cubemap_sample_lod(&sky->maps->specular, d.x, d.y, d.z,
                              prefiltered_level(sky->maps, roughness));
}

SHADING cubemap_footprint base_level_footprint(environment sky, const packed_cubemap *chain,
                                               vec3 direction)
{
    return cubemap_footprint_at(chain, cube_coords_of(world_to_environment(sky, direction)),
                                INTS(0));
}

SHADING vec3 base_level_radiance(environment sky, const packed_cubemap *chain, vec3 direction)
{
    cubemap_footprint cell = base_level_footprint(sky, chain, direction);
    return base_level_fetch(chain, &cell);
}

SHADING vec3 background_radiance(environment sky, vec3 direction)
{
    return base_level_radiance(sky, &sky->maps->background, direction);
}

SHADING vec3 irradiance_over_pi(environment sky, vec3 n)
{
    if (!sky->use_harmonics)
        return base_level_radiance(sky, &sky->maps->irradiance, n);
    vec3 d = normalized(world_to_environment(sky, n)), sum = BLACK;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++)
        sum = add_scaled(sum, splat3(sky->maps->harmonics[i]), harmonic(d, i));
    return vec3(max(sum.x, 0.0f), max(sum.y, 0.0f), max(sum.z, 0.0f));
}

SHADING vec3 radiance_over(environment sky, vec3 direction, real solid_angle)
{
    vec3 d = world_to_environment(sky, direction);
    real level = mip_level_for_solid_angle(d, solid_angle, (float)sky->radiance->size);
    return cubemap_sample_lod(sky->radiance, d.x, d.y, d.z, level);
}

SHADING int sky_sample_count(environment sky)
{
    return sky->point_count;
}

SHADING sky_sample sky_sample_at(environment sky, int index)
{
    return (sky_sample){splat3(sky->points[index].direction), splat3(sky->points[index].radiance)};
}

SHADING float sky_density(environment sky)
{
    return sky->point_density;
}

#endif
