// Reading shader files: includes are followed, and the rest is cut into tokens.
#include "export/shader/tokens.h"

#include <assert.h>
#include <stdlib.h>

#include "shading/sources.h"

#define DIGITS "0123456789"
#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS
#define INCLUDE "#include \""

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *text)
{
    return strchr(text, '\n') + 1;
}

static shader_token token_of(const char *text, size_t length, token_kind kind)
{
    return (shader_token){.text = text, .length = (int)length, .kind = kind};
}

static shader_token token_at(const char *text)
{
    if (strspn(text, " \n"))
        return token_of(text, strspn(text, " \n"), TOKEN_SPACE);
    if (starts_with(text, "//"))
        return token_of(text, strcspn(text, "\n"), TOKEN_COMMENT);
    if (strspn(text, DIGITS)) {
        size_t length = strspn(text, WORD_LETTERS ".");
        if (text[length - 1] == 'e' && text[length] == '-')
            length += 1 + strspn(text + length + 1, WORD_LETTERS);
        return token_of(text, length, TOKEN_NUMBER);
    }
    if (strspn(text, WORD_LETTERS))
        return token_of(text, strspn(text, WORD_LETTERS), TOKEN_NAME);
    size_t length = strchr("+-<>&|", *text) && text[1] == *text ? 2 : 1;
    if (strchr("+-*/<>&|!=", *text) && text[length] == '=')
        length++;
    return token_of(text, length, TOKEN_PUNCTUATOR);
}

static void push(token_list *list, shader_token each)
{
    list->has_failed |= !ARRAY_PUSH(list->tokens, each);
}

// What follows the line at `text`, if that is for C's preprocessor alone. Else NULL.
static const char *after_c_only(const char *text)
{
    if (starts_with(text, INCLUDE) || strcmp(text, "#endif\n") == 0)
        return next_line(text);
    if (starts_with(text, "#ifndef SHADING_"))
        return next_line(next_line(text));
    return starts_with(text, "#ifdef __STDC__") ? next_line(strstr(text, "#endif")) : NULL;
}

// Returns where the next token starts.
static const char *add_token(token_list *list, const char *text)
{
    if (after_c_only(text))
        return after_c_only(text);
    shader_token each = token_at(text);
    if (token_is(&each, "SHADING"))
        return text + strlen("SHADING ");
    if (token_is(&each, "STRUCT")) {
        push(list, token_at("struct"));
        push(list, token_at(" "));
        push(list, token_at(text + strlen("STRUCT(")));
        return strchr(text, ')') + 1;
    }
    push(list, each);
    return text + each.length;
}

void tokens_add_file(token_list *list, const char *text)
{
    for (size_t i = 0; i < list->files.count; i++)
        if (list->files.items[i] == text)
            return;
    list->has_failed |= !ARRAY_PUSH(list->files, text);
    for (const char *line = text; *line; line = next_line(line)) {
        if (!starts_with(line, INCLUDE))
            continue;
        const char *name = line + strlen(INCLUDE);
        const char *included = shader_source(name, strcspn(name, "\""));
        assert(included);
        tokens_add_file(list, included);
    }
    shader_token gap = token_at("\n\n");
    gap.opens_file = true;
    push(list, gap);
    while (*text)
        text = add_token(list, text);
}

void tokens_destroy(token_list *list)
{
    free(list->tokens.items);
    free(list->files.items);
}
