// Maps the texels of a cube between our axes and an engine's.
#include "export/axes.h"

#include "environment/cube.h"

// How far a step along `direction` moves through the texels of a face.
static ptrdiff_t step_along(dvec3 direction, const cube_face *face, int size)
{
    return (ptrdiff_t)(dvec3_dot(direction, DVEC3(face->right)) +
                       dvec3_dot(direction, DVEC3(face->down)) * size);
}

face_mapping axes_map_face(engine_axes lookup, int face, int size)
{
    const engine_axes back = axes_inverse(lookup);
    const cube_face *theirs = &cube_faces[face], *ours = cube_faces;
    while (dvec3_dot(axes_apply(back, DVEC3(theirs->normal)), DVEC3(ours->normal)) <= 0)
        ours++;
    face_mapping mapping = {(ours - cube_faces) * size * size,
                            step_along(axes_apply(back, DVEC3(theirs->right)), ours, size),
                            step_along(axes_apply(back, DVEC3(theirs->down)), ours, size)};
    mapping.start -=
        (size - 1) * ((mapping.across < 0) * mapping.across + (mapping.down < 0) * mapping.down);
    return mapping;
}
