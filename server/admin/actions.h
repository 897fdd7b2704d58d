/* The first steps of the admin commands that act once and leave no lasting rule. The request owns
 * all that they keep between steps. */
#pragma once

#include "server/admin/request.h"

bool admin_kick(AdminRequest *request);
bool admin_close(AdminRequest *request);
bool admin_announce(AdminRequest *request);
bool admin_remove_record(AdminRequest *request);
bool admin_backup(AdminRequest *request);
