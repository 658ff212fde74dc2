#include "image/measure.h"

#include <stdlib.h>

#include "image/decode.h"
#include "image/float_reader.h"

burnish_status image_measure(burnish_context *context, const char *path, int *width, int *height,
                             burnish_error *error)
{
    float_reader *reader;
    TRY(float_reader_open(context, path, &reader, error));
    if (reader) {
        *width = reader->width;
        *height = reader->height;
        float_reader_close(reader);
        return BURNISH_OK;
    }
    bytes file;
    image_info info = {0};
    TRY(input_read_all(context, path, &file, error));
    burnish_status status = AT(error, image_probe(file, &info, error), "%s", path);
    free(file.data);
    *width = info.width;
    *height = info.height;
    return status;
}
