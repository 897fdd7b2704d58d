/* A low-priority thread that solves scenes. It first tries each job with a tiny budget,
 * interrupting a long search if need be, so an easy puzzle never waits for a hard one.
 *
 * A SolverWorker starts as all zeroes and must stay at one address. Its thread starts with the
 * first job. The caller owns each job, but must not touch it until the worker has returned it. */
#pragma once

#include "common/scene/kind_turns.h"

#include <stdatomic.h>
#include <uv.h>

typedef struct SolverJob {
    const TurnBasedKind *kind;
    const void *spec;
    void *solution; /* NULL if the search failed */
    Error err;
    bool is_long; /* The first try ran out of budget. */
    atomic_bool cancelled;
    struct SolverJob *next;
} SolverJob;

typedef struct {
    bool started;
    uv_thread_t thread;
    atomic_bool has_untried, has_finished; /* atomic, so that polling takes no lock */
    uv_mutex_t lock;                       /* guards the fields below */
    uv_cond_t wake;
    SolverJob *untried, *long_jobs, *finished;
    bool has_long_solution, stopping;
} SolverWorker;

bool solver_worker_submit(SolverWorker *worker, SolverJob *job);

/* Returns true if the job had not started, so that the caller has it back at once. Otherwise
 * solver_worker_collect will soon return it. */
bool solver_worker_cancel(SolverWorker *worker, SolverJob *job);

/* Returns the finished jobs, linked by `next`. To bound memory, no long job starts while the
 * solution of another waits to be collected. */
SolverJob *solver_worker_collect(SolverWorker *worker);

/* Every job must have been cancelled or finished. */
void solver_worker_stop(SolverWorker *worker);
