/* Opens the database of a data folder. One that is damaged, newer or someone else's is refused, and
 * its files are left as they were. The caller closes the Sql. */
#pragma once

#include "server/db/sql.h"

#define DATABASE_FILE "ferry.db"

/* Takes in what the server needs from its start, and writes nothing. If the contents make no
 * sense, it fails the Sql with SQLITE_CORRUPT. */
typedef void DatabaseReader(Sql *sql, void *context);

/* Makes it if there is none. */
bool database_open(Sql *sql, const char *folder, DatabaseReader *read, void *context, Error *err);
