// Draws a turntable of a model that is in memory, with depth and a transforms.json.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <burnish/burnish.h>

// The bytes could as well come from a database or the network. NULL if they cannot be read.
static void *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    void *data = length > 0 ? malloc((size_t)length) : NULL;
    rewind(file);
    *size = data ? fread(data, 1, (size_t)length, file) : 0;
    fclose(file);
    return data;
}

int main(int argc, char **argv)
{
    if (argc != 4 || (strcmp(argv[2], "cpu") != 0 && strcmp(argv[2], "gpu") != 0)) {
        fputs("usage: turntable MODEL.glb cpu|gpu FOLDER\n", stderr);
        return 2;
    }
    size_t size;
    void *glb = read_file(argv[1], &size);
    if (!glb) {
        perror(argv[1]);
        return 1;
    }

    const burnish_render_job_desc job = {
        .setup.model_files = &(burnish_file){.data = glb, .size = size},
        .setup.model_file_count = 1,
        .renderer.device = strcmp(argv[2], "gpu") == 0 ? BURNISH_DEVICE_GPU : BURNISH_DEVICE_CPU,
        .width = 256,
        .views.count = 8,
        .passes = 1 << BURNISH_PASS_DEPTH,
        .transforms = true,
        .output = argv[3], // It gets model_000.png, model_000.depth.exr, ... and transforms.json.
    };
    burnish_error error;
    burnish_context *context;
    bool failed = burnish_context_create(NULL, &context, &error) ||
                  burnish_render_job_run(context, &job, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    burnish_context_destroy(context);
    free(glb);
    return failed;
}
