#include "server/solver/cache.h"

#include "common/math/hash.h"
#include "server/solver/worker.h"

#include <stdlib.h>

/* Charged for each result besides its solution and its scene's text. This bounds their number. */
enum { OVERHEAD_BYTES = 16 << 10 };

/* The host's scenes have one pool and uploads have another, so that neither can starve the other.
 */
typedef struct {
    SolverWorker worker;
    LIST_OF(SolveResult *) results; /* least recently requested first */
    size_t bytes;
} SolverPool;

typedef struct SolverPools {
    SolverPool catalog, uploads;
} SolverPools;

struct SolveResult {
    SolverJob job; /* first, so that a SolverJob pointer can be cast to SolveResult */
    SolverPool *pool;
    Scene *scene;
    uint64_t hash;
    size_t refcount, bytes;
    SolveStatus status;
};

/* True if solving the scene again would give the same result. */
static bool is_reusable(const SolveResult *result) {
    if (result->status == SOLVE_PENDING) return !result->job.cancelled;
    return result->status == SOLVE_READY || error_is(&result->job.err, REASON_TOO_HARD);
}

static void remove_from_pool(const SolveResult *result) {
    SolverPool *pool = result->pool;
    size_t index = 0;
    while (pool->results.items[index] != result) index++;
    LIST_REMOVE(pool->results, index);
}

static void free_result(SolveResult *result) {
    result->pool->bytes -= result->bytes;
    if (result->job.solution) result->job.kind->free_solution(result->job.solution);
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
    result->job.kind = scene->kind->turn_based;
    result->job.spec = scene->spec;
    result->pool = pool;
    result->scene = scene_retain(scene);
    result->hash = hash;
    result->refcount = 1;
    if (solver_worker_submit(&pool->worker, &result->job)) return result;
    remove_and_free(result);
    return NULL;
}

SolveResult *solver_cache_get(SolverCache *cache, Scene *scene, bool in_catalog) {
    if (!cache->pools) cache->pools = calloc(1, sizeof *cache->pools);
    SolverPools *pools = cache->pools;
    if (!pools) return NULL;
    uint64_t hash = hash_bytes(buffer_bytes(&scene->canonical));
    SolveResult *result = find_result(&pools->catalog, scene, hash);
    if (!result) {
        result = find_result(&pools->uploads, scene, hash);
        if (result && in_catalog && result->status == SOLVE_PENDING) result = NULL;
    }
    if (!result) return start_search(in_catalog ? &pools->catalog : &pools->uploads, scene, hash);
    remove_from_pool(result);
    result->pool->results.items[result->pool->results.count++] = result;
    result->refcount++;
    return result;
}

void solve_result_release(SolveResult *result) {
    if (!result || --result->refcount > 0) return;
    if (result->status == SOLVE_PENDING ? solver_worker_cancel(&result->pool->worker, &result->job)
                                        : !is_reusable(result))
        remove_and_free(result);
}

SolveStatus solve_result_status(const SolveResult *result, const void **solution, Error *err) {
    if (result->status == SOLVE_READY) *solution = result->job.solution;
    if (result->status == SOLVE_FAILED) *err = result->job.err;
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
    SolverJob *job = &result->job;
    if (result->refcount == 0) {
        remove_and_free(result);
        return;
    }
    size_t bytes = OVERHEAD_BYTES + result->scene->canonical.size +
                   (job->solution ? job->kind->solution_size(job->solution) : 0);
    size_t limit = SOLVER_CACHE_BYTES - (job->is_long && job->solution ? EASY_RESERVE_BYTES : 0);
    if (make_space(result->pool, bytes, limit)) {
        result->bytes = bytes;
        result->pool->bytes += bytes;
    } else {
        if (job->solution) job->kind->free_solution(job->solution);
        job->solution = NULL;
        error_set(&job->err, REASON_SOLVER_FULL,
                  "Other rooms' puzzles fill the %d MiB that this server keeps for solutions.",
                  SOLVER_CACHE_BYTES >> 20);
    }
    result->status = job->solution ? SOLVE_READY : SOLVE_FAILED;
}

static void poll_pool(SolverPool *pool) {
    for (SolverJob *job = solver_worker_collect(&pool->worker), *next; job; job = next) {
        next = job->next;
        finish_search((SolveResult *)job);
    }
}

void solver_cache_poll(SolverCache *cache) {
    if (!cache->pools) return;
    poll_pool(&cache->pools->catalog);
    poll_pool(&cache->pools->uploads);
}

static void free_pool(SolverPool *pool) {
    solver_worker_stop(&pool->worker);
    for (size_t i = 0; i < pool->results.count; i++) free_result(pool->results.items[i]);
    free(pool->results.items);
}

void solver_cache_free(SolverCache *cache) {
    if (!cache->pools) return;
    free_pool(&cache->pools->catalog);
    free_pool(&cache->pools->uploads);
    free(cache->pools);
    cache->pools = NULL;
}
