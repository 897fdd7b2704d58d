/* Runs of clients that were sent out of a room, or off the server, and may not have heard it. They
 * would come back by themselves, so the refusal waits for them, across restarts too.
 * The lobby owns the list, which starts as all zeroes and stays at one address. */
#pragma once

#include "common/net/keys.h"
#include "common/text/name.h"
#include "server/db/worker.h"

enum { MOST_DISMISSALS = 4096 };

typedef struct {
    PublicKey key;
    uint32_t run;
    uint64_t room; /* its name's likeness, or 0 for the whole server */
    Refusal why;
} Dismissal;

typedef LIST_OF(Dismissal) DismissalList;

typedef struct {
    DiskJob job;       /* first, so that the job leads back here */
    DismissalList all; /* one for each key, and the oldest first */
    /* What is yet to be stored, in order. One with no reason has been forgotten. */
    DismissalList changes, writing;
    bool unstored, is_writing, is_writing_all, missed_a_save;
} Dismissals;

/* In both, `room` is NULL for the whole server. A full list forgets its oldest. */
void dismissals_add(Dismissals *dismissals, const PublicKey *key, uint32_t run, const Name *room,
                    const Refusal *why);
bool dismissals_let_in(const Dismissals *dismissals, const PublicKey *key, uint32_t run,
                       const Name *room, Refusal *why);

/* The key's client has heard. */
void dismissals_forget(Dismissals *dismissals, const PublicKey *key);

void dismissals_read(Dismissals *dismissals, Sql *sql);

/* Call once a tick. `disk` may be NULL. */
void dismissals_store(Dismissals *dismissals, Disk *disk);
void dismissals_free(Dismissals *dismissals);
