/* Stores rooms in the tables `rooms` and `pieces`. */
#pragma once

#include "server/db/sqlite/sql.h"

/* Appends every stored room to the list, which the caller frees. */
void sql_load_rooms(Db *db, EncodedRoomList *rooms);
