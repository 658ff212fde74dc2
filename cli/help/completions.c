// Completions for bash, zsh and fish: commands, options, their choices, and otherwise paths.
#include "help/help.h"

typedef void (*option_visitor)(const command *subcommand, const option *row);

static void visit_options(const command *subcommand, option_visitor visit)
{
    for (const option_group *group = subcommand->groups; group->rows; group++)
        for (const option *row = group->rows; row->name; row++)
            visit(subcommand, row);
    for (const option *row = common_options; row->name; row++)
        visit(subcommand, row);
}

static bool takes_path(const option *row)
{
    const char *value = row->value ? row->value : "";
    return strstr(value, "FILE") || strstr(value, "DIR") || strstr(value, "ENV");
}

static void put_choices(const char *before, const option *row, const char *after)
{
    char choices[MAX_CHOICES_TEXT];
    options_join_choices(row, " ", choices);
    printf("%s%s%s", before, choices, after);
}

// For the inside of single quotes, with a backslash before each of `special`.
static void put_quoted(const char *text, const char *special)
{
    for (const char *c = text; *c; c++) {
        if (*c == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *c) ? "\\" : "", *c);
    }
}

static void put_bash_name(const command *subcommand, const option *row)
{
    (void)subcommand;
    printf(" --%s", row->name);
}

static void put_bash_value(const command *subcommand, const option *row)
{
    if (!row->choice && (!row->value || takes_path(row)))
        return;
    printf("    '%s --%s')", subcommand->name, row->name);
    put_choices(" words='", row, "' ;;\n");
}

void print_bash_completions(const command *const *commands)
{
    puts("_burnish() {\n"
         "    local word=$2 before=$3 words\n"
         "    if [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"
         "    if [[ $word == -* ]]; then before=-; fi\n"
         "    case ${COMP_WORDS[*]:1:COMP_CWORD > 1}\\ $before in");
    for (const command *const *each = commands; *each; each++) {
        printf("    '%s -') words='", (*each)->name);
        visit_options(*each, put_bash_name);
        puts("' ;;");
        visit_options(*each, put_bash_value);
    }
    fputs("    ' '*) words='--help --version", stdout);
    for (const command *const *each = commands; *each; each++)
        printf(" %s", (*each)->name);
    puts("' ;;\n"
         "    *) compopt -o default; return ;;\n"
         "    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "}\n"
         "complete -F _burnish burnish");
}

static void put_zsh_option(const command *subcommand, const option *row)
{
    (void)subcommand;
    bool takes_value = row->value || row->choice;
    if (row->letter)
        printf("        '*'{-%c,--%s%s}'[", row->letter, row->name, takes_value ? "=" : "");
    else
        printf("        '*--%s%s[", row->name, takes_value ? "=" : "");
    put_quoted(row->help, "[]:\\");
    putchar(']');
    if (row->choice)
        put_choices(":choice:(", row, ")");
    else if (takes_value)
        fputs(takes_path(row) ? ":path:_files" : ":value: ", stdout);
    puts("' \\");
}

void print_zsh_completions(const command *const *commands)
{
    puts("#compdef burnish\nif ((CURRENT == 2)); then\n    local -a subcommands=(");
    for (const command *const *each = commands; *each; each++) {
        printf("        '%s:", (*each)->name);
        put_quoted((*each)->summary, "\\");
        puts("'");
    }
    puts("    )\n    _describe command subcommands\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const command *const *each = commands; *each; each++) {
        printf("%s)\n    _arguments \\\n", (*each)->name);
        visit_options(*each, put_zsh_option);
        puts("        '*:path:_files' ;;");
    }
    puts("esac");
}

static void put_fish_description(const char *text)
{
    fputs(" -d '", stdout);
    put_quoted(text, "\\");
    puts("'");
}

static void put_fish_option(const command *subcommand, const option *row)
{
    printf("complete -c burnish -n '__fish_seen_subcommand_from %s' -l %s", subcommand->name,
           row->name);
    if (row->letter)
        printf(" -s %c", row->letter);
    if (row->choice)
        put_choices(" -x -a '", row, "'");
    else if (row->value)
        fputs(takes_path(row) ? " -r" : " -x", stdout);
    put_fish_description(row->help);
}

void print_fish_completions(const command *const *commands)
{
    for (const command *const *each = commands; *each; each++) {
        printf("complete -c burnish -n __fish_use_subcommand -f -a %s", (*each)->name);
        put_fish_description((*each)->summary);
        visit_options(*each, put_fish_option);
    }
}
