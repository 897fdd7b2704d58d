/* What the server has worked out about scenes that are played in turns, so that a hint is only a
 * look-up. Workers make the studies, and the loop's thread, which alone calls these functions,
 * never waits for one. Scenes with the same content share a study.
 *
 * The lobby owns the Studies, which start as all zeroes. Whoever gets a Study from solver_cache_get
 * calls solve_result_release. One that nobody holds is cancelled, or if finished may stay in the
 * cache. */
#pragma once

#include "common/scene/scene.h"

/* The host's scenes may fill this much, and the players' as much again. Part of each is kept for
 * puzzles that take no time. A study that held ones leave no room for fails as `solver_full`. */
enum { SOLVER_CACHE_BYTES = 128 << 20, EASY_RESERVE_BYTES = 32 << 20 };

typedef struct SolveResult SolveResult;

typedef struct {
    struct SolverPools *pools; /* made on first use */
} SolverCache;

typedef enum { SOLVE_PENDING, SOLVE_READY, SOLVE_FAILED } SolveStatus;

/* `is_hosts` is true for a scene of the host's catalog, which never waits behind players' own.
 * Gives NULL when memory or threads have run out. */
SolveResult *solver_cache_get(SolverCache *studies, Scene *scene, bool is_hosts);
void solve_result_release(SolveResult *study);

/* When it is ready, sets `found` to the kind's study, which lasts while this one is held. */
SolveStatus solve_result_status(const SolveResult *study, const void **found, Error *err);

/* Call once a tick: takes in what the workers have finished, and trims the cache. */
void solver_cache_poll(SolverCache *studies);

/* Only once every Study has been released. */
void solver_cache_free(SolverCache *studies);
