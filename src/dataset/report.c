// A batch's report, in JSON Lines.
#include <math.h>
#include <stdlib.h>

#include "base/json/writer.h"
#include "base/stream/output.h"
#include "burnish/dataset.h"

burnish_status burnish_report_open(burnish_context *context, const char *path, int *descriptor,
                                   burnish_error *error)
{
    return output_open_log(context, path, descriptor, error);
}

burnish_status burnish_report_append(burnish_context *context, int descriptor, const char *path,
                                     const burnish_report_line *line, burnish_error *error)
{
    json_writer out = {.is_one_line = true};
    json_open_object(&out, NULL);
    json_put_string(&out, "model", line->model);
    json_put_string(&out, "name", line->name);
    json_put_string(&out, "status", line->status);
    json_put_number(&out, "images", (double)line->images);
    json_put_number(&out, "seconds", round(line->seconds * 1e4) / 1e4);
    if (line->error)
        json_put_string(&out, "error", line->error);
    json_close(&out);
    bytes text;
    TRY(json_finish(&out, &text, error));
    burnish_status status = output_append(context, descriptor, path, text.data, text.size, error);
    free(text.data);
    return status;
}
