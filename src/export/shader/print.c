// Printing tokens as GLSL or HLSL. C has no operators for structs, so the model says
// add(a, scale(b, t)); here that becomes a + b * t, with brackets only where they keep the order.
// Each statement comes out on one line.
#include "base/macros.h"
#include "export/shader/tokens.h"

// Operator precedence, from the lowest.
typedef enum precedence {
    PRECEDENCE_NONE,
    PRECEDENCE_CONDITIONAL,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_COMPARISON, // And the operators on bits, which are always bracketed where they mix.
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_PRIMARY,
} precedence;

static const struct {
    const char *sign;
    precedence level;
} operators[] = {
    {"?", PRECEDENCE_CONDITIONAL}, {":", PRECEDENCE_CONDITIONAL}, {"||", PRECEDENCE_OR},
    {"&&", PRECEDENCE_AND},        {"|", PRECEDENCE_COMPARISON},  {"&", PRECEDENCE_COMPARISON},
    {"==", PRECEDENCE_COMPARISON}, {"!=", PRECEDENCE_COMPARISON}, {"<", PRECEDENCE_COMPARISON},
    {"<=", PRECEDENCE_COMPARISON}, {">", PRECEDENCE_COMPARISON},  {">=", PRECEDENCE_COMPARISON},
    {"<<", PRECEDENCE_COMPARISON}, {">>", PRECEDENCE_COMPARISON}, {"+", PRECEDENCE_SUM},
    {"-", PRECEDENCE_SUM},         {"*", PRECEDENCE_PRODUCT},     {"/", PRECEDENCE_PRODUCT},
    {"%", PRECEDENCE_PRODUCT},     {"!", PRECEDENCE_PRIMARY},     {".", PRECEDENCE_PRIMARY},
};

// A call that becomes its arguments, with these operators between them.
typedef struct infix_call {
    const char *name;
    precedence level;
    const char *between[2];
} infix_call;

static const infix_call infix_calls[] = {
    {"add", PRECEDENCE_SUM, {" + "}},     {"sub", PRECEDENCE_SUM, {" - "}},
    {"mul", PRECEDENCE_PRODUCT, {" * "}}, {"scale", PRECEDENCE_PRODUCT, {" * "}},
    {"both", PRECEDENCE_AND, {" && "}},   {"select", PRECEDENCE_CONDITIONAL, {" ? ", " : "}},
    {"REAL", PRECEDENCE_NONE, {NULL}},    {"any", PRECEDENCE_NONE, {NULL}},
};

static const struct {
    const char *name, *glsl, *hlsl;
} words[] = {
    {"real", "float", "float"}, {"mask", "bool", "bool"},   {"to_float", "float", "float"},
    {"vec2", "vec2", "float2"}, {"vec3", "vec3", "float3"}, {"mix", "mix", "lerp"},
    {"atan2", "atan", "atan2"},
};

typedef struct token_span {
    const shader_token *first, *end;
} token_span;

typedef struct printer {
    token_span all;
    bool is_hlsl;
    byte_buffer *text;
} printer;

static precedence precedence_of(const shader_token *each)
{
    for (size_t i = 0; each->kind == TOKEN_PUNCTUATOR && i < COUNT_OF(operators); i++)
        if (token_is(each, operators[i].sign))
            return operators[i].level;
    return PRECEDENCE_NONE;
}

static const infix_call *call_at(const shader_token *each, token_span code)
{
    for (size_t i = 0; each + 1 < code.end && i < COUNT_OF(infix_calls); i++)
        if (token_is(each, infix_calls[i].name) && token_is(each + 1, "("))
            return &infix_calls[i];
    return NULL;
}

// The comma or the bracket that ends the argument.
static const shader_token *argument_end(const shader_token *first)
{
    for (int depth = 0;; first++) {
        depth += token_nesting(first);
        if (depth < 0 || (depth == 0 && token_is(first, ",")))
            return first;
    }
}

static const shader_token *call_end(const shader_token *name)
{
    const shader_token *last = name + 1;
    while (!token_is(last, ")"))
        last = argument_end(last + 1);
    return last + 1;
}

