// Sphere, tube and rectangle lights, integrated around their silhouettes.
//
// Lambert's formula gives the integral of a cosine over a spherical polygon, and so the diffuse
// light. It gives the specular light too: stretched by 1 / alpha, GGX's visible normals are a
// cosine lobe about the stretched view. So the polygon is carried to half vectors, stretched and
// integrated, which gives the fraction of the lobe that meets the light. What is left of the BRDF,
// F G / G1, is smooth, and is taken at the mean direction. This is the idea of linearly transformed
// cosines (Heitz et al. 2016) in a space where it needs no fitted table.
#ifndef SHADING_LIGHTS_AREA_H
#define SHADING_LIGHTS_AREA_H

#include "shading/bsdf/lobes.h"
#include "shading/bsdf/samplers.h"
#include "shading/lights/punctual.h"

#define ROUND_CORNERS 12 // Stand for a circle; a tube's polygon has two more.

// A light as seen from a point, in a lobe's tangent space.
STRUCT(light_polygon)
{
    int type, corners;
    vec3 center, half_width, half_height;
    real radius;
    vec3 side; // For a round light, at right angles to the directions of both its ends.
};

// `mirror` is where the lobe points. A sphere's polygon turns with it, so that highlights are
// round.
SHADING light_polygon polygon_of(emitter source, vec3 position, basis frame, vec3 mirror)
{
    light_polygon shape;
    shape.type = source.type;
    shape.corners = source.type == LIGHT_RECTANGLE ? 4
                    : source.type == LIGHT_TUBE    ? ROUND_CORNERS + 2
                                                   : ROUND_CORNERS;
    shape.center = to_local(frame, sub(source.position, position));
    shape.half_width = to_local(frame, source.half_width);
    shape.half_height = to_local(frame, source.half_height);
    shape.radius = source.radius;
    shape.side = BLACK;
    if (source.type != LIGHT_RECTANGLE)
        shape.side = basis_around(normalized(shape.center),
                                  source.type == LIGHT_TUBE ? normalized(shape.half_width) : mirror)
                         .b;
    return shape;
}

// A tube is a sphere swept along a line. Its silhouette is an arc around each end, which stops
// where the planes that touch both ends meet it.
SHADING vec3 round_corner(light_polygon shape, int index)
{
    const float equal_area = 1.02333f; // sqrt(2 pi / (12 sin(2 pi / 12)))
    const int arc_corners = ROUND_CORNERS / 2 + 1;
    bool is_tube = shape.type == LIGHT_TUBE;
    float end = is_tube && index >= arc_corners ? -1.0f : 1.0f;
    vec3 outwards = scale(shape.half_width, end), side = scale(shape.side, end);
    vec3 offset = add(shape.center, outwards), axis = normalized(offset), along = cross(side, axis);
    real sine = min(shape.radius / max(norm(offset), TINY), 0.9999f); // Or we are inside it.
    real tangent = sine / sqrt(1.0f - square(sine));

    real turns = REAL((to_float(index) + 0.5f) / to_float(ROUND_CORNERS));
    if (is_tube) {
        real arc_cosine =
            clamp(tangent * dot(axis, outwards) / max(dot(along, outwards), TINY), -1.0f, 1.0f);
        real half_arc = atan2(sqrt(1.0f - square(arc_cosine)), arc_cosine) * (0.5f / PI);
        turns =
            half_arc * (2.0f * to_float(index % arc_corners) / to_float(arc_corners - 1) - 1.0f);
        // The first and last corners begin the straight sides, and belong on the true circle.
        if (index % arc_corners % (arc_corners - 1) == 0)
            tangent *= 1.0f / equal_area;
    }
    vec3 spoke = add_scaled(scale(along, cos_turns(turns)), side, sin_turns(turns));
    return normalized(add_scaled(axis, spoke, equal_area * tangent));
}

SHADING vec3 polygon_corner(light_polygon shape, int index)
{
    if (shape.type != LIGHT_RECTANGLE)
        return round_corner(shape, index);
    vec3 wide = scale(shape.half_width, index == 0 || index == 3 ? 1.0f : -1.0f);
    return normalized(
        add(add(shape.center, wide), scale(shape.half_height, index < 2 ? 1.0f : -1.0f)));
}

// One edge's term of Lambert's formula. Summed around a polygon, it is twice the integral of the
// direction over it. Crossing with the difference keeps the digits of a short edge.
SHADING vec3 edge_integral(vec3 a, vec3 b)
{
    vec3 normal = cross(a, sub(b, a));
    real sine = norm(normal);
    return scale(normal, atan2(sine, dot(a, b)) / max(sine, TINY));
}

SHADING vec3 stretched_half(ggx_lobe lobe, vec3 l)
{
    vec3 h = add(lobe.v, normalized(l));
    return normalized(
        vec3(h.x * lobe.alpha.y, h.y * lobe.alpha.x, h.z * lobe.alpha.x * lobe.alpha.y));
}

// A straight edge is curved among half vectors, so it is cut into `pieces` on each side of its
// nearest point to the mirror direction, which is where a sharp reflection sees it.
SHADING vec3 ggx_edge_integral(ggx_lobe lobe, vec3 a, vec3 b, int pieces)
{
    vec3 mirror = vec3(-lobe.v.x, -lobe.v.y, lobe.v.z), normal = cross(a, sub(b, a));
    real past_a = max(dot(cross(a, mirror), normal), 0.0f);
    real before_b = max(dot(cross(mirror, b), normal), 0.0f);
    vec3 nearest = normalized(mix3(a, b, past_a / max(past_a + before_b, TINY)));
    vec3 sum = BLACK, previous = stretched_half(lobe, a);
    for (int i = 1; i <= 2 * pieces; i++) {
        float t = to_float(i) / to_float(pieces);
        vec3 l = i < pieces ? mix3(a, nearest, REAL(t)) : mix3(b, nearest, REAL(2.0f - t));
        vec3 next = stretched_half(lobe, l);
        sum = add(sum, edge_integral(previous, next));
        previous = next;
    }
    return sum;
}

