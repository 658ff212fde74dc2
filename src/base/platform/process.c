#include "base/platform/process.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/macros.h"

void process_prepare_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY); // Writing to it fails, as it did to the closed stream.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static sigset_t watched;
static void (*on_termination)(bool is_ctrl_c);

// A thread waits for the signals, because a handler could neither take locks nor print.
static void *wait_for_signal(void *unused)
{
    (void)unused;
    int number;
    sigwait(&watched, &number);
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL); // A second one kills, should we get stuck here.
    flockfile(stderr); // Other threads would report the writes that cleaning up makes fail.
    on_termination(number == SIGINT);
    raise(number);
    _exit(128 + number); // The first process of a container survives its own signal.
}

// A signal that was ignored when we started, as under nohup, stays ignored.
void process_on_termination(void (*clean_up)(bool is_ctrl_c))
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    on_termination = clean_up;
    sigemptyset(&watched);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (!sigaction(signals[i], NULL, &action) && action.sa_handler != SIG_IGN)
            sigaddset(&watched, signals[i]);
    }
    pthread_t waiter;
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    if (pthread_create(&waiter, NULL, wait_for_signal, NULL))
        pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
    else
        pthread_detach(waiter);
}

bool stderr_is_terminal(void)
{
    return isatty(STDERR_FILENO);
}
