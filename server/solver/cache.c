#include "server/solver/cache.h"

#include "common/math/hash.h"
#include "server/solver/worker.h"

#include <stdlib.h>

/* Charged for each study beside its table and its scene's text, which bounds how many there are. */
enum { OVERHEAD_BYTES = 16 << 10 };

/* The host's scenes have one and the players' another, so that neither can crowd the other out. */
typedef struct {
    SolverWorker worker;
    LIST_OF(SolveResult *) studies; /* the one that was last asked for comes last */
    size_t bytes;
} SolverPool;

typedef struct SolverPools {
    SolverPool hosts, players;
} SolverPools;

struct SolveResult {
    SolverJob job; /* first, so that a job leads back to its study */
    SolverPool *pool;
    Scene *scene;
    uint64_t hash;
    size_t refcount, bytes;
    SolveStatus status;
};

/* Whether it would come out the same another time. */
static bool is_reusable(const SolveResult *study) {
    if (study->status == SOLVE_PENDING) return !study->job.cancelled;
    return study->status == SOLVE_READY || error_is(&study->job.err, REASON_TOO_HARD);
}

static void unlist(const SolveResult *study) {
    SolverPool *pool = study->pool;
    size_t index = 0;
    while (pool->studies.items[index] != study) index++;
    LIST_REMOVE(pool->studies, index);
}

static void dispose(SolveResult *study) {
    study->pool->bytes -= study->bytes;
    if (study->job.result) study->job.kind->free_solution(study->job.result);
    scene_release(study->scene);
    free(study);
}

static void destroy(SolveResult *study) {
    unlist(study);
    dispose(study);
}

static SolveResult *find(const SolverPool *pool, const Scene *scene, uint64_t hash) {
    for (size_t i = 0; i < pool->studies.count; i++) {
        SolveResult *study = pool->studies.items[i];
        if (study->hash == hash && is_reusable(study) &&
            bytes_equal(buffer_bytes(&study->scene->canonical), buffer_bytes(&scene->canonical)))
            return study;
    }
    return NULL;
}

static SolveResult *create(SolverPool *pool, Scene *scene, uint64_t hash) {
    SolveResult *study = calloc(1, sizeof *study);
    if (!study || !LIST_PUSH(pool->studies, study)) {
        free(study);
        return NULL;
    }
    study->job.kind = scene->kind->turn_based;
    study->job.spec = scene->spec;
    study->pool = pool;
    study->scene = scene_retain(scene);
    study->hash = hash;
    study->refcount = 1;
    if (solver_worker_submit(&pool->worker, &study->job)) return study;
    destroy(study);
    return NULL;
}

SolveResult *solver_cache_get(SolverCache *studies, Scene *scene, bool is_hosts) {
    if (!studies->pools) studies->pools = calloc(1, sizeof *studies->pools);
    SolverPools *pools = studies->pools;
    if (!pools) return NULL;
    uint64_t hash = hash_bytes(buffer_bytes(&scene->canonical));
    SolveResult *study = find(&pools->hosts, scene, hash);
    if (!study) {
        study = find(&pools->players, scene, hash);
        if (study && is_hosts && study->status == SOLVE_PENDING) study = NULL;
    }
    if (!study) return create(is_hosts ? &pools->hosts : &pools->players, scene, hash);
    unlist(study);
    study->pool->studies.items[study->pool->studies.count++] = study;
    study->refcount++;
    return study;
}

void solve_result_release(SolveResult *study) {
    if (!study || --study->refcount > 0) return;
    if (study->status == SOLVE_PENDING ? solver_worker_cancel(&study->pool->worker, &study->job)
                                       : !is_reusable(study))
        destroy(study);
}

SolveStatus solve_result_status(const SolveResult *study, const void **found, Error *err) {
    if (study->status == SOLVE_READY) *found = study->job.result;
    if (study->status == SOLVE_FAILED) *err = study->job.err;
    return study->status;
}

static bool is_spare(const SolveResult *study) {
    return study->refcount == 0 && study->status != SOLVE_PENDING;
}

/* Drops the oldest studies that nobody holds, but only if that will be enough. */
static bool make_room(SolverPool *pool, size_t bytes, size_t limit) {
    size_t held = pool->bytes;
    for (size_t i = 0; i < pool->studies.count; i++)
        if (is_spare(pool->studies.items[i])) held -= pool->studies.items[i]->bytes;
    if (held + bytes > limit) return false;
    size_t kept = 0;
    for (size_t i = 0; i < pool->studies.count; i++) {
        SolveResult *study = pool->studies.items[i];
        if (is_spare(study) && pool->bytes + bytes > limit)
            dispose(study);
        else
            pool->studies.items[kept++] = study;
    }
    pool->studies.count = kept;
    return true;
}

static void take_in(SolveResult *study) {
    SolverJob *job = &study->job;
    if (study->refcount == 0) {
        destroy(study);
        return;
    }
    size_t bytes = OVERHEAD_BYTES + study->scene->canonical.size +
                   (job->result ? job->kind->solution_size(job->result) : 0);
    size_t limit = SOLVER_CACHE_BYTES - (job->is_long && job->result ? EASY_RESERVE_BYTES : 0);
    if (make_room(study->pool, bytes, limit)) {
        study->bytes = bytes;
        study->pool->bytes += bytes;
    } else {
        if (job->result) job->kind->free_solution(job->result);
        job->result = NULL;
        error_set(&job->err, REASON_SOLVER_FULL,
                  "Other rooms' puzzles fill the %d MiB that this server keeps for solutions.",
                  SOLVER_CACHE_BYTES >> 20);
    }
    study->status = job->result ? SOLVE_READY : SOLVE_FAILED;
}

static void tend(SolverPool *pool) {
    for (SolverJob *job = solver_worker_collect(&pool->worker), *next; job; job = next) {
        next = job->next;
        take_in((SolveResult *)job);
    }
}

void solver_cache_poll(SolverCache *studies) {
    if (!studies->pools) return;
    tend(&studies->pools->hosts);
    tend(&studies->pools->players);
}

static void clear(SolverPool *pool) {
    solver_worker_stop(&pool->worker);
    for (size_t i = 0; i < pool->studies.count; i++) dispose(pool->studies.items[i]);
    free(pool->studies.items);
}

void solver_cache_free(SolverCache *studies) {
    if (!studies->pools) return;
    clear(&studies->pools->hosts);
    clear(&studies->pools->players);
    free(studies->pools);
    studies->pools = NULL;
}