// The lowest precedence outside all brackets, once the code is printed.
static precedence lowest_precedence(token_span code)
{
    const infix_call *call = call_at(code.first, code);
    if (call && call_end(code.first) == code.end)
        return call->level ? call->level
                           : lowest_precedence((token_span){code.first + 2, code.end - 1});
    precedence lowest = PRECEDENCE_PRIMARY;
    int depth = 0;
    // The model is formatted, so a binary operator is one with a space after it.
    for (const shader_token *each = code.first; each + 1 < code.end; depth += token_nesting(each++))
        if (depth == 0 && precedence_of(each) && each[1].kind == TOKEN_SPACE)
            lowest = MIN(lowest, precedence_of(each));
    return lowest;
}

static void print_span(const printer *out, token_span code);

static void print_bracketed(const printer *out, token_span code, bool needs_brackets)
{
    buffer_puts(out->text, needs_brackets ? "(" : "");
    print_span(out, code);
    buffer_puts(out->text, needs_brackets ? ")" : "");
}

static void print_call(const printer *out, const infix_call *call, token_span code)
{
    const shader_token *first = code.first + 2;
    for (int index = 0; first < code.end; index++) {
        token_span argument = {first + (first->kind == TOKEN_SPACE), argument_end(first)};
        // Operators group from the left, apart from the conditional.
        bool may_tie = index == 0 && call->level != PRECEDENCE_CONDITIONAL;
        buffer_puts(out->text, index ? call->between[index - 1] : "");
        print_bracketed(out, argument, lowest_precedence(argument) + may_tie <= call->level);
        first = argument.end + 1;
    }
}

// Whether an operator beside `part` binds more tightly than those inside it.
static bool needs_brackets_in(token_span part, token_span code)
{
    const shader_token *before = part.first, *after = part.end;
    while (before > code.first && (--before)->kind == TOKEN_SPACE)
        continue;
    while (after < code.end && after->kind == TOKEN_SPACE)
        after++;
    precedence own = lowest_precedence(part),
               right = after < code.end ? precedence_of(after) : PRECEDENCE_NONE;
    return precedence_of(before) >= own || right > own ||
           (right == own && own == PRECEDENCE_CONDITIONAL);
}

// Whether the line breaks at this space only because its statement is long.
static bool is_line_wrap(const printer *out, const shader_token *space)
{
    if (*space->text != '\n' || space == out->all.first || space + 1 == out->all.end)
        return false;
    const shader_token *before = space - 1;
    return token_is(before, ",") || token_is(before, "(") || precedence_of(before) ||
           (before->kind == TOKEN_PUNCTUATOR && before->text[before->length - 1] == '=') ||
           precedence_of(space + 1) == PRECEDENCE_CONDITIONAL;
}

static void print_token(const printer *out, const shader_token *each)
{
    if (is_line_wrap(out, each)) {
        buffer_puts(out->text, token_is(each - 1, "(") ? "" : " ");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (token_is(each, words[i].name)) {
            buffer_puts(out->text, out->is_hlsl ? words[i].hlsl : words[i].glsl);
            return;
        }
    }
    const char *prefix = !each->is_defined_here ? "" : *each->text >= 'a' ? "bn_" : "BN_";
    buffer_printf(out->text, "%s%.*s", prefix, each->length, each->text);
}

static void print_span(const printer *out, token_span code)
{
    const infix_call *whole = call_at(code.first, code);
    if (whole && call_end(code.first) == code.end) {
        print_call(out, whole, code);
        return;
    }
    for (const shader_token *each = code.first; each < code.end;) {
        token_span part = {each, call_at(each, code) ? call_end(each) : each + 1};
        if (part.end == each + 1)
            print_token(out, each);
        else
            print_bracketed(out, part, needs_brackets_in(part, code));
        each = part.end;
    }
}

void tokens_print(const token_list *list, bool is_hlsl, byte_buffer *text)
{
    token_span all = {list->tokens.items, list->tokens.items + list->tokens.count};
    print_span(&(printer){all, is_hlsl, text}, all);
}
