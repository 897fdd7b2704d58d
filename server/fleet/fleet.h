/* This node's membership of a fleet: its lease, and what it knows of the other nodes. The modules
 * of this folder keep the node's side of the fleet's tables, and server/lobby/placement.h applies
 * them to rooms and sessions.
 *
 * A Fleet belongs to the main thread, and must stay at one address. Unless the server has a
 * `database`, it is all zeroes but for its own address. It owns a second database thread, so that
 * leases and claims never wait behind commits. */
#pragma once

#include "server/base/settings.h"
#include "server/db/fleet.h"
#include "server/db/worker.h"

typedef struct {
    DbJob job; /* first, so that a DbJob pointer can be cast to LeaseJob */
    struct Fleet *fleet;
    LeaseRenewal renewal;
    uint64_t began_ms;
    bool is_running;
    bool has_ended; /* The renewal that ends the lease has run, though it may have failed. */
} LeaseJob;

/* The whole fleet's rooms, as last read. See directory.h. */
typedef struct {
    ListedRoomList rooms;
    uint64_t fresh_until_ms;
    bool is_loading, has_failed;
} RoomDirectory;

/* The bytes of the whole fleet's rooms, as last measured. */
typedef struct {
    RoomBytes bytes;
    uint64_t fresh_until_ms;
} RoomTotal;

typedef enum {
    NODE_SERVING,
    NODE_DRAINING, /* It is storing its rooms. */
    NODE_LEAVING,  /* It is ending its lease. */
    NODE_GONE,     /* Its clients have been sent on. */
} NodePhase;

typedef struct Fleet {
    const Settings *settings;
    const uint64_t *now_ms;
    DbWorker db;
    int64_t node_id;
    FleetNode self; /* what the next renewal reports */
    NodePhase phase;
    uint64_t drain_by_ms;

    LeaseJob lease;
    uint64_t lease_ends_ms; /* by this node's clock, which errs on the early side */
    uint64_t uptime_s;      /* the fleet's, as of the last renewal */
    bool is_reachable;      /* The last renewal succeeded. */
    Error last_error;       /* why it did not, as a clause */

    FleetNodeList nodes;      /* those with a lease, including this one */
    FleetNodeList past_nodes; /* the latest of those whose lease has ended */
    bool have_nodes_changed;  /* Clients must be told. */
    bool is_cut_off;          /* Clients have been told that the lease has ended. */

    LIST_OF(struct Claim *) claims; /* in the order of their ids; see claims.h */
    /* Takes the rooms of new claims. `choice` is NULL if a client has asked for them. Returns false
     * if memory runs out. */
    bool (*on_claims_taken)(void *context, DbContents *contents, const RoomChoice *choice);
    void *context;
    RoomDirectory directories[2]; /* indexed by whether the rooms are games played alone */
    RoomTotal totals[2];          /* the same */
    uint64_t started_ms, next_expiry_ms;

    uint64_t redirects, takeovers, lost_claims;
} Fleet;

static inline bool fleet_is_on(const Fleet *fleet) {
    return fleet->node_id != 0;
}

static inline bool fleet_is_draining(const Fleet *fleet) {
    return fleet->phase != NODE_SERVING;
}

/* True if other nodes may have taken this one's claims without its knowing. */
static inline bool fleet_lease_has_ended(const Fleet *fleet) {
    return fleet_is_on(fleet) && *fleet->now_ms >= fleet->lease_ends_ms;
}

/* For how long an answer of the database is used, so that every message that waits for it gets a
 * tick in which to run. */
static inline uint64_t fleet_answer_lifetime_ms(const Fleet *fleet) {
    return 40 + 3 * 1000 / fleet->settings->tick_rate;
}

/* For how long the result of a query about all the fleet's rooms is used again. This keeps such
 * queries to about a twentieth of the thread's time, however many rooms there are. */
static inline uint64_t fleet_reuse_ms(const DbJob *query) {
    return 20 * query->nanoseconds / 1000000;
}

/* True once half the lease has passed with no renewal. When the database stops, this is true of
 * every node before the first lease ends, so no client moves to a node that is no better off. */
static inline bool fleet_lease_is_at_risk(const Fleet *fleet) {
    return fleet_is_on(fleet) &&
           *fleet->now_ms + fleet->settings->lease_ms / 2 >= fleet->lease_ends_ms;
}
