/* Runs of clients that were sent out of a room, or off the server, and may not have heard it. They
 * would come back by themselves, so the refusal waits for them, across restarts too.
 * The lobby owns the list, which starts as all zeroes and stays at one address. */
#pragma once

#include "common/net/keys.h"
#include "common/text/name.h"
#include "server/db/worker.h"

enum { MAX_PENDING_KICKS = 4096 };

typedef struct {
    DbJob job;           /* first, so that the job leads back here */
    PendingKickList all; /* one for each key, and the oldest first */
    /* What is yet to be stored, in order. One with no reason has been forgotten. */
    PendingKickList changes, writing;
    bool dirty, is_writing, is_writing_all, needs_full_save;
} PendingKicks;

/* In both, `room` is NULL for the whole server. A full list forgets its oldest. */
void pending_kicks_add(PendingKicks *kicks, const PublicKey *key, uint32_t client_instance,
                       const Name *room, const Error *err);
bool pending_kicks_check(const PendingKicks *kicks, const PublicKey *key, uint32_t client_instance,
                         const Name *room, Error *err);

/* The key's client has heard. */
void pending_kicks_remove(PendingKicks *kicks, const PublicKey *key);

/* Call once a tick. `disk` may be NULL. */
void pending_kicks_save(PendingKicks *kicks, DbWorker *db);
void pending_kicks_free(PendingKicks *kicks);
