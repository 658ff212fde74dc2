#include "export/axes.h"

#include "environment/cube.h"

// How far a step along `direction` moves through the texels of a face.
static ptrdiff_t step_along(dvec3 direction, const cube_face *face, int size)
{
    return (ptrdiff_t)(dvec3_dot(direction, DVEC3(face->right)) +
                       dvec3_dot(direction, DVEC3(face->down)) * size);
}

face_walk axes_walk_face(axes lookup, int face, int size)
{
    const axes back = axes_inverse(lookup);
    const cube_face *theirs = &cube_faces[face], *ours = cube_faces;
    while (dvec3_dot(axes_apply(back, DVEC3(theirs->normal)), DVEC3(ours->normal)) <= 0)
        ours++;
    face_walk walk = {(ours - cube_faces) * size * size,
                      step_along(axes_apply(back, DVEC3(theirs->right)), ours, size),
                      step_along(axes_apply(back, DVEC3(theirs->down)), ours, size)};
    walk.start -= (size - 1) * ((walk.across < 0) * walk.across + (walk.down < 0) * walk.down);
    return walk;
}
