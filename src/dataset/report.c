// A batch's report, in JSON Lines.
#include <math.h>

#include "base/json/writer.h"
#include "burnish/dataset.h"

burnish_status burnish_report_format(const burnish_report_line *line, char **text,
                                     burnish_error *error)
{
    CLEAR_OUT(text);
    REQUIRE(line);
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
    bytes json;
    TRY(json_finish(&out, &json, error));
    *text = (char *)json.data;
    return BURNISH_OK;
}
