// An early stage of a material that has more textures than can be bound at once.
#include "render/gl/shaders/work_item.glsl"

void main()
{
    work_item task = own_work_item();
    vec4 p[LAYER_ROWS] = evaluate_parameters(task.f, task.slot);
    for (int row = 0; row < LAYER_ROWS && !task.is_spare; row++)
        SCRATCH(task.slot, SUM_ROWS + row) = p[row];
}
