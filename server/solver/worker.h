/* A thread of low priority that studies scenes. It first tries every job under a tiny budget, even
 * in the middle of a long one, so an easy puzzle never waits for a hard one.
 *
 * A Worker starts as all zeroes, and must stay at one address. Its thread starts with the first
 * job. The caller owns each Job, and leaves it alone until the worker has given it back. */
#pragma once

#include "common/scene/kind_turns.h"

#include <stdatomic.h>
#include <uv.h>

typedef struct Job {
    const TurnKind *kind;
    const void *spec;
    void *result; /* NULL if it failed */
    Refusal why;
    bool is_long; /* the first try was not enough */
    atomic_bool cancelled;
    struct Job *next;
} Job;

typedef struct {
    bool started;
    uv_thread_t thread;
    atomic_bool has_untried, has_finished; /* so that looking takes no lock */
    uv_mutex_t lock;                       /* guards the rest */
    uv_cond_t wake;
    Job *untried, *long_jobs, *finished;
    bool owes_long_job, stopping;
} Worker;

bool worker_give(Worker *worker, Job *job);

/* Gives true if the job is the caller's again. If not, worker_collect will soon give it back. */
bool worker_cancel(Worker *worker, Job *job);

/* The finished jobs, chained by `next`. No long job begins while another waits to be collected. */
Job *worker_collect(Worker *worker);

/* Every job must have been cancelled or finished. */
void worker_stop(Worker *worker);
