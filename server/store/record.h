/* A room as the store sees it. A record owns its buffers and holds its scene, and points at nothing
 * that the room goes on changing. */
#pragma once

#include "common/link/keys.h"
#include "common/scene/scene.h"
#include "common/text/name.h"

typedef struct {
    uint32_t epoch;
    Buffer save;
    size_t log_from; /* `log` follows this much of the stored log */
    Buffer log;
    bool is_unlogged;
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
    LIST_OF(GameRecord) games;
    LIST_OF(Receipt) receipts;
} RoomRecord;

/* Makes the logs of `change` whole, by taking over the ones in `stored` that they follow. */
void record_absorb(RoomRecord *change, RoomRecord *stored);
void record_free(RoomRecord *record);
