/* The commands of `ferryctl admin`, from a line of JSON to its answer. docs/admin.md describes
 * them. They run on the event loop's thread, and some wait for a job on the database thread. */
#pragma once

#include "server/admin/request.h"

/* Returns NULL when memory has run out. The caller releases the request. */
AdminRequest *admin_request_create(AdminContext context, Bytes line);

/* Call this once a tick, until it appends the answer's line and returns true. */
bool admin_request_poll(AdminRequest *request, Buffer *answer);

/* Appends the line of a failure. */
void admin_write_error(const Error *err, Buffer *answer);
