#include "server/solver/cache.h"

#include "common/math/hash.h"
#include "common/scene/kind.h"
#include "server/base/os_posix.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

/* Charged for each result besides its solution and its scene's text. This bounds their number. */
enum { OVERHEAD_BYTES = 16 << 10 };

/* The host's scenes and uploads have separate pools, so that neither can starve the other. */
enum { POOL_CATALOG, POOL_UPLOADS, POOL_COUNT };

struct SolveResult {
    struct SolverPool *pool;
    Scene *scene;
    uint64_t hash;
    size_t refcount, bytes;
    SolveStatus status;
    atomic_bool cancelled;
    /* While the result is pending, the rest belongs to the worker. */
    void *solution; /* NULL if the search failed */
    Error err;
    bool is_long; /* The first try ran out of budget. */
    SolveResult *next;
};

/* A low-priority thread, which starts with its first job. It first tries each job with a tiny
 * budget, interrupting a long search if need be, so an easy puzzle never waits for a hard one. */
typedef struct {
    bool started;
    uv_thread_t thread;
    atomic_bool has_untried, has_finished; /* atomic, so that polling takes no lock */
    uv_mutex_t lock;                       /* guards the fields below */
    uv_cond_t wake;
    SolveResult *untried, *long_jobs, *finished;
    bool has_long_solution; /* To bound memory, no long job starts until this one is collected. */
    bool stopping;
} SolverWorker;

typedef struct SolverPool {
    SolverWorker worker;
    LIST_OF(SolveResult *) results; /* least recently requested first */
    size_t bytes;
} SolverPool;

/* ---- The worker thread, whose jobs are pending results ---- */

static const SearchWork first_try_budget = {.states = 20000, .loads = 1000000, .bytes = 2 << 20};
/* This is enough for a bridge puzzle with 20 walkers. */
static const SearchWork full_budget = {.states = 2500000, .loads = 300000000, .bytes = 64 << 20};

static void enqueue(SolveResult **queue, SolveResult *job) {
    while (*queue) queue = &(*queue)->next;
    job->next = NULL;
    *queue = job;
}

static bool dequeue(SolveResult **queue, const SolveResult *job) {
    while (*queue && *queue != job) queue = &(*queue)->next;
    if (!*queue) return false;
    *queue = job->next;
    return true;
}

static bool should_continue(void *context, const SearchWork *done);

/* The caller holds the lock, which this releases during the search. */
static void run_next(SolverWorker *worker, SolveResult **queue) {
    SolveResult *job = *queue;
    *queue = job->next;
    uv_mutex_unlock(&worker->lock);
    SearchBudget budget = {job->is_long ? full_budget : first_try_budget, should_continue, job};
    job->solution = job->scene->kind->turn_based->solve(job->scene->spec, &budget, &job->err);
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
    const SolveResult *job = context;
    SolverWorker *worker = &job->pool->worker;
    if (job->is_long && worker->has_untried) {
        uv_mutex_lock(&worker->lock);
        run_untried(worker);
        uv_mutex_unlock(&worker->lock);
    }
    return !job->cancelled;
}

