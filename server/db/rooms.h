/* Rooms as rows of the database. */
#pragma once

#include "server/db/sql.h"
#include "server/store/saved_room.h"

/* `written` rises with each write, and gives the order in which rooms are read back. */
int64_t room_rows_last_written(Sql *sql);
/* Adds a change to what is stored of its room. */
void room_rows_write(Sql *sql, SavedRoom *change, int64_t written);
void room_rows_delete(Sql *sql, const Name *room);

/* Adds every room to the list, whole, and the one that was last written last. */
void room_rows_read(Sql *sql, SavedRoomList *rooms);
