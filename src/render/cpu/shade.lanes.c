// Shades a batch: from attributes to material, surface and light, a vector at a time.
#include "base/macros.h"
#include "render/cpu/parameters.h"

#include "render/cpu/develop.h"
#include "render/cpu/geometry.h"
#include "render/cpu/glass.h"
#include "render/cpu/inspect.h"
#include "render/cpu/plain.h"

// Lists the lights whose spheres reach the box around the batch, and returns their number.
static int cull_lights(tile *t, const lens *through)
{
    const lighting *lit = &t->image->plan->lit;
    const batch *in = &t->attributes;
    if (!lit->light_count)
        return 0;
    vec3 low = position_at(through, in, 0), high = low;
    for (int at = LANES; at < in->count; at += LANES) {
        vec3 p = position_at(through, in, at);
        low = vec3(min(low.x, p.x), min(low.y, p.y), min(low.z, p.z));
        high = vec3(max(high.x, p.x), max(high.y, p.y), max(high.z, p.z));
    }
    low = lowest_lane(low);
    high = highest_lane(high);
    int count = 0;
    for (int first = 0; first < lit->light_count; first += LANES) {
        mask reaches = reaches_box(lanes_load4(lit->bounds + first), low, high);
        if (any(reaches))
            count += lanes_store_chosen(t->lights + count, lanes_index() + first, reaches);
    }
    return count;
}

SHADING vec2 pixel_noise(const tile *t, ints place)
{
    uints x = (uints)(PIXEL_X(place) + t->x), y = (uints)(PIXEL_Y(pixel_of(place)) + t->y);
    return vec2(lanes_to_real((ints)NOISE_FIRST(x, y)) * NOISE_SCALE,
                lanes_to_real((ints)NOISE_SECOND(x, y)) * NOISE_SCALE);
}

SHADING void store_solid(tile *t, ints place, vec3 color)
{
    static const int32_t first_sample[16] = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
    ints sample = (ints)lanes_lookup16(first_sample, place >> COVER_SHIFT);
    lanes_scatter4(t->color, SAMPLE_INDEX(pixel_of(place), sample) << 2,
                   (real4){color.x, color.y, color.z, REAL(1.0f)});
}

SHADING void add_to_pixels(tile *t, const developer *how, ints place, int count, vec3 color)
{
    static const float quarters[16] = {0,     0.25f, 0.25f, 0.5f,  0.25f, 0.5f,  0.5f,  0.75f,
                                       0.25f, 0.5f,  0.5f,  0.75f, 0.5f,  0.75f, 0.75f, 1};
    real share = lanes_lookup16(quarters, (place >> COVER_SHIFT) & (lanes_index() < count));
    vec3 developed = xyz(develop(*how, with_alpha(color, REAL(1.0f)), BLACK));
    ints pixel = PIXEL_Y(pixel_of(place)) * TILE_SIDE + PIXEL_X(place);
    lanes_add4(t->developed[0][0], pixel << 2, with_alpha(scale(developed, share), share));
}

static void store_veil(tile *t, uint32_t first, int count, ints place, const veil *whole,
                       real opacity)
{
    ints word = lanes_up_to(first, count) * VEIL_WORDS;
    veil v = thinned(*whole, opacity);
    real depth[SAMPLES];
    KERNEL(fragment_depths)(t, place, load_up_to(t->owners.items + first, count), depth);
    stored_veil *veils = t->veils.items;
    lanes_scatter4(veils->color, word, with_alpha(v.color, v.own_gap));
    lanes_scatter4(veils->through, word, with_alpha(v.through, v.gap));
    lanes_scatter4(veils->tint, word, with_alpha(v.tint, REAL(0.0f)));
    lanes_scatter4(veils->depth, word, (real4){depth[0], depth[1], depth[2], depth[3]});
}

static vec3 light_point(const tile *t, const shading_point *p, const vec2 *noise)
{
    const frame_plan *plan = t->image->plan;
    int view = plan->desc.debug;
    shade sum, visible;
    if (plan->lit.shadows.all)
        KERNEL(sky_shadow)(&plan->lit, &p->s, &p->r, p->m->occlusion, &visible);
    KERNEL(image_light)(&plan->lit, &p->s, noise, plan->lit.shadows.all ? &visible : NULL, &sum);
    if (view == VIEW_ENERGY)
        return energy_color(furnace_total(p->s, sum));
    sum = occluded(sum, p->m->occlusion);
    if (p->light_count)
        KERNEL(add_analytic_light)(&plan->lit, t->lights, p->light_count, &p->s, &p->r, &sum);
    return lit_color(view, p->s.emitted, sum);
}

// Any material, under any light, in any view.
static void shade_vector(const tile *t, const program *shader, const lens *through, int at,
                         ints place, shading_point *p, veil *out)
{
    const frame_plan *plan = t->image->plan;
    const batch *in = &t->attributes;
    int view = plan->desc.debug;
    load_geometry(plan, shader, through, in, at, &p->g);
    KERNEL(prepare_surface)(plan->model, shader->features, p->m, &p->g, &p->s);
    if (plan->lit.shadows.all) {
        vec3 facet = load3(in->facet, at);
        KERNEL(prepare_receiver)(&plan->lit, &p->g, &facet, lanes_load(in->facet[3] + at), &p->r);
    }
    vec2 noise = plan->lit.samples ? pixel_noise(t, place) : vec2(0.0f, 0.0f);
    bool is_ours =
        view == VIEW_SHADED ? !plan->desc.shader : shows_light(view) || view == VIEW_ENERGY;
    out->color = is_ours ? light_point(t, p, &noise) : KERNEL(inspect)(t, shader, p, at);
    if (is_ours && shows_light(view) && has(shader->features, FEATURE_TRANSMISSION) &&
        view != VIEW_SPECULAR)
        KERNEL(see_through)(t->image, shader, p->m, &p->g, &p->s, out);
}

void KERNEL(shade_batch)(tile *t, const program *shader, uint32_t first)
{
    const frame_plan *plan = t->image->plan;
    const batch *in = &t->attributes;
    bool is_unlit = has(shader->features, FEATURE_UNLIT) && shows_light(plan->desc.debug);
    lens through = lens_of(&t->image->camera);
    developer how = developer_of(t->image);
    material_lanes materials[BATCH / LANES];
    KERNEL(evaluate_materials)(&plan->materials, shader, in, materials);
    shading_point p;
    p.light_count = cull_lights(t, &through);
    vec3 plain[BATCH / LANES];
    bool is_plain = !p.light_count && KERNEL(shade_plain)(t->image, shader, in, materials, plain);

    for (int at = 0; at < in->count; at += LANES) {
        int count = in->count - at;
        ints place = load_up_to(t->places.items + first + at, count);
        p.m = &materials[at / LANES].m;
        veil result = solid_veil(BLACK);
        if (is_unlit)
            result.color = unlit_color(plan->desc.debug, *p.m);
        else if (!is_plain)
            shade_vector(t, shader, &through, at, place, &p, &result);
        // Not a copy: GCC makes that in pieces, and loading a vector from those stalls.
        const vec3 *color = is_plain ? &plain[at / LANES] : &result.color;
        result.color = clamp3(*color, 0.0f, BRIGHTEST_FRAGMENT); // This turns NaN into 0.
        if (shader->pass == PASS_BLENDED)
            store_veil(t, first + at, count, place, &result,
                       shader->is_blended ? saturate(p.m->opacity) : REAL(1.0f));
        else if (t->keeps_samples)
            store_solid(t, place, result.color);
        else
            add_to_pixels(t, &how, place, count, result.color);
    }
}
