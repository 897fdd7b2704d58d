/* What every admin command is made of: a request, and steps that work on it. A request owns
 * its operand and its result. */
#pragma once

#include "server/admin/backup.h"
#include "server/lobby/closing.h"
#include "server/lobby/server.h"

/* What the commands work on. It must outlive every request. */
typedef struct {
    Server *server;
    const char *folder;
    uint64_t started_ms;
} AdminContext;

/* One command in progress. */
typedef struct AdminRequest AdminRequest;

/* One step of a command. It returns false after setting the request's `err`. The command ends with
 * the first step that does not set `next`. */
typedef bool AdminStep(AdminRequest *request);

struct AdminRequest {
    DbJob job; /* first, so that the job can be cast to its request */
    AdminContext context;
    Buffer operand;
    char reason_text[MAX_BAN_REASON + 1];
    cJSON *result;
    Error err;
    bool has_failed, has_db_job, is_released;
    AdminStep *next; /* runs when the database job finishes, or at the next tick if there is none */
    FleetQuestion question; /* See nodes.h. */
    AdminStep *after_answers;
    bool has_stored_change; /* which reaches even the nodes that do not answer */
    /* What individual commands keep between their steps. */
    Ban ban;
    Host host;
    size_t affected;
    Closing closing;
    FleetSize size;
    bool has_named_rooms, record_existed;
    uint32_t class_id;
    uint64_t uptime_s;
    SavedClass saved_class;
    Backup backup;
};

/* Frees the request, or has it freed when its database job finishes. */
void admin_request_release(AdminRequest *request);

/* Call this once a tick. Returns true when the command has ended. */
bool admin_advance(AdminRequest *request);

/* Runs a job on the database thread, and then `next`. Returns true, for a step to return. */
bool admin_submit(AdminRequest *request, bool (*run)(DbJob *job, Db *db), bool writes,
                  AdminStep *next);

/* Returns false, after setting the request's `err`, if that job failed. */
bool admin_check_stored(AdminRequest *request);

/* Logs a message and makes it the result. Returns true, for a step to return. */
PRINTF_LIKE(2, 3) bool admin_report(AdminRequest *request, const char *format, ...);
