/* A thread of low priority that studies scenes. It first tries every job under a tiny budget, even
 * in the middle of a long one, so an easy puzzle never waits for a hard one.
 *
 * A Worker starts as all zeroes, and must stay at one address. Its thread starts with the first
 * job. The caller owns each Job, and leaves it alone until the worker has given it back. */
#pragma once

#include "common/scene/kind_turns.h"

#include <stdatomic.h>
#include <uv.h>

typedef struct SolverJob {
    const TurnBasedKind *kind;
    const void *spec;
    void *result; /* NULL if it failed */
    Error err;
    bool is_long; /* the first try was not enough */
    atomic_bool cancelled;
    struct SolverJob *next;
} SolverJob;

typedef struct {
    bool started;
    uv_thread_t thread;
    atomic_bool has_untried, has_finished; /* so that looking takes no lock */
    uv_mutex_t lock;                       /* guards the rest */
    uv_cond_t wake;
    SolverJob *untried, *long_jobs, *finished;
    bool owes_long_job, stopping;
} SolverWorker;

bool solver_worker_submit(SolverWorker *worker, SolverJob *job);

/* Gives true if the job is the caller's again. If not, solver_worker_collect will soon give it
 * back. */
bool solver_worker_cancel(SolverWorker *worker, SolverJob *job);

/* The finished jobs, chained by `next`. No long job begins while another waits to be collected. */
SolverJob *solver_worker_collect(SolverWorker *worker);

/* Every job must have been cancelled or finished. */
void solver_worker_stop(SolverWorker *worker);
