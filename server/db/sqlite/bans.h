/* Stores bans and mutes in the table `sanctions`, and pending kicks in `dismissals`. */
#pragma once

#include "server/db/sqlite/sql.h"

/* Both append to a list that the caller frees. */
void sql_load_bans(Db *db, BanList *bans);
void sql_load_pending_kicks(Db *db, PendingKickList *kicks);
