/* Remembers the client instances that were kicked from a room or from the server. One that missed
 * the kick would reconnect by itself, so its error is kept for it, even across restarts. The Server
 * owns the list, which starts as all zeroes and must not move. */
#pragma once

#include "common/net/keys.h"
#include "common/text/name.h"
#include "server/db/worker.h"

typedef struct {
    DbJob job;           /* first, so that the job can be cast to its owner */
    PendingKickList all; /* at most one for each client instance, the oldest first */
    /* Changes to store, and those that are being stored or could not be, in order. One with no
     * reason is a removal. Only changes are written, since other nodes write the same table. */
    PendingKickList changes, writing;
    bool dirty, is_writing;
} PendingKicks;

/* In both, `room` is NULL for the whole server. Adding to a full list drops its oldest entry.
 * The check returns false, and sets `err`, if the instance has been kicked. */
void pending_kicks_add(PendingKicks *kicks, const PublicKey *key, uint32_t client_instance,
                       const Name *room, const Error *err);
bool pending_kicks_check(const PendingKicks *kicks, const PublicKey *key, uint32_t client_instance,
                         const Name *room, Error *err);

/* Call this when the client has acknowledged the kick by leaving. */
void pending_kicks_remove(PendingKicks *kicks, const PublicKey *key, uint32_t client_instance);

/* Replaces the kicks of a key, or all if it is NULL, by those that were just read from the
 * database. Changes that are not stored yet still hold. Returns false if memory runs out. */
bool pending_kicks_replace(PendingKicks *kicks, const PublicKey *key,
                           const PendingKickList *stored);

/* Call this once a tick. `db` may be NULL. */
void pending_kicks_save(PendingKicks *kicks, DbWorker *db);
void pending_kicks_free(PendingKicks *kicks);
