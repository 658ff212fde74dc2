// Writes one batch to the data passes, in the order of burnish_pass.
#include "render/gl/shaders/work_item.glsl"
#include "shading/bsdf/surface.h"

void main()
{
    work_item task = own_work_item();
    material m = evaluate_material(task.f, task.slot);
    hit g = hit_at(task.f, compiled.is_double_sided != 0, has(FEATURES, FEATURE_NORMAL_MAP),
                   INTEGRATOR_SPLIT_SUM);
    vec3 normal = has(FEATURES, FEATURE_NORMAL_MAP) ? mapped_normal(g.frame, m.normal) : g.frame.n;
    vec3 values[] = {vec3(task.f.view_depth), normal,           m.base_color,
                     vec3(m.roughness),       vec3(m.metallic), vec3(abs(task.f.item.instance))};
    for (int pass = 0; pass < values.length() && !task.is_spare; pass++)
        imageStore(colors, ivec3(task.pixel, pass), vec4(values[pass], 1.0));
}
