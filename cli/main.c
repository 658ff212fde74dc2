// Finds the subcommand, or prints the help.
#include <stdlib.h>

#include "base/platform/process.h"
#include "help/help.h"

// Each is defined in the file of its name.
extern const command bake_command;
extern const command render_command;
extern const command bench_command;
extern const command furnace_command;
extern const command compare_command;
extern const command convert_command;
extern const command info_command;
extern const command shader_command;
extern const command view_command;

static const command *const commands[] = {
    &bake_command,    &render_command,  &view_command, &bench_command,  &furnace_command,
    &compare_command, &convert_command, &info_command, &shader_command, NULL,
};

static void print_usage(FILE *stream)
{
    fputs(TAGLINE ".\n\nusage: burnish COMMAND [OPTIONS]\n\n", stream);
    for (const command *const *each = commands; *each; each++)
        fprintf(stream, "  %-9s %s\n", (*each)->name, (*each)->summary);
    fputs("\n'burnish COMMAND --help' lists a command's options.\n"
          "'burnish help man|bash|zsh|fish' prints the man page, or a shell's completions.\n",
          stream);
}

static const struct {
    const char *name;
    void (*print)(const command *const *commands);
} help_forms[] = {
    {"man", print_man_page},
    {"bash", print_bash_completions},
    {"zsh", print_zsh_completions},
    {"fish", print_fish_completions},
};

// `form` may be NULL.
static void print_help(const char *form)
{
    for (size_t i = 0; form && i < COUNT_OF(help_forms); i++) {
        if (strcmp(form, help_forms[i].name) == 0) {
            help_forms[i].print(commands);
            return;
        }
    }
    print_usage(stdout);
}

static int finish_printing(void)
{
    burnish_error error;
    if (flush_output(&error))
        return EXIT_SUCCESS;
    say("%s", error.message);
    return EXIT_FAILURE;
}

static const command *find_command(const char *name)
{
    const command *const *each = commands;
    while (*each && strcmp(name, (*each)->name) != 0)
        each++;
    return *each;
}

int main(int argc, char **argv)
{
    process_prepare_streams();
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    const char *name = argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        if (argv[2] && find_command(argv[2]))
            return command_main(find_command(argv[2]), (char *[]){"--help", NULL}, 1);
        print_help(argv[2]);
        return finish_printing();
    }
    if (strcmp(name, "--version") == 0) {
        printf("burnish %s\n", burnish_version());
        return finish_printing();
    }
    if (find_command(name))
        return command_main(find_command(name), argv + 2, argc - 2);
    say("unknown command '%s'; see 'burnish --help'", name);
    return EXIT_USAGE;
}
