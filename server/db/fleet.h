/* The part of the database boundary that coordinates a fleet. Only PostgreSQL implements it. db.h
 * states the rules for threads and errors. The caller frees whatever these functions fill in, even
 * if they fail.
 *
 * No operation here holds a lock from one statement to the next, or waits for one, so a node that
 * freezes in the middle of one delays no other. Times are judged by the database's clock. */
#pragma once

#include "server/db/db.h"

/* ---- Nodes ---- */

enum { RENEWALS_PER_LEASE = 5 };

typedef struct {
    int64_t id; /* random, and new at each start */
    char address[MAX_NODE_ADDRESS + 1];
    char url[MAX_NODE_URL + 1]; /* empty if it serves no WebSocket */
    uint32_t clients, rooms;
    uint32_t load;   /* the clients in rooms and classes, and far more if it can take no more */
    bool is_overdue; /* It has missed a renewal, but its lease has not ended yet. */
} FleetNode;

typedef LIST_OF(FleetNode) FleetNodeList;
typedef LIST_OF(Fence) FenceList;

/* The name by which the database knows a node's connections. */
typedef struct {
    char text[32];
} ConnectionName;

ConnectionName db_connection_name(int64_t node);

typedef struct {
    FleetNode node;
    uint32_t lease_ms;
    bool is_leaving;   /* This ends the lease at once. */
    bool wants_past;   /* This asks for `past_nodes`. */
    uint64_t uptime_s; /* It is raised to the fleet's, and raises the fleet's. */
    /* The results. */
    bool is_address_taken;    /* Another running node has this address, so nothing was renewed. */
    int64_t predecessor;      /* the node that had this address before, or 0 */
    FleetNodeList nodes;      /* those with a lease, in the order of their addresses */
    FleetNodeList past_nodes; /* those whose lease ended in the last day */
    FenceList fences;         /* of all the claims that the node holds */
} LeaseRenewal;

/* Adds the node to the fleet, or renews its lease. It also ends any transaction that a node has
 * left open at the end of its lease. */
bool db_renew_lease(Db *db, LeaseRenewal *renewal, Error *err);

/* ---- Claims ---- */

/* Claims that have just been taken, with what is stored under them. */
typedef struct {
    FenceList fences;
    DbContents contents; /* only its rooms, damaged rooms and occupied work */
} TakenClaims;

void taken_claims_free(TakenClaims *taken);

/* The bytes of the fleet's named rooms, or of its games played alone. */
typedef struct {
    uint64_t all, abandoned;
} RoomBytes;

typedef enum {
    CLAIM_TAKEN,
    CLAIM_OWNED,   /* `owner` has it, or has been chosen to take it. */
    CLAIM_DELAYED, /* Its owner may be dead. Ask again soon. */
} ClaimOutcome;

typedef struct {
    ClaimId id;
    int64_t node;
    bool may_create;  /* The client would make the room if there were none. */
    bool may_move;    /* If nobody is in it, it may go to the least loaded node. */
    uint64_t address; /* the client's hash, which becomes that of a named room's maker */
    /* The results. */
    ClaimOutcome outcome;
    FleetNode owner;
    TakenClaims taken;
    bool was_abandoned;  /* Another node's lease ended while it held the claim. */
    bool is_name_in_use; /* A game played alone has this room's name. */
    RoomBytes address_bytes;
} ClaimRequest;

bool db_claim(Db *db, ClaimRequest *request, Error *err);
bool db_release_claims(Db *db, const FenceList *fences, Error *err);

/* Takes all the claims that a node's predecessor has left. */
bool db_inherit_claims(Db *db, int64_t node, int64_t predecessor, TakenClaims *taken, Error *err);

/* ---- The rooms that this node does not hold ---- */

bool db_measure_rooms(Db *db, bool is_alone, RoomBytes *bytes, Error *err);

typedef struct {
    uint64_t bytes; /* of the whole database */
    uint64_t rooms; /* apart from games played alone */
} FleetSize;

bool db_measure_fleet(Db *db, FleetSize *size, Error *err);

/* Chooses some of the rooms that no node holds. */
typedef struct {
    enum { ROOMS_EXPIRED, ROOMS_TO_EVICT, ROOM_NAMED } type;
    /* ROOMS_EXPIRED, with the occupied rooms that were last committed before the second uptime */
    uint64_t uptime_s, occupied_before_s;
    /* ROOMS_TO_EVICT: enough abandoned rooms to leave these bytes, for a room of this maker */
    bool is_alone;
    uint64_t address, maker, address_bytes, server_bytes;
    /* ROOM_NAMED */
    uint64_t name_hash;
} RoomChoice;

enum { MAX_CHOSEN_ROOMS = 128 };

/* `chosen` counts the rooms that matched, some of which another node may hold. */
bool db_claim_rooms(Db *db, int64_t node, const RoomChoice *choice, TakenClaims *taken,
                    size_t *chosen, Error *err);

typedef struct {
    RoomSummary summary;
    Occupancy occupancy; /* all zeroes unless a node holds it */
    char *node;          /* the address of that node, or NULL */
} ListedRoom;

typedef LIST_OF(ListedRoom) ListedRoomList;

/* Appends up to MAX_LISTED_ROOMS rooms: those with members, and then the most recently used. */
bool db_list_rooms(Db *db, bool is_alone, ListedRoomList *rooms, Error *err);
