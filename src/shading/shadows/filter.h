// Percentage-closer soft shadows (PCSS, Fernando 2005), with both loops precomputed. The blocker
// search is one lookup in a grid of silhouette depths, and percentage-closer filtering (PCF) reads
// the level of a pyramid whose texels are as wide as the penumbra.
#ifndef SHADING_SHADOWS_FILTER_H
#define SHADING_SHADOWS_FILTER_H

#include "shading/shadows/lookups.h"
#include "shading/shadows/receiver.h"

// The shadow bias, against acne: a normal offset and a slope-scaled depth bias.
// A surface's slope is taken to be no steeper than at this cosine to the light.
#define MIN_FACING 0.01f
// A receiver is moved this many texels off its surface, out of the creases that it lies in.
#define NORMAL_OFFSET 0.2f
// A blocker counts in full once it is this many texels above the receiver's plane. Unlike a step, a
// ramp gives the same image however a processor rounds.
#define DEPTH_RAMP 0.5f
// A layer's depth is the mean of a part of its texel, so on a slope it may be that of a point this
// many texels from the middle. The minimum bias, in ramps, is for rounding.
#define SLOPE_BIAS 0.35f
#define MIN_BIAS 0.1f
// A light's radius is at most this fraction of its height over a surface. A filter that dipped
// below the surface would look under what stands on it.
#define MAX_FILTER_SLOPE 0.5f

// A receiver's shadow coordinate in one map, with its receiver-plane depth bias.
STRUCT(shadow_coord)
{
    real x, y; // From the top left.
    real depth;
    real rate;   // Times a depth, this gives ramps.
    vec2 slope;  // Of its plane, in ramps to a texel.
    real bias;   // In ramps.
    real facing; // The cosine between its plane's normal and the light.
    real margin; // How far above it a blocker must be.
};

SHADING shadow_coord shadow_coord_in(shadow_map map, receiver r)
{
    vec3 p = sub(r.position, map.origin);
    vec3 n = vec3(dot(r.geometric_normal, map.right), dot(r.geometric_normal, map.down),
                  dot(r.geometric_normal, map.back));
    p = vec3(dot(p, map.right), dot(p, map.down), dot(p, map.back));
    real facing = n.z, texel_size = 1.0f / map.focal;
    if (map.is_perspective) {
        facing = dot(n, p) / min(p.z, -TINY);
        texel_size *= abs(p.z);
    }
    // Flat triangles would shade each other where the light grazes a smooth surface (Hanika 2021).
    p = add_scaled(
        p, n, NORMAL_OFFSET * texel_size + r.terminator_offset * saturate(1.0f - 2.0f * facing));

    shadow_coord at;
    real zoom = map.focal;
    at.depth = p.z * map.focal;
    at.rate = REAL(1.0f / DEPTH_RAMP);
    if (map.is_perspective) {
        real nearness = 1.0f / max(-p.z, 1e-9f);
        zoom *= nearness;
        p.x = select(p.z < 0.0f, p.x, 1.0f); // What is behind the light falls far outside.
        at.depth = map.depth_scale * nearness - map.depth_offset;
        at.rate *= max(-p.z, 1e-9f) * map.focal / map.depth_scale;
    }
    at.x = p.x * zoom + 0.5f * map.side;
    at.y = p.y * zoom + 0.5f * map.side;
    real steepness = (1.0f / DEPTH_RAMP) /
                     select(facing < 0.0f, max(-facing, MIN_FACING), -max(facing, MIN_FACING));
    at.slope = vec2(n.x * steepness, n.y * steepness);
    at.bias = SLOPE_BIAS * (abs(at.slope.x) + abs(at.slope.y)) + MIN_BIAS;
    at.facing = abs(facing);
    at.margin = REAL(0.0f);
    return at;
}

STRUCT(occlusion_sum)
{
    real occlusion;
    real depth; // Times the occlusion.
};

