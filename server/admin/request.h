/* One of the host's commands, from its line to its answer. Whoever begins a call releases it; one
 * that has a job on the disk's thread lasts until that is finished. */
#pragma once

#include "server/lobby/server.h"

#include <cJSON.h>

/* What commands work on. It outlives every call. */
typedef struct {
    Server *server;
    const char *folder;
    uint64_t started_ms;
} AdminContext;

typedef struct AdminRequest AdminRequest;

/* Gives false after filling in `err`. Otherwise the call is over, unless it now awaits something.
 */
typedef bool AdminStep(AdminRequest *request);

struct AdminRequest {
    DbJob job; /* first, so that the job leads back here */
    AdminContext context;
    Buffer operand; /* the command's operand */
    char reason_text[MAX_BAN_REASON + 1];
    cJSON *result;
    Error err;
    bool has_failed, has_db_job, is_released;
    AdminStep *next; /* for when its job has finished; with none, for the next tick */
    /* What one command or another keeps between its steps. */
    Ban ban;
    bool has_found;
    struct Backup *backup;
};

/* Gives NULL when memory has run out. */
AdminRequest *admin_request_create(AdminContext context, Bytes line);

/* Call once a tick, until it appends the answer's line and gives true. */
bool admin_request_poll(AdminRequest *request, Buffer *answer);
void admin_request_release(AdminRequest *request);

void admin_write_error(const Error *err, Buffer *answer);

/* For steps to end with; both give true. `next` finds the job's outcome in `request->job`. */
bool admin_request_submit(AdminRequest *request, bool (*run)(DbJob *job, Db *db), bool writes,
                          AdminStep *next);
/* Makes the result an object with this `message`, which goes in the log too. */
bool admin_request_report(AdminRequest *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* Gives false, with a refusal, if the job that has just finished did not work. */
bool admin_request_check_stored(AdminRequest *request);
