/* Carries records over to a new version of their scene. It takes batches of queued wins from the
 * database, runs their logs in the new version on a thread of low priority, and stores the results.
 *
 * A CarryOver starts as all zeroes, must stay at one address, and owns its thread and its batch.
 * Only the main thread calls these functions. */
#pragma once

#include "server/db/worker.h"

typedef enum {
    CARRY_IDLE,
    CARRY_READING,
    CARRY_READ,
    CARRY_CHECKING,
    CARRY_SAVING,
} CarryPhase;

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to CarryOver */
    OpenLeaderboards *open;
    CarryPhase phase;
    uint32_t saved_batches;
    bool has_failed; /* The work stopped early. The owner clears this, and tries again later. */
    /* While the phase is CARRY_CHECKING, the thread uses these. */
    RecordCheckBatch batch;
    Scene *scene; /* retained; the thread only reads it */
    bool is_complete;
    uv_thread_t thread;
    atomic_bool has_finished, is_cancelled;
} CarryOver;

/* Call once a tick. It starts work when `open->needs_checks` is set. */
void carry_over_poll(CarryOver *carry, DbWorker *db, OpenLeaderboards *open,
                     const Catalog *catalog);

/* Stops the thread. Call it after the database thread has stopped. */
void carry_over_free(CarryOver *carry);
