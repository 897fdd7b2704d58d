/* Stores wins, their replays, the leaderboards and the solved marks. */
#pragma once

#include "server/db/sqlite/sql.h"

/* Stores and ranks the wins, frees their replays, and deletes old wins that are beyond the limits.
 * Call it inside the transaction of the room's commit. */
void sql_write_wins(Db *db, WinList *wins, OpenBoards *boards, const Retention *limits);
