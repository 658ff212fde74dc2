// Decoding percent escapes and data URIs.
#include "scene/import/gltf/file/uri_text.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/platform/text.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define GROUPS_PER_JOB ((size_t)1 << 17)

size_t scheme_length(const char *text)
{
    size_t length = isalpha((unsigned char)*text) ? strspn(text, LETTERS "0123456789+-.") : 0;
    return text[length] == ':' ? length : 0;
}

bool is_data_uri(const char *text)
{
    return text_equal_nocase_n(text, "data:", 5);
}

size_t decode_percents(const char *text, uint8_t *out)
{
    size_t length = 0;
    for (; *text; text++) {
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            out[length++] = (uint8_t)strtol((char[]){text[1], text[2], 0}, NULL, 16);
            text += 2;
        } else {
            out[length++] = (uint8_t)*text;
        }
    }
    out[length] = 0;
    return length;
}

enum {
    SKIPPED = 64,
    INVALID = 128
};

typedef struct base64_work {
    uint8_t values[256];
    const uint8_t *in;
    uint8_t *out;
    size_t group_count;          // Of four characters, for three bytes.
    atomic_bool needs_slow_path; // Padding, a line break or a mistake, in one of those groups.
} base64_work;

static void decode_groups(void *data, size_t index, int worker)
{
    (void)worker;
    base64_work *work = data;
    size_t first = index * GROUPS_PER_JOB, count = MIN(GROUPS_PER_JOB, work->group_count - first);
    const uint8_t *in = work->in + 4 * first, *values = work->values;
    uint32_t seen = 0;
    for (uint8_t *out = work->out + 3 * first; count; count--, in += 4, out += 3) {
        uint32_t a = values[in[0]], b = values[in[1]], c = values[in[2]], d = values[in[3]];
        uint32_t group = a << 18 | b << 12 | c << 6 | d;
        out[0] = (uint8_t)(group >> 16), out[1] = (uint8_t)(group >> 8), out[2] = (uint8_t)group;
        seen |= a | b | c | d;
    }
    if (seen >= SKIPPED)
        work->needs_slow_path = true;
}

// Takes both alphabets of RFC 4648, with or without padding and line breaks. It may work in place.
static bool decode_base64(burnish_context *context, const uint8_t *in, size_t size, bytes *out)
{
    // The last group may be padded.
    base64_work work = {
        .in = in, .out = out->data, .group_count = in == out->data || !size ? 0 : (size - 1) / 4};
    uint8_t *values = memset(work.values, INVALID, sizeof work.values);
    for (int i = 0; i < 64; i++)
        values[(uint8_t)(LETTERS "0123456789+/")[i]] = (uint8_t)i;
    values['-'] = values['+'], values['_'] = values['/'];
    values['='] = values[' '] = values['\t'] = values['\r'] = values['\n'] = SKIPPED;

    jobs_run(context->jobs, DIVIDE_UP(work.group_count, GROUPS_PER_JOB), decode_groups, &work);
    size_t done = work.needs_slow_path ? 0 : work.group_count;
    out->size = 3 * done;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 4 * done; i < size; i++) {
        if (values[in[i]] == INVALID)
            return false;
        if (values[in[i]] == SKIPPED)
            continue;
        bits = bits << 6 | values[in[i]];
        if ((bit_count += 6) >= 8)
            out->data[out->size++] = (uint8_t)(bits >> (bit_count -= 8));
    }
    return true;
}

// RFC 2397. The media type is not trusted, so it is not read.
burnish_status decode_data_uri(burnish_context *context, const char *text, bytes *out,
                               burnish_error *error)
{
    static const char marker[] = ";base64";
    const ptrdiff_t marker_length = sizeof marker - 1;
    const char *comma = strchr(text, ',');
    if (!comma)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is a data URI with no comma");
    bool is_base64 = comma - text >= marker_length &&
                     text_equal_nocase_n(comma - marker_length, marker, marker_length);
    const uint8_t *content = (const uint8_t *)comma + 1;
    out->size = strlen(comma + 1);
    if (!is_base64 || memchr(content, '%', out->size)) {
        out->size = decode_percents(comma + 1, out->data);
        content = out->data;
    }
    if (is_base64 && !decode_base64(context, content, out->size, out))
        return FAIL(error, BURNISH_ERROR_FORMAT, "is a data URI that is not valid base64");
    return BURNISH_OK;
}
