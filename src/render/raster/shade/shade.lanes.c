// Shades a batch of fragments: from attributes to material, surface and light, a vector at a time.
#include "render/raster/shade/shade_lanes.h"

#include "render/raster/resolve/output_transform.h"

// Lists the lights whose range reaches the box around the batch, and returns their number.
static int cull_lights(tile *t, const lighting *lit, const camera_rays *camera)
{
    const fragment_batch *in = &t->batch;
    if (!lit->light_count)
        return 0;
    vec3 low = position_at(camera, in, 0), high = low;
    for (int at = LANES; at < in->surface.count; at += LANES) {
        vec3 p = position_at(camera, in, at);
        low = vec3(min(low.x, p.x), min(low.y, p.y), min(low.z, p.z));
        high = vec3(max(high.x, p.x), max(high.y, p.y), max(high.z, p.z));
    }
    low = lowest_lane(low);
    high = highest_lane(high);
    int count = 0;
    for (int first = 0; first < lit->light_count; first += LANES) {
        mask reaches = reaches_box(lanes_load4(lit->bounds + first), low, high);
        if (any(reaches))
            count += lanes_compress_store(t->lights.items + count, lanes_index() + first, reaches);
    }
    return count;
}

SHADING vec2 pixel_noise(const tile *t, ints fragment)
{
    uints x = (uints)(PIXEL_X(fragment) + t->x), y = (uints)(PIXEL_Y(pixel_of(fragment)) + t->y);
    return vec2(lanes_to_real((ints)NOISE_FIRST(x, y)) * NOISE_SCALE,
                lanes_to_real((ints)NOISE_SECOND(x, y)) * NOISE_SCALE);
}

SHADING void store_opaque(tile *t, ints fragment, vec3 color)
{
    static const int32_t first_sample[16] = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
    ints sample = (ints)lanes_lookup16(first_sample, fragment >> COVERAGE_SHIFT);
    lanes_scatter4(t->color, SAMPLE_INDEX(pixel_of(fragment), sample) << 2,
                   (real4){color.x, color.y, color.z, REAL(1.0f)});
}

SHADING void add_to_pixels(tile *t, const output_settings *how, ints fragment, int count,
                           vec3 color)
{
    static const float quarters[16] = {0,     0.25f, 0.25f, 0.5f,  0.25f, 0.5f,  0.5f,  0.75f,
                                       0.25f, 0.5f,  0.5f,  0.75f, 0.5f,  0.75f, 0.75f, 1};
    real weight = lanes_lookup16(quarters, (fragment >> COVERAGE_SHIFT) & (lanes_index() < count));
    vec3 tone_mapped = xyz(output_transform(*how, with_alpha(color, REAL(1.0f)), BLACK));
    ints pixel = PIXEL_Y(pixel_of(fragment)) * TILE_SIDE + PIXEL_X(fragment);
    lanes_add4(t->tone_mapped[0][0], pixel << 2, with_alpha(scale(tone_mapped, weight), weight));
}

static void store_transparent(tile *t, uint32_t first, int count, ints fragment,
                              const transparent_fragment *whole, real opacity)
{
    ints word = lanes_up_to(first, count) * FRAGMENT_WORDS;
    transparent_fragment v = with_opacity(*whole, opacity);
    real depth[SAMPLES];
    KERNEL(fragment_depths)
    (t, fragment, load_up_to(t->fragment_triangles.items + first, count), depth);
    stored_fragment *transparent = t->transparent.items;
    lanes_scatter4(transparent->color, word, with_alpha(v.color, v.refracted_background));
    lanes_scatter4(transparent->transmittance, word,
                   with_alpha(v.transmittance, v.background_transmittance));
    lanes_scatter4(transparent->tint, word, with_alpha(v.tint, REAL(0.0f)));
    lanes_scatter4(transparent->depth, word, (real4){depth[0], depth[1], depth[2], depth[3]});
}

// Any material, under any light, in any view.
static void shade_vector(const tile *t, const color_target *target, const camera_rays *camera,
                         int at, shading_point *p, transparent_fragment *out)
{
    const frame_view *view = target->view;
    const fragment_batch *in = &t->batch;
    const int debug = view->desc.debug, features = in->material->features;
    p->g = load_hit(camera, in, at, debug, view->lit.integrator);
    KERNEL(prepare_surface)(view->model, features, p->m, &p->g, &p->s);
    if (view->lit.shadows.all) {
        vec3 normal = load3(in->surface.geometric_normal, at);
        KERNEL(prepare_receiver)(p, &normal, lanes_load(in->surface.geometric_normal[3] + at));
    }
    if (debug == VIEW_SHADED && view->desc.shader) {
        out->color = KERNEL(call_user_shader)(t, view, p, at);
    } else if (is_lit_view(debug)) {
        out->color = KERNEL(light_point)(p, debug);
        if (shows_transmission(debug, features))
            KERNEL(add_transmission)(t, target, p, out);
    } else {
        vec3 l = view->lit.light_count
                     ? incident_light_from(light_from(view->lit.lights), p->g.position).l
                     : p->g.v;
        out->color = debug_color(debug, p->s, *p->m, p->g, first_uv(in, at), l);
    }
}

void KERNEL(shade_batch)(tile *t, const void *target)
{
    const frame_view *view = ((const color_target *)target)->view;
    const fragment_batch *in = &t->batch;
    const compiled_material *compiled = in->material;
    bool is_unlit = has(compiled->features, FEATURE_UNLIT) && shows_light(view->desc.debug);
    camera_rays camera = camera_rays_of(&t->binned->camera);
    output_settings how = output_settings_of(target);
    material_lanes materials[BATCH / LANES];
    KERNEL(evaluate_materials)(&t->binned->scene->materials, compiled, &in->surface, materials);
    shading_point p;
    p.lit = &view->lit;
    p.lights = t->lights.items;
    p.light_count = cull_lights(t, &view->lit, &camera);
    vec3 fast[BATCH / LANES];
    bool is_fast = !p.light_count && KERNEL(shade_fast_path)(t, view, materials, fast);
    for (int at = 0; at < in->surface.count; at += LANES) {
        int count = in->surface.count - at;
        ints fragment = load_up_to(t->fragments.items + in->first + at, count);
        p.m = &materials[at / LANES].m;
        transparent_fragment result = opaque_fragment(BLACK);
        if (is_unlit) {
            result.color = unlit_color(view->desc.debug, *p.m);
        } else if (!is_fast) {
            if (view->lit.samples)
                p.noise = pixel_noise(t, fragment);
            shade_vector(t, target, &camera, at, &p, &result);
        }
        // Not a copy: GCC makes that in pieces, and loading a vector from those stalls.
        const vec3 *color = is_fast ? &fast[at / LANES] : &result.color;
        result.color = clamp3(*color, 0.0f, MAX_RADIANCE); // This turns NaN into 0.
        if (compiled->phase == PHASE_TRANSPARENT)
            store_transparent(t, in->first + at, count, fragment, &result,
                              compiled->is_blended ? saturate(p.m->opacity) : REAL(1.0f));
        else if (t->keeps_samples)
            store_opaque(t, fragment, result.color);
        else
            add_to_pixels(t, &how, fragment, count, result.color);
    }
}
