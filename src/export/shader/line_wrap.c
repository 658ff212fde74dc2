// Wraps long lines of code after a comma or an operator.
#include "export/shader/tokens.h"

#include <limits.h>

#include "base/platform/text.h"

#define COLUMNS 100
#define WRAP_INDENT 8

// Where to break a line so that at most `room` characters stay on it: at a space after a comma or
// an operator, nested as little as possible and then as late as possible. `length` if there is
// none.
static int wrap_point(const char *line, int length, int room)
{
    int best = length, best_rank = INT_MAX, depth = 0;
    for (int at = 1; at <= room && strncmp(line + at - 1, "//", 2) != 0; at++) {
        char before = line[at - 1];
        depth += (before == '(') - (before == ')');
        int rank = 2 * depth + (before == '*' || before == '/');
        if (line[at] == ' ' && strchr(",+-*/?:|&", before) && at > room / 3 && rank <= best_rank) {
            best = at;
            best_rank = rank;
        }
    }
    return best;
}

// A directive, or a comment at the end of a line, may stick out.
static void print_line(const char *line, int length, byte_buffer *text)
{
    const char *end = line + length, *comment = memory_find(line, (size_t)length, "//", 2);
    const char *code_end = *line == '#' ? line : comment ? comment : end;
    int indent = 0, wrapped_indent = (int)strspn(line, " ") + WRAP_INDENT;
    do {
        int part = (int)(end - line);
        if (code_end - line > COLUMNS - indent)
            part = wrap_point(line, part, COLUMNS - indent);
        buffer_printf(text, "%*s%.*s\n", indent, "", part, line);
        line += part + 1;
        indent = wrapped_indent;
    } while (line < end);
}

void print_wrapped(const char *code, byte_buffer *text)
{
    bool follows_blank = false;
    while (code[strspn(code, "\n")]) {
        int length = (int)strcspn(code, "\n");
        if (length || !follows_blank)
            print_line(code, length, text);
        follows_blank = !length;
        code += length + (code[length] != '\0');
    }
}
