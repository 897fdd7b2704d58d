#include "server/solver/worker.h"

#include "server/base/os_posix.h"

static const SearchWork first_try_budget = {.states = 20000, .loads = 1000000, .bytes = 2 << 20};
/* This is enough for a bridge puzzle with 20 walkers. */
static const SearchWork full_budget = {.states = 2500000, .loads = 300000000, .bytes = 64 << 20};

typedef struct {
    SolverWorker *worker;
    SolverJob *job;
} Attempt;

static void enqueue(SolverJob **queue, SolverJob *job) {
    while (*queue) queue = &(*queue)->next;
    job->next = NULL;
    *queue = job;
}

static bool dequeue(SolverJob **queue, const SolverJob *job) {
    while (*queue && *queue != job) queue = &(*queue)->next;
    if (!*queue) return false;
    *queue = job->next;
    return true;
}

static bool should_continue(void *context, const SearchWork *done);

/* The caller holds the lock, which this releases during the search. */
static void run_next(SolverWorker *worker, SolverJob **queue) {
    SolverJob *job = *queue;
    *queue = job->next;
    uv_mutex_unlock(&worker->lock);
    Attempt attempt = {worker, job};
    SearchBudget budget = {job->is_long ? full_budget : first_try_budget, should_continue,
                           &attempt};
    job->solution = job->kind->solve(job->spec, &budget, &job->err);
    uv_mutex_lock(&worker->lock);

    if (!job->solution && !job->is_long && !job->cancelled &&
        error_is(&job->err, REASON_TOO_HARD)) {
        job->is_long = true;
        enqueue(&worker->long_jobs, job);
        return;
    }
    enqueue(&worker->finished, job);
    if (job->is_long && job->solution) worker->has_long_solution = true;
    worker->has_finished = true;
}

static void run_untried(SolverWorker *worker) {
    while (worker->untried) run_next(worker, &worker->untried);
    worker->has_untried = false;
}

static bool should_continue(void *context, const SearchWork *done) {
    (void)done;
    const Attempt *attempt = context;
    if (attempt->job->is_long && attempt->worker->has_untried) {
        uv_mutex_lock(&attempt->worker->lock);
        run_untried(attempt->worker);
        uv_mutex_unlock(&attempt->worker->lock);
    }
    return !attempt->job->cancelled;
}

static void thread_main(void *context) {
    SolverWorker *worker = context;
    system_lower_thread_priority();
    uv_mutex_lock(&worker->lock);
    while (!worker->stopping) {
        if (worker->untried)
            run_untried(worker);
        else if (worker->long_jobs && !worker->has_long_solution)
            run_next(worker, &worker->long_jobs);
        else
            uv_cond_wait(&worker->wake, &worker->lock);
    }
    uv_mutex_unlock(&worker->lock);
}

static bool start_thread(SolverWorker *worker) {
    if (uv_mutex_init(&worker->lock) != 0) return false;
    if (uv_cond_init(&worker->wake) == 0) {
        worker->started = uv_thread_create(&worker->thread, thread_main, worker) == 0;
        if (worker->started) return true;
        uv_cond_destroy(&worker->wake);
    }
    uv_mutex_destroy(&worker->lock);
    return false;
}

bool solver_worker_submit(SolverWorker *worker, SolverJob *job) {
    if (!worker->started && !start_thread(worker)) return false;
    uv_mutex_lock(&worker->lock);
    enqueue(&worker->untried, job);
    worker->has_untried = true;
    uv_mutex_unlock(&worker->lock);
    uv_cond_signal(&worker->wake);
    return true;
}

bool solver_worker_cancel(SolverWorker *worker, SolverJob *job) {
    uv_mutex_lock(&worker->lock);
    job->cancelled = true;
    bool was_waiting = dequeue(&worker->untried, job) || dequeue(&worker->long_jobs, job);
    uv_mutex_unlock(&worker->lock);
    return was_waiting;
}

SolverJob *solver_worker_collect(SolverWorker *worker) {
    if (!worker->has_finished) return NULL;
    uv_mutex_lock(&worker->lock);
    SolverJob *finished = worker->finished;
    bool was_blocked = worker->has_long_solution && worker->long_jobs;
    worker->finished = NULL;
    worker->has_finished = false;
    worker->has_long_solution = false;
    uv_mutex_unlock(&worker->lock);
    if (was_blocked) uv_cond_signal(&worker->wake);
    return finished;
}

void solver_worker_stop(SolverWorker *worker) {
    if (!worker->started) return;
    uv_mutex_lock(&worker->lock);
    worker->stopping = true;
    uv_mutex_unlock(&worker->lock);
    uv_cond_signal(&worker->wake);
    uv_thread_join(&worker->thread);
    uv_cond_destroy(&worker->wake);
    uv_mutex_destroy(&worker->lock);
}
