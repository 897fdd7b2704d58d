/* Solves turn-based scenes on worker threads and caches the solutions, so that a hint is only a
 * lookup. The main thread, which alone calls these functions, never waits for a search.
 *
 * The Server owns the SolverCache, which starts as all zeroes. Scenes with the same content share a
 * reference-counted result. Its last release cancels a search, or leaves a solution in the cache.
 */
#pragma once

#include "common/scene/scene.h"

/* The host's scenes may use this much memory, and players' uploads as much again. Part of each is
 * reserved for easy puzzles. If results in use leave no space, a new one fails as `solver_full`. */
enum { SOLVER_CACHE_BYTES = 128 << 20, EASY_RESERVE_BYTES = 32 << 20 };

typedef struct SolveResult SolveResult;

typedef struct {
    struct SolverPool *pools; /* allocated on first use */
} SolverCache;

typedef enum { SOLVE_PENDING, SOLVE_READY, SOLVE_FAILED } SolveStatus;

/* `in_catalog` is true for one of the host's scenes, which never wait behind uploads. Returns NULL
 * if memory or threads run out. */
SolveResult *solver_cache_get(SolverCache *cache, Scene *scene, bool in_catalog);
void solve_result_release(SolveResult *result);

/* If the result is ready, this sets `solution`, which is valid until the result is released. */
SolveStatus solve_result_status(const SolveResult *result, const void **solution, Error *err);

/* Call once a tick. It collects finished searches, and evicts old results. */
void solver_cache_poll(SolverCache *cache);

/* Every result must have been released. */
void solver_cache_free(SolverCache *cache);
