/* Takes a record off its board, for the host. Call it inside a DbJob that writes. */
#pragma once

#include "server/db/sql.h"

/* `id` is that of its replay. The win goes, with its replay and the rows of the whole team.
 * Gives false if there is no such win. */
bool record_remove(Sql *sql, const char *id);
