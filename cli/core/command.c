// Running a subcommand: its options, its context, an interruption, and its exit status.
#include "core/command.h"

#include <stdlib.h>

#include "base/platform/process.h"
#include "base/platform/thread.h"

#define MAX_GROUPS 12

typedef struct common_settings {
    int threads;
    bool help;
} common_settings;

const option common_options[] = {
    {"threads", "N", "threads to use (the CPUs allowed); never changes the result", parse_int,
     offsetof(common_settings, threads), .min = 1, .max = BURNISH_MAX_THREADS},
    {"help", NULL, "show this text", parse_flag, offsetof(common_settings, help), .letter = 'h'},
    {0},
};

static mutex context_lock;
static burnish_context *current_context; // Under that lock.

// Keeps the lock, so that the command cannot exit before the process dies of the signal.
static void on_termination(bool is_ctrl_c)
{
    mutex_lock(&context_lock);
    if (current_context)
        burnish_context_abandon_outputs(current_context);
    say("%s; no file was left half-written", is_ctrl_c ? "interrupted" : "terminated");
}

static void set_current_context(burnish_context *context)
{
    mutex_lock(&context_lock);
    current_context = context;
    mutex_unlock(&context_lock);
}

static void relay_progress(void *user, const char *task, float fraction)
{
    const invocation *call = user;
    if (!call->has_own_progress)
        show_progress(task, fraction);
}

static bool check_operands(const command *subcommand, invocation *call)
{
    if (call->operand_count > subcommand->max_operands)
        return MISUSE(call, "unexpected argument '%s'", call->operands[subcommand->max_operands]);
    return call->operand_count >= subcommand->min_operands ||
           MISUSE(call, "expected: burnish %s %s", subcommand->name, subcommand->synopsis);
}

static bool run(const command *subcommand, invocation *call)
{
    common_settings common = {0};
    option_group groups[MAX_GROUPS] = {0};
    int count = 0;
    for (; subcommand->groups[count].rows; count++)
        groups[count] = subcommand->groups[count];
    groups[count] = (option_group){"General", common_options, &common};

    call->is_misused =
        !options_parse(groups, call->operands, &call->operand_count, call->given, &call->error);
    if (call->is_misused)
        return false;
    if (common.help) {
        printf("usage: burnish %s %s\n\n%s.\n", subcommand->name, subcommand->synopsis,
               subcommand->summary);
        options_print(groups, stdout);
        return true;
    }
    burnish_context_desc desc = {.threads = common.threads,
                                 .protect_inputs = true,
                                 .on_warning = show_warning,
                                 .on_progress = stderr_is_terminal() ? relay_progress : NULL,
                                 .user = call};
    process_on_termination(on_termination); // Before the context starts its threads.
    if (!check_operands(subcommand, call) ||
        burnish_context_create(&desc, &call->context, &call->error))
        return false;
    set_current_context(call->context);
    return subcommand->run(call);
}

int command_main(const command *subcommand, char **arguments, int count)
{
    invocation call = {.operands = arguments, .operand_count = count};
    call.given = calloc((size_t)count + 1, sizeof *call.given);
    bool succeeded = call.given ? run(subcommand, &call) : refuse(&call.error, "out of memory");
    free(call.given);
    set_current_context(NULL);
    burnish_context_destroy(call.context);
    if (succeeded && flush_output(&call.error))
        return EXIT_SUCCESS;
    if (call.is_misused)
        say("%s; see 'burnish %s --help'", call.error.message, subcommand->name);
    else
        say("%s", call.error.message);
    return call.is_misused ? EXIT_USAGE : EXIT_FAILURE;
}
