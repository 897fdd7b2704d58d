/* A room as the store sees it. A record owns its buffers and holds its scene, and points at nothing
 * that the room goes on changing. */
#pragma once

#include "common/link/keys.h"
#include "common/scene/policy.h"
#include "common/scene/scene.h"
#include "common/text/name.h"
#include "server/room/race_state.h"

/* The new end of something that only grows. */
typedef struct {
    size_t from; /* `bytes` follow this much of what is stored */
    Buffer bytes;
} Tail;

typedef struct {
    Buffer save;
    Tail log;
    bool is_unlogged;
} GameImage;

typedef struct {
    uint32_t epoch, restarts;
    GameImage game;
    GameImage earlier; /* empty if there is none, or if this epoch is stored already */
} GameRecord;

/* A command's number and answer, which are stored with what the command did. */
typedef struct {
    PublicKey key;
    uint32_t run, number;
    char reason[MAX_REASON + 1]; /* empty for success */
} Receipt;

typedef struct {
    Name name;
    Scene *scene;
    bool paused;
    Policy policy;
    PublicKey keeper;
    Race *race; /* NULL in a coop room */
    Tail results;
    LIST_OF(GameRecord) games;
    LIST_OF(Receipt) receipts;
} RoomRecord;

/* `stored` may be NULL. */
Tail tail_of(const Buffer *whole, const Tail *stored);

/* Makes `change` whole, by taking over what it follows in `stored`. */
void record_absorb(RoomRecord *change, RoomRecord *stored);
void record_free(RoomRecord *record);
