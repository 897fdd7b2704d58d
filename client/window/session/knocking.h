/* Both sides of a locked room's door, as the window's session keeps them: waiting to be let in, and
 * the knocks that the owner has put off. These are plain values that start as all zeroes. */
#pragma once

#include "client/core/client.h"

/* The session waits for as long as its error is `room_locked`. */
typedef struct {
    char password[MAX_TYPED + 1]; /* of the latest join */
    KnockOutcome outcome;
    uint64_t refused_ms;
    bool is_retrying; /* a join is on its way that the player did not ask for */
} RoomWait;

/* Takes the EVENT_NOT_JOINED of any join, and returns the error to show. */
Error room_wait_on_refusal(RoomWait *wait, const Event *event, uint64_t now_ms);

/* Repeats the join when that is due. `join` is NULL if the player is not waiting. */
void room_wait_poll(RoomWait *wait, Client *client, const JoinDef *join, uint64_t now_ms);

typedef struct {
    char fingerprints[MAX_KNOCKS][MAX_ID + 1]; /* a ring buffer */
    size_t count;
} DismissedKnocks;

void dismissed_knocks_add(DismissedKnocks *dismissed, const ClientKnock *knock);
bool dismissed_knocks_has(const DismissedKnocks *dismissed, const ClientKnock *knock);
