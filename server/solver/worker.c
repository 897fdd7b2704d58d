#include "server/solver/worker.h"

#include "server/base/os_posix.h"

static const Work first_try_budget = {.states = 20000, .loads = 1000000, .bytes = 2 << 20};
/* Enough for a bridge with 20 walkers. */
static const Work study_budget = {.states = 2500000, .loads = 300000000, .bytes = 64 << 20};

typedef struct {
    Worker *worker;
    Job *job;
} Attempt;

static void enqueue(Job **queue, Job *job) {
    while (*queue) queue = &(*queue)->next;
    job->next = NULL;
    *queue = job;
}

static bool withdraw(Job **queue, const Job *job) {
    while (*queue && *queue != job) queue = &(*queue)->next;
    if (!*queue) return false;
    *queue = job->next;
    return true;
}

static bool carry_on(void *context, const Work *done);

/* The lock is held before and after, but not during, the search. */
static void run_next(Worker *worker, Job **queue) {
    Job *job = *queue;
    *queue = job->next;
    uv_mutex_unlock(&worker->lock);
    Attempt attempt = {worker, job};
    Effort effort = {job->is_long ? study_budget : first_try_budget, carry_on, &attempt};
    job->result = job->kind->study(job->spec, &effort, &job->why);
    uv_mutex_lock(&worker->lock);

    if (!job->result && !job->is_long && !job->cancelled &&
        refusal_is(&job->why, REASON_TOO_HARD)) {
        job->is_long = true;
        enqueue(&worker->long_jobs, job);
        return;
    }
    enqueue(&worker->finished, job);
    if (job->is_long && job->result) worker->owes_long_job = true;
    worker->has_finished = true;
}

static void make_first_tries(Worker *worker) {
    while (worker->untried) run_next(worker, &worker->untried);
    worker->has_untried = false;
}

static bool carry_on(void *context, const Work *done) {
    (void)done;
    const Attempt *attempt = context;
    if (attempt->job->is_long && attempt->worker->has_untried) {
        uv_mutex_lock(&attempt->worker->lock);
        make_first_tries(attempt->worker);
        uv_mutex_unlock(&attempt->worker->lock);
    }
    return !attempt->job->cancelled;
}

static void work(void *context) {
    Worker *worker = context;
    system_lower_thread_priority();
    uv_mutex_lock(&worker->lock);
    while (!worker->stopping) {
        if (worker->untried)
            make_first_tries(worker);
        else if (worker->long_jobs && !worker->owes_long_job)
            run_next(worker, &worker->long_jobs);
        else
            uv_cond_wait(&worker->wake, &worker->lock);
    }
    uv_mutex_unlock(&worker->lock);
}

static bool start(Worker *worker) {
    if (uv_mutex_init(&worker->lock) != 0) return false;
    if (uv_cond_init(&worker->wake) == 0) {
        worker->started = uv_thread_create(&worker->thread, work, worker) == 0;
        if (worker->started) return true;
        uv_cond_destroy(&worker->wake);
    }
    uv_mutex_destroy(&worker->lock);
    return false;
}

bool worker_give(Worker *worker, Job *job) {
    if (!worker->started && !start(worker)) return false;
    uv_mutex_lock(&worker->lock);
    enqueue(&worker->untried, job);
    worker->has_untried = true;
    uv_mutex_unlock(&worker->lock);
    uv_cond_signal(&worker->wake);
    return true;
}

bool worker_cancel(Worker *worker, Job *job) {
    uv_mutex_lock(&worker->lock);
    job->cancelled = true;
    bool was_waiting = withdraw(&worker->untried, job) || withdraw(&worker->long_jobs, job);
    uv_mutex_unlock(&worker->lock);
    return was_waiting;
}

Job *worker_collect(Worker *worker) {
    if (!worker->has_finished) return NULL;
    uv_mutex_lock(&worker->lock);
    Job *finished = worker->finished;
    bool was_held_up = worker->owes_long_job && worker->long_jobs;
    worker->finished = NULL;
    worker->has_finished = false;
    worker->owes_long_job = false;
    uv_mutex_unlock(&worker->lock);
    if (was_held_up) uv_cond_signal(&worker->wake);
    return finished;
}

void worker_stop(Worker *worker) {
    if (!worker->started) return;
    uv_mutex_lock(&worker->lock);
    worker->stopping = true;
    uv_mutex_unlock(&worker->lock);
    uv_cond_signal(&worker->wake);
    uv_thread_join(&worker->thread);
    uv_cond_destroy(&worker->wake);
    uv_mutex_destroy(&worker->lock);
}
