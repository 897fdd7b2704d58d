/* The admin commands that only read. The request owns the result. Outside a fleet, none waits for
 * the database thread, since that may be what is stuck. */
#pragma once

#include "server/admin/request.h"

bool admin_status(AdminRequest *request);
bool admin_nodes(AdminRequest *request);
bool admin_rooms(AdminRequest *request);
bool admin_players(AdminRequest *request);
bool admin_bans(AdminRequest *request);
bool admin_hosts(AdminRequest *request);
