/* One of the host's commands, from its line to its answer. Whoever begins a call releases it; one
 * that has a job on the disk's thread lasts until that is finished. */
#pragma once

#include "server/lobby/lobby.h"

#include <cJSON.h>

/* What commands work on. It outlives every call. */
typedef struct {
    Lobby *lobby;
    const char *folder;
    uint64_t started_ms;
} Office;

typedef struct Call Call;

/* Gives false after filling in `why`. Otherwise the call is over, unless it now awaits something.
 */
typedef bool CallStep(Call *call);

struct Call {
    DiskJob job; /* first, so that the job leads back here */
    Office office;
    Buffer subject; /* the command's operand */
    char grounds[LONGEST_GROUNDS + 1];
    cJSON *result;
    Refusal why;
    bool is_refused, is_on_disk, is_released;
    CallStep *next; /* for when its job has finished; with none, for the next tick */
    /* What one command or another keeps between its steps. */
    Sanction sanction;
    bool has_found;
    struct Backup *backup;
};

/* Gives NULL when memory has run out. */
Call *call_begin(Office office, Bytes line);

/* Call once a tick, until it appends the answer's line and gives true. */
bool call_poll(Call *call, Buffer *answer);
void call_release(Call *call);

void call_write_refusal(const Refusal *why, Buffer *answer);

/* For steps to end with; both give true. `next` finds the job's outcome in `call->job`. */
bool call_use_disk(Call *call, void (*run)(DiskJob *job, Sql *sql), bool writes, CallStep *next);
/* Makes the result an object with this `message`, which goes in the log too. */
bool call_report(Call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* Gives false, with a refusal, if the job that has just finished did not work. */
bool call_was_stored(Call *call);
