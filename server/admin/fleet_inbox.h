/* Acts on what the other nodes of a fleet send: it reloads what they have changed, and answers
 * their tasks. A FleetInbox starts as all zeroes, and owns the tasks whose answers are waiting. */
#pragma once

#include "server/admin/request.h"

typedef struct {
    NodeMessage asked; /* without its body */
    AdminRequest *request;
} RunningTask;

typedef LIST_OF(RunningTask) FleetInbox;

/* Call this once a tick. */
void fleet_inbox_poll(FleetInbox *inbox, AdminContext context);
bool fleet_inbox_is_idle(const FleetInbox *inbox, const Server *server);
void fleet_inbox_free(FleetInbox *inbox);
