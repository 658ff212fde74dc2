// Dead code elimination: leaves out what the entry points never reach. The unit is a paragraph:
// what lies between two blank lines outside all brackets, such as a function with its comment or a
// group of constants.
#include <stdlib.h>

#include "export/shader/tokens.h"

typedef struct paragraph {
    size_t first, end; // Its tokens.
    int file;
    bool defines_names;
    bool is_kept;
} paragraph;

typedef struct definition {
    const shader_token *name;
    bool is_function;
    size_t paragraph;
} definition;

typedef struct code_index {
    shader_token *tokens;
    size_t token_count;
    ARRAY(paragraph) paragraphs;
    ARRAY(definition) definitions;
} code_index;

static bool is_called(const code_index *code, size_t at)
{
    return at + 1 < code->token_count && token_is(&code->tokens[at + 1], "(");
}

static bool opens_paragraph(const shader_token *each)
{
    return each->kind == TOKEN_SPACE && strncmp(each->text, "\n\n", 2) == 0;
}

// Notes token `at`, which is outside all brackets, if it names a macro, a struct or a function.
static bool note_definition(code_index *code, size_t at, bool is_in_macro)
{
    const shader_token *name = &code->tokens[at];
    if (name->kind != TOKEN_NAME || at < 2)
        return true;
    bool is_function = !is_in_macro && is_called(code, at);
    if (!is_function && !token_is(name - 2, "define") && !token_is(name - 2, "struct"))
        return true;
    size_t last = code->paragraphs.count - 1;
    code->paragraphs.items[last].defines_names = true;
    return ARRAY_PUSH(code->definitions, (definition){name, is_function, last});
}

static bool find_paragraphs(code_index *code)
{
    int depth = 0, file = 0;
    bool is_in_macro = false;
    for (size_t at = 0; at < code->token_count; at++) {
        const shader_token *each = &code->tokens[at];
        file += each->opens_file;
        if (at == 0 || (depth == 0 && opens_paragraph(each)))
            if (!ARRAY_PUSH(code->paragraphs, (paragraph){.first = at, .file = file}))
                return false;
        code->paragraphs.items[code->paragraphs.count - 1].end = at + 1;
        is_in_macro = token_is(each, "#") || (is_in_macro && *each->text != '\n');
        if (depth == 0 && !note_definition(code, at, is_in_macro))
            return false;
        depth += token_nesting(each);
    }
    return true;
}

// A variable may have a function's name, so only a call refers to the function.
static bool refers_to(const code_index *code, size_t at, const definition *target)
{
    const shader_token *each = &code->tokens[at];
    return each->length == target->name->length &&
           memcmp(each->text, target->name->text, (size_t)each->length) == 0 &&
           (!target->is_function || is_called(code, at));
}

static void keep(code_index *code, paragraph *part)
{
    if (part->is_kept)
        return;
    part->is_kept = true;
    for (size_t at = part->first; at < part->end; at++) {
        for (size_t i = 0; code->tokens[at].kind == TOKEN_NAME && i < code->definitions.count;
             i++) {
            const definition *target = &code->definitions.items[i];
            if (refers_to(code, at, target)) {
                code->tokens[at].is_defined_here = true;
                keep(code, &code->paragraphs.items[target->paragraph]);
            }
        }
    }
}

// A paragraph of comment alone, such as a file's heading, stays if any of its file's code does.
static bool is_printed(const code_index *code, const paragraph *part)
{
    if (part->defines_names)
        return part->is_kept;
    for (size_t i = 0; i < code->paragraphs.count; i++)
        if (code->paragraphs.items[i].file == part->file && code->paragraphs.items[i].is_kept)
            return true;
    return false;
}

void tokens_prune(token_list *list)
{
    code_index code = {.tokens = list->tokens.items, .token_count = list->tokens.count};
    list->has_failed |= !find_paragraphs(&code);
    paragraph *parts = code.paragraphs.items;
    size_t count = list->has_failed ? 0 : code.paragraphs.count;
    for (size_t i = 0; i < count; i++)
        if (parts[i].file == parts[count - 1].file)
            keep(&code, &parts[i]);
    list->tokens.count = 0;
    for (size_t i = 0; i < count; i++)
        if (is_printed(&code, &parts[i]))
            for (size_t at = parts[i].first; at < parts[i].end; at++)
                list->tokens.items[list->tokens.count++] = code.tokens[at];
    free(parts);
    free(code.definitions.items);
}
