// A thread waits for the signals, because a handler could neither take locks nor print.
#include "core/interrupt.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "core/messages.h"

static sigset_t watched;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static burnish_context *current; // Under the lock.

static void *watch(void *unused)
{
    (void)unused;
    int number;
    sigwait(&watched, &number);
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL); // A second one kills, should we get stuck here.
    pthread_mutex_lock(&lock);
    flockfile(stderr); // The writes that we are about to fail are not news.
    if (current)
        burnish_context_abandon_outputs(current);
    say("%s; no file was left half-written", number == SIGINT ? "interrupted" : "terminated");
    raise(number);
    _exit(128 + number); // The first process of a container survives its own signal.
}

// One that was ignored when we started, as under nohup, stays so.
static void start_watching(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&watched);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (!sigaction(signals[i], NULL, &action) && action.sa_handler != SIG_IGN)
            sigaddset(&watched, signals[i]);
    }
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    if (pthread_create(&thread, NULL, watch, NULL))
        pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
    else
        pthread_detach(thread);
}

bool interruptible_context_create(const burnish_context_desc *desc, burnish_context **out,
                                  burnish_error *error)
{
    start_watching();
    pthread_mutex_lock(&lock);
    burnish_status status = burnish_context_create(desc, out, error);
    current = *out;
    pthread_mutex_unlock(&lock);
    return status == BURNISH_OK;
}

void interruptible_context_destroy(burnish_context *context)
{
    pthread_mutex_lock(&lock);
    current = NULL;
    pthread_mutex_unlock(&lock);
    burnish_context_destroy(context);
}
