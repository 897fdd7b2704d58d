/* Claims, as plain values. A claim is what one node of a fleet owns at a time: a named room, a
 * key's game played alone, or a class with all its games. server/fleet/claims.h keeps them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The database stores these numbers. */
typedef enum { CLAIM_ROOM, CLAIM_ALONE, CLAIM_CLASS } ClaimKind;

typedef struct {
    ClaimKind kind;
    uint64_t subject; /* the folded hash of a name, room_summary_maker of a key, or a class's id */
} ClaimId;

enum { FENCE_UNCHECKED = 0, FENCE_LOST = -1 };

/* A node's proof that it holds a claim. Whoever takes a claim gets a new number, and the database
 * refuses any write that carries an earlier one. Outside a fleet, it is FENCE_UNCHECKED. */
typedef struct {
    ClaimId claim;
    int64_t node, number;
} Fence;

/* The clause with which a write fails if its fence is out of date. */
#define TAKEN_OVER "another node has taken over"

static inline bool claim_ids_equal(ClaimId a, ClaimId b) {
    return a.kind == b.kind && a.subject == b.subject;
}
