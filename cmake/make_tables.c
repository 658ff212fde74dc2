// Run by the build: writes the C file that defines lut_precomputed.
#include <stdio.h>
#include <stdlib.h>

#include "base/lanes/denormals.h"
#include "base/macros.h"
#include "ibl/lut.h"

#define NODES (LUT_GRID_SIZE * LUT_GRID_SIZE)

static void integrate(isa set, terms model, int lobes, bool is_grid, lut_texel *texels)
{
    int size = is_grid ? LUT_GRID_SIZE : LUT_FILE_SIZE;
    for (int y = 0; y < size; y++)
        PICK_KERNEL(set, lut_row)(model, lobes, is_grid, size, y, texels + y * size);
}

static void fill(isa set, lut_tables *tables)
{
    static lut_texel grid[NODES];
    for (int visibility = 0; visibility < VISIBILITY_COUNT; visibility++) {
        for (int fresnel = 0; fresnel < FRESNEL_COUNT; fresnel++) {
            integrate(set, (terms){.visibility = visibility, .fresnel = fresnel}, LUT_SPECULAR,
                      true, grid);
            for (int i = 0; i < NODES; i++) {
                tables->specular[visibility][fresnel][i][0] = grid[i].scale;
                tables->specular[visibility][fresnel][i][1] = grid[i].bias;
            }
        }
    }
    for (int diffuse = 0; diffuse < DIFFUSE_COUNT; diffuse++) {
        for (int weight = 0; weight < 1 + FRESNEL_COUNT; weight++) {
            terms model = {weight ? BALANCE_FRESNEL : BALANCE_NONE, 0, weight - 1, diffuse};
            integrate(set, model, LUT_DIFFUSE, true, grid);
            for (int i = 0; i < NODES; i++)
                tables->diffuse[diffuse][weight][i] = grid[i].diffuse;
        }
    }
    integrate(set, (terms){0}, LUT_SHEEN, true, grid);
    for (int i = 0; i < NODES; i++)
        tables->sheen[i] = grid[i].sheen;
    integrate(set, (terms){0}, LUT_ALL, false, tables->file);
}

int main(int argc, char **argv)
{
    isa set;
    if (argc != 2 || isa_choose(NULL, &set, NULL) != BURNISH_OK)
        return EXIT_FAILURE;
    static lut_words built;
    denormals_flush();
    fill(set, &built.tables);

    FILE *file = fopen(argv[1], "w");
    if (!file)
        return EXIT_FAILURE;
    fputs("#include \"ibl/lut.h\"\n\nconst lut_words lut_precomputed = {{\n", file);
    for (size_t i = 0; i < COUNT_OF(built.words); i++)
        fprintf(file, "%af,\n", built.words[i]);
    fputs("}};\n", file);
    return fclose(file) ? EXIT_FAILURE : EXIT_SUCCESS;
}
