/* The commands of `ferryctl admin`, from a line of JSON to its answer. docs/admin.md describes
 * them. They run on the event loop's thread, and some wait for a job on the database thread. */
#pragma once

#include "server/lobby/server.h"

/* What the commands work on. It must outlive every request. */
typedef struct {
    Server *server;
    const char *folder;
    uint64_t started_ms;
} AdminContext;

/* One command in progress. */
typedef struct AdminRequest AdminRequest;

/* Returns NULL when memory has run out. */
AdminRequest *admin_request_create(AdminContext context, Bytes line);

/* Call this once a tick, until it appends the answer's line and returns true. */
bool admin_request_poll(AdminRequest *request, Buffer *answer);

/* Frees the request, or has it freed when its database job finishes. */
void admin_request_release(AdminRequest *request);

/* Appends the line of a failure. */
void admin_write_error(const Error *err, Buffer *answer);
