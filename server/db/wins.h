/* Writes wins, for the disk's thread, inside the transaction of the room's change. */
#pragma once

#include "server/db/sql.h"
#include "server/store/open_boards.h"
#include "server/store/win.h"

/* Stores and ranks it, fills in its verdicts, and frees its replay. */
void win_rows_write(Sql *sql, OpenBoards *boards, Win *win);
