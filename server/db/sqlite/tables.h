/* What the files of this folder need from each other, beyond the operations of db.h. */
#pragma once

#include "server/db/sqlite/sql.h"

enum { APPLICATION_ID = 0x46525259 }; /* "FRRY" */

int64_t schema_latest_version(void);

/* Runs each migration after `version`, each in a transaction of its own. */
void schema_migrate(Db *db, int64_t version);

/* Rewrites the version number, which forces a write to the disk without changing any data. */
void schema_touch(Db *db);

/* Each appends to a list that the caller frees. */
void sql_load_rooms(Db *db, EncodedRoomList *rooms);
void sql_load_bans(Db *db, BanList *bans);
void sql_load_pending_kicks(Db *db, PendingKickList *kicks);

/* Stores and ranks the wins, frees their replays, and deletes old wins that are beyond the limits.
 * Call it inside the transaction of the room's commit. */
void sql_write_wins(Db *db, WinList *wins, OpenBoards *boards, const Retention *limits);