static void thread_main(void *context) {
    SolverWorker *worker = context;
    os_lower_thread_priority();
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

static bool worker_submit(SolverWorker *worker, SolveResult *job) {
    if (!worker->started && !start_thread(worker)) return false;
    uv_mutex_lock(&worker->lock);
    enqueue(&worker->untried, job);
    worker->has_untried = true;
    uv_mutex_unlock(&worker->lock);
    uv_cond_signal(&worker->wake);
    return true;
}

/* Returns true if the job had not started. Otherwise the worker will soon return it as finished. */
static bool worker_cancel(SolverWorker *worker, SolveResult *job) {
    uv_mutex_lock(&worker->lock);
    job->cancelled = true;
    bool was_waiting = dequeue(&worker->untried, job) || dequeue(&worker->long_jobs, job);
    uv_mutex_unlock(&worker->lock);
    return was_waiting;
}

/* Returns the finished jobs, linked by `next`. */
static SolveResult *worker_collect(SolverWorker *worker) {
    if (!worker->has_finished) return NULL;
    uv_mutex_lock(&worker->lock);
    SolveResult *finished = worker->finished;
    bool was_blocked = worker->has_long_solution && worker->long_jobs;
    worker->finished = NULL;
    worker->has_finished = false;
    worker->has_long_solution = false;
    uv_mutex_unlock(&worker->lock);
    if (was_blocked) uv_cond_signal(&worker->wake);
    return finished;
}

static void worker_stop(SolverWorker *worker) {
    if (!worker->started) return;
    uv_mutex_lock(&worker->lock);
    worker->stopping = true;
    uv_mutex_unlock(&worker->lock);
    uv_cond_signal(&worker->wake);
    uv_thread_join(&worker->thread);
    uv_cond_destroy(&worker->wake);
    uv_mutex_destroy(&worker->lock);
}

/* ---- The cache ---- */

/* True if solving the scene again would give the same result. */
static bool is_reusable(const SolveResult *result) {
    if (result->status == SOLVE_PENDING) return !result->cancelled;
    return result->status == SOLVE_READY || error_is(&result->err, REASON_TOO_HARD);
}

static void remove_from_pool(const SolveResult *result) {
    SolverPool *pool = result->pool;
    size_t index = 0;
    while (pool->results.items[index] != result) index++;
    LIST_REMOVE(pool->results, index);
}

static void free_result(SolveResult *result) {
    result->pool->bytes -= result->bytes;
    if (result->solution) result->scene->kind->turn_based->free_solution(result->solution);
    scene_release(result->scene);
    free(result);
}

static void remove_and_free(SolveResult *result) {
    remove_from_pool(result);
    free_result(result);
}

static SolveResult *find_result(const SolverPool *pool, const Scene *scene, uint64_t hash) {
    for (size_t i = 0; i < pool->results.count; i++) {
        SolveResult *result = pool->results.items[i];
        if (result->hash == hash && is_reusable(result) &&
            bytes_equal(buffer_bytes(&result->scene->canonical), buffer_bytes(&scene->canonical)))
            return result;
    }
    return NULL;
}

static SolveResult *start_search(SolverPool *pool, Scene *scene, uint64_t hash) {
    SolveResult *result = calloc(1, sizeof *result);
    if (!result || !LIST_PUSH(pool->results, result)) {
        free(result);
        return NULL;
    }
    result->pool = pool;
    result->scene = scene_retain(scene);
    result->hash = hash;
    result->refcount = 1;
    if (worker_submit(&pool->worker, result)) return result;
    remove_and_free(result);
    return NULL;
}

SolveResult *solver_cache_get(SolverCache *cache, Scene *scene, bool in_catalog) {
    if (!cache->pools) cache->pools = calloc(POOL_COUNT, sizeof *cache->pools);
    SolverPool *pools = cache->pools;
    if (!pools) return NULL;
    uint64_t hash = hash_bytes(buffer_bytes(&scene->canonical));
    SolveResult *result = find_result(&pools[POOL_CATALOG], scene, hash);
    if (!result) {
        result = find_result(&pools[POOL_UPLOADS], scene, hash);
        if (result && in_catalog && result->status == SOLVE_PENDING) result = NULL;
    }
    if (!result) return start_search(&pools[in_catalog ? POOL_CATALOG : POOL_UPLOADS], scene, hash);
    remove_from_pool(result);
    result->pool->results.items[result->pool->results.count++] = result;
    result->refcount++;
    return result;
}

void solve_result_release(SolveResult *result) {
    if (!result || --result->refcount > 0) return;
    if (result->status == SOLVE_PENDING ? worker_cancel(&result->pool->worker, result)
                                        : !is_reusable(result))
        remove_and_free(result);
}

SolveStatus solve_result_status(const SolveResult *result, const void **solution, Error *err) {
    if (result->status == SOLVE_READY) *solution = result->solution;
    if (result->status == SOLVE_FAILED) *err = result->err;
    return result->status;
}

static bool is_unused(const SolveResult *result) {
    return result->refcount == 0 && result->status != SOLVE_PENDING;
}

/* Evicts the oldest unused results, but only if that will free enough memory. */
static bool make_space(SolverPool *pool, size_t bytes, size_t limit) {
    size_t in_use = pool->bytes;
    for (size_t i = 0; i < pool->results.count; i++)
        if (is_unused(pool->results.items[i])) in_use -= pool->results.items[i]->bytes;
    if (in_use + bytes > limit) return false;
    size_t kept = 0;
    for (size_t i = 0; i < pool->results.count; i++) {
        SolveResult *result = pool->results.items[i];
        if (is_unused(result) && pool->bytes + bytes > limit)
            free_result(result);
        else
            pool->results.items[kept++] = result;
    }
    pool->results.count = kept;
    return true;
}

static void finish_search(SolveResult *result) {
    const TurnBasedKind *kind = result->scene->kind->turn_based;
    if (result->refcount == 0) {
        remove_and_free(result);
        return;
    }
    size_t bytes = OVERHEAD_BYTES + result->scene->canonical.size +
                   (result->solution ? kind->solution_size(result->solution) : 0);
    size_t limit =
        SOLVER_CACHE_BYTES - (result->is_long && result->solution ? EASY_RESERVE_BYTES : 0);
    if (make_space(result->pool, bytes, limit)) {
        result->bytes = bytes;
        result->pool->bytes += bytes;
    } else {
        if (result->solution) kind->free_solution(result->solution);
        result->solution = NULL;
        error_set(&result->err, REASON_SOLVER_FULL,
                  "Other rooms' puzzles fill the %d MiB that this server keeps for solutions.",
                  SOLVER_CACHE_BYTES >> 20);
    }
    result->status = result->solution ? SOLVE_READY : SOLVE_FAILED;
}

void solver_cache_poll(SolverCache *cache) {
    for (size_t i = 0; cache->pools && i < POOL_COUNT; i++) {
        for (SolveResult *job = worker_collect(&cache->pools[i].worker), *next; job; job = next) {
            next = job->next;
            finish_search(job);
        }
    }
}

void solver_cache_free(SolverCache *cache) {
    for (size_t i = 0; cache->pools && i < POOL_COUNT; i++) {
        SolverPool *pool = &cache->pools[i];
        worker_stop(&pool->worker);
        for (size_t j = 0; j < pool->results.count; j++) free_result(pool->results.items[j]);
        free(pool->results.items);
    }
    free(cache->pools);
    cache->pools = NULL;
}
