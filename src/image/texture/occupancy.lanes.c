// Finds which cells of a texture's occupancy grid hold any texel that is not black.
#include "base/lanes/memory.h"
#include "base/macros.h"
#include "image/texture/texture.h"

// Conservative: it may also count a few texels past `count`.
LANES_INLINE bool has_color(const uint32_t *texels, int count)
{
    ints all = {0};
    for (int x = 0; x < count; x += LANES)
        all |= lanes_load_ints(texels + x);
    return lanes_any((all & 0xffffff) != 0);
}

uint64_t KERNEL(occupancy_row)(const texture *image, int row)
{
    uint64_t occupied = 0;
    const int end = DIVIDE_UP((row + 1) * image->height, OCCUPANCY_CELLS);
    for (int y = row * image->height / OCCUPANCY_CELLS; y < end; y++) {
        for (uint64_t unknown = ~occupied; unknown; unknown &= unknown - 1) {
            int cell = __builtin_ctzll(unknown), left = cell * image->width / OCCUPANCY_CELLS;
            int right = DIVIDE_UP((cell + 1) * image->width, OCCUPANCY_CELLS);
            if (has_color(image->texels + y * image->width + left, right - left))
                occupied |= UINT64_C(1) << cell;
        }
    }
    return occupied;
}