// `level` is the depth above which a layer begins to count, times `rate`.
SHADING occlusion_sum add_texel(occlusion_sum sum, shadow_texel texel, real weight, real level,
                                real rate)
{
    real near_opacity = texel.near_opacity * saturate(texel.near_depth * rate - level);
    real far_opacity = texel.far_opacity * saturate(texel.far_depth * rate - level);
    sum.occlusion += weight * (near_opacity + far_opacity);
    sum.depth += weight * (near_opacity * texel.near_depth + far_opacity * texel.far_depth);
    return sum;
}

// Two neighboring columns or rows. Beyond a map's side there is nothing, unless the map is partial.
STRUCT(texel_span)
{
    real first;
    vec2 weights;
    vec2 rises; // Of the receiver's plane, if it goes up by `slope` in a texel.
};

SHADING texel_span span_around(shadow_map map, real side, real at, real shift, real slope)
{
    real center = map.is_partial ? clamp(at + shift, 0.0f, side - 1.0f) : at + shift;
    texel_span span;
    span.first = clamp(floor(center), 0.0f, side - 2.0f);
    real past = center - span.first, rise = (span.first - at) * slope;
    span.weights = vec2(max(1.0f - abs(past), 0.0f), max(1.0f - abs(past - 1.0f), 0.0f));
    span.rises = vec2(rise, rise + slope);
    return span;
}

// Filters the level that is `level_scale` times as wide as the finest, at `shift` from the shadow
// coordinate.
SHADING occlusion_sum filter_level(shadow_set set, shadow_map map, shadow_coord at, vec2 shift,
                                   real level_scale)
{
    real side = map.side * level_scale, rate = at.rate * level_scale;
    texel_span x =
        span_around(map, side, at.x * level_scale - 0.5f, shift.x * level_scale, at.slope.x);
    texel_span y =
        span_around(map, side, at.y * level_scale - 0.5f, shift.y * level_scale, at.slope.y);
    shadow_quad quad = shadow_texels(set, map.texels, side, x.first, y.first);
    // The receiver's plane may only raise the level: where the plane falls, the surface may not.
    real base = at.depth * rate + at.bias, min_level = max(base, (at.depth + at.margin) * rate);
    vec2 row = vec2(base + y.rises.x, base + y.rises.y);
    occlusion_sum upper, lower;
    upper.occlusion = upper.depth = lower.occlusion = lower.depth = REAL(0.0f);
    upper = add_texel(upper, quad.top_left, x.weights.x, max(row.x + x.rises.x, min_level), rate);
    upper = add_texel(upper, quad.top_right, x.weights.y, max(row.x + x.rises.y, min_level), rate);
    lower =
        add_texel(lower, quad.bottom_left, x.weights.x, max(row.y + x.rises.x, min_level), rate);
    lower =
        add_texel(lower, quad.bottom_right, x.weights.y, max(row.y + x.rises.y, min_level), rate);
    upper.occlusion =
        (upper.occlusion * y.weights.x + lower.occlusion * y.weights.y) * (1.0f / FULL_OPACITY);
    upper.depth = (upper.depth * y.weights.x + lower.depth * y.weights.y) * (1.0f / FULL_OPACITY);
    return upper;
}

// Blends the two levels whose texels are nearest to `width`, which is at least 1.
SHADING real filter_between(shadow_set set, shadow_map map, shadow_coord at, vec2 shift, real width)
{
    real level_scale = inverse_power_of_two(min(width, 0.49f * map.side));
    return mix(filter_level(set, map, at, shift, level_scale).occlusion,
               filter_level(set, map, at, shift, 0.5f * level_scale).occlusion,
               min(width * level_scale - 1.0f, 1.0f));
}

SHADING vec2 turned_by(vec2 v, float cosine, float sine)
{
    return vec2(v.x * cosine - v.y * sine, v.x * sine + v.y * cosine);
}

