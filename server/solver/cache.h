/* What the server has worked out about scenes that are played in turns, so that a hint is only a
 * look-up. Workers make the studies, and the loop's thread, which alone calls these functions,
 * never waits for one. Scenes with the same content share a study.
 *
 * The lobby owns the Studies, which start as all zeroes. Whoever gets a Study from studies_begin
 * calls study_release. One that nobody holds is cancelled, or if finished may stay in the cache. */
#pragma once

#include "common/scene/scene.h"

/* The host's scenes may fill this much, and the players' as much again. Part of each is kept for
 * puzzles that take no time. A study that held ones leave no room for fails as `solver_full`. */
enum { STUDY_CACHE_BYTES = 128 << 20, KEPT_FOR_EASY_BYTES = 32 << 20 };

typedef struct Study Study;

typedef struct {
    struct Workshop *workshop; /* made on first use */
} Studies;

typedef enum { STUDY_UNDER_WAY, STUDY_READY, STUDY_FAILED } StudyPhase;

/* `is_hosts` is true for a scene of the host's catalog, which never waits behind players' own.
 * Gives NULL when memory or threads have run out. */
Study *studies_begin(Studies *studies, Scene *scene, bool is_hosts);
void study_release(Study *study);

/* When it is ready, sets `found` to the kind's study, which lasts while this one is held. */
StudyPhase study_poll(const Study *study, const void **found, Refusal *why);

/* Call once a tick: takes in what the workers have finished, and trims the cache. */
void studies_tend(Studies *studies);

/* Only once every Study has been released. */
void studies_close(Studies *studies);