// Integrals of the direction over the part of a light that is above the surface.
STRUCT(polygon_integrals)
{
    vec3 cosine;    // Over l. Its z is the irradiance of a unit radiance.
    vec3 stretched; // Over the stretched half vector.
};

SHADING polygon_integrals integrate_polygon(emitter source, vec3 position, ggx_lobe lobe)
{
    light_polygon shape =
        polygon_of(source, position, lobe.frame, vec3(-lobe.v.x, -lobe.v.y, lobe.v.z));
    int pieces = shape.type == LIGHT_SPHERE ? 1 : 2;
    vec3 first = polygon_corner(shape, 0), a = first;
    vec3 cosine = BLACK, stretched = BLACK, setting = BLACK, rising = BLACK;
    // Each edge is clipped at the horizon. One more edge then runs along the horizon, to close the
    // polygon.
    for (int i = 1; i <= shape.corners + 1; i++) {
        vec3 from = setting, to = rising;
        if (i <= shape.corners) {
            vec3 b = i < shape.corners ? polygon_corner(shape, i) : first;
            vec3 crossing = normalized(add_scaled(scale(a, abs(b.z)), b, abs(a.z)));
            setting = select3(both(a.z >= 0.0f, b.z < 0.0f), crossing, setting);
            rising = select3(both(a.z < 0.0f, b.z >= 0.0f), crossing, rising);
            from = select3(a.z >= 0.0f, a, crossing);
            to = select3(b.z >= 0.0f, b, crossing);
            a = b;
        }
        vec3 span = sub(to, from);
        mask has_length = dot(span, span) > 0.0f;
        if (!any(has_length))
            continue;
        cosine = add(cosine, edge_integral(from, to));
        stretched =
            add(stretched, select3(has_length, ggx_edge_integral(lobe, from, to, pieces), BLACK));
    }
    // The polygon's winding depends on the frame, but both integrals must point up.
    polygon_integrals result;
    result.cosine = scale(cosine, select(cosine.z < 0.0f, -0.5f, 0.5f));
    result.stretched = scale(stretched, select(stretched.z < 0.0f, -0.5f, 0.5f));
    return result;
}

// A wide light's mean n.l is less than that of its mean direction. This tilts l to match, by the
// ratio for a cone of the same strength.
SHADING vec3 tilted_for_spread(vec3 l, polygon_integrals integrals)
{
    real z = max(l.z, 0.0f) *
             (0.5f + 0.5f * sqrt(saturate(1.0f - norm(integrals.cosine) * (1.0f / PI))));
    real level2 = square(l.x) + square(l.y);
    vec3 heading = select3(level2 > TINY, normalized(vec3(l.x, l.y, 0.0f)), vec3(1.0f, 0.0f, 0.0f));
    return add(scale(heading, sqrt(saturate(1.0f - square(z)))), vec3(0.0f, 0.0f, z));
}

SHADING vec3 evaluate_ggx_area(terms model, ggx_lobe lobe, polygon_integrals integrals)
{
    vec3 view = stretch_by_alpha(lobe.v, lobe.alpha),
         h = stretch_by_alpha(integrals.stretched, lobe.alpha);
    real covered = max(dot(view, integrals.stretched), 0.0f) * 2.0f / (PI * (1.0f + view.z));
    vec3 l = tilted_for_spread(reflect_about(lobe.v, h), integrals);
    real shadowing = g2_over_g1(model.visibility, lobe.v, l, lobe.alpha, true);
    return scale(fresnel(model.fresnel, lobe.f, dot(lobe.v, h)), covered * shadowing);
}

// How much of its radiance a light shows to a point: a rectangle shines one way.
SHADING real area_attenuation(emitter source, vec3 position)
{
    vec3 offset = sub(position, source.position);
    real window = range_window(source, dot(offset, offset));
    return source.type == LIGHT_RECTANGLE
               ? select(dot(offset, source.direction) > 0.0f, window, 0.0f)
               : window;
}

// The reflected light for a unit radiance. The three passes are the front, the coat and the back.
SHADING reflected_light evaluate_area_light(surface s, emitter source)
{
    reflected_light result = reflected_light_of(BLACK, BLACK);
    for (int pass = 0; pass < 3; pass++) {
        int needs = pass == 1 ? FEATURE_COAT : FEATURE_TRANSMISSION | FEATURE_TRANSLUCENCY;
        if (pass > 0 && !has(s.features, needs))
            continue;
        ggx_lobe lobe = pass == 0 ? s.base : pass == 1 ? s.coat : transmission_lobe(s);
        polygon_integrals integrals = integrate_polygon(source, s.position, lobe);
        vec3 specular = evaluate_ggx_area(s.model, lobe, integrals);
        real form_factor = integrals.cosine.z * (1.0f / PI);
        if (pass == 0)
            result = add_weighted(
                result,
                diffuse_lobes_factor(s, tilted_for_spread(normalized(integrals.cosine), integrals)),
                gray(form_factor));
        if (pass == 2)
            result.diffuse = add(result.diffuse, add_scaled(specular, s.translucent, form_factor));
        else
            result.specular = add(result.specular, specular);
    }
    return result;
}

#endif
