// What every subcommand shares: its options, its context, and how it reports.
#ifndef CLI_CORE_COMMAND_H
#define CLI_CORE_COMMAND_H

#include <stdatomic.h>

#include "core/messages.h"

#define EXIT_USAGE 2

// One run of a subcommand.
typedef struct invocation {
    char **operands; // The arguments that are not options.
    int operand_count;
    given_option *given; // The options, in order, and then a zeroed one.
    burnish_context *context;
    burnish_error error;
    bool is_misused;              // Makes a failure exit with EXIT_USAGE.
    atomic_bool has_own_progress; // Hides the library's, for a command that calls show_count().
} invocation;

typedef struct command {
    const char *name;
    const char *synopsis; // What follows the name.
    const char *summary;
    int min_operands, max_operands;
    const option_group *groups; // Ends with a zeroed group.
    // On false, call->error holds the line to print.
    bool (*run)(invocation *call);
} command;

// What every subcommand takes, besides its own groups.
extern const option common_options[];

// Parses, runs and reports. Returns the exit status.
int command_main(const command *subcommand, char **arguments, int count);

// Whether a call succeeded. If it refused an argument, that is wrong usage.
static inline bool usage_checked(invocation *call, burnish_status status)
{
    call->is_misused = status == BURNISH_ERROR_ARGUMENT;
    return status == BURNISH_OK;
}

// return MISUSE(call, "--eye needs --target");
#define MISUSE(call, ...) ((call)->is_misused = true, refuse(&(call)->error, __VA_ARGS__))

#endif
