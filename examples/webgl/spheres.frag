// This follows the text of `burnish shader --lang essl`.
uniform int level_count;
uniform float rotation_rad;
in vec3 ray;
out vec4 pixel;

const vec3 EYE = vec3(0, 0, 18);
const float SPACING = 2.2;

// Roughness rises to the right. The rows are plastic, coated paint, cloth and brushed metal.
bn_pbr material(ivec2 cell, vec3 n)
{
    bn_pbr pbr = bn_pbr_default();
    pbr.roughness = 0.1 + 0.18 * float(cell.x);
    pbr.metallic = 0.0;
    if (cell.y == 0) {
        pbr.base_color = vec3(0.1, 0.45, 0.4);
    } else if (cell.y == 1) {
        pbr.base_color = vec3(0.7, 0.05, 0.02);
        pbr.metallic = pbr.clearcoat = 1.0;
        pbr.clearcoat_roughness = 0.1;
    } else if (cell.y == 2) {
        pbr.base_color = vec3(0.05, 0.05, 0.3);
        pbr.sheen_color = vec3(0.6, 0.5, 0.8);
        pbr.sheen_roughness = 0.5;
        pbr.diffuse_transmission = 0.1;
    } else {
        pbr.base_color = vec3(0.6);
        pbr.metallic = pbr.iridescence = 1.0;
        pbr.anisotropy = 0.5;
        pbr.anisotropy_direction = vec3(n.z, 0.0, -n.x);
    }
    return pbr;
}

vec3 light_from(bn_surface s)
{
    return s.emitted + bn_environment_light(s, level_count, rotation_rad) +
           bn_directional_light(s, normalize(vec3(1, -1, -1)), vec3(0.5)) +
           bn_point_light(s, vec3(6, -4, 5), vec3(40, 20, 10), 12.0) +
           bn_spot_light(s, vec3(-4, 0, 8), vec3(0, 0, -1), vec3(50), 0.0, 0.2, 0.4);
}

void main()
{
    // Where the ray meets the sphere of its cell, in a grid of six by four.
    vec2 place = clamp(floor(ray.xy * EYE.z / SPACING), vec2(-3, -2), vec2(2, 1));
    vec3 center = vec3((place + 0.5) * SPACING, 0), v = -normalize(ray);
    vec3 nearest = EYE - center - v * dot(v, EYE - center);
    vec3 n = normalize(nearest + v * sqrt(max(1.0 - dot(nearest, nearest), 0.0)));
    float miss = length(nearest), pixel_size = length(dFdx(ray)) * EYE.z;

    bn_pbr pbr = material(ivec2(3.0 + place.x, 1.0 - place.y), n);
    pbr.normal_variance = (dot(dFdx(n), dFdx(n)) + dot(dFdy(n), dFdy(n))) / 12.0;
    float coverage = min(0.5 + (1.0 - miss) / pixel_size, 1.0);
    pixel = vec4(0);
    if (coverage > 0.0) {
        vec3 light = light_from(bn_prepare(pbr, center + n, n, v));
        pixel = coverage * vec4(bn_display(BN_TONEMAP_NEUTRAL, light), 1);
    }
}
