/* The claims that this node holds or is asking for. The Fleet owns them.
 *
 * A claim stays in the table for as long as anything in memory belongs to it, even after it has
 * been lost. So a write can look up its fence by the claim's id, and state that was loaded under
 * one fence is never written under a later one. */
#pragma once

#include "server/fleet/fleet.h"

typedef enum {
    CLAIM_IS_ASKED,
    CLAIM_IS_DELAYED, /* It will be asked for again. */
    CLAIM_IS_ELSEWHERE,
    CLAIM_IS_HELD,
    CLAIM_IS_LOST,
} ClaimState;

typedef struct Claim {
    Fence fence;
    ClaimState state;
    uint64_t kept_until_ms; /* so that whoever waits for it gets a tick in which to use it */
    uint32_t pins;          /* the jobs that need it to stay */
    bool is_used;           /* The caller of claims_sweep sets this. */
    FleetNode *owner;       /* if it is elsewhere, or has been lost to a known node; or NULL */
    /* What the database said when the claim was taken. */
    bool is_name_in_use;
    uint64_t address, measured_ms;
    RoomBytes address_bytes;
} Claim;

typedef enum { PLACE_HERE, PLACE_PENDING, PLACE_ELSEWHERE, PLACE_UNKNOWN } Placement;

/* Asks for a claim, unless that has begun. Call it again in each tick while it is PLACE_PENDING.
 * PLACE_UNKNOWN means that the database cannot be reached. Outside a fleet, all is PLACE_HERE. */
Placement claims_request(Fleet *fleet, const ClaimRequest *request);

/* Returns NULL if it is not in the table. */
Claim *claims_find(const Fleet *fleet, ClaimId id);
bool claims_is_held(const Fleet *fleet, ClaimId id);

/* The number is FENCE_LOST if the claim has been lost, and FENCE_UNCHECKED if it is not held. */
Fence claims_fence(const Fleet *fleet, ClaimId id);

/* Does nothing unless the claim is held. */
void claims_mark_lost(Fleet *fleet, ClaimId id);

/* Adds claims that have been taken, and removes from `taken` the rooms of any that could not be
 * added. */
void claims_hold(Fleet *fleet, TakenClaims *taken);

/* Takes the fences that the database has for this node. A claim that is not among them is lost, and
 * one that this node does not know is released. It reorders the list. */
void claims_compare(Fleet *fleet, FenceList *stored);

/* Releases the claims that nothing uses, and clears `is_used` on the rest. */
void claims_sweep(Fleet *fleet);

/* `chosen` counts the rooms that matched, whether or not they could be claimed. `failure` is NULL,
 * or has a clause. */
typedef void RoomsClaimed(void *context, size_t chosen, const Error *failure);

/* Claims some rooms that no node holds, and passes them to the Fleet's `on_claims_taken`. It then
 * calls `then`, unless that is NULL. Returns false, and calls nothing, if memory runs out. */
bool claims_take_rooms(Fleet *fleet, RoomChoice choice, RoomsClaimed *then, void *context);

/* The latest measure of an address's rooms, which is all zeroes if there is none. */
RoomBytes claims_address_bytes(const Fleet *fleet, bool is_alone, uint64_t address);

void claims_free(Fleet *fleet);
