// Each of a few lanes takes one model after another from loading to its last file. A thread with no
// lane, or whose lane is waiting, helps inside the others, so the cores stay busy to the end.
#include "render/batch.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "render/files.h"
#include "render/guard.h"
#include "render/shoot.h"

// One model on its way through.
typedef struct turn {
    const listed_model *model;
    subject subject;
    bool is_skipped;
    size_t written;
    double start_ms;
    burnish_status status;
    burnish_error error;
} turn;

typedef struct batch {
    const studio *set;
    const model_list *list;
    size_t lane_count;
    turn *turns; // One for each lane.
    atomic_size_t next;
    atomic_bool is_stopped;

    pthread_mutex_t lock; // Over the rest.
    int report;           // A descriptor, or -1.
    size_t done, failed;
    burnish_error cause; // Of the failure of a lone model, or of stopping.
} batch;

// False when the list is used up.
static bool begin_turn(batch *all, turn *out)
{
    size_t index = all->is_stopped ? SIZE_MAX : all->next++;
    *out = (turn){.model = index < all->list->own_count ? &all->list->items[index] : NULL,
                  .start_ms = clock_ms()};
    if (!out->model)
        return false;
    shot_list shots = list_shots(all->set, out->model->name);
    out->is_skipped = is_model_finished(all->set, &shots);
    if (out->is_skipped)
        return true;
    out->status = subject_load(all->set, out->model, &out->subject, &out->error);
    if (out->status == BURNISH_OK)
        out->status = subject_add_lights(all->set, &out->subject, &out->error);
    out->is_skipped = out->status == BURNISH_OK && !count_shots(&shots) &&
                      is_model_finished(all->set, &out->subject.shots);
    return true;
}

static void stop(batch *all, const burnish_error *cause)
{
    if (!all->is_stopped)
        all->cause = *cause;
    all->is_stopped = true;
}

static void write_report_line(batch *all, const turn *ended)
{
    const char *path = all->set->settings->report;
    burnish_report_line line = {.model = ended->model->path,
                                .name = ended->model->name,
                                .status = ended->status       ? "failed"
                                          : ended->is_skipped ? "skipped"
                                                              : "ok",
                                .error = ended->status ? ended->error.message : NULL,
                                .images = ended->written,
                                .seconds = (clock_ms() - ended->start_ms) / 1e3};
    burnish_error cause;
    if (burnish_report_append(all->set->context, all->report,
                              strcmp(path, "-") == 0 ? "standard output" : path, &line, &cause))
        stop(all, &cause);
}

static void record(batch *all, turn *ended)
{
    if (ended->status != BURNISH_OK) {
        blame_model(ended->model, &ended->error);
        all->failed++;
        if (ended->status == BURNISH_ERROR_DISK_FULL || !all->list->is_batch)
            stop(all, &ended->error);
        else
            say("%s", ended->error.message);
    }
    if (all->report >= 0)
        write_report_line(all, ended);
    show_count("models", ++all->done, all->list->own_count);
}

static void end_turn(batch *all, turn *begun)
{
    int threads = burnish_context_threads(all->set->context);
    int share = all->set->gpu ? threads : MAX(threads / (int)all->lane_count, 1);
    if (begun->status == BURNISH_OK && !begun->is_skipped)
        begun->status = shoot(all->set, &begun->subject, share, all->list->own_count == 1,
                              &begun->written, &begun->error);
    subject_destroy(&begun->subject);
    pthread_mutex_lock(&all->lock);
    record(all, begun);
    pthread_mutex_unlock(&all->lock);
}

static burnish_status run_lane(void *user, size_t lane, burnish_error *error)
{
    (void)error;
    batch *all = user;
    while (begin_turn(all, &all->turns[lane]))
        end_turn(all, &all->turns[lane]);
    return BURNISH_OK;
}

static burnish_status load_lane(void *user, size_t lane, burnish_error *error)
{
    (void)error;
    batch *all = user;
    begin_turn(all, &all->turns[lane]);
    return BURNISH_OK;
}

// A GPU belongs to this thread, so the lanes load side by side and are then drawn in turn.
static void run_lanes_on_gpu(batch *all)
{
    while (!all->is_stopped && all->next < all->list->own_count) {
        burnish_context_run(all->set->context, all->lane_count, load_lane, all, NULL);
        for (turn *each = all->turns; each < all->turns + all->lane_count; each++)
            if (each->model)
                end_turn(all, each);
    }
}

static burnish_status run_lanes(batch *all, burnish_error *error)
{
    all->turns = calloc(MAX(all->lane_count, 1), sizeof *all->turns);
    if (!all->turns)
        return status_of(refuse(error, "out of memory"));
    if (all->set->gpu)
        run_lanes_on_gpu(all);
    else
        burnish_context_run(all->set->context, all->lane_count, run_lane, all, NULL);
    free(all->turns);
    size_t count = all->list->own_count;
    if (all->is_stopped && all->list->is_batch)
        refuse(error,
               "%.900s; stopped with %zu of %zu models done, and --resume goes on from there",
               all->cause.message, all->done - all->failed, count);
    else if (all->is_stopped)
        *error = all->cause;
    else if (all->failed)
        refuse(error, "%zu of %zu models failed", all->failed, count);
    return status_of(!all->is_stopped && !all->failed);
}

burnish_status run_batch(const studio *set, const model_list *list, burnish_error *error)
{
    const render_settings *settings = set->settings;
    int threads = burnish_context_threads(set->context);
    size_t lanes = (size_t)(settings->jobs ? MIN(settings->jobs, threads) : threads);
    batch all = {set, list, MIN(lanes, list->own_count), .lock = PTHREAD_MUTEX_INITIALIZER,
                 .report = settings->report ? STDOUT_FILENO : -1};
    TRY(guard_inputs(set, list, error));
    bool has_report_file = settings->report && strcmp(settings->report, "-") != 0;
    if (has_report_file)
        TRY(burnish_report_open(set->context, settings->report, &all.report, error));
    burnish_status status = run_lanes(&all, error);
    if (has_report_file && close(all.report) && status == BURNISH_OK)
        status =
            status_of(refuse(error, "%s: cannot write: %s", settings->report, strerror(errno)));
    return status;
}
