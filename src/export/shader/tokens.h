// Shader text as a list of tokens, and the passes that turn the model's subset of C into code that
// reads as if it had been written for the GPU.
#ifndef EXPORT_SHADER_TOKENS_H
#define EXPORT_SHADER_TOKENS_H

#include <string.h>

#include "base/memory.h"
#include "base/stream/buffer.h"

typedef enum token_kind {
    TOKEN_SPACE, // With any line breaks.
    TOKEN_COMMENT,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_PUNCTUATOR,
} token_kind;

typedef struct shader_token {
    const char *text; // Borrowed, and not terminated.
    int length;
    token_kind kind;
    bool opens_file;
    bool is_defined_here; // A name that the file defines, and that must not clash with an engine's.
} shader_token;

typedef struct token_list {
    ARRAY(shader_token) tokens;
    ARRAY(const char *) files; // The texts that are already in.
    bool has_failed;           // Memory ran out.
} token_list;

static inline bool token_is(const shader_token *each, const char *text)
{
    return strncmp(each->text, text, (size_t)each->length) == 0 && !text[each->length];
}

// 1 for an opening bracket of any kind, and -1 for a closing one.
static inline int token_nesting(const shader_token *each)
{
    char sign = each->kind == TOKEN_PUNCTUATOR ? *each->text : ' ';
    return (sign == '(' || sign == '[' || sign == '{') -
           (sign == ')' || sign == ']' || sign == '}');
}

// Appends a file, after the embedded files that it includes, and without what only C needs. `text`
// must outlast the list.
void tokens_add_file(token_list *list, const char *text);
void tokens_destroy(token_list *list);

// Keeps the last file and the paragraphs that it needs, and marks the names that they define.
void tokens_prune(token_list *list);

// Prints the code with operators for the subset's arithmetic, and a prefix on the marked names.
void tokens_print(const token_list *list, bool is_hlsl, byte_buffer *text);

// Prints that code with its long lines wrapped, and no two blank lines together.
void print_wrapped(const char *code, byte_buffer *text);

#endif
