// burnish(1), in the macros of man(7).
#include "help/help.h"

static void put_text(const char *text)
{
    static const char *const escapes[256] = {
        ['-'] = "\\-", ['\\'] = "\\e", ['\''] = "\\(aq", ['^'] = "\\(ha", ['|'] = "|\\:"};
    fputs("\\&", stdout); // Or a full stop at the start of a line would be a request.
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (escapes[*c])
            fputs(escapes[*c], stdout);
        else
            putchar(*c);
    }
}

static void put_option(const option *row)
{
    fputs(".TP\n\\fB", stdout);
    if (row->letter)
        printf("\\-%c, ", row->letter);
    fputs("\\-\\-", stdout);
    put_text(row->name);
    char choices[MAX_CHOICES_TEXT];
    options_join_choices(row, "|", choices);
    fputs("\\fR \\fI", stdout);
    put_text(row->value ? row->value : choices);
    fputs("\\fR\n", stdout);
    put_text(row->help);
    putchar('\n');
}

static void put_command(const command *subcommand)
{
    printf(".SH \"burnish %s\"\n\\fBburnish %s\\fR ", subcommand->name, subcommand->name);
    put_text(subcommand->synopsis);
    fputs("\n.PP\n", stdout);
    put_text(subcommand->summary);
    fputs(".\n", stdout);
    for (const option_group *group = subcommand->groups; group->rows; group++) {
        printf(".SS \"%s\"\n", group->title);
        for (const option *row = group->rows; row->name; row++)
            put_option(row);
    }
}

void print_man_page(const command *const *commands)
{
    printf(".TH BURNISH 1 \"\" \"Burnish %s\"\n.nh\n.ad l\n.SH NAME\nburnish \\- " TAGLINE "\n"
           ".SH SYNOPSIS\n\\fBburnish\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR]\n.SH COMMANDS\n",
           burnish_version());
    for (const command *const *each = commands; *each; each++) {
        printf(".TP 10\n.B %s\n", (*each)->name);
        put_text((*each)->summary);
        putchar('\n');
    }
    puts(".SH OPTIONS\nEvery command takes these. Defaults are in parentheses.");
    for (const option *row = common_options; row->name; row++)
        put_option(row);
    for (const command *const *each = commands; *each; each++)
        put_command(*each);
    puts(
        ".SH ENVIRONMENT\n"
        ".TP\n.B BURNISH_ISA\nThe instruction set: sse2, avx2, avx512, neon or generic (the best "
        "there is).\n"
        ".TP\n.B BURNISH_GPU\nThe number of the EGL device for \\-\\-device gpu, from 0 (the first "
        "that has OpenGL 4.5, hardware before software).\n"
        ".SH \"EXIT STATUS\"\n0 for success, 1 for a failure and 2 for wrong usage.");
}
