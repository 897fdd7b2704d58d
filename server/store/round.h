/* The results of one round of a race, and the requests that read or delete them. A finished round
 * is stored with its room's commit, but belongs to keys, and outlives the room. A Round owns its
 * list of racers, and points at nothing else. */
#pragma once

#include "server/store/saved_room.h"

typedef struct {
    PublicKey key; /* all zeroes if it is not known */
    char name[MAX_NAME + 1];
    bool bot;
    uint32_t game;
    Standing standing;
} Racer;

typedef struct {
    Name room;
    uint64_t room_uid;
    uint64_t address; /* the hash of the address whose quota it counts against, or 0 */
    /* It belongs to the room's maker and to its permanent owner, who are usually one person. A
     * stand-in who started it may read it for as long as one of them keeps it. */
    PublicKey maker, permanent_owner, starter;
    uint32_t number;
    uint32_t ended_at; /* in Unix time, or 0 if it is not known */
    char scene[MAX_ID + 1];
    bool has_best_cost;
    uint32_t best_cost;
    LIST_OF(Racer) racers;
} Round;

typedef LIST_OF(Round) RoundList;

/* Describes the round that is running or has just finished. The caller frees its racers, even if
 * this returns false because memory has run out. */
bool round_of_race(const SavedRoom *saved, uint32_t ended_at, Round *round);

/* What the round counts for in a quota. */
uint32_t round_bytes(const Round *round);

/* Appends a `result` message for each racer. `serial` is 0 for a round that is not stored. */
void round_write_rows(const Round *round, uint32_t serial, Buffer *rows);

/* Appends copies. Returns false if memory runs out, and the last copy may then lack racers. */
bool round_list_append(RoundList *list, const RoundList *rounds);
void round_list_free(RoundList *rounds);

/* ---- Quotas ---- */

typedef struct {
    uint64_t address, bytes;
} AddressUsage;

/* The bytes of stored rounds. It starts as all zeroes, and is freed with free(items). */
typedef LIST_OF(AddressUsage) ResultUsage;

void result_usage_add(ResultUsage *usage, const Round *round);

/* ---- Requests ---- */

typedef enum { RESULTS_READ, RESULTS_DELETE, RESULTS_EXPIRE, RESULTS_MEASURE } ResultRequestType;

/* One request does a bounded amount of work, so that commits can run between its repetitions. Its
 * sender owns it, with `rows` and `usage`, but must not touch it until `finish` is called. */
typedef struct ResultRequest {
    ResultRequestType type;
    uint64_t uptime_s;
    /* Reading and deleting concern the rounds of this key, in one room or in all. */
    PublicKey key;
    bool has_room;
    uint64_t room_hash;
    /* For reading. */
    uint64_t room_uid; /* If it is not 0, every round of that room is included. */
    uint32_t after;    /* the serial number of the last round that has been read, or 0 */
    size_t max_bytes;  /* of `rows`, which always has whole rounds */
    void (*finish)(struct ResultRequest *request);

    /* The outcome. */
    Error err; /* Its reason is empty for success, and its message is a clause. */
    bool has_more;
    Buffer rows;           /* Reading also advances `after`. */
    uint32_t deleted_rows; /* Deleting adds to it. */
    ResultUsage usage;     /* the whole usage, after anything but reading */
} ResultRequest;
