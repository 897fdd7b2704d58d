/* The first steps of the admin commands that change who may log in, chat or make rooms. A change
 * takes effect, and is confirmed, only once it is stored. The Server owns the lists. */
#pragma once

#include "server/admin/request.h"

bool admin_ban(AdminRequest *request);
bool admin_unban(AdminRequest *request);
bool admin_add_host(AdminRequest *request);
bool admin_add_teacher(AdminRequest *request);
bool admin_remove_host(AdminRequest *request);
