// What every subcommand shares: its options, its context, and how it reports.
#ifndef CLI_CORE_COMMAND_H
#define CLI_CORE_COMMAND_H

#include "core/options.h"

#define EXIT_USAGE 2

// One run of a subcommand.
typedef struct invocation {
    char **operands; // The arguments that are not options.
    int operand_count;
    given_option *given; // The options, in order, and then a zeroed one.
    burnish_context *context;
    burnish_error error;
    bool is_misused;       // Makes a failure exit with EXIT_USAGE.
    bool has_own_progress; // Hides the library's, for a command that calls show_count().
} invocation;

typedef struct command {
    const char *name;
    const char *synopsis; // What follows the name.
    const char *summary;
    int least_operands, most_operands;
    const option_group *groups; // Ends with a zeroed group. May be NULL.
    // On false, call->error holds the line to print.
    bool (*run)(invocation *call);
} command;

// What every subcommand takes, besides its own groups.
extern const option common_options[];

// Parses, runs and reports. Returns the exit status.
int command_main(const command *subcommand, char **arguments, int count);

// return MISUSE(call, "--eye needs --target");
#define MISUSE(call, ...) ((call)->is_misused = true, refuse(&(call)->error, __VA_ARGS__))

// Prints "burnish: " and one line on standard error.
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

// False if anything that was printed on standard output has been lost.
bool flush_output(burnish_error *error);

// Draws a bar of progress if standard error is a terminal, and clears it when all are done.
void show_count(const char *things, size_t done, size_t count);

#endif