// One tap spreads as much as a disc whose radius is the width of its texels. Several narrower ones
// hide those texels. They stand in rings of three, so that together they are centered and round.
SHADING real filter_disc(shadow_set set, shadow_map map, shadow_coord at, real radius, int taps)
{
    const float tap_width = 0.4f; // Of the radius.
    real width = max(radius * tap_width, 1.0f), sum = REAL(0.0f);
    vec2 arm = vec2(sqrt(max(square(radius) - square(width), 0.0f) / to_float(taps)), 0.0f);
    for (int tap = 0; tap < taps; tap++) {
        real reach = sqrt(to_float(tap - tap % 3) + 1.5f);
        sum += filter_between(set, map, at, vec2(arm.x * reach, arm.y * reach), width);
        // A third of a turn, or a third of the golden angle to the next ring.
        arm = tap % 3 < 2 ? turned_by(arm, -0.5f, 0.8660254f)
                          : turned_by(arm, 0.6967214f, 0.7173418f);
    }
    return sum / to_float(taps);
}

// The result of the blocker search: the hard shadow, and how far away its edge is cast from.
STRUCT(blocker_search)
{
    occlusion_sum hard;
    real blocker_distance; // From the receiver up to the nearest silhouette.
};

SHADING blocker_search search_blockers(shadow_set set, shadow_map map, shadow_coord at)
{
    blocker_search search;
    search.blocker_distance =
        silhouette_depth(set, map.silhouettes, 0.5f * map.side, 0.5f * at.x, 0.5f * at.y) -
        at.depth;
    search.hard = filter_level(set, map, at, vec2(0.0f, 0.0f), REAL(1.0f));
    return search;
}

SHADING real pcss_occlusion(shadow_set set, shadow_map map, shadow_coord at, blocker_search search,
                            int taps, mask is_wanted)
{
    occlusion_sum hard = search.hard;
    real blocker_distance = search.blocker_distance;
    real softness = min(map.softness, at.facing * at.rate * (DEPTH_RAMP * MAX_FILTER_SLOPE));
    if (!any(both(is_wanted, blocker_distance * softness > 1.0f)))
        return hard.occlusion;
    // A blocker straight towards the light may be nearer than any silhouette, and must not leak
    // light.
    real certainty = saturate(4.0f * hard.occlusion);
    blocker_distance =
        mix(blocker_distance,
            min(blocker_distance, hard.depth / max(hard.occlusion, TINY) - at.depth), certainty);
    real radius = max(blocker_distance * softness, 1.0f);
    // A wall beside a lit point is inside the filter, but is not between it and the light.
    at.margin = (1.0f - certainty) *
                min(0.4f * blocker_distance, (radius - 1.0f) * (2.0f / DEPTH_RAMP) / at.rate);
    real soft = taps == 1 ? filter_between(set, map, at, vec2(0.0f, 0.0f), radius)
                          : filter_disc(set, map, at, radius, taps);
    return select(radius > 1.0f, soft, hard.occlusion);
}

// The distance from a map's center, along the farther axis.
SHADING real distance_in(shadow_map map, shadow_coord at)
{
    return max(abs(at.x - 0.5f * map.side), abs(at.y - 0.5f * map.side));
}

// The occluded fraction of a light, and the same for the light's center alone.
STRUCT(shadow)
{
    real occlusion, middle;
};

// It is 0 where it is not wanted.
SHADING shadow light_shadow(shadow_set set, shadow_light light, receiver r, mask is_wanted)
{
    shadow result;
    result.occlusion = result.middle = REAL(0.0f);
    real remaining = select(is_wanted, 1.0f, 0.0f);
    for (int index = light.first_map; index < light.end_map && any(remaining > 0.0f); index++) {
        shadow_map map = shadow_map_at(set, index);
        shadow_coord at = shadow_coord_in(map, r);
        mask is_inside = both(remaining > 0.0f, distance_in(map, at) <= map.reach);
        if (!any(is_inside))
            continue;
        blocker_search search = search_blockers(set, map, at);
        result.occlusion =
            select(is_inside, pcss_occlusion(set, map, at, search, light.taps, is_inside),
                   result.occlusion);
        result.middle = select(is_inside, search.hard.occlusion, result.middle);
        remaining = select(is_inside, 0.0f, remaining);
    }
    return result;
}

#endif
